-- Each biome of a map has its own weather, and the map one wind. They bear on comfort, hazards and
-- crops, and never on the health of wild land.

local city = require("city:api")
local kinds = require("kinds")

local settings = tilth.settings
local BIOMES = kinds.all.biome

local weather = {}

-- Each from -1 to 1, toward the east and the south.
tilth.variable("wind_x", { per = "map" })
tilth.variable("wind_y", { per = "map" })

-- Rules read the weather through two variables for each biome.
tilth.on("define", function()
  for _, biome in ipairs(BIOMES) do
    local word = biome.name:gsub("%W", "_")
    biome.rain_variable = tilth.variable("rain_" .. word, { per = "map" })
    biome.warmth_variable = tilth.variable("warmth_" .. word, { per = "map" })
  end
end)

---@param tile tilth.Tile
---@param variable string
---@return number
local function read(tile, variable)
  for _, biome in ipairs(BIOMES) do
    if tile:is(biome.name) then
      return tile.map.variables[biome[variable]]
    end
  end
  return 0
end

---From 0 to 1. It works in a rule too, as does the next.
---@param tile tilth.Tile
---@return number
function weather.rain(tile)
  return read(tile, "rain_variable")
end

---@param tile tilth.Tile
---@return number degrees
function weather.temperature(tile)
  return tile.warmth - settings.lapse * tile.elevation + read(tile, "warmth_variable")
end

-- By map, and then by biome: the name of the weather.
tilth.on("init", function()
  tilth.storage.skies = tilth.storage.skies or {}
end)

---@param tile tilth.Tile
---@return table? definition
function weather.at(tile)
  local skies = tilth.storage.skies[tile.map]
  return kinds.named.weather[skies and skies[tile.biome]]
end

---Sets a biome's weather until the next change.
---@param map tilth.Map
---@param biome_name string
---@param name string? a full name
function weather.set(map, biome_name, name)
  local biome = kinds.named.biome[biome_name]
    or error(("there is no biome %q"):format(biome_name), 2)
  local sky = name
    and (kinds.named.weather[name] or error(("there is no weather %q"):format(name), 2))
  local skies = tilth.storage.skies
  skies[map] = skies[map] or {}
  skies[map][biome_name] = name
  map.variables[biome.rain_variable] = sky and sky.rain or 0
  map.variables[biome.warmth_variable] = sky and sky.warmth or 0
end

---@param map tilth.Map
function weather.change(map)
  local angle, strength = 2 * math.pi * math.random(), math.random()
  map.variables.wind_x, map.variables.wind_y =
    strength * math.cos(angle), strength * math.sin(angle)
  for _, biome in ipairs(BIOMES) do
    local sky = kinds.pick("weather", biome.name, math.random())
    weather.set(map, biome.name, sky and sky.name)
  end
end

tilth.on("day", { name = "change_weather" }, function()
  local due = tilth.date().days % settings.weather_days == 0
  for map in pairs(due and tilth.storage.skies or {}) do
    if map.exists then
      weather.change(map)
    else
      tilth.storage.skies[map] = nil
    end
  end
end)

city.term("from_climate", {
  label = "Climate",
  chance = function(home)
    if not home:is("biome") then
      return 0
    end
    local excess = math.abs(weather.temperature(home) - settings.ideal_temperature)
      - settings.mild_range
    return -settings["city:base_chance"] * settings.climate_weight * math.max(excess, 0)
  end,
})

tilth.effect("sky", { style = "particles", maps = "biomes" }, function(tile)
  local look = (weather.at(tile) or {}).particles
  return look
    and {
      color = look.color,
      amount = look.amount,
      size = look.size,
      dx = (look.dx or 0) + 4 * tile.map.variables.wind_x,
      dy = look.dy,
    }
end)

return weather
