-- What the core keeps current: tilth.region, and the fields of distance and light.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local fields = require("builtin.simulation.fields")
local native = require("native")
local types = require("builtin.simulation.types")
local validate = require("vm.values.validate")
local vehicles = require("builtin.simulation.vehicles")

local derived = {
  ---@type table<tilth.Definition, table> the options of each, as the core has them
  options = {},
}

api.add_declaration({
  name = "region",
  is_common_word = true,
  keys = { of = fields.TYPES, moves = validate.one_of({ 4, 8 }), overlay = fields.overlay },
  required = { "of" },
})

---The core takes one type or group, so a list becomes a group of its own.
---@param owner tilth.Definition
---@param list string[]?
---@return string?
local function one_name(owner, list)
  if not list or #list == 1 then
    return list and list[1]
  elseif #list == 0 then
    validate.fail(owner.at, "has an empty list, where it needs at least one type or group")
  end
  local group = ("the types of %s %s"):format(owner.kind.name, owner.name:sub(-200))
  for _, tile in ipairs(types.members(table.unpack(list))) do
    api.define_in_core(tile, native.define_group, { group = group })
  end
  return group
end

---@type table<string, boolean>
local is_defined = {}

---The field through which tile rules and overlays read one thing about a kind of region.
---@param region string
---@param what string a key of native.REGION_QUESTIONS
---@param name string? what is summed or counted
---@return string
function derived.region_field(region, what, name)
  local field = ("the %s of %s in %s"):format(what, (name or "it"):sub(-110), region:sub(-110))
  if not is_defined[field] then
    is_defined[field] = true
    native.define_region_field(
      field,
      { region = region, what = native.REGION_QUESTIONS[what], name = name }
    )
  end
  return field
end

---@param field tilth.Definition
---@return table options
local function options_of(field)
  local distance, light = field.spec.distance, field.spec.light
  for _, key in ipairs({ "default", "integer", "carried", "diffusion", distance and "light" }) do
    if field.spec[key] then
      validate.fail(field.origins[key], "cannot go with %s", distance and "distance" or "light")
    end
  end
  if light then
    validate.require_keys(light, { "from", "radius" }, field.origins.light)
    return { from = light.from, radius = light.radius, blocks = one_name(field, light.blocks) }
  elseif not (distance.to or distance.having) then
    validate.fail(field.origins.distance, "needs something to lead to: to, having, or both")
  end
  local vehicle = distance.vehicle and definitions.spaces.vehicle[distance.vehicle].spec or {}
  vehicles.check_costs(field, distance.cost or vehicle.cost)
  return {
    to = one_name(field, distance.to),
    having = distance.having,
    cost = distance.cost or vehicle.cost,
    moves = distance.moves or vehicle.moves or 4,
    max = distance.max or vehicle.max_cost or 1e9,
  }
end

---Defines a field after those that it reads.
---@param field tilth.Definition?
---@param waiting string[] the fields that wait for it
local function define(field, waiting)
  if not field or not (field.spec.distance or field.spec.light) then
    return
  end
  for index, name in ipairs(waiting) do
    if name == field.name then
      local circle = table.concat(waiting, '" reads "', index)
      validate.fail(field.at, 'depends on itself: "%s" reads "%s"', circle, name)
    end
  end
  if not derived.options[field] then
    local options = options_of(field)
    table.insert(waiting, field.name)
    for _, key in ipairs({ "cost", "having", "from" }) do
      define(definitions.spaces.member[options[key]], waiting)
    end
    table.remove(waiting)
    api.define_in_core(
      field,
      options.from and native.define_light or native.define_distance,
      options
    )
    derived.options[field] = options
  end
end

function derived.install()
  for _, region in ipairs(definitions.list("region")) do
    derived.options[region] =
      { of = one_name(region, region.spec.of), moves = region.spec.moves or 4 }
    api.define_in_core(region, native.define_region, derived.options[region])
  end
  for _, field in ipairs(definitions.list("field")) do
    define(field, {})
  end
end

return derived
