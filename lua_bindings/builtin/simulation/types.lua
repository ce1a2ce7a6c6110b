-- tilth.tile, tilth.layer, tilth.property and tilth.group.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local types = {}

local MAIN_LAYER, MAX_DETAILS = "tilth:type", 4

-- The core keeps a property's values as float32, which holds no larger integer exactly.
local integer_value = validate.integer(-(1 << 24), 1 << 24)

api.add_declaration({
  name = "layer",
  space = "member",
  keys = {
    default = names.validator(names.TYPE),
    carried = validate.boolean,
    on = names.validator(names.TYPE_OR_GROUP),
    blend = validate.integer(0, native.PAINT_LIMITS.blend),
    opacity = validate.number(0, 1),
  },
})

api.add_declaration({
  name = "property",
  space = "member",
  keys = {
    default = validate.number(),
    integer = validate.boolean,
    layer = names.validator(names.LAYER),
  },
})

local sprite = names.validator(names.SPRITE)
local stages = validate.record(
  { field = names.validator(names.QUANTITY), max = validate.number(1e-6) },
  { "field", "max" }
)
local details =
  validate.list(validate.record({ sprite = validate.list(sprite), stages = stages }, { "sprite" }))

local TILE_KEYS = {
  layer = names.validator(names.LAYER),
  groups = validate.list(validate.word),
  color = validate.color,
  shade = validate.record({
    field = names.validator(names.QUANTITY),
    from = validate.number(),
    to = validate.number(),
    color = validate.color,
  }, { "field", "from", "to", "color" }),
  soft = validate.boolean,
  sprite = validate.list(sprite),
  stages = stages,
  details = function(value, at)
    local list = details(value, at)
    return #list <= MAX_DETAILS and list or validate.fail(at, "can list up to %d", MAX_DETAILS)
  end,
  icon = sprite,
  curb = validate.color,
  line = validate.color,
  joins = validate.word,
  thickness = validate.number(0.05, 1),
  over = names.validator(names.TYPE),
  opacity = validate.number(0, 1),
  data = validate.plain,
}

-- These give way to a mod's own property of the name.
local NEWER_KEYS =
  { opacity = true, data = true, details = true, icon = true, curb = true, line = true }

local KEY_OR_PROPERTY = names.class("property", "member")
local property_value = validate.number()

api.add_declaration({
  name = "tile",
  keys = TILE_KEYS,
  is_overridden = function(key, at)
    return NEWER_KEYS[key] and names.try(KEY_OR_PROPERTY, key, assert(at.scope))
  end,
  other_key = function(key, at)
    local name, problem = names.find(KEY_OR_PROPERTY, key, assert(at.scope))
    if not name then
      validate.fail(at, "is not valid: %s", problem)
    end
    ---@cast name string
    return name, property_value
  end,
})
-- Only now has TILE_KEYS the keys of every kind.
KEY_OR_PROPERTY.noun, KEY_OR_PROPERTY.also = "key or property", data.keys(TILE_KEYS)

local declared_groups = {}

---Declares a group that may have no types yet.
---@param word any
function api.functions.group(word)
  definitions.owner("group")
  declared_groups[validate.word(word, { place = native.where(), subject = "a group", path = "" })] =
    true
end

---@param definition tilth.Definition a type or a property
---@return string
function types.layer_of(definition)
  return definition.spec.layer or MAIN_LAYER
end

---Fills names.groups. Types must be merged first, and anything that names a group after.
function types.gather_groups()
  for word in pairs(declared_groups) do
    names.groups[word] = {}
  end
  for _, tile in ipairs(definitions.list("tile")) do
    for _, word in ipairs(tile.spec.groups or {}) do
      names.groups[word] = names.groups[word] or {}
      names.groups[word][tile.name] = true
    end
  end
end

---The types that any of some names stands for, in the order declared.
---@param ... string each a type's full name, or a group
---@return tilth.Definition[]
function types.members(...)
  local members, wanted = {}, {}
  for _, name in ipairs({ ... }) do
    for member in pairs(names.groups[name] or { [name] = true }) do
      wanted[member] = true
    end
  end
  for _, tile in ipairs(definitions.list("tile")) do
    members[#members + 1] = wanted[tile.name] and tile or nil
  end
  return members
end

---@param at tilth.Origin
---@param name string?
---@param layer string
function types.need_layer(at, name, layer)
  local found = name and types.layer_of(definitions.spaces.tile[name])
  if found and found ~= layer then
    validate.fail(
      at,
      'must be a type of the layer "%s", but "%s" is one of "%s"',
      layer,
      name,
      found
    )
  end
end

---@param tile tilth.Definition
---@return table<string, number>
local function property_values(tile)
  local values = {}
  for key, value in pairs(tile.spec) do
    local property = definitions.spaces.member[key]
    if property and types.layer_of(property) ~= types.layer_of(tile) then
      messages.fail_at(
        tile.origins[key].place,
        '"%s" is a property of the layer "%s", so %s cannot have it',
        key,
        types.layer_of(property),
        tile.at.subject
      )
    end
    values[key] = property
      and (property.spec.integer and integer_value(value, tile.origins[key]) or value)
  end
  return values
end

function types.install()
  for _, layer in ipairs(api.declared_by_mods("layer")) do
    types.need_layer(layer.origins.default, layer.spec.default, layer.name)
    api.define_in_core(layer, native.define_layer, layer.spec)
  end
  for _, property in ipairs(definitions.list("property")) do
    api.define_in_core(
      property,
      native.define_property,
      { layer = types.layer_of(property), default = property.spec.default }
    )
    if property.spec.integer then
      integer_value(property.spec.default or 0, property.origins.default or property.at)
      api.define_in_core(property, native.define_integer, {})
    end
  end
  for _, tile in ipairs(definitions.list("tile")) do
    api.define_in_core(tile, native.define_type, {
      layer = types.layer_of(tile),
      groups = tile.spec.groups or {},
      values = property_values(tile),
    })
  end
end

---@param name string
---@return number
local function property_default(name)
  return definitions.spaces.member[name].spec.default or 0
end

native.set_callbacks({ property_default = property_default })

return types
