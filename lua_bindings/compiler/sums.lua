-- tile:count, tile:sum and tile:count_entities in a tile rule.

local data = require("vm.values.data")
local members = require("compiler.members")
local messages = require("vm.messages")
local native = require("native")
local tables = require("compiler.tables")
local values = require("compiler.values")

local sums = {}

local kind_of, SHAPES = values.kind, native.SHAPES

---The tiles that are added up: those of a shape but for the middle one, or a square of weights.
---@class tilth.Neighborhood
---@field radius integer
---@field shape integer?
---@field weights any[][]?

---What is added up.
---@class tilth.Term
---@field of fun(path: tilth.Path?, at: tilth.Symbol): tilth.Op for a tile
---@field is_test boolean? it gives a truth, which counts as 1
---@field is_local boolean it depends on that tile alone

---@param job tilth.Job
---@param path tilth.Path
---@param rows any
---@return tilth.Neighborhood
local function read_weights(job, path, rows)
  local side, weights = values.lua_type(rows) == "table" and tables.length(job, path, rows) or 0, {}
  if side % 2 == 0 then
    job:refuse("weights must be a list of rows, and an odd number of them")
  end
  for y = 1, math.min(side, 2 * native.LIMITS.reach + 1) do
    local row = tables.raw_get(job, path, rows, y)
    if values.lua_type(row) ~= "table" or tables.length(job, path, row) ~= side then
      job:refuse("weights must be square: of %d rows, row %d needs %d numbers", side, y, side)
    end
    weights[y] = {}
    for x = 1, side do
      weights[y][x] = tables.raw_get(job, path, row, x)
      if values.lua_type(weights[y][x]) ~= "number" then
        job:refuse("weight %d of row %d must be a number", x, y)
      end
    end
  end
  return { radius = side // 2, weights = weights }
end

---@param job tilth.Job
---@param path tilth.Path
---@param verb string
---@param given any
---@return tilth.Neighborhood
local function read_neighborhood(job, path, verb, given)
  if given == nil or given == 4 or given == 8 then
    return { radius = 1, shape = given == 8 and SHAPES.square or SHAPES.diamond }
  elseif values.lua_type(given) ~= "table" then
    job:refuse("%s looks at 4 or 8 neighbors, or farther with { radius = 2 }", verb)
  end
  local options, known = {}, { "radius", "shape", "weights" }
  for _, key in ipairs(tables.keys(job, path, given)) do
    if key ~= "radius" and key ~= "shape" and key ~= "weights" then
      job:refuse("%s has no option %s%s", verb, messages.show(key), messages.suggest(key, known))
    end
    options[key] = tables.raw_get(job, path, given, key)
  end
  local radius, shape = options.radius, options.shape or "square"
  if (options.weights == nil) == (radius == nil) or (options.weights and options.shape) then
    job:refuse("%s takes a radius with or without a shape, or else weights", verb)
  elseif options.weights then
    return read_weights(job, path, options.weights)
  elseif kind_of(radius) or kind_of(shape) then
    job:refuse("a radius and a shape must be known when the rule loads")
  elseif type(radius) ~= "number" or not math.tointeger(radius) or radius < 0 then
    job:refuse("a radius must be a whole number from 0 up, not %s", messages.show(radius))
  elseif not SHAPES[shape] then
    local format = 'a shape is "square", "diamond" or "disc", not %s%s'
    job:refuse(format, messages.show(shape), messages.suggest(shape, data.keys(SHAPES)))
  end
  return { radius = math.tointeger(radius), shape = SHAPES[shape] }
end

---@param around tilth.Neighborhood
---@param dx integer
---@param dy integer
---@return any
local function weight_at(around, dx, dy)
  local radius = around.radius
  if around.weights then
    return around.weights[radius + 1 + dy][radius + 1 + dx]
  end
  local is_out = around.shape == SHAPES.diamond and math.abs(dx) + math.abs(dy) > radius
    or around.shape == SHAPES.disc and dx * dx + dy * dy > radius * radius
  return (is_out or dx == 0 and dy == 0) and 0 or 1
end

---@param around tilth.Neighborhood
---@return boolean
local function has_float_weight(around)
  for _, row in ipairs(around.weights or {}) do
    for _, weight in ipairs(row) do
      if kind_of(weight) and not weight.op.integer or math.type(weight) == "float" then
        return true
      end
    end
  end
  return false
end

---@param job tilth.Job
---@param path tilth.Path
---@param term tilth.Term
---@param dx integer
---@param dy integer
---@return tilth.Op
local function term_at(job, path, term, dx, dy)
  local graph, is_own = job.graph, dx == 0 and dy == 0
  if term.is_local and not is_own then
    local before = term.of(nil, job.tile)
    return graph:around(before, term.is_test or before.integer, dx, dy)
  end
  local op = term.of(path, is_own and job.tile or { dx = dx, dy = dy })
  return term.is_test and graph:select(op, graph:number(1), graph:number(0)) or op
end

---Adds tile by tile: each row from the west, and then the rows from the north.
---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param term tilth.Term
---@param around tilth.Neighborhood
---@return tilth.Op
local function add_each(job, path, at, term, around)
  local graph = job.graph
  local is_integer = (term.is_test or term.of(nil, job.tile).integer)
    and not has_float_weight(around)
  local zero, total = graph:number(is_integer and 0 or 0.0), nil
  for dy = -around.radius, around.radius do
    local row
    for dx = -around.radius, around.radius do
      local weight = weight_at(around, dx, dy)
      if weight ~= 0 then
        local factor = kind_of(weight) and graph:op("ADD", weight.op, zero)
          or graph:number(weight + zero.value)
        local product =
          graph:op("MULTIPLY", term_at(job, path, term, at.dx + dx, at.dy + dy), factor)
        row = row and graph:op("ADD", row, product) or product
      end
    end
    total = total and row and graph:op("ADD", total, row) or row or total
  end
  return total and graph:op("ADD", total, zero) or zero
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param term tilth.Term
---@param around tilth.Neighborhood
---@return tilth.Symbol
local function add_up(job, path, at, term, around)
  local distance = math.max(math.abs(at.dx), math.abs(at.dy))
  job:check_reach(math.min(around.radius, math.maxinteger - distance) + distance)
  local before = term.of(nil, job.tile)
  local sees_write = distance > 0
    and distance <= around.radius
    and term.of(path, job.tile) ~= before
  if around.weights or sees_write or not term.is_local then
    return values.number(add_each(job, path, at, term, around))
  end
  local is_integer = term.is_test or before.integer
  return values.number(
    job.graph:around(before, is_integer, at.dx, at.dy, around.radius, around.shape)
  )
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param name any
---@param given any
---@param extra any
---@return tilth.Symbol
function sums.count(job, path, at, name, given, extra)
  if values.lua_type(extra) == "string" or values.lua_type(extra) == "number" then
    job:refuse("count takes one name or list, and then 4, 8 or a table of options")
  elseif values.lua_type(given) == "string" then
    job:refuse("count takes one name, or a list of them in braces")
  end
  local around = read_neighborhood(job, path, "count", given)
  job:forbid_in_generator("count neighbors")
  local test = members.test_for(job, path, name)
  return add_up(
    job,
    path,
    at,
    { of = test, is_test = true, is_local = kind_of(name) ~= "type" },
    around
  )
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param key any
---@param given any
---@return tilth.Symbol
function sums.sum(job, path, at, key, given)
  local around = read_neighborhood(job, path, "sum", given)
  job:forbid_in_generator("sum over neighbors")
  local own = members.get(job, nil, job.tile, key)
  if kind_of(own) ~= "number" then
    job:refuse('sum takes a field or a property, and "%s" is a layer; use count', own.layer)
  end
  local function of(now, other)
    return members.get(job, now, other, key).op
  end
  return add_up(job, path, at, { of = of, is_local = true }, around)
end

---Reads the options of tile:count_entities, in a rule of either kind.
---@param job tilth.Job
---@param path tilth.Path
---@param given any
---@return any radius
function sums.radius_for_entities(job, path, given)
  if given ~= nil and values.lua_type(given) ~= "table" then
    job:refuse("count_entities takes a name, and then perhaps { radius = 2 }")
  end
  for _, key in ipairs(given and tables.keys(job, path, given) or {}) do
    if key ~= "radius" then
      job:refuse("count_entities has no option %s; it takes a radius", messages.show(key))
    end
  end
  return given and tables.raw_get(job, path, given, "radius") or 0
end

---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param name any
---@param given any
---@return tilth.Symbol
function sums.count_entities(job, path, at, name, given)
  job:forbid_in_generator("count entities")
  local graph, radius = job.graph, sums.radius_for_entities(job, path, given)
  local around = read_neighborhood(job, path, "count_entities", radius ~= 0 and given or 4)
  local field = job.vocabulary.counter((job:resolve("ENTITY_KIND", name)))
  local function of(_, other)
    local op = graph:named("READ", field, nil, other.dx, other.dy)
    op.integer = true
    return op
  end
  local total = of(path, at)
  if radius ~= 0 then
    total = graph:op("ADD", total, add_up(job, path, at, { of = of, is_local = true }, around).op)
  end
  return values.number(
    graph:select(values.op(graph, at.get(path, "exists")), total, graph:number(0))
  )
end

return sums
