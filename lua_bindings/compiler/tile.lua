-- The tile that a rule is given, its neighbors, and the variables that it can read.

local native = require("native")
local operators = require("compiler.operators")
local paths = require("compiler.paths")
local tables = require("compiler.tables")
local values = require("compiler.values")

local tile = {}

local kind_of = values.kind

---What the rule has stored in a field or layer so far, and on which tiles of the path.
---@alias tilth.Write { when: tilth.Op, op: tilth.Op, place: string }

---@param graph tilth.Graph
---@param test tilth.Op
---@param a tilth.Write?
---@param b tilth.Write?
---@return tilth.Write
local function merge_writes(graph, test, a, b)
  local either = a or b --[[@as tilth.Write]]
  return {
    when = graph:select(test, a and a.when or graph.no, b and b.when or graph.no),
    op = a and b and graph:select(test, a.op, b.op) or either.op,
    -- A store has one place, for its faults, and a constant is unlikely to cause one.
    place = (b and either.op.code == "NUMBER" and b or either).place,
  }
end

---How many random numbers the path has drawn.
local DRAWS = {
  merge = function(graph, test, a, b)
    return graph:select(test, a or graph:number(0), b or graph:number(0))
  end,
}

---@param graph tilth.Graph
---@param op tilth.Op
---@return tilth.Op
function tile.truncate(graph, op)
  local upward = graph:op("NEGATE", graph:op("FLOOR", graph:op("NEGATE", op)))
  return graph:select(graph:op("LESS", op, graph:number(0)), upward, graph:op("FLOOR", op))
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param name string a field or layer
---@param integer boolean?
---@return tilth.Op
local function read(job, path, at, name, integer)
  local graph = job.graph
  local before = graph:named("READ", name, nil, at.dx, at.dy)
  local write = at == job.tile and path.heap[job.writes[name]]
  if not write then
    return before
  end
  local op = write.op
  if integer then
    -- Adding 0 turns -0 into the 0 that an integer field holds.
    op = graph:op("ADD", tile.truncate(graph, op), graph:number(0))
    op = graph:op("MIN", graph:op("MAX", op, graph:number(-2 ^ 31)), graph:number(2 ^ 31))
  end
  return graph:select(write.when, op, before)
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param key any
---@return any
local function get_member(job, path, at, key)
  local name, member = job:resolve("MEMBER", key)
  if member.kind.name == "layer" then
    return values.type(read(job, path, at, name), name)
  elseif member.kind.name == "property" then
    return values.number(
      job.graph:named("PROPERTY", name, read(job, path, at, member.spec.layer or "tilth:type"))
    )
  end
  return values.number(read(job, path, at, name, member.spec.integer))
end

---@param job tilth.Job
---@param layer string
---@param value any
---@return tilth.Op
local function type_op(job, layer, value)
  if value == nil and layer ~= "tilth:type" then
    return job.graph:named("TYPE")
  elseif kind_of(value) == "type" and value.layer == layer then
    return value.op
  elseif type(value) ~= "string" then
    job:mistake(
      '"%s" takes the name of one of its types, not a %s value',
      layer,
      values.lua_type(value)
    )
  end
  local name = job:resolve("TYPE", value)
  if job.vocabulary.layers_of(name)[1] ~= layer then
    job:refuse('"%s" is not a type of the layer "%s"', name, layer)
  end
  return job.graph:named("TYPE", name)
end

---@param job tilth.Job
---@param path tilth.Path
---@param key any
---@param value any
local function set_member(job, path, key, value)
  local graph, op = job.graph, nil
  local name, member = job:resolve("MEMBER", key)
  if member.kind.name == "property" then
    job:refuse('"%s" is a property of the tile\'s type, and cannot be written; use a field', name)
  elseif member.kind.name == "layer" then
    op = type_op(job, name, value)
    if name == "tilth:type" and kind_of(value) == "type" then
      job:fault(
        path,
        "a tile must have a type, and a neighbor off the map has none; test its exists",
        graph:opposite(values.holds(graph, value))
      )
    end
  elseif values.lua_type(value) ~= "number" then
    local advice = values.lua_type(value) == "boolean" and "; write `test and 1 or 0`" or ""
    job:mistake('"%s" holds a number, not %s%s', name, operators.describe(job, value), advice)
  else
    op = values.op(graph, value)
  end
  job.writes[name] = job.writes[name] or { merge = merge_writes }
  path.heap[job.writes[name]] = { when = graph.yes, op = op, place = job:place() }
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param name string a type's full name, or a group
---@return tilth.Op
function tile.is(job, path, at, name)
  local any = job.graph.no
  for _, layer in ipairs(job.vocabulary.layers_of(name)) do
    any = job.graph:either(any, job.graph:named("IS", name, read(job, path, at, layer)))
  end
  return any
