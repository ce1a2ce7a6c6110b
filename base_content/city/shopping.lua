-- Residents buy goods. A home with a full pantry is a better place to live.

local CITY_MAPS = require("maps")
local recipes = require("recipes")
local trips = require("trips")

local settings = tilth.settings

local MEAL_TICKS, ROLL_TICKS = 20, trips.roll_ticks(settings.shopping_chance)
local ROLL = { maps = CITY_MAPS, every = ROLL_TICKS, phase = 2 % ROLL_TICKS }

-- From 0 to 1.
tilth.field("pantry", { overlay = { on = "home", max = 1 } })

tilth.event("shopping")
tilth.component("customer")
tilth.prototype("shopper", { parent = "traveler", components = { customer = {} } })

tilth.rule("use_pantry", { maps = CITY_MAPS, every = MEAL_TICKS }, function(tile)
  local left = tile.residents > 0 and tile.pantry - MEAL_TICKS / settings.pantry_ticks or 0
  tile.pantry = math.max(left, 0)
end)

tilth.rule("roll_for_shopping", ROLL, function(tile)
  if tile.residents > 0 and tile:random() < settings.shopping_chance * ROLL_TICKS then
    tile:emit("shopping")
  end
end)

tilth.on("shopping", { name = "send_shopper", on = "developed" }, function(event)
  local shop =
    event.map:nearest({ from = event.tile, is = "shop", having = "goods", vehicle = "car" })
  if shop then
    trips.start("shopper", "car", event.tile, shop)
  end
end)

tilth.on("arrived", { name = "serve", component = "customer", on = "shop" }, function(event)
  if event.tile.occupied_jobs > 0 and recipes.work(event.tile, "sale") then
    event.entity.trip.origin.pantry = 1
  end
end)
