-- The operators, standard functions and functions of `tilth` that an entity rule can use.

local bytecode = require("compiler.bytecode")
local calls = require("compiler.entity.calls")
local code = require("compiler.entity.code")
local lists = require("compiler.entity.lists")
local messages = require("vm.messages")
local names = require("compiler.entity.names")
local native = require("native")
local objects = require("compiler.entity.objects")
local operators = require("compiler.operators")
local records = require("compiler.entity.records")
local shared = require("compiler.library")
local values = require("compiler.values")

local library = {}

local kind_of, MATH = values.kind, native.MATH_FUNCTIONS

local CODES = {
  ADD = "ADD",
  SUB = "SUBTRACT",
  MUL = "MULTIPLY",
  DIV = "DIVIDE",
  MOD = "REMAINDER",
  IDIV = "QUOTIENT",
  BAND = "BIT_AND",
  BOR = "BIT_OR",
  BXOR = "BIT_XOR",
  BNOT = "BIT_XOR",
  SHL = "SHIFT_LEFT",
  SHR = "SHIFT_RIGHT",
  UNM = "NEGATE",
}

---@param job tilth.Job
---@param value any
---@param doing string
---@return any
local function need_number(job, value, doing)
  return kind_of(value) == "dynamic" and value or operators.need_number(job, value, doing)
end

---@param job tilth.Job
---@param path tilth.Path
---@param name string
---@param a any
---@param b any
---@return any
function library.arithmetic(job, path, name, a, b)
  if kind_of(a) ~= "dynamic" and kind_of(b) ~= "dynamic" then
    return operators.arithmetic(job, path, name, a, b)
  end
  a, b = need_number(job, a, "perform arithmetic on"), need_number(job, b, "perform arithmetic on")
  return code.give(
    job,
    path,
    CODES[name] or "MATH",
    { integer = name == "POW" and MATH.pow or nil },
    a,
    name == "BNOT" and -1 or b
  )
end

---@param job tilth.Job
---@param path tilth.Path
---@param parts table packed
---@return any
function library.concatenate(job, path, parts)
  for index = 1, parts.n do
    if kind_of(parts[index]) == "dynamic" then
      return (
        calls.evaluate(
          job,
          path,
          { {} },
          ("%s"):rep(parts.n, " .. "),
          table.unpack(parts, 1, parts.n)
        )
      )
    end
  end
  return operators.concatenate(job, parts, parts.n)
end

---Each gives its results packed, or nothing to leave the call to what follows it.
---@type table<any, fun(job: tilth.Job, path: tilth.Path, ...): table?>
local BUILTINS = {}

-- Math, where not all is known ------------------------------------------------------------------

---@type table<function, fun(job: tilth.Job, path: tilth.Path, ...): any>
local OF_NUMBERS = {}

for _, name in ipairs({ "abs", "floor", "ceil", "fmod", "min", "max" }) do
  OF_NUMBERS[math[name]] = function(job, path, result, ...)
    local more = name == "fmod" and 1 or (name == "min" or name == "max") and select("#", ...) or 0
    for index = 1, math.max(more, 1) do
      local other = more == 0 and result or select(index, ...)
      result = code.give(job, path, name:upper(), nil, result, other)
    end
    return result
  end
end

for name, number in pairs(MATH) do
  OF_NUMBERS[math[name] or ""] = function(job, path, a, b)
    local chosen = name == "log" and b ~= nil and MATH.log_in_base or number
    if name ~= "pow" and chosen ~= MATH.log_in_base then
      b = name == "atan" and b or 1
    end
    return code.give(job, path, "MATH", { integer = chosen }, a, b)
  end
end

for name, factor in pairs({ rad = math.pi / 180, deg = 180 / math.pi }) do
  OF_NUMBERS[math[name]] = function(job, path, a)
    return code.give(job, path, "MULTIPLY", nil, a, factor)
  end
end

