-- The standard functions that a rule can call, known by identity.

local native = require("native")
local operators = require("compiler.operators")
local paths = require("compiler.paths")
local tables = require("compiler.tables")
local values = require("compiler.values")

local library = {}

local kind_of = values.kind

---Each takes the graph and its arguments as ops.
---@type table<string, fun(graph: tilth.Graph, ...: tilth.Op): tilth.Op, tilth.Op?>
local MATH = {}

for name, code in pairs({
  abs = "ABS",
  floor = "FLOOR",
  sqrt = "SQRT",
  exp = "EXP",
  sin = "SIN",
  cos = "COS",
}) do
  MATH[name] = function(graph, x)
    return graph:op(code, x)
  end
end

for name, code in pairs({ min = "MIN", max = "MAX" }) do
  MATH[name] = function(graph, result, ...)
    for _, op in ipairs({ ... }) do
      result = graph:op(code, result, op)
    end
    return result
  end
end

for name, factor in pairs({ rad = math.pi / 180, deg = 180 / math.pi }) do
  MATH[name] = function(graph, x)
    return graph:op("MULTIPLY", x, graph:number(factor))
  end
end

function MATH.ceil(graph, x)
  return graph:op("NEGATE", graph:op("FLOOR", graph:op("NEGATE", x)))
end

function MATH.pow(graph, x, y)
  return graph:op("POWER", x, y)
end

function MATH.log(graph, x, base)
  return base and graph:op("DIVIDE", graph:op("LOG", x), graph:op("LOG", base))
    or graph:op("LOG", x)
end

function MATH.tan(graph, x)
  return graph:op("DIVIDE", graph:op("SIN", x), graph:op("COS", x))
end

function MATH.atan(graph, y, x)
  return graph:op("ATAN", y, x or graph:number(1))
end

---@param graph tilth.Graph
---@param x tilth.Op
---@return tilth.Op
local function other_side(graph, x)
  local one = graph:number(1)
  return graph:op(
    "SQRT",
    graph:op("MULTIPLY", graph:op("SUBTRACT", one, x), graph:op("ADD", one, x))
  )
end

function MATH.asin(graph, x)
  return graph:op("ATAN", x, other_side(graph, x))
end

function MATH.acos(graph, x)
  return graph:op("ATAN", other_side(graph, x), x)
end

---@param graph tilth.Graph
---@param x tilth.Op
---@return tilth.Op
local function truncate(graph, x)
  return graph:select(
    graph:op("LESS", x, graph:number(0)),
    MATH.ceil(graph, x),
    MATH.floor(graph, x)
  )
end

function MATH.fmod(graph, x, y)
  local whole = graph:op("ADD", truncate(graph, graph:op("DIVIDE", x, y)), graph:number(0.0))
  return graph:op("SUBTRACT", x, graph:op("MULTIPLY", whole, y))
end

function MATH.modf(graph, x)
  if x.integer then
    return x, graph:number(0.0)
  end
  local whole = truncate(graph, x)
  return whole, graph:op("SUBTRACT", x, whole)
end

---math.fmod, whose result has the sign of x.
---@param job tilth.Job
---@param path tilth.Path
---@param x tilth.Op
---@param y tilth.Op
---@return tilth.Op
local function fmod_of_integers(job, path, x, y)
  local graph, zero = job.graph, job.graph:number(0)
  local rest = operators.checked(job, path, "REMAINDER", x, y)
  local is_alike = graph:op("EQUAL", graph:op("LESS", x, zero), graph:op("LESS", y, zero))
  return graph:select(
    graph:either(is_alike, graph:op("EQUAL", rest, zero)),
    rest,
    graph:op("SUBTRACT", rest, y)
  )
end

---@type table<function, fun(job: tilth.Job, path: tilth.Path, ...): ...>
local BUILTINS = {}

---The functions that give the same result for the same known arguments, by their names.
---@type table<function, string>
local PURE = { [tonumber] = "tonumber", [tostring] = "tostring", [rawequal] = "rawequal" }

for _, name in ipairs({ "math", "string", "utf8" }) do
  for key, value in pairs(_G[name]) do
    local gives_iterator = key == "gmatch" or key == "codes"
    PURE[value] = type(value) == "function" and not gives_iterator and name .. "." .. key or nil
  end
end

