-- Homes, in three tiers. The explorer recovers in one, the faster the better it is furnished.

local biomes = require("biomes:api")
local buildings = require("buildings")
local city = require("city:api")
local interiors = require("interiors")
local rank_of = require("ranking")

local FIRST_RANK, REST_TICKS, FULL_VIGOR = tilth.settings.home_rank, 10, 100

for name, recipe in pairs({
  stool = { value = 15, made_of = { wood = 3 } },
  rug = { value = 45, made_of = { wool = 3 } },
  bed = { value = 80, made_of = { wood = 8, wool = 2 } },
}) do
  recipe.groups, recipe.description = { "furniture" }, ("A %s furnishes a home."):format(name)
  biomes.item(name, recipe)
end

---@type table<string, integer> by prototype
local tiers = {}

---@param zone tilth.Entity
---@return integer
local function comfort_of(zone)
  return tiers[zone.prototype] + rank_of(zone, "furniture", FIRST_RANK)
end

---@param name string
---@param tier integer
---@param options table
local function home(name, tier, options)
  options.description, options.takes, options.capacity =
    "The explorer recovers here. Furniture sets its rank.", "furniture", 1
  function options.register(zone)
    return { { label = "Rank", text = comfort_of(zone) } }
  end
  tiers[buildings.declare(name, options)] = tier
end

local hall = interiors.room("manor", 10, 6, "estates:boards")
hall.entities[2] =
  { prototype = "stairs", at = { 1, 1 }, components = { portal = { floor = "cellar" } } }
local cellar = interiors.room("storage", 6, 3, "estates:boards")
cellar.entities =
  { { prototype = "stairs", mark = "D", components = { portal = { floor = "ground" } } } }

home("hut", 1, { deed = 25, tax = 0.5, color = "#c9705a", size = { 3, 2 } })
home("house", 2, { deed = 70, tax = 1.5, color = "#d6504a" })
home("manor", 3, {
  deed = 220,
  tax = 4,
  color = "#b02f55",
  floors = { ground = tilth.blueprint("hall", hall), cellar = tilth.blueprint("cellar", cellar) },
})

tilth.on("tick", { name = "rest", every = REST_TICKS }, function()
  local entity = biomes.explorer()
  if not entity then
    return
  end
  for zone in tilth.zones({ component = "holding", tile = entity.tile }) do
    if tiers[zone.prototype] and buildings.is_open(zone) then
      entity.explorer.vigor = math.min(entity.explorer.vigor + comfort_of(zone), FULL_VIGOR)
    end
  end
end)

city.merit("own_home", {
  label = "For the explorer's home",
  points = function()
    local best = 0
    for zone in tilth.zones("holding") do
      best = math.max(best, tiers[zone.prototype] and comfort_of(zone) or 0)
    end
    return 300 * best
  end,
})
