-- The keys and methods of tiles and maps in an entity rule.
--
-- A method gives its results in a list. It gives nothing where its arguments are not of a form that
-- it knows, and then the call is left to ordinary Lua, which also says what is wrong with them.

local calls = require("compiler.entity.calls")
local code = require("compiler.entity.code")
local lists = require("compiler.entity.lists")
local messages = require("vm.messages")
local names = require("compiler.entity.names")
local native = require("native")
local regions = require("compiler.regions")
local sums = require("compiler.sums")
local values = require("compiler.values")

local kind_of, TILE = values.kind, code.TILE

---@alias tilth.Method fun(job: tilth.Job, path: tilth.Path, own: tilth.Symbol, ...): any[]?

---What a key after a tile, a map, an entity or a component means.
---@class tilth.Class
---@field get fun(job: tilth.Job, path: tilth.Path, own: tilth.Symbol, key: any): any
---@field set fun(job: tilth.Job, path: tilth.Path, own: tilth.Symbol, key: any, value: any)
---@field methods table<string, tilth.Method>
---The sorts of the results of each method that ordinary Lua may run, or for a list its `items`.
---@field results table<string, table>
---@field symbols table<string, tilth.Symbol>? of its methods
---@field contested (fun(job: tilth.Job, key: string): any)? a mod's own name takes a method's place

---@type tilth.Class
local tile = {
  methods = {},
  results = {
    is = { {} },
    count = { {} },
    sum = { {} },
    give = {},
    emit = {},
    uphill = { TILE },
    downhill = { TILE },
  },
  contested = function(job, key)
    return native.NEWER_TILE_KEYS[key] and job.vocabulary.knows("MEMBER", key, job.file)
  end,
  get = error,
  set = error,
}

local STEPS = {}
for _, direction in ipairs(native.DIRECTIONS) do
  STEPS[direction[1]] = direction
end

local KEYS = { x = "X", y = "Y", exists = "EXISTS", map = "MAP" }

function tile.get(job, path, own, key)
  if STEPS[key] then
    return code.give(job, path, "OFFSET", { sort = TILE }, own, STEPS[key][2], STEPS[key][3])
  elseif KEYS[key] then
    return code.give(job, path, KEYS[key], { sort = key == "map" and code.MAP or nil }, own)
  elseif key == "neighbors" or key == "neighbors8" then
    return lists.neighbors(job, path, own, key == "neighbors" and 4 or 8)
  elseif kind_of(key) then
    job.reads_tiles = true
    return (calls.evaluate(job, path, { TILE }, "%s[%s]", own, key))
  end
  local name, member = job:resolve("MEMBER", key)
  local is_layer = member.kind.name == "layer"
  return code.give(
    job,
    path,
    "READ",
    { name = name, is_full_name = is_layer, is_number = not is_layer },
    own
  )
end

function tile.set(job, path, own, key, value)
  if kind_of(key) then
    return calls.perform(job, path, "%s[%s] = %s", own, key, value)
  elseif native.TILE_KEYS[key] and not tile.contested(job, key) then
    job:refuse("tile.%s cannot be written", key)
  end
  local name, member = job:resolve("MEMBER", key)
  job:need_writable(member)
  if member.kind.name == "layer" and (value ~= nil or name == "tilth:type") then
    value = names.full(job, path, "TYPE", value)
  elseif member.kind.name == "field" and not kind_of(value) and type(value) ~= "number" then
    job:mistake("%s must be a number, not %s", name, messages.show(value))
  end
  code.run(job, path, "WRITE", { name = name }, own, value)
end

function tile.methods.at(job, path, own, dx, dy)
  return { code.give(job, path, "OFFSET", { sort = TILE }, own, dx, dy) }
end

function tile.methods.random(job)
  job:refuse("tile:random() is for tile rules; here, use math.random")
end

