-- tilth.field and tilth.variable.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local fields = {}

local MAX_ALPHA = native.LIMITS.diffusion

-- The keys of an overlay that say how it looks.
fields.OVERLAY_LOOK = {
  label = validate.text,
  min = validate.number(),
  max = validate.number(),
  colors = validate.list(validate.color),
  on = names.validator(names.TYPE_OR_GROUP),
}

local diffusion_keys = validate.short_for("alpha", {
  alpha = validate.number(0, MAX_ALPHA),
  distance = validate.number(0),
  ticks = validate.number(1),
  conductivity = names.validator(names.PROPERTY),
})

---Normalizes the rate to an alpha, so that a patch in either form replaces it. After `ticks` steps,
---what began on one tile lies at a root mean square of `distance` tiles.
---@type tilth.Validator
local function diffusion_validator(value, at)
  local given = diffusion_keys(value, at)
  if (given.distance == nil) ~= (given.ticks == nil) or (given.alpha and given.distance) then
    validate.fail(at, "needs an alpha, or both a distance and ticks")
  end
  local alpha = given.distance and given.distance * given.distance / (4 * given.ticks)
  return { alpha = alpha or given.alpha, conductivity = given.conductivity }
end

---@type tilth.Validator
function fields.overlay(value, at)
  return type(value) == "boolean" and value
    or value and validate.record(fields.OVERLAY_LOOK)(value, at)
end

local quantity = names.validator(names.QUANTITY)

fields.TYPES = validate.list(names.validator(names.TYPE_OR_GROUP))

api.add_declaration({
  name = "field",
  space = "member",
  keys = {
    default = validate.number(),
    integer = validate.boolean,
    carried = validate.boolean,
    diffusion = diffusion_validator,
    distance = validate.record({
      to = fields.TYPES,
      having = quantity,
      vehicle = names.validator(names.VEHICLE),
      cost = quantity,
      moves = validate.one_of({ 4, 8 }),
      max = validate.number(1e-30, 1e38),
    }),
    light = validate.record({
      from = quantity,
      radius = validate.number(1, native.LIMITS.light),
      blocks = fields.TYPES,
    }),
    overlay = fields.overlay,
  },
})

api.add_declaration({
  name = "variable",
  space = "member",
  keys = {
    default = validate.number(),
    integer = validate.boolean,
    per = validate.one_of({ "world", "map" }),
  },
})

---@param field tilth.Definition
---@param alpha number
local function check_conductivity(field, alpha)
  local property = definitions.spaces.member[field.spec.diffusion.conductivity]
  local function check(value, at)
    if value and (value < 0 or value * alpha > MAX_ALPHA) then
      validate.fail(
        at,
        'is a conductivity of "%s", so it must be from 0 to %s',
        field.name,
        MAX_ALPHA / alpha
      )
    end
  end
  check(property.spec.default, property.origins.default)
  for _, tile in ipairs(definitions.list("tile")) do
    check(tile.spec[property.name], tile.origins[property.name])
  end
end

function fields.install()
  for _, field in ipairs(definitions.list("field")) do
    local spec = field.spec
    local alpha = spec.diffusion
      and (
        spec.diffusion.alpha
        or validate.fail(field.origins.diffusion, "needs an alpha, or both a distance and ticks")
      )
    local conductivity = alpha and spec.diffusion.conductivity
    if spec.integer and spec.default then
      validate.integer(-0x80000000, 0x7FFFFFFF)(spec.default, field.origins.default)
    end
    if alpha and conductivity then
      check_conductivity(field, alpha)
    end
    if not (spec.distance or spec.light) then
      api.define_in_core(field, native.define_field, {
        default = spec.default,
        integer = spec.integer,
        alpha = alpha,
        conductivity = conductivity,
      })
    end
  end
  for _, member in ipairs(definitions.list()) do
    local word = member.kind.space == "member" and member.name:match("[^:]*$")
    if native.NEWER_TILE_KEYS[word] then
      native.TILE_KEYS[word] = true
    end
    if word and member.spec.carried and not (member.spec.distance or member.spec.light) then
      api.define_in_core(member, native.define_carried, {})
    end
  end
  for _, variable in ipairs(definitions.list("variable")) do
    api.define_in_core(
      variable,
      native.define_variable,
      { default = variable.spec.default, per_map = variable.spec.per == "map" }
    )
    if variable.spec.integer then
      validate.integer(-(1 << 53), 1 << 53)(
        variable.spec.default or 0,
        variable.origins.default or variable.at
      )
      api.define_in_core(variable, native.define_integer, {})
    end
  end
end

return fields
