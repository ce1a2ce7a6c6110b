local areas = require("areas")
local biomes = require("biomes:api")
local buildings = require("buildings")
local city = require("city:api")
local lots = require("lots")
local money = require("money")

local LOAD = tilth.settings["city:truck_load"]

---A truck takes a load of food to a shop of the town that has room, where it is sold as goods.
---@param zone tilth.Entity
local function supply(zone)
  for _, crate in ipairs(zone.storage.supplies and lots.standing_in(zone, "lot") or {}) do
    local item = crate.lot.item
    if crate.lot.count >= LOAD and lots.is_in(item, "food") then
      if city.deliver(areas.outside(assert(crate.tile)), "city:goods") then
        lots.take(crate, LOAD)
        money.book("supplies", LOAD * biomes.definitions.item[item].value, zone)
        zone.storage.loads = zone.storage.loads + 1
      end
      return
    end
  end
end

buildings.declare("storage", {
  description = "Holds a great many items, and can supply the town's shops with food.",
  deed = 10,
  tax = 0.75,
  color = "#9aa3ad",
  capacity = 50,
  fields = { supplies = false, loads = 0 },
  day = supply,
  register = function(zone)
    local is_on = zone.storage.supplies
    local toggle = {
      label = is_on and "Keep the food" or "Supply the town with food",
      action = "estates:supply_town",
      args = { zone = zone, on = not is_on },
    }
    return {
      { label = "Room left", text = lots.room(zone) },
      {
        label = ("Loads of %d sent to the town"):format(LOAD),
        text = zone.storage.loads,
        buttons = { toggle },
      },
    }
  end,
})

tilth.action("supply_town", {
  args = { zone = "entity", on = "boolean" },
  check = function(args)
    return buildings.can_run(args.zone, "estates:storage")
  end,
}, function(args)
  args.zone.storage.supplies = args.on
end)
