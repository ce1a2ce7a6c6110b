-- What a Lua value is while a rule compiles: itself if it is known, or else a symbol.
--
--   number, truth   depends on the tile; `op` computes it
--   type            a type's full name, or nil for none; `op` computes it, in `layer`
--   choice          one of several unlike `arms`, each with the condition `when` it holds
--   table           made by the rule; its items are in the path's heap
--   closure         a function made by the rule
--   box             in a register, stands for a variable that a closure shares
--   builtin         a function that the compiler runs itself
--   object          the tile and its like, with `get` and perhaps `set`
--
-- An entity rule has none of the first four, and some of its own; see entity/code.lua.

local values = {}

---@class tilth.Symbol
---@field [string] any

---@type table<any, string> the kind of each symbol, for code that cannot spare a call
local kinds = setmetatable({}, { __mode = "k" })
values.kinds = kinds

---@param kind string
---@param symbol table
---@return tilth.Symbol
function values.symbol(kind, symbol)
  kinds[symbol] = kind
  return symbol
end

---@param value any
---@return string? kind nil for a known value
function values.kind(value)
  return kinds[value]
end

---One symbol for each op, so that equal values are the same value.
---@param kind string
---@param op tilth.Op
---@return tilth.Symbol
local function of_op(kind, op)
  op.symbol = op.symbol or values.symbol(kind, { op = op })
  return op.symbol
end

---@param op tilth.Op
---@return tilth.Symbol
function values.number(op)
  return of_op("number", op)
end

---@param op tilth.Op
---@return tilth.Symbol|boolean
function values.truth(op)
  if op.code == "TRUTH" then
    return op.value ~= 0
  end
  return of_op("truth", op)
end

---@param op tilth.Op
---@param layer string
---@return tilth.Symbol
function values.type(op, layer)
  return values.symbol("type", { op = op, layer = layer })
end

local LUA_TYPES = {
  number = "number",
  truth = "boolean",
  type = "string",
  table = "table",
  closure = "function",
  builtin = "function",
  object = "userdata",
}

---What Lua's `type` would say, for anything but a choice.
---@param value any
---@return string
function values.lua_type(value)
  return LUA_TYPES[kinds[value]] or type(value)
end

---@param graph tilth.Graph
---@param value any a number or truth
---@return tilth.Op
function values.op(graph, value)
  if type(value) == "number" then
    return graph:number(value)
  elseif type(value) == "boolean" then
    return value and graph.yes or graph.no
  end
  return value.op
end

---Whether `if value then` is taken.
---@param graph tilth.Graph
---@param value any not a choice
---@return tilth.Op
function values.holds(graph, value)
  local kind = kinds[value]
  if kind == "truth" then
    return value.op
  elseif kind == "type" then
    return graph:opposite(graph:op("EQUAL", value.op, graph:named("TYPE")))
  end
  return value and graph.yes or graph.no
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  return rawequal(a, b) and (type(a) ~= "number" or math.type(a) == math.type(b) and 1 / a == 1 / b)
end

values.same = same

---Merges two values that one op can choose between.
---@param graph tilth.Graph
---@param condition tilth.Op
---@param yes any
---@param no any
---@return boolean alike
---@return any merged
local function merge_alike(graph, condition, yes, no)
  if same(yes, no) then
    return true, yes
  end
  local lua_type = values.lua_type(yes)
  if kinds[yes] == "type" and kinds[no] == "type" and yes.layer == no.layer then
    return true, values.type(graph:select(condition, yes.op, no.op), yes.layer)
  elseif lua_type ~= values.lua_type(no) or kinds[yes] == "choice" or kinds[no] == "choice" then
    return false
  elseif lua_type == "number" or lua_type == "boolean" then
    local op = graph:select(condition, values.op(graph, yes), values.op(graph, no))
    return true, (lua_type == "number" and values.number or values.truth)(op)
  end
  return false
end

---@param graph tilth.Graph
---@param value any
---@return { when: tilth.Op, value: any }[]
function values.arms(graph, value)
  return kinds[value] == "choice" and value.arms or { { when = graph.yes, value = value } }
end

---@param arms { when: tilth.Op, value: any }[]
---@return any
function values.choice(arms)
  if #arms == 1 then
    return arms[1].value
  end
  return values.symbol("choice", { arms = arms })
end

---The value that is `yes` where the condition holds, and else `no`. Unlike values are not refused
---here, since most of those that meet are in registers that are never read again.
---@param graph tilth.Graph
---@param condition tilth.Op
---@param yes any
---@param no any
---@return any
function values.merge(graph, condition, yes, no)
  local alike, merged = merge_alike(graph, condition, yes, no)
  if alike then
    return merged
  end
  local arms, others = {}, { table.unpack(values.arms(graph, no)) }
  graph.effort = graph.effort + #others / 3
  for _, arm in ipairs(values.arms(graph, yes)) do
    local when, value = graph:both(condition, arm.when), arm.value
    graph.effort = graph.effort + #others / 3
    for index, other in ipairs(others) do
      alike, merged = merge_alike(graph, condition, arm.value, other.value)
      if alike then
        when, value = graph:select(condition, arm.when, other.when), merged
        table.remove(others, index)
        break
      end
    end
    arms[#arms + 1] = { when = when, value = value }
  end
  for _, other in ipairs(others) do
    arms[#arms + 1] =
      { when = graph:both(graph:opposite(condition), other.when), value = other.value }
  end
  return values.choice(arms)
end

return values
