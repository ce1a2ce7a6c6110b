-- Vehicles, and what they do to the tiles that they enter and reach.

local CITY_MAPS = require("maps")
local shapes = require("shapes")

local settings = tilth.settings

-- About how many vehicles have entered a tile in the last `traffic_memory` ticks.
tilth.field("traffic", { overlay = { max = 50 } })

local FADE_TICKS = 10

tilth.rule("traffic_fades", { maps = CITY_MAPS, every = FADE_TICKS }, function(tile)
  local left = tile.traffic * (1 - FADE_TICKS / settings.traffic_memory)
  tile.traffic = left < 0.05 and 0 or left
end)

local cars, trucks = {}, {}
for index, color in ipairs({
  "#ffd23f",
  "#e8453c",
  "#3d8bf0",
  "#f4f4f0",
  "#2fc4b0",
  "#ff8a2b",
  "#b060e0",
}) do
  cars[index] = shapes.vehicle("car_" .. index, color, 0.26 + 0.02 * (index % 3))
  trucks[index] = index <= 4
      and shapes.vehicle("truck_" .. index, color, 0.42, index % 2 == 0 and "#e9e6dc" or "#f2552c")
    or nil
end

for name, look in pairs({
  car = { color = "#ffd23f", size = 0.3, sprite = cars },
  truck = { color = "#f2552c", size = 0.45, sprite = trucks },
}) do
  tilth.vehicle(name, {
    speed = settings.vehicle_speed,
    cost = "travel_cost",
    reach = settings.reach,
    deposits = { traffic_heat = settings.vehicle_heat, traffic = 1 },
    color = look.color,
    sprite = look.sprite,
    size = look.size,
  })

  local wealth = settings.journey_wealth
  tilth.on("arrived", { name = name .. "_reward", vehicle = name, on = "developed" }, function(e)
    e.tile.wealth = e.tile.wealth + wealth
  end)
end

tilth.on("changed", { name = "lose_wealth", from = "developed" }, function(event)
  if not event.tile:is("developed") then
    event.tile.wealth = 0
  end
end)
