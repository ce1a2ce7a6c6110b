local areas = require("areas")
local biomes = require("biomes:api")
local buildings = require("buildings")
local city = require("city:api")
local lots = require("lots")
local money = require("money")
local shapes = require("city:shapes")

local settings = tilth.settings

-- A stage takes the first on barren land in a drought, and the second on good land in the rain.
local SLOWEST, FASTEST = tilth.settings.slowest_stage, tilth.settings.fastest_stage
local HARVEST = tilth.settings.harvest

local NEXT = { ["estates:seed"] = "sprout", ["estates:sprout"] = "ripe" }

biomes.item("grain", { value = 4, groups = "food" })
tilth.component("crop", { fields = { growth = 0 } })

for name, look in pairs({
  seed = { "#d8c9a0", 1.5 },
  sprout = { "#6fc25a", 6 },
  ripe = { "#ecc94f", 11 },
}) do
  local stalks = {}
  for index = 1, 3 do
    stalks[index] = shapes.oval(look[1], 4.5 * index - 2.4, 13 - look[2], 2.8, look[2])
  end
  tilth.prototype(name, { sprite = shapes.sprite(name, stalks), components = { crop = {} } })
end

---@param tile tilth.Tile
---@return boolean
local function is_tended(tile)
  for zone in tilth.zones({ component = "farm", tile = tile }) do
    if buildings.is_open(zone) then
      return true
    end
  end
  return false
end

-- Crops grow by themselves, so farms that overlap do not speed them up.
tilth.on("day", { name = "grow", component = "crop" }, function(event)
  local plant, tile = event.entity, event.tile
  if NEXT[plant.prototype] and tile and is_tended(tile) then
    local land = areas.outside(tile)
    local help = (math.min(land.fertility, 1) + biomes.rain(land)) / 2
    plant.crop.growth = plant.crop.growth + 1 + help * (SLOWEST / FASTEST - 1)
    if plant.crop.growth >= SLOWEST then
      tilth.spawn(NEXT[plant.prototype], { tile = tile })
      plant:remove()
    end
  end
end)

---@param zone tilth.Entity
---@return tilth.Tile[] bare
---@return tilth.Entity[] ripe
local function survey(zone)
  local planted, bare, ripe = {}, {}, {}
  for _, plant in ipairs(lots.standing_in(zone, "crop")) do
    planted[plant.tile], ripe[#ripe + 1] = true, plant:is("ripe") and plant or nil
  end
  for _, tile in ipairs(zone:tiles()) do
    local arable = (tile:is("wild") or tile:is("soil")) and tile ~= zone.holding.register.tile
    bare[#bare + 1] = arable and not planted[tile] and tile or nil
  end
  return bare, ripe
end

buildings.declare("farm", {
  description = "Crops go from seed to sprout to ripe. Rain and good land help.",
  deed = 45,
  tax = 0.75,
  color = "#9cc23f",
  ground = "estates:soil",
  register = function(zone)
    local bare, ripe = survey(zone)
    local sow = { label = "Sow " .. #bare, action = "estates:sow", args = { zone = zone } }
    local harvest =
      { label = "Harvest " .. #ripe, action = "estates:harvest", args = { zone = zone } }
    return {
      {
        label = "Growing",
        text = #lots.standing_in(zone, "crop") - #ripe,
        buttons = { sow, harvest },
      },
    }
  end,
})

tilth.action("sow", {
  args = { zone = "entity" },
  check = function(args)
    local can, reason = buildings.can_run(args.zone, "estates:farm")
    local bare = can and #survey(args.zone)
    if not can or bare == 0 then
      return false, reason or "there is no bare soil"
    end
    return city.can_pay(bare * settings.seed_price)
  end,
}, function(args)
  for _, tile in ipairs((survey(args.zone))) do
    tilth.spawn("seed", { tile = tile })
    money.book("seed", -settings.seed_price, args.zone)
  end
end)

tilth.action("harvest", {
  args = { zone = "entity" },
  check = function(args)
    local can, reason = buildings.can_run(args.zone, "estates:farm")
    return can and #select(2, survey(args.zone)) > 0, reason or "nothing is ripe"
  end,
}, function(args)
  for _, plant in ipairs(select(2, survey(args.zone))) do
    biomes.pack.add("estates:grain", HARVEST)
    tilth.storage.harvested = (tilth.storage.harvested or 0) + HARVEST
    plant:remove()
  end
end)

tilth.alert("ripe", { description = "The farm's register harvests it.", urgency = 1 }, function()
  local plant = tilth.entities({ prototype = "ripe" })()
  return plant and { text = "A crop is ripe", tile = plant.tile }
end)
