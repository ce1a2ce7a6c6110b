-- Making and reshaping zones.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local names = require("builtin.registry.names")
local native = require("native")
local prototypes = require("builtin.simulation.prototypes")
local validate = require("vm.values.validate")

local zones = {}

local whole = validate.integer(-0x7FFFFFFF, 0x7FFFFFFF)
local named_rectangle = validate.record(
  { x = whole, y = whole, width = whole, height = whole },
  { "x", "y" }
)

---Accepts a tile, { x, y } or { x, y, width, height }, by position or by name. Returns the last
---form.
---@type tilth.Validator
function zones.rectangle(value, at)
  if native.handle_kind(value) == "tile" then
    return { value.x, value.y, 1, 1, map = value.map }
  elseif type(value) == "table" and value.x then
    local given = named_rectangle(value, at)
    return { given.x, given.y, given.width or 1, given.height or 1 }
  elseif type(value) ~= "table" or #value ~= 2 and #value ~= 4 then
    validate.fail(at, "must be a tile, { x, y } or { x, y, width, height }")
  end
  local given = validate.list(whole)(value, at)
  return { given[1], given[2], given[3] or 1, given[4] or 1 }
end

local rectangles = validate.list(zones.rectangle)

---@param list table[]?
---@param width integer
---@param height integer
---@param at tilth.Origin
function zones.check_within(list, width, height, at)
  for index, part in ipairs(list or {}) do
    local x, y = part[1], part[2]
    if
      x < 0
      or y < 0
      or part[3] < 1
      or part[4] < 1
      or x + part[3] > width
      or y + part[4] > height
    then
      validate.fail(
        validate.within(at, index),
        "is %dx%d at x = %d, y = %d, which is not within the %dx%d map",
        part[3],
        part[4],
        x,
        y,
        width,
        height
      )
    end
  end
end

---@param list table[]?
---@param map any?
---@param at tilth.Origin
local function check_on(list, map, at)
  for index, part in ipairs(list or {}) do
    if not map or part.map and part.map ~= map then
      validate.fail(
        validate.within(at, index),
        map and "is on another map" or "needs the zone to have a map"
      )
    end
  end
  zones.check_within(list, map and map.width or 0, map and map.height or 0, at)
end

---@param zone any
---@param list table[]?
---@param present boolean
local function edit(zone, list, present)
  for _, part in ipairs(list or {}) do
    native.edit_zone(zone, present, table.unpack(part))
  end
end

---@param kind string
---@return tilth.Validator that takes false too, for none
local function handle(kind)
  return function(value, at)
    if value and (native.handle_kind(value) ~= kind or not value.exists) then
      validate.fail(at, "must be %s %s that exists, or false", kind == "map" and "a" or "an", kind)
    end
    return value
  end
end

---@param name string a prototype's, in full
---@param at tilth.Origin
function zones.check_prototype(name, at)
  if not prototypes.descends(definitions.spaces.prototype[name], "tilth:zone") then
    validate.fail(at, 'must descend from "tilth:zone", and "%s" does not', name)
  end
end

---@param map any?
---@param prototype string
---@param options { tiles: table[]?, owner: any?, components: table? } checked
---@return any zone
function zones.create(map, prototype, options)
  local zone = native.spawn(prototype, options.components)
  local made, problem = pcall(function()
    native.set_zone(zone, map, options.owner)
    edit(zone, options.tiles, true)
  end)
  -- A handler may catch the mistake and go on.
  if not made then
    zone:remove()
    error(problem, 0)
  end
  return zone
end

---@param subject string
---@return tilth.Origin
local function here(subject)
  return { place = native.where(), subject = subject, path = "", scope = names.scope() }
end

local new_zone =
  validate.record({ tiles = rectangles, owner = handle("entity"), components = validate.table })

---@param map any?
---@param prototype any
---@param options any
---@return any zone
local function add_zone(map, prototype, options)
  native.need_access(true, "adding a zone")
  local at, name = here("the new zone"), names.need(names.PROTOTYPE, prototype).name
  local given = new_zone(options or {}, at)
  zones.check_prototype(name, validate.within(at, "prototype"))
  check_on(given.tiles, map, validate.within(at, "tiles"))
  return zones.create(map, name, given)
end

local change = validate.record({
  add = rectangles,
  remove = rectangles,
  owner = handle("entity"),
  map = handle("map"),
})

---@param zone any
---@param options any
function zones.reshape(zone, options)
  native.need_access(true, "reshaping a zone")
  local at = here("the change to a zone")
  local given, old_map, old_owner = change(options, at), native.zone_place(zone)
  zones.check_prototype(zone.prototype or "tilth:zone", at)
  local map = given.map == nil and old_map or given.map or nil
  check_on(given.add, map, validate.within(at, "add"))
  check_on(given.remove, map, validate.within(at, "remove"))
  native.set_zone(zone, map, given.owner == nil and old_owner or given.owner)
  edit(zone, given.remove, false)
  edit(zone, given.add, true)
end

---@param prototype any
---@param options any
---@return any zone
function api.functions.add_zone(prototype, options)
  return add_zone(nil, prototype, options)
end

api.functions.zones = native.zones

native.set_callbacks({ add_zone = add_zone, reshape_zone = zones.reshape })

return zones
