-- The tile that a rule is given, the tiles within its reach, and the variables that it can read.

local members = require("compiler.members")
local messages = require("vm.messages")
local native = require("native")
local operators = require("compiler.operators")
local paths = require("compiler.paths")
local regions = require("compiler.regions")
local sums = require("compiler.sums")
local values = require("compiler.values")

local tile = {}

local kind_of = values.kind

---How many random numbers the path has drawn.
local DRAWS = {
  merge = function(graph, test, a, b)
    return graph:select(test, a or graph:number(0), b or graph:number(0))
  end,
}

---@type table<string, fun(job: tilth.Job, path: tilth.Path, at: tilth.Symbol, ...): any>
local METHODS = { count = sums.count, sum = sums.sum, count_entities = sums.count_entities }
METHODS.region = regions.of

-- The methods that any tile has, and not only the rule's own.
local FOR_ANY_TILE = { is = true, count = true, sum = true, at = true, count_entities = true }
FOR_ANY_TILE.uphill, FOR_ANY_TILE.downhill = true, true
FOR_ANY_TILE.entity, FOR_ANY_TILE.region = true, true

function METHODS.is(job, path, at, name, extra)
  if values.lua_type(extra) == "string" then
    job:refuse("is takes one name, or a list of them in braces")
  end
  return values.truth(members.test_for(job, path, name)(path, at))
end

function METHODS.at(job, _, at, ...)
  local offsets = { ... }
  for index, name in ipairs({ "dx", "dy" }) do
    local given = offsets[index]
    if kind_of(given) then
      job:refuse("in a rule, an offset must be known at load; loop over the offsets, and test each")
    end
    offsets[index] = type(given) == "number" and math.tointeger(given)
      or job:mistake("%s must be a whole number, not %s", name, messages.show(given))
  end
  return at.step(offsets[1], offsets[2])
end

function METHODS.entity(job)
  job:refuse("a tile rule can only count entities; to use one, write a rule with `each`")
end

---The next step down a distance field.
---@param job tilth.Job
---@param at tilth.Symbol
---@param field string
---@param moves integer
---@return any
local function next_step(job, at, field, moves)
  local graph, best = job.graph, nil
  local step = graph:named("READ", field .. " (next step)", nil, at.dx, at.dy)
  step.integer = true
  for way = 1, #native.DIRECTIONS, #native.DIRECTIONS // moves do
    local near = at.step(table.unpack(native.DIRECTIONS[way], 2))
    best = values.merge(graph, graph:op("EQUAL", step, graph:number(way)), near, best)
  end
  return best
end

for name, is_up in pairs({ uphill = true, downhill = false }) do
  METHODS[name] = function(job, path, at, key, neighbors)
    job:forbid_in_generator("read a neighbor")
    local graph, best, height = job.graph, nil, members.get(job, path, at, key)
    if kind_of(height) ~= "number" then
      job:refuse('%s takes a field or a property, and "%s" is a layer', name, height.layer)
    elseif neighbors ~= nil and neighbors ~= 4 and neighbors ~= 8 then
      job:refuse("%s looks at 4 or 8 neighbors, which must be known at load", name)
    end
    local field, member = job:resolve("MEMBER", key)
    local moves = (job.vocabulary.derivation(member) or {}).moves
    if moves and not is_up then
      return next_step(job, at, field, moves)
    end
    for _, near in ipairs(at.get(path, neighbors == 8 and "neighbors8" or "neighbors")) do
      local own = members.get(job, path, near, key)
      local beats = graph:both(
        values.op(graph, near.get(path, "exists")),
        operators.order(job, "LESS", is_up and height or own, is_up and own or height)
      )
      best, height = values.merge(graph, beats, near, best), values.merge(graph, beats, own, height)
    end
    return best
  end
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
  end
  job:need_writable(member)
  if values.lua_type(amount) ~= "number" then
    job:mistake("the amount must be a number, not %s", operators.describe(job, amount))
  end
  local when = paths.condition(graph, path)
  graph:effect("GIVE", name, job:place(), when, values.op(graph, amount), other)
end