function tile.methods.is(job, path, own, name, extra)
  local list, result = lists.items_of(job, path, name) or { name }, nil
  if type(extra) == "string" then
    job:refuse("is takes one name, or a list of them in braces")
  end
  for index = 1, math.max(#list, 1) do
    result = code.give(
      job,
      path,
      "IS",
      nil,
      own,
      names.full(job, path, "TYPE_OR_GROUP", list[index]),
      result
    )
  end
  return { result }
end

---@param job tilth.Job
---@param path tilth.Path
---@param given any
---@return any radius
---@return integer? shape nil for weights, or a mistake
local function read_around(job, path, given)
  if given == nil or given == 4 or given == 8 then
    return 1, native.SHAPES[given == 8 and "square" or "diamond"]
  end
  local options = lists.items_of(job, path, given) or {}
  local radius, shape = options.radius, options.shape or "square"
  options.radius, options.shape = nil, nil
  for key in pairs(options) do
    if key ~= "weights" then
      job:refuse(
        "this has no option %s%s",
        messages.show(key),
        messages.suggest(key, { "radius", "shape", "weights" })
      )
    end
  end
  return radius, radius ~= nil and not options.weights and native.SHAPES[shape] or nil
end

function tile.methods.count(job, path, own, name, given, extra)
  local radius, shape = read_around(job, path, given)
  if shape and extra == nil and not lists.items_of(job, path, name) then
    local full = names.full(job, path, "TYPE_OR_GROUP", name)
    return { code.give(job, path, "COUNT", { integer = shape }, own, full, radius) }
  end
end

---@param job tilth.Job
---@param key any
---@return string? name nil if it is not known at load
local function quantity(job, key)
  return not kind_of(key) and job:resolve("QUANTITY", key) or nil
end

function tile.methods.sum(job, path, own, key, given)
  local name, radius, shape = quantity(job, key), read_around(job, path, given)
  return name
    and shape
    and { code.give(job, path, "SUM", { name = name, integer = shape }, own, nil, radius) }
end

for _, word in ipairs({ "uphill", "downhill" }) do
  tile.methods[word] = function(job, path, own, key, count)
    local details = { name = quantity(job, key), integer = count or 4, sort = TILE }
    return details.name
        and (count == nil or count == 4 or count == 8)
        and { code.give(job, path, word:upper(), details, own) }
      or nil
  end
end

function tile.methods.swap(job, path, own, other)
  code.run(job, path, "SWAP", nil, own, other)
  return {}
end

function tile.methods.give(job, path, own, other, key, amount)
  if not kind_of(key) then
    local name, field = job:resolve("FIELD", key)
    job:need_writable(field)
    code.run(job, path, "GIVE", { name = name }, own, other, amount)
    return {}
  end
end

function tile.methods.emit(job, path, own, name, ...)
  if select("#", ...) > 0 then
    job:refuse("this takes only a name; tilth.emit(name, { ... }) carries more")
  elseif not kind_of(name) then
    code.run(job, path, "EMIT", { name = job:resolve("RAISED_EVENT", name) }, own)
    return {}
  end
end

function tile.methods.count_entities(job, path, own, name, given)
  if kind_of(given) and kind_of(given) ~= "table" then
    job:refuse("write the options of count_entities in the call, as { radius = r }")
  end
  local radius = sums.radius_for_entities(job, path, given)
  return {
    code.give(
      job,
      path,
      "COUNT_ENTITIES",
      nil,
      own,
      names.full(job, path, "ENTITY_KIND", name),
      radius
    ),
  }
end

function tile.methods.entity(job, path, own, name)
  local kind = names.full(job, path, "ENTITY_KIND", name)
  return { code.give(job, path, "ENTITY", { sort = code.ENTITY }, own, kind) }
end

-- Regions ---------------------------------------------------------------------------------------

---A region is held as its first tile.
---@param job tilth.Job
---@param path tilth.Path
---@param at tilth.Symbol
---@param kind tilth.Definition
---@param what string
---@param name string?
---@return tilth.Symbol
local function ask_region(job, path, at, kind, what, name)
  local details = { name = kind.name, second = name, integer = native.REGION_QUESTIONS[what] }
  details.sort = what == "first" and { [kind] = "region" } or nil
  return code.give(job, path, "REGION", details, at)
end

function tile.methods.region(job, path, own, name)
  return { ask_region(job, path, own, select(2, job:resolve("REGION", name)), "first") }
end

---@type tilth.Class
local region = {
  methods = {},
  results = {},
  get = function(job, path, own, key)
    if key ~= "id" and key ~= "size" and key ~= "touches_edge" then
      regions.reject_key(job, key)
    end
    return ask_region(job, path, own, assert(unordered_next(own.sort)), key)
  end,
  set = function(job)
    job:refuse("a region cannot be written; keep what belongs to it in a field of its tiles")
  end,
}

for what, class in pairs({ sum = "QUANTITY", count = "TYPE_OR_GROUP" }) do
  region.methods[what] = function(job, path, own, name)
    local kind = assert(unordered_next(own.sort))
    return { ask_region(job, path, own, kind, what, (job:resolve(class, name))) }
  end
end

-- Maps ------------------------------------------------------------------------------------------

---@param job tilth.Job
---@param class string
---@param owner tilth.Symbol? a map
---@return tilth.Symbol
local function variables(job, class, owner)
  return values.symbol("object", {
    get = function(path, key)
      return code.give(
        job,
        path,
        "VARIABLE",
        { name = job:resolve(class, key), is_number = true },
        owner
      )
    end,
    set = function(path, key, value)
      code.run(job, path, "SET_VARIABLE", { name = job:resolve(class, key) }, owner, value)
    end,
  })
end

---@type tilth.Class
local map = {
  methods = {},
  results = {
    random_tile = { TILE },
    nearest = { TILE, {} },
    find = { items = TILE },
    sum = { {} },
    count = { {} },
    sees = { {} },
    visible = { items = TILE },
    has_tag = { {} },
    is_generated = { {} },
    fill = {},
    generate = {},
  },
  set = function(job)
    job:refuse("a rule cannot write a map's own keys; keep numbers in map.variables")
  end,
  get = error,
}

local MAP_KEYS = { width = "WIDTH", height = "HEIGHT", exists = "EXISTS" }
local OTHER_MAP_KEYS = { id = true, size = true, lazy = true, wrap = true, paused = true }

function map.get(job, path, own, key)
  if MAP_KEYS[key] then
    return code.give(job, path, MAP_KEYS[key], nil, own)
  elseif key == "variables" then
    return variables(job, "MAP_VARIABLE", own)
  elseif key == "path" then
    job:refuse("a rule cannot hold a path; let entity:travel find the way to a tile")
  elseif not OTHER_MAP_KEYS[key] then
    job:refuse(
      "in a rule, a map has no %s; emit an event, and use the map in the handler",
      kind_of(key) and "key that changes" or messages.show(key)
    )
  end
  return (calls.evaluate(job, path, { {} }, "%s[%s]", own, key))
end

function map.methods.tile(job, path, own, x, y)
  return { code.give(job, path, "TILE_AT", { sort = TILE }, own, x, y) }
end

function map.methods.random_tile(job, path, own, given)
  local options = given == nil and {} or lists.items_of(job, path, given)
  for key in pairs(options or {}) do
    if key ~= "is" and key ~= "having" and key ~= "empty" then
      job:refuse(
        "random_tile has no option %s%s",
        messages.show(key),
        messages.suggest(key, { "is", "having", "empty" })
      )
    end
  end
  if options and not kind_of(options.is) and not kind_of(options.having) then
    local details = { name = job.file:match("^[^/]*"), sort = TILE }
    details.second = options.is and job:resolve("TYPE_OR_GROUP", options.is)
    details.third = options.having and quantity(job, options.having)
    return { code.give(job, path, "RANDOM_TILE", details, own, options.empty) }
  end
end

return { tile = tile, region = region, map = map, variables = variables }