end

---@type table<string, fun(job: tilth.Job, path: tilth.Path, at: tilth.Symbol, ...): any>
local METHODS = {}

local NO_LIST = 'this takes a name, or a list of some, as { "a", "b" }'

function METHODS.is(job, path, at, name, extra)
  if values.lua_type(extra) == "string" then
    job:refuse("is takes one name, or a list of them in braces")
  elseif values.lua_type(name) == "table" then
    local any, count = job.graph.no, tables.length(job, path, name)
    for index = 1, count > 0 and count or job:refuse(NO_LIST) do
      local item = job:resolve("TYPE_OR_GROUP", tables.raw_get(job, path, name, index))
      any = job.graph:either(any, tile.is(job, path, at, item))
    end
    return values.truth(any)
  end
  if kind_of(name) == "type" then
    local graph = job.graph
    return values.truth(
      graph:both(
        values.holds(graph, name),
        graph:op("EQUAL", read(job, path, at, name.layer), name.op)
      )
    )
  end
  return values.truth(tile.is(job, path, at, (job:resolve("TYPE_OR_GROUP", name))))
end

function METHODS.count(job, path, _, name, reach, extra)
  if values.lua_type(extra) == "string" or values.lua_type(extra) == "number" then
    job:refuse("count takes one name or list, and then 4 or 8")
  elseif values.lua_type(reach) == "string" then
    job:refuse("count takes one name, or a list of them in braces")
  elseif reach ~= nil and reach ~= 4 and reach ~= 8 then
    job:refuse("count looks at 4 or 8 neighbors")
  end
  job:forbid_in_generator("count neighbors")
  local graph, sum = job.graph, nil
  for _, neighbor in ipairs(job.tile.words[reach == 8 and "neighbors8" or "neighbors"]) do
    local one = graph:select(
      values.op(graph, METHODS.is(job, path, neighbor, name)),
      graph:number(1),
      graph:number(0)
    )
    sum = sum and graph:op("ADD", sum, one) or one
  end
  return values.number(sum --[[@as tilth.Op]])
end

function METHODS.random(job, path, _, ...)
  if select("#", ...) > 0 then
    job:refuse("tile:random() takes no arguments; scale its result, which is from 0 up to 1")
  end
  local graph = job.graph
  local draws = path.heap[DRAWS] or graph:number(0)
  path.heap[DRAWS] = draws.value and graph:number(draws.value + 1)
    or graph:op("ADD", draws, graph:number(1))
  return values.number(graph:op("RANDOM", paths.condition(graph, path), draws))
end

function METHODS.emit(job, path, _, name, ...)
  if select("#", ...) > 0 then
    job:refuse("an event from a rule carries only its tile; put the rest in a field")
  end
  job:forbid_in_generator("emit")
  local full_name = job:resolve("RAISED_EVENT", name)
  job.graph:effect("EMIT", full_name, job:place(), paths.condition(job.graph, path))
end

---@param job tilth.Job
---@param verb string
---@param other any
local function check_other(job, verb, other)
  job:forbid_in_generator(verb)
  if kind_of(other) ~= "object" or not other.dx then
    job:mistake("tile:%s takes the other tile first, not %s", verb, operators.describe(job, other))
  end
end

function METHODS.swap(job, path, _, other, extra)
  if values.lua_type(extra) == "string" then
    job:refuse("swap takes only a tile, and exchanges all that is carried")
  end
  check_other(job, "swap", other)
  job.graph:effect("SWAP", nil, job:place(), paths.condition(job.graph, path), nil, other)
end

function METHODS.give(job, path, _, other, key, amount)
  check_other(job, "give", other)
  local graph, name, member = job.graph, job:resolve("MEMBER", key)
  if member.kind.name ~= "field" then
    job:refuse('only a field can be given, and "%s" is none', name)
  elseif values.lua_type(amount) ~= "number" then
    job:mistake("the amount must be a number, not %s", operators.describe(job, amount))
  end
  local when = paths.condition(graph, path)
  graph:effect("GIVE", name, job:place(), when, values.op(graph, amount), other)
