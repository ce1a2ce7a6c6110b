-- A trip is a journey from one building to another, by an entity that lasts only that long. Its
-- prototype says what it is for. It ends in "arrived" at a developed tile, or in "trip_failed".

local trips = {}

tilth.component("trip", { fields = { origin = { is = "tile" }, goal = { is = "tile" } } })
tilth.prototype("traveler", { components = { trip = {} } })
tilth.event("trip_failed")

---@param prototype string one that descends from "traveler"
---@param vehicle string
---@param origin tilth.Tile
---@param goal tilth.Tile
---@return tilth.Entity
function trips.start(prototype, vehicle, origin, goal)
  local traveler = tilth.spawn(prototype)
  local trip = traveler.trip
  traveler.tile, trip.origin, trip.goal = origin, origin, goal
  traveler:travel(vehicle, goal)
  return traveler
end

---@param traveler tilth.Entity
local function call_off(traveler)
  traveler:stop()
  tilth.emit("trip_failed", { entity = traveler })
end

tilth.on("blocked", { name = "give_up_trip", component = "trip" }, function(event)
  call_off(event.entity)
end)

tilth.on("changed", { name = "call_off_trips", from = "developed" }, function(event)
  if event.tile:is("developed") then
    return
  end
  for _, which_end in ipairs({ "from", "to" }) do
    for traveler in tilth.entities({ component = "trip", [which_end] = event.tile }) do
      call_off(traveler)
    end
  end
end)

-- Declared last of all, so that every other mod's handlers still find the traveler.
tilth.on("define", function()
  tilth.on("arrived", { name = "end_trip", component = "trip" }, function(event)
    if event.tile:is("developed") then
      event.entity:remove()
    else
      call_off(event.entity)
    end
  end)
  tilth.on("trip_failed", { name = "end_failed_trip", component = "trip" }, function(event)
    event.entity:remove()
  end)
end)

---A rare trip is rolled for only every few ticks, at that many times the chance.
---@param chance number in one tick
---@return integer ticks
function trips.roll_ticks(chance)
  return chance <= 0.25 and 4 or 1
end

return trips