-- How many arguments a function needs and how many it reads, where that is not one.
local ARITIES = {
  pow = { 2, 2 },
  fmod = { 2, 2 },
  log = { 1, 2 },
  atan = { 1, 2 },
  min = { 1, math.huge },
  max = { 1, math.huge },
}

for name, build in pairs(MATH) do
  local least, most = table.unpack(ARITIES[name] or { 1, 1 })
  BUILTINS[math[name]] = function(job, path, ...)
    local given, ops = table.pack(...), {}
    local count = most == 2 and given[2] == nil and 1 or math.min(given.n, most)
    for index = 1, math.max(count, least) do
      ops[index] = values.op(
        job.graph,
        operators.need_number(job, given[index], "call math." .. name .. " on")
      )
    end
    if name == "fmod" and ops[1].integer and ops[2].integer then
      return values.number(fmod_of_integers(job, path, ops[1], ops[2]))
    end
    local x = ops[1]
    if
      name == "floor"
      and x.code == "DIVIDE"
      and x[1].integer
      and x[2].code == "INTEGER"
      and x[2].value ~= 0
    then
      return values.number(operators.checked(job, path, "QUOTIENT", x[1], x[2]))
    end
    local first, second = build(job.graph, table.unpack(ops))
    if second then
      return values.number(first), values.number(second)
    end
    return values.number(first)
  end
end

BUILTINS[math.tointeger] = function(job, _, x)
  local op = values.op(job.graph, operators.need_number(job, x, "call math.tointeger on"))
  local whole = job.graph:op("FLOOR", op)
  local is_whole = job.graph:op("EQUAL", whole, op)
  return op.integer and x or values.merge(job.graph, is_whole, values.number(whole), nil)
end

BUILTINS[type] = function(job, _, value)
  if kind_of(value) == "type" then
    return values.merge(job.graph, values.holds(job.graph, value), "string", "nil")
  end
  return values.lua_type(value)
end

BUILTINS[select] = function(job, _, index, ...)
  if
    index ~= "#" and (math.type(index) ~= "integer" or index == 0 or index < -select("#", ...))
  then
    job:refuse("select needs a valid position that is known when the rule loads")
  end
  return select(index, ...)
end

BUILTINS[assert] = function(job, path, ...)
  local value, message = ...
  local fails = job.graph:opposite(values.holds(job.graph, value))
  job:fault(path, type(message) == "string" and message or "assertion failed!", fails)
  return ...
end

---@param job tilth.Job
---@param holder any
---@param name string
local function need_table(job, holder, name)
  if values.lua_type(holder) ~= "table" then
    job:mistake("%s needs a table, not %s", name, operators.describe(job, holder))
  end
end