end

local ONE_STEP = "a rule sees only its tile and the eight around it, such as tile.northeast; "
  .. "keep what lies farther in a field"

---@param job tilth.Job
---@param name string
---@return tilth.Symbol
local function method(job, name)
  return values.symbol("builtin", {
    run = function(_, path, at, ...)
      if kind_of(at) ~= "object" or not at.dx then
        job:refuse("call this with a colon, as tile:%s(...)", name)
      elseif at ~= job.tile and name ~= "is" then
        job:refuse(
          "%s",
          name == "count" and ONE_STEP
            or ("only the rule's own tile can %s, as tile:%s(...)"):format(name, name)
        )
      end
      return METHODS[name](job, path, at, ...)
    end,
  })
end

---@param job tilth.Job
---@param class string
---@return tilth.Symbol
local function variables(job, class)
  return values.symbol("object", {
    get = function(path, key)
      job:forbid_in_generator("read a variable")
      local name = job:resolve(class, key)
      return values.number(job.graph:named("VARIABLE", name, paths.condition(job.graph, path)))
    end,
  })
end

---@param job tilth.Job
---@param dx integer
---@param dy integer
---@param shared table the words that all nine tiles have
---@return tilth.Symbol
local function create(job, dx, dy, shared)
  local graph, own = job.graph, dx == 0 and dy == 0
  local at = values.symbol("object", { dx = dx, dy = dy })
  local function coordinate(code, offset)
    return values.number(
      offset == 0 and graph:op(code) or graph:op("ADD", graph:op(code), graph:number(offset))
    )
  end
  at.words = {
    x = coordinate("X", dx),
    y = coordinate("Y", dy),
    exists = own or values.truth(graph:named("EXISTS", nil, nil, dx, dy)),
  }
  local function built_in(key)
    local gives_way = native.NEWER_TILE_KEYS[key] and job.vocabulary.find("MEMBER", key, job.file)
    return at.words[key] or not gives_way and shared[key]
  end
  function at.get(path, key)
    if not own and not at.words[key] and job.tile.words[key] then
      job:refuse("%s", ONE_STEP)
    elseif not own then
      job:forbid_in_generator("read a neighbor")
    end
    return built_in(key) or get_member(job, path, at, key)
  end
  function at.set(path, key, value)
    if not own then
      job:refuse(
        "a rule writes only its own tile; use give or swap, or let it take from its neighbors"
      )
    elseif built_in(key) then
      job:refuse("tile.%s cannot be written", key)
    end
    set_member(job, path, key, value)
  end
  return at
end

---Gives the job its `tile`, and its `objects` for the engine's own values.
---@param job tilth.Job
function tile.prepare(job)
  local shared, of_map = {}, variables(job, "MAP_VARIABLE")
  for name in pairs(METHODS) do
    shared[name] = method(job, name)
  end
  local map_keys = {
    variables = of_map,
    width = values.number(job.graph:op("WIDTH")),
    height = values.number(job.graph:op("HEIGHT")),
  }
  shared.map = values.symbol("object", {
    get = function(_, key)
      return map_keys[key]
        or job:refuse("of its map, a rule can read only width, height and variables")
    end,
  })
  job.writes, job.tile = {}, create(job, 0, 0, shared)
  local words = job.tile.words
  words.neighbors, words.neighbors8 = {}, {}
  for index, direction in ipairs(native.DIRECTIONS) do
    local neighbor = create(job, direction[2], direction[3], shared)
    words[direction[1]], words.neighbors8[index] = neighbor, neighbor
    words.neighbors[#words.neighbors + 1] = index % 2 == 1 and neighbor or nil
  end
  job.objects = {
    variables = variables(job, "WORLD_VARIABLE"),
    settings = values.symbol("object", {
      get = function(_, key)
        return job.vocabulary.setting((job:resolve("SETTING", key)))
      end,
    }),
  }
end

---Turns what the last path has written into stores.
---@param job tilth.Job
---@param path tilth.Path
function tile.store(job, path)
  for name, cell in pairs(job.writes) do
    local write = path.heap[cell]
    if write then
      job.graph:effect(
        "STORE",
        name,
        write.place,
        job.graph:both(paths.condition(job.graph, path), write.when),
        write.op
      )
    end
  end
end

return tile