-- Those that give a varying number of results.
local VARYING = {
  ["string.find"] = true,
  ["string.match"] = true,
  ["string.unpack"] = true,
  ["string.gsub"] = true,
}

-- Loops -----------------------------------------------------------------------------------------

---@param job tilth.Job
---@param holder any
---@param turns integer?
---@param tests (fun(item: any): function[])? with these, the loop has only the items
---@return table results packed
local function iterate(job, holder, turns, tests)
  local function next_item(path, position)
    position = library.arithmetic(job, path, "ADD", position, 1)
    local item = nil
    if kind_of(position) or not turns or position <= turns then
      item = objects.get(job, path, holder, position)
    end
    return position, tests and table.pack(item) or table.pack(position, item), tests and tests(item)
  end
  local iterator = values.symbol("iterator", { turns = turns, next = next_item })
  -- A query that has been kept remembers how far it has come, at 0 in its list.
  iterator.resumed = tests
    and values.symbol("iterator", {
      next = function(path)
        local position, item, own = next_item(path, code.give(job, path, "GET", nil, holder, 0, 0))
        code.run(job, path, "SET", nil, holder, 0, position)
        return 0, item, own
      end,
    })
  return table.pack(iterator, nil, 0)
end

BUILTINS[ipairs] = function(job, path, holder)
  if kind_of(holder) == "iterator" then
    job:mistake("a query is no list; write `for other in tilth.entities(...)`, with no ipairs")
  elseif type(holder) ~= "table" then
    job:mistake("ipairs needs a table, not %s", operators.describe(job, holder))
  end
  operators.forbid_metamethod(job, holder, "__index")
  return iterate(
    job,
    holder,
    kind_of(holder) ~= "object" and lists.known_length(job, path, holder) or nil
  )
end

BUILTINS[pairs] = function(job, path, holder)
  if kind_of(holder) == "neighbors" or kind_of(holder) == "iterator" then
    return BUILTINS[ipairs](job, path, holder)
  end
  local items = lists.items_of(job, path, holder)
  for _, item in pairs(items or {}) do
    items = (kind_of(item) ~= "dynamic" or item.is_certain) and items or nil
  end
  if not items and kind_of(holder) then
    job:refuse(
      "pairs needs a table whose keys are known when the rule loads; use a list, and ipairs"
    )
  end
end

BUILTINS[table.unpack] = function(job, path, holder, first, last)
  first, last = first or 1, last or lists.known_length(job, path, holder)
  if math.type(first) ~= "integer" or math.type(last) ~= "integer" or last - first > 250 then
    job:refuse("table.unpack needs a short range that is known when the rule loads")
  end
  local items = { n = math.max(last - first + 1, 0) }
  for index = 1, items.n do
    items[index] = objects.get(job, path, holder, first + index - 1)
  end
  return items
end

local QUERY_KEYS =
  { "component", "prototype", "map", "x", "y", "width", "height", "tile", "radius", "from", "to" }

