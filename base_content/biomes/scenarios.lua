local city = require("city:api")
local discovery = require("discovery")
local explorer = require("explorer")
local layout = require("making.layout")
local make_world = require("making.world")

-- The explorer may be away for a long time before anyone settles.
local EMPTY_DAYS = 120

---@param name string
---@param side integer
---@param tags string[]
---@param options table
local function world(name, side, tags, options)
  options.width, options.height, options.fill, options.chunk_side =
    side, side, "wild", explorer.CHUNK
  options.tags = { "biomes", "town_goals", table.unpack(tags) }
  options.setup = options.setup or make_world
  tilth.scenario(name, options)
end

world("world", layout.SIDE, { "by_plan" }, {
  description = "Free play in five biomes around a farm, with rivers, roads and ruins.",
})

world("frontier", layout.SIDE, { "by_plan", "roads", "finds" }, {
  label = "7. Frontier",
  description = "The whole game, in the wide world. "
    .. "What the explorer finds opens the buildings that a great town needs.",
  setup = function(map)
    make_world(map)
    discovery.lock_buildings()
    city.challenge({ empty_days = EMPTY_DAYS })
  end,
})

tilth.patch("scenario", "city:island", { next = "biomes:frontier" })

world("wilds", tilth.settings.wilds_side, { "by_climate" }, {
  description = "Free play in a world of any size, whose biomes lie where the climate suits them.",
})

world("endless", 65536, { "by_climate", "endless" }, {
  description = "Free play on 65,536 tiles a side, made as the explorer comes near.",
  lazy = true,
})

city.goal("tall_town", {
  label = "Build upward",
  description = "Have 8 homes gain upper floors. That takes a school and a clinic, "
    .. "whose plans lie in the ruins and landmarks.",
  maps = "finds",
}, function(map)
  return map:count("apartments"), 8
end)
