-- tilth.vehicle.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local vehicles = {}

local MAX_SPEED = native.LIMITS.speed

---@type tilth.Validator
local function speed(value, at)
  if validate.number(0, MAX_SPEED)(value, at) == 0 then
    validate.fail(at, "must be above 0; entity:hold() stops a journey")
  end
  return value
end

api.add_declaration({
  name = "vehicle",
  required = { "speed" },
  keys = {
    speed = speed,
    cost = names.validator(names.QUANTITY),
    moves = validate.one_of({ 4, 8 }),
    reach = validate.integer(1, 0x20000),
    max_cost = validate.number(0.001),
    deposits = validate.dictionary(names.validator(names.FIELD), validate.number()),
    enter = names.validator(names.TYPE_OR_GROUP),
    color = validate.color,
    sprite = validate.one_or_list(names.validator(names.SPRITE)),
    size = validate.number(0, 1),
  },
})

---If the cost is a property, all its values are known, so a negative one is reported at load.
---@param user tilth.Definition
---@param cost string?
function vehicles.check_costs(user, cost)
  local property = definitions.spaces.member[cost]
  local function check(value, at)
    if value and value < 0 then
      validate.fail(at, "is a cost of %s, so it cannot be negative", user.at.subject)
    end
  end
  if property then
    check(property.spec.default, property.origins.default)
    for _, tile in ipairs(definitions.list("tile")) do
      check(tile.spec[property.name], tile.origins[property.name])
    end
  end
end

function vehicles.install()
  for _, vehicle in ipairs(definitions.list("vehicle")) do
    vehicles.check_costs(vehicle, vehicle.spec.cost)
    api.define_in_core(vehicle, native.define_vehicle, vehicle.spec)
    for field, amount in pairs(vehicle.spec.deposits or {}) do
      api.define_in_core(vehicle, native.define_deposit, { field = field, amount = amount })
    end
  end
end

return vehicles
