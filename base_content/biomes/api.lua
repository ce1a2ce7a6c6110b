-- What this mod offers to others, as require("biomes:api"). README.md describes it.

local explorer = require("explorer")
local kinds = require("kinds")
local pack = require("pack")
local walking = require("walking")
local weather = require("weather")

---@class biomes.Api
local api = {
  biome = kinds.biome,
  weather = kinds.weather,
  item = kinds.item,
  hazard = kinds.hazard,
  creature = kinds.creature,
  structure = kinds.structure,
  definitions = kinds.named,

  rain = weather.rain,
  temperature = weather.temperature,
  weather_at = weather.at,
  set_weather = weather.set,

  explorer = explorer.get,
  place_explorer = explorer.place,
  reveal = explorer.reveal,
  can_reach = walking.can_reach,
  is_at_hand = walking.is_at_hand,
  walk = walking.go,
  pack = pack,

  make_world = require("making.world"),
}

return api
