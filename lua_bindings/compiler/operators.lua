-- Lua's operators on known values and symbols. None of them is given a choice.

local messages = require("vm.messages")
local native = require("native")
local paths = require("compiler.paths")
local values = require("compiler.values")

local operators = {}

local kind_of, lua_type = values.kind, values.lua_type

-- stylua: ignore
local KNOWN = {
  ADD = function(a, b) return a + b end,
  SUB = function(a, b) return a - b end,
  MUL = function(a, b) return a * b end,
  DIV = function(a, b) return a / b end,
  MOD = function(a, b) return a % b end,
  IDIV = function(a, b) return a // b end,
  POW = math.pow, -- luacheck: ignore 143 (the runtime adds it)
  UNM = function(a) return -a end,
  BAND = function(a, b) return a & b end,
  BOR = function(a, b) return a | b end,
  BXOR = function(a, b) return a ~ b end,
  SHL = function(a, b) return a << b end,
  SHR = function(a, b) return a >> b end,
  BNOT = function(a) return ~a end,
}

local CODES = {
  ADD = "ADD",
  SUB = "SUBTRACT",
  MUL = "MULTIPLY",
  DIV = "DIVIDE",
  POW = "POWER",
  MOD = "REMAINDER",
  IDIV = "QUOTIENT",
  BAND = "BIT_AND",
  BOR = "BIT_OR",
  BXOR = "BIT_XOR",
  BNOT = "BIT_XOR",
  SHL = "SHIFT",
  SHR = "SHIFT",
}

local ON_BITS = { BIT_AND = true, BIT_OR = true, BIT_XOR = true, SHIFT = true }

---A value as a message about a mistake should show it.
---@param job tilth.Job
---@param value any
---@return string
function operators.describe(job, value)
  local last = value == nil and job.last_nil
  local name = last and last.place == job:place() and last.name
  return ("a %s value%s"):format(lua_type(value), name and " (" .. name .. ")" or "")
end

---Refuses a captured table that has a metamethod, which Lua would use here.
---@param job tilth.Job
---@param value any
---@param name string
function operators.forbid_metamethod(job, value, name)
  local metatable = type(value) == "table" and not kind_of(value) and native.class_of(value)
  if metatable and rawget(metatable, name) ~= nil then
    job:refuse("a rule does not use a table's %s here; use a plain table or function", name)
  end
end

---The message of an error that the compiler's own Lua raised on a rule's behalf.
---@param problem any
---@return string
function operators.without_place(problem)
  return (tostring(problem):gsub("^[^:]*%.lua:%d+: ", ""))
end

---@param job tilth.Job
---@param value any
---@param doing string
---@return any number
function operators.need_number(job, value, doing)
  local number = type(value) == "string" and tonumber(value) or value
  if type(number) == "table" and not kind_of(number) and native.class_of(number) then
    job:refuse("attempt to %s a table; a rule does not call metamethods other than __index", doing)
  elseif lua_type(number) ~= "number" then
    job:mistake("attempt to %s %s", doing, operators.describe(job, value))
  end
  return number
end

---An op that is a fault for some operands, on the tiles that take this path.
---@param job tilth.Job
---@param path tilth.Path
---@param code string
---@param a tilth.Op
---@param b tilth.Op
---@return tilth.Op
function operators.checked(job, path, code, a, b)
  local graph = job.graph
  local is_safe = not ON_BITS[code] and (not (a.integer and b.integer) or (b.value or 0) ~= 0)
  local op = graph:op(code, a, b, is_safe and graph.yes or paths.condition(graph, path))
  op.source = op.source or not is_safe and job:place():sub(-250) or nil
  return op
end

---@param job tilth.Job
---@param path tilth.Path
---@param name string
---@param a any
---@param b any the same as a, for an operator that takes one
---@return any
function operators.arithmetic(job, path, name, a, b)
  local graph, code = job.graph, CODES[name]
  local doing = ON_BITS[code] and "perform bitwise operation on" or "perform arithmetic on"
  a, b = operators.need_number(job, a, doing), operators.need_number(job, b, doing)
  if not kind_of(a) and not kind_of(b) then
    local valid, result = pcall(KNOWN[name], a, b)
    return valid and result or job:mistake("%s", operators.without_place(result))
  elseif name == "UNM" then
    return values.number(graph:op("NEGATE", a.op))
  elseif ON_BITS[code] then
    a = not kind_of(a) and math.tointeger(a) or a
    b = name == "BNOT" and -1 or not kind_of(b) and math.tointeger(b) or b
  elseif (name == "MOD" or name == "IDIV") and kind_of(a) and a.op.integer and b ~= 0 then
    -- In Lua `n % 2^32` is exact up to 2^53, which it would not be in float32.
    b = not kind_of(b) and math.tointeger(b) or b
  end
  if name == "SHR" then
    b = not kind_of(b) and -b or values.number(graph:op("NEGATE", b.op))
  end
  local first, second = values.op(graph, a), values.op(graph, b)
  if ON_BITS[code] or code == "QUOTIENT" or code == "REMAINDER" then
    return values.number(operators.checked(job, path, code, first, second))
  end
  return values.number(graph:op(code, first, second))