local next_in_list = values.symbol("builtin", {
  run = function(job, path, holder, index)
    need_table(job, holder, "the iterator of ipairs")
    if math.type(index) ~= "integer" then
      job:mistake("the iterator of ipairs needs a position, not %s", operators.describe(job, index))
    end
    local graph, item = job.graph, tables.raw_get(job, path, holder, index + 1)
    local absent, arms = graph.no, {}
    for _, arm in ipairs(values.arms(graph, item)) do
      absent = graph:either(absent, graph:both(arm.when, operators.equal(job, arm.value, nil)))
      arms[#arms + 1] = arm.value ~= nil and arm or nil
    end
    if #arms == 0 then
      return nil
    elseif absent == graph.no then
      return index + 1, item
    end
    return values.merge(graph, absent, nil, index + 1), values.choice(arms)
  end,
})

BUILTINS[ipairs] = function(job, _, holder)
  need_table(job, holder, "ipairs")
  operators.forbid_metamethod(job, holder, "__index")
  return next_in_list, holder, 0
end

BUILTINS[pairs] = function(job, path, holder)
  need_table(job, holder, "pairs")
  operators.forbid_metamethod(job, holder, "__pairs")
  local keys, after = tables.keys(job, path, holder), {}
  for index, key in ipairs(keys) do
    after[key] = index + 1
  end
  local function run(_, later_path, _, previous)
    if kind_of(previous) then
      job:refuse("the keys of this loop depend on the tile; loop over each table under its own if")
    end
    -- A key of another table comes only on a path that no tile takes.
    for index = previous == nil and 1 or after[previous] or #keys + 1, #keys do
      local item = tables.certain(job, tables.raw_get(job, later_path, holder, keys[index]))
      if item ~= nil then
        return keys[index], item
      end
    end
  end
  return values.symbol("builtin", { run = run }), holder, nil
end

BUILTINS[table.unpack] = function(job, path, holder, first, last)
  need_table(job, holder, "table.unpack")
  first, last = first or 1, last or tables.length(job, path, holder)
  if math.type(first) ~= "integer" or math.type(last) ~= "integer" or last - first > 250 then
    job:refuse("table.unpack needs a short range that is known when the rule loads")
  end
  local items = {}
  for index = first, last do
    items[index - first + 1] = tables.raw_get(job, path, holder, index)
  end
  return table.unpack(items, 1, last - first + 1)
end

BUILTINS[table.insert] = function(job, path, holder, item, ...)
  need_table(job, holder, "table.insert")
  if select("#", ...) > 0 then
    job:refuse("in a rule, table.insert only adds at the end")
  end
  tables.set(job, path, holder, tables.length(job, path, holder) + 1, item)
end

-- What to write instead of the engine's functions that a rule cannot call.
local REMEDIES = {
  random = "math.random is one stream for the whole mod; in a rule use tile:random()",
  print = "a rule cannot print; store the value in a field, or emit an event and print it there",
}

---The names of the other standard functions, for refusing them.
---@type table<function, string>
local NAMES = {}

for name in ("getmetatable next pcall xpcall rawget rawlen rawset"):gmatch("%S+") do
  NAMES[_G[name]] = name
end
NAMES[native.set_class] = "setmetatable"
for name, value in pairs(table) do
  NAMES[value] = "table." .. name
end

---@param job tilth.Job
---@param callee function
---@param arguments table packed
---@return table packed
local function call_known(job, callee, arguments)
  local results = table.pack(pcall(callee, table.unpack(arguments, 1, arguments.n)))
  if not results[1] then
    job:mistake("%s", operators.without_place(results[2]))
  end
  return table.pack(table.unpack(results, 2, results.n))
end

---@param arguments table packed
---@return boolean
local function are_plain(arguments)
  for index = 1, arguments.n do
    if type(arguments[index]) == "table" or type(arguments[index]) == "function" then
      return false
    end
  end
  return true
end

---@param callee any
---@return string? name as "math.floor", if its results depend on its arguments alone
function library.pure_name(callee)
  return PURE[callee]
end

---Calls a function that is not a mod's Lua.
---@param job tilth.Job
---@param path tilth.Path
---@param callee any
---@param arguments table packed, with no choices
---@return table? results packed; nil if the path ends here
function library.call(job, path, callee, arguments)
  local special = job.vocabulary.special(callee)
  local run = kind_of(callee) == "builtin" and callee.run or BUILTINS[callee]
  if PURE[callee] and are_plain(arguments) then
    return call_known(job, callee, arguments)
  elseif run then
    local results = table.pack(run(job, path, table.unpack(arguments, 1, arguments.n)))
    return (callee ~= assert or arguments[1]) and results or nil
  elseif special == "noise" then
    local ops = {}
    for index = 1, 3 do
      local given = arguments[index] or index == 3 and 0 or nil
      ops[index] = values.op(job.graph, operators.need_number(job, given, "call tilth.noise on"))
    end
    return table.pack(values.number(job.graph:op("NOISE", table.unpack(ops))))
  elseif special == "tick" then
    job:forbid_in_generator("read the tick")
    return table.pack(values.number(job.graph:op("TICK", paths.condition(job.graph, path))))
  elseif callee == error then
    job:fault(path, type(arguments[1]) == "string" and arguments[1] or "error")
    return nil
  elseif PURE[callee] then
    job:refuse(
      "in a rule, %s takes only numbers and text that are known when it loads",
      PURE[callee]
    )
  elseif values.lua_type(callee) ~= "function" then
    operators.forbid_metamethod(job, callee, "__call")
    job:mistake("attempt to call %s", operators.describe(job, callee))
  elseif REMEDIES[special] then
    job:refuse("%s", REMEDIES[special])
  end
  job:refuse(
    "a rule cannot call %s; work the value out before the rule, "
      .. "or emit an event and call it in the handler",
    NAMES[callee] or "this function"
  )
end

return library