---@param job tilth.Job
---@param name string
---@return tilth.Symbol
local function method(job, name)
  return values.symbol("builtin", {
    run = function(_, path, at, ...)
      if kind_of(at) ~= "object" or not at.dx then
        job:refuse("call this with a colon, as tile:%s(...)", name)
      elseif at ~= job.tile and not FOR_ANY_TILE[name] then
        job:refuse("only the rule's own tile can %s, as tile:%s(...)", name, name)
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
      local name, variable = job:resolve(class, key)
      local op = job.graph:named("VARIABLE", name, paths.condition(job.graph, path))
      op.integer = variable.spec.integer
      return values.number(op)
    end,
  })
end

---The keys of a tile that are no methods, as functions of the graph and the tile.
---@type table<string, fun(graph: tilth.Graph, at: tilth.Symbol): any>
local KEYS = {}

function KEYS.exists(graph, at)
  return not at.from or values.truth(graph:named("EXISTS", nil, nil, at.dx, at.dy))
end

-- If a tile exists past a side of the map, that side wraps, and places start again there.
for key, codes in pairs({ x = { "X", "WIDTH" }, y = { "Y", "HEIGHT" } }) do
  KEYS[key] = function(graph, at)
    local offset, own = at["d" .. key], graph:op(codes[1])
    if offset == 0 then
      return values.number(own)
    end
    local moved, side = graph:op("ADD", own, graph:number(offset)), graph:op(codes[2])
    local is_past = offset > 0 and graph:op("LESS_EQUAL", side, moved)
      or graph:op("LESS", moved, graph:number(0))
    local wrapped = graph:op(offset > 0 and "SUBTRACT" or "ADD", moved, side)
    local in_line =
      graph:named("EXISTS", nil, nil, key == "x" and offset or 0, key == "y" and offset or 0)
    local wraps = graph:op("OR", KEYS.exists(graph, at).op, in_line)
    return values.number(graph:select(graph:both(wraps, is_past), wrapped, moved))
  end
end

for _, direction in ipairs(native.DIRECTIONS) do
  KEYS[direction[1]] = function(_, at)
    return at.step(direction[2], direction[3])
  end
end

for key, step in pairs({ neighbors = 2, neighbors8 = 1 }) do
  KEYS[key] = function(_, at)
    at[key] = at[key] or {}
    for index = #at[key] * step + 1, #native.DIRECTIONS, step do
      table.insert(at[key], at.step(table.unpack(native.DIRECTIONS[index], 2)))
    end
    return at[key]
  end
end

---@param job tilth.Job
---@param dx integer from the rule's own tile
---@param dy integer
---@param from tilth.Symbol? the tile that it was reached from; nil for the rule's own
---@param shared table the words that all tiles have
---@return tilth.Symbol
local function create(job, dx, dy, from, shared)
  local own, reached = not from, {}
  local at = values.symbol("object", { dx = dx, dy = dy, from = from })
  function at.step(east, south)
    local x, y = dx + east, dy + south
    job:check_reach(math.max(math.abs(dx + 0.0 + east), math.abs(dy + 0.0 + south)))
    if x == 0 and y == 0 or east == 0 and south == 0 then
      return east == 0 and south == 0 and at or job.tile
    end
    local key = x .. " " .. y
    reached[key] = reached[key] or create(job, x, y, at, shared)
    return reached[key]
  end
  local function method_named(key)
    local gives_way = native.NEWER_TILE_KEYS[key] and job.vocabulary.knows("MEMBER", key, job.file)
    return not gives_way and shared[key]
  end
  function at.get(path, key)
    if not own then
      job:forbid_in_generator("read a neighbor")
    end
    return KEYS[key] and KEYS[key](job.graph, at)
      or method_named(key)
      or members.get(job, path, at, key)
  end
  function at.set(path, key, value)
    if not own then
      job:refuse(
        "a rule writes only its own tile; use give or swap, or let it take from its neighbors"
      )
    elseif KEYS[key] or method_named(key) then
      job:refuse("tile.%s cannot be written", key)
    end
    members.set(job, path, key, value)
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
        or job:refuse(
          "of its map, a tile rule can read only width, height and variables; "
            .. "for paths and sight, it can read a field of distance or light"
        )
    end,
  })
  job.writes, job.tile = {}, create(job, 0, 0, nil, shared)
  job.objects = {
    variables = variables(job, "WORLD_VARIABLE"),
    settings = values.symbol("object", {
      get = function(_, key)
        return job.vocabulary.setting((job:resolve("SETTING", key)))
      end,
    }),
  }
end

return tile