end

---Compares two numbers. An integer meets a known float as it is, and not as a float32 would be.
---@param graph tilth.Graph
---@param code "LESS"|"LESS_EQUAL"|"EQUAL"
---@param a any
---@param b any
---@return tilth.Op
local function compare(graph, code, a, b)
  local is_first = math.type(a) == "float"
  local known, other = is_first and a or b, is_first and b or a
  if math.type(known) == "float" and other.op.integer then
    local whole = (is_first == (code == "LESS") and math.floor or math.ceil)(known)
    if code == "EQUAL" and whole ~= known then
      return graph.no
    end
    a, b = is_first and whole or a, is_first and b or whole
  end
  return graph:op(code, values.op(graph, a), values.op(graph, b))
end

---@param job tilth.Job
---@param code "LESS"|"LESS_EQUAL"
---@param a any
---@param b any
---@return tilth.Op
function operators.order(job, code, a, b)
  local graph = job.graph
  if kind_of(a) == "type" or kind_of(b) == "type" then
    job:refuse("a rule can only ask whether types are equal; give them a property to compare")
  elseif lua_type(a) ~= lua_type(b) or (lua_type(a) ~= "number" and lua_type(a) ~= "string") then
    job:mistake(
      "attempt to compare %s with %s",
      operators.describe(job, a),
      operators.describe(job, b)
    )
  elseif not kind_of(a) and not kind_of(b) then
    return values.op(graph, a < b or (code == "LESS_EQUAL" and a == b))
  end
  return compare(graph, code, a, b)
end

---Whether a tile's type reads as a known string.
---@param job tilth.Job
---@param symbol tilth.Symbol
---@param name string
---@return tilth.Op
local function type_equals(job, symbol, name)
  local mod = name:match("^([^:]+):")
  if mod and not job.vocabulary.is_loaded(mod) then
    return job.graph.no
  end
  local full_name, definition = job:resolve("TYPE_OR_GROUP", name)
  if not definition then
    full_name = job.vocabulary.find("TYPE", name, job.file)
      or job:refuse('"%s" is a group, which no type is equal to; use tile:is("%s")', name, name)
  end
  local layer = job.vocabulary.layers_of(full_name)[1]
  if layer ~= symbol.layer then
    job:refuse(
      '"%s" is a type of the layer "%s", so "%s" is never that; read that layer, or use tile:is',
      full_name,
      layer,
      symbol.layer
    )
  elseif full_name ~= name then
    job:refuse(
      'a type reads as its full name, so it is never %s; write "%s", or use tile:is',
      messages.show(name),
      full_name
    )
  end
  return job.graph:named("IS", full_name, symbol.op)
end

---@param job tilth.Job
---@param a any
---@param b any
---@return tilth.Op
function operators.equal(job, a, b)
  local graph = job.graph
  if kind_of(b) == "type" or type(a) == "string" then
    a, b = b, a
  end
  if
    kind_of(a) == "object"
    and a.dx
    and type(b) == "string"
    and job.vocabulary.knows("TYPE_OR_GROUP", b, job.file)
  then
    job:refuse('a tile is never equal to "%s"; write tile:is("%s")', b, b)
  end
  if kind_of(a) == "type" and kind_of(b) == "type" and a.layer ~= b.layer then
    return graph:opposite(graph:either(values.holds(graph, a), values.holds(graph, b)))
  elseif kind_of(a) == "type" and b == nil then
    return graph:opposite(values.holds(graph, a))
  elseif kind_of(a) == "type" and type(b) == "string" then
    return type_equals(job, a, b)
  elseif lua_type(a) == lua_type(b) and (kind_of(a) and a.op or kind_of(b) and b.op) then
    return compare(graph, "EQUAL", a, b)
  elseif kind_of(a) == "object" and kind_of(b) == "object" and a.region then
    return a.region == b.region and graph:op("EQUAL", a.id(), b.id()) or graph.no
  elseif kind_of(a) == "object" and kind_of(b) == "object" and a.dx then
    return values.op(graph, a.dx == b.dx and a.dy == b.dy)
  elseif lua_type(a) == "table" and lua_type(b) == "table" and not rawequal(a, b) then
    operators.forbid_metamethod(job, a, "__eq")
    operators.forbid_metamethod(job, b, "__eq")
  end
  return values.op(graph, rawequal(a, b))
end

---@param job tilth.Job
---@param parts any[]
---@param count integer
---@return string
function operators.concatenate(job, parts, count)
  for index = 1, count do
    local part = parts[index]
    if lua_type(part) ~= "string" and lua_type(part) ~= "number" then
      job:mistake("attempt to concatenate %s", operators.describe(job, part))
    elseif kind_of(part) then
      job:refuse(
        "a rule cannot build text from a tile's values; emit an event, and build it in the handler"
      )
    end
  end
  return table.concat(parts, "", 1, count)
end

return operators
