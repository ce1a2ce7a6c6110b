-- Lets an entity rule use the rest of the Lua API. Such an expression becomes a small function of
-- ordinary Lua at the rule's own line, which the core calls. So it means what it does in a handler,
-- and costs as much.

local code = require("compiler.entity.code")
local operators = require("vm.bytecode.operators")
local tables = require("compiler.tables")
local values = require("compiler.values")

local calls = {}

local kind_of = values.kind

-- What can go between the core and Lua.
local PASSES = { tile = true, entity = true, map = true }

---@class tilth.Stub
---@field known any[] the values that are known at load
---@field given any[] those that the core passes

---@param job tilth.Job
---@param path tilth.Path
---@param stub tilth.Stub
---@param value any
---@return string
local function spell(job, path, stub, value)
  if value == nil then
    return "nil"
  elseif not kind_of(value) then
    table.insert(stub.known, value)
    return ("known[%d]"):format(#stub.known)
  elseif kind_of(value) == "table" then
    local items = {}
    for index, key in ipairs(tables.keys(job, path, value)) do
      local item = tables.raw_get(job, path, value, key)
      items[index] = ("[%s] = %s"):format(spell(job, path, stub, key), spell(job, path, stub, item))
    end
    return "{ " .. table.concat(items, ", ") .. " }"
  end
  for _, class in unordered_next, code.sort_of(value) do
    if not PASSES[class] then
      job:refuse(
        "a rule cannot pass on a component, a region, or a table that it has picked or filled; "
          .. "pass its parts, or write the table in the call"
      )
    end
  end
  table.insert(stub.given, value)
  return ("given[%d]"):format(#stub.given)
end

---@param job tilth.Job
---@param path tilth.Path
---@param form string Lua that returns a list and its length, with a %s for each value
---@param parts table packed
---@param sort tilth.Sort? of the list
---@return tilth.Symbol
local function call(job, path, form, parts, sort)
  local stub, spelled = { known = {}, given = {} }, {}
  for index = 1, parts.n do
    spelled[index] = spell(job, path, stub, parts[index])
  end
  local head = ("\n"):rep(job.line - 1) .. "local known = ... return function(given) "
  local text, name = head .. form:format(table.unpack(spelled)) .. " end", "@" .. job.file
  local chunk = assert(operators.recompile(assert(load(text, name, "t", {})), text, name, {}))
  table.insert(job.stubs, chunk(stub.known))
  local list = code.give(job, path, "TABLE")
  for index, value in ipairs(stub.given) do
    code.run(job, path, "SET", nil, list, index, value)
  end
  return code.give(job, path, "CALL", { integer = #job.stubs, sort = sort }, list, #stub.given)
end

---Works out an expression.
---@param job tilth.Job
---@param path tilth.Path
---@param sorts tilth.Sort[] of its results
---@param form string with a %s for each value
---@param ... any
---@return any ...
function calls.evaluate(job, path, sorts, form, ...)
  local list, results =
    call(job, path, "return { " .. form .. " }, " .. #sorts, table.pack(...)), {}
  for index, sort in ipairs(sorts) do
    results[index] = code.give(job, path, "GET", { sort = sort }, list, index, nil)
  end
  return table.unpack(results)
end

---Runs a statement.
---@param job tilth.Job
---@param path tilth.Path
---@param form string
---@param ... any
function calls.perform(job, path, form, ...)
  call(job, path, ";" .. form .. " return {}, 0", table.pack(...))
end

---Gives a table of what a list holds, or of what an iterator gives.
---@param job tilth.Job
---@param path tilth.Path
---@param sort tilth.Sort of the items
---@param iterates boolean
---@param form string
---@param ... any
---@return tilth.Symbol
function calls.collect(job, path, sort, iterates, form, ...)
  local site = code.site(job)
  site.items[code.ANY] = site.items[code.ANY] or {}
  code.widen(site.items[code.ANY], sort)
  local body = iterates and "local l = {} for v in " .. form .. " do l[#l + 1] = v end"
    or "local l = " .. form
  return call(job, path, body .. " return l, #l", table.pack(...), { [site] = "site" })
end

---@param count integer
---@return string form of that many arguments, in parentheses
function calls.arguments(count)
  return "(" .. ("%s"):rep(count, ", ") .. ")"
end

return calls
