-- Indexing in a rule: of tables that it made, of those that it captured, and of objects.

local captures = require("compiler.captures")
local data = require("vm.values.data")
local messages = require("vm.messages")
local native = require("native")
local operators = require("compiler.operators")
local values = require("compiler.values")

local tables = {}

local kind_of = values.kind

---@param path tilth.Path
---@return tilth.Symbol
function tables.create(path)
  local made = values.symbol("table", { cells = {} })
  path.heap[made] = true
  return made
end

---@param key any
---@return boolean
local function depends_on_tile(key)
  return kind_of(key) ~= nil and key.op ~= nil
end

---The keys in order, of a table made or captured.
---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return any[]
function tables.keys(job, path, holder)
  local present = {}
  if kind_of(holder) then
    for key, cell in unordered_next, holder.cells do
      present[key] = path.heap[cell] ~= nil or nil
    end
  else
    captures.keys(job, holder)
    for key in unordered_next, holder do
      present[key] = true
    end
  end
  local ordered, keys = pcall(data.keys, present)
  return ordered and keys or job:refuse("%s", operators.without_place(keys))
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any known
---@return any
function tables.raw_get(job, path, holder, key)
  if not kind_of(holder) then
    return captures.item(job, holder, key)
  end
  return path.heap[holder.cells[key]]
end

---An item that decides how long a loop or list is, so it must be there for all tiles or for none.
---@param job tilth.Job
---@param item any
---@return any item
function tables.certain(job, item)
  for _, arm in ipairs(kind_of(item) == "choice" and item.arms or {}) do
    if arm.value == nil then
      job:refuse(
        "the length of this table depends on the tile; keep a running sum or count instead"
      )
    end
  end
  return item
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return integer
function tables.length(job, path, holder)
  if type(holder) == "string" then
    return #holder
  elseif kind_of(holder) == "type" then
    job:refuse("a rule cannot look into a type's name; give the type a property or a group")
  elseif values.lua_type(holder) ~= "table" then
    job:mistake("attempt to get length of %s", operators.describe(job, holder))
  elseif not kind_of(holder) then
    operators.forbid_metamethod(job, holder, "__len")
    captures.keys(job, holder)
    return rawlen(holder)
  end
  local length = 0
  while tables.certain(job, tables.raw_get(job, path, holder, length + 1)) ~= nil do
    length = length + 1
  end
  return length
end

---Looks up a key that depends on the tile, by comparing it with every key that it could be.
---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key tilth.Symbol
---@param missing any the result where none matches
---@return any
local function search(job, path, holder, key, missing)
  local graph, found, any = job.graph, nil, job.graph.no
  for _, candidate in ipairs(tables.keys(job, path, holder)) do
    local matches = type(candidate) == values.lua_type(key) and operators.equal(job, key, candidate)
    if matches and matches ~= graph.no then
      local item = tables.raw_get(job, path, holder, candidate)
      if any ~= graph.no then
        item = values.merge(graph, matches, item, found)
      end
      found, any = item, graph:either(any, matches)
    end
  end
  if any == graph.no then
    return missing
  end
  return values.merge(graph, any, found, missing)
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@return any value
---@return function? getter an __index function to call instead; `value` is then its table
function tables.get(job, path, holder, key)
  local special = job.vocabulary.special(holder)
  holder = special and job.objects[special] or holder
  if kind_of(holder) == "object" then
    return holder.get(path, key)
  elseif type(holder) == "string" then
    return (string --[[@as table]])[key]
  elseif kind_of(holder) == "type" and type(key) == "string" then
    job:refuse("a rule cannot look into a type's name; give the type a property or a group")
  elseif values.lua_type(holder) ~= "table" then
    job:mistake("attempt to index %s", operators.describe(job, holder))
  elseif special == "tilth" and key == "storage" then
    job:refuse(
      "a rule cannot use tilth.storage; keep the number in a tilth.variable, or emit an event"
    )
  end
  local item = not depends_on_tile(key) and tables.raw_get(job, path, holder, key)
  if item ~= nil and not depends_on_tile(key) then
    return item
  elseif special == "tilth" then
    job:refuse("there is no tilth.%s%s", key, messages.suggest(key, data.keys(holder)))
  end
  local metatable = not kind_of(holder) and native.class_of(holder)
  local fallback, getter = metatable and rawget(metatable, "__index"), nil
  item = nil
  if type(fallback) == "table" then
    item, getter = tables.get(job, path, fallback, key)
  elseif fallback then
    item, getter = holder, fallback
  end
  if not depends_on_tile(key) then
    return item, getter
  elseif getter then
    job:refuse("a table with an __index function cannot be looked up by a tile's value")
  end
  return (search(job, path, holder, key, item))
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@param value any
function tables.set(job, path, holder, key, value)
  if kind_of(holder) == "object" and holder.set and not kind_of(key) then
    holder.set(path, key, value)
  elseif depends_on_tile(key) then
    job:refuse("a rule cannot assign under a key that depends on the tile; use if and elseif")
  elseif kind_of(holder) == "table" then
    if key == nil or key ~= key then
      job:mistake("table index is %s", key)
    end
    holder.cells[key] = holder.cells[key] or { owner = holder }
    path.heap[holder.cells[key]] = value
  elseif type(holder) == "table" and captures.name_of(job, holder) == "" then
    job:refuse(
      "a rule cannot set the global %s; declare it with local, or write a field",
      messages.show(key)
    )
  elseif
    type(holder) == "table" and not (kind_of(holder) and holder.op) or type(holder) == "userdata"
  then
    job:refuse(
      "a rule changes only its own tile; "
        .. "for anything else, emit an event and change it in the handler"
    )
  else
    job:mistake("attempt to index %s", operators.describe(job, holder))
  end
end

return tables