---@param job tilth.Job
---@param path tilth.Path
---@param callee function
---@param query any
---@return table results packed
local function query_entities(job, path, callee, query)
  local options = lists.items_of(job, path, query) or { component = query }
  local is_around = options.tile ~= nil
  for key in pairs(options) do
    if
      not (" " .. table.concat(QUERY_KEYS, " ") .. " "):find(" " .. tostring(key) .. " ", 1, true)
    then
      job:refuse("a query has no %s%s", messages.show(key), messages.suggest(key, QUERY_KEYS))
    end
    is_around = is_around
      and (key == "tile" or key == "radius" or key == "component" or key == "prototype")
  end
  local component = options.component ~= nil
      and names.full(job, path, "COMPONENT", options.component)
    or nil
  local prototype = options.prototype ~= nil
      and names.full(job, path, "PROTOTYPE", options.prototype)
    or nil
  local site = code.site(job)
  site.items[code.ANY] = { entity = "entity" }
  local list = is_around
      and code.give(
        job,
        path,
        "ENTITIES",
        { sort = { [site] = "site" } },
        options.tile,
        component,
        options.radius or 0
      )
    or calls.collect(job, path, code.ENTITY, true, "%s(%s)", callee, query)
  return iterate(job, list, nil, function(item)
    local tests = {}
    for _, test in ipairs({ { "MATCHES", component }, prototype and { "DESCENDS", prototype } }) do
      tests[#tests + 1] = function(now)
        return code.give(job, now, test[1], nil, item, test[2])
      end
    end
    return tests
  end)
end

-- The rest --------------------------------------------------------------------------------------

BUILTINS[assert] = function(job, path, ...)
  local value, message = ...
  if kind_of(value) == "dynamic" or not value then
    code.require(job, path, value, message or "assertion failed!")
  end
  return table.pack(...)
end

-- By what a value holds, from TILTH_NUMBER on.
local TYPE_NAMES = { [-1] = "nil", [0] = "number", "number", "boolean", "string", [8] = "table" }

BUILTINS[type] = function(job, path, value)
  if kind_of(value) == "neighbors" or kind_of(value) == "object" then
    return table.pack(value.count and "table" or "userdata")
  elseif kind_of(value) == "dynamic" then
    for _, class in unordered_next, value.sort do
      if class == "function" then
        job:refuse("a rule cannot ask for the type of what may be a function")
      end
    end
    job.type_names = job.type_names or code.constant_texts(job, TYPE_NAMES)
    return table.pack(
      code.give(
        job,
        path,
        "GET",
        nil,
        job.type_names,
        code.give(job, path, "HOLDS", nil, value),
        "userdata"
      )
    )
  end
end

-- The sorts of the results of the engine's functions that ordinary Lua runs.
local RESULTS = {
  print = {},
  after = { {} },
  cancel = { {} },
  emit = { {} },
  seed = { {} },
  noise = { {} },
  count_entities = { {} },
  entity = { code.ENTITY },
  spawn = { code.ENTITY },
}

---@param job tilth.Job
---@param path tilth.Path
---@param special string
---@param callee function
---@param ... any
---@return table? results packed
local function call_engine(job, path, special, callee, ...)
  local count, first = select("#", ...), ...
  local spawned = special == "spawn" and records.spawn(job, path, ...)
  if spawned then
    return table.pack(spawned[1])
  elseif special == "random" and count <= 2 then
    local details = { name = select(2, debug.getupvalue(callee, 2)), integer = count }
    return table.pack(code.give(job, path, "RANDOM", details, ...))
  elseif special == "tick" then
    return table.pack(code.give(job, path, "TICK"))
  elseif special == "map" then
    local map = code.give(job, path, "FIND_MAP", { sort = code.MAP }, first or 1)
    if first == nil then
      code.require(job, path, map, "there is no first map: no scenario made one, or it was removed")
    end
    return table.pack(map)
  elseif special == "entities" or special == "zones" then
    return special == "entities" and query_entities(job, path, callee, first)
      or iterate(
        job,
        calls.collect(job, path, code.ENTITY, true, "%s(%s)", callee, first),
        nil,
        function()
          return {}
        end
      )
  elseif RESULTS[special] then
    job.reads_tiles = job.reads_tiles or special == "emit" -- as its handlers may
    return table.pack(
      calls.evaluate(job, path, RESULTS[special], "%s" .. calls.arguments(count), callee, ...)
    )
  end
  job:refuse("a rule cannot call tilth.%s; emit an event, and call it in the handler", special)
end

---Calls a function that is not a mod's Lua.
---@param job tilth.Job
---@param path tilth.Path
---@param callee any
---@param arguments table packed
---@return table? results packed; nil if the path ends here
function library.call(job, path, callee, arguments)
  local special, pure, is_known = job.vocabulary.special(callee), shared.pure_name(callee), true
  for index = 1, arguments.n do
    is_known = is_known and kind_of(arguments[index]) ~= "dynamic"
  end
  local results = BUILTINS[callee]
    and BUILTINS[callee](job, path, table.unpack(arguments, 1, arguments.n))
  if results then
    return results
  elseif special and type(callee) == "function" then
    return call_engine(job, path, special, callee, table.unpack(arguments, 1, arguments.n))
  elseif callee == error then
    code.finish(
      job,
      path,
      "FAIL",
      nil,
      type(arguments[1]) == "string" and arguments[1]:sub(1, 250)
        or kind_of(arguments[1]) == "dynamic" and arguments[1]
    )
    return nil
  elseif kind_of(callee) == "dynamic" then
    job:refuse("a rule cannot tell at load which function this is")
  elseif OF_NUMBERS[callee] and not is_known then
    return table.pack(OF_NUMBERS[callee](job, path, table.unpack(arguments, 1, arguments.n)))
  elseif pure and not VARYING[pure] and not is_known then
    local sorts = callee == math.modf and { {}, {} } or { {} }
    return table.pack(
      calls.evaluate(
        job,
        path,
        sorts,
        "%s" .. calls.arguments(arguments.n),
        callee,
        table.unpack(arguments, 1, arguments.n)
      )
    )
  elseif OF_NUMBERS[callee] or callee == math.modf or callee == math.tointeger then
    for index = 1, arguments.n do
      operators.need_number(
        job,
        type(arguments[index]) == "table" and arguments[index] or 0,
        "call " .. pure .. " on"
      )
    end
  end
  return shared.call(job, path, callee, arguments)
end

local STAND_INS = [[return {
  append = function(_, list, item) list[#list + 1] = item end,
  insert = function(fail, list, position, item)
    if position < 1 or position > #list + 1 then fail("table.insert: position out of bounds") end
    for index = #list, position, -1 do list[index + 1] = list[index] end
    list[position] = item
  end,
  remove = function(fail, list, position)
    local size = #list
    position = position or size
    if position ~= size and (position < 1 or position > size + 1) then
      fail("table.remove: position out of bounds")
    end
    local item = list[position]
    for index = position, size - 1 do list[index] = list[index + 1] end
    if position <= size and size > 0 then list[size] = nil end
    return item
  end,
  sort = function(_, list, is_less)
    local count, width, merged = #list, 1, {}
    while width < count do
      for start = 1, count, 2 * width do
        local left, right, last = start, start + width, start + 2 * width - 1
        for to = start, last < count and last or count do
          local takes_right = left == start + width
          if not takes_right and right <= last and right <= count then
            if is_less then takes_right = is_less(list[right], list[left])
            else takes_right = list[right] < list[left] end
          end
          if takes_right then merged[to], right = list[right], right + 1
          else merged[to], left = list[left], left + 1 end
        end
      end
      for index = 1, count do list[index] = merged[index] end
      width = 2 * width
    end
  end,
  advance = function(_, query)
    for item in query do return item end
  end,
  contains = function(fail, map, x, y)
    if x % 1 ~= 0 or y % 1 ~= 0 then fail("x and y must be whole numbers") end
    return x >= 0 and y >= 0 and x < map.width and y < map.height
  end,
}]]

---@type table<string, function>?
local stand_ins

---Some functions are written in Lua, and compiled as a mod's are.
---@param _ tilth.Job
---@param callee any
---@param arguments table packed
---@return any callee
---@return table arguments
function library.stand_in(_, callee, arguments)
  local name = callee == table.insert and (arguments.n > 2 and "insert" or "append")
    or callee == table.remove and "remove"
    or callee == table.sort and "sort"
    or callee == objects.CONTAINS and "contains"
  if kind_of(callee) == "iterator" and callee.resumed then
    name, arguments = "advance", table.pack(callee)
  elseif not name then
    return callee, arguments
  end
  stand_ins = stand_ins or assert(load(STAND_INS, "@stand_ins", "t", {}))()
  bytecode.of(stand_ins[name]).is_stand_in = true
  return stand_ins[name], table.pack(error, table.unpack(arguments, 1, arguments.n))
end

return library
