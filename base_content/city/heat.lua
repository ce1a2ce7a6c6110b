-- Heat and the wild.

local CITY_MAPS = require("maps")

local settings = tilth.settings

-- What vehicles left in the last tick.
tilth.field("traffic_heat")

---@param from number
---@param to number
---@param share number
---@return number
local function lerp(from, to, share)
  return from + (to - from) * share
end

-- Wild land is harmed by the heat that it receives beyond a threshold. Below that it heals, and
-- faster among other wild land.
tilth.rule("wild_health", { on = "wild", maps = CITY_MAPS, before_diffusion = true }, function(tile)
  local inflow = 0
  for _, neighbor in ipairs(tile.neighbors) do
    inflow = inflow + math.max(neighbor.heat - tile.heat, 0)
  end
  local received = settings.alpha * inflow + tile.traffic_heat

  local damage = math.max(received - settings.damage_threshold, 0)
  local healing = math.max(settings.damage_threshold - received, 0)
    * lerp(1, settings.neighbor_multiplier, tile:count("wild") / 4)
  tile.health = math.min(math.max(tile.health - damage + healing, 0), settings.max_health)
end)

-- After heat has spread, tiles cool, buildings and vehicles add more, and wild land absorbs some.
-- Clamping at 0 is what lets the land far from a town come to rest, and so cost nothing.
tilth.rule("heat_balance", { maps = CITY_MAPS }, function(tile)
  local cooling = settings.cooling
  for _, neighbor in ipairs(tile.neighbors) do
    if not neighbor.exists then
      cooling = cooling + settings.edge_cooling
    end
  end

  local absorbed = tile:is("wild") and tile.health * settings.absorption or 0
  local made = tile.heat_made * tile.heat_factor + tile.traffic_heat
  tile.heat = math.max(0, tile.heat * (1 - cooling) + made - absorbed)
  tile.traffic_heat = 0
end)

-- Which homes are comfortable, so that they can be counted without visiting each from Lua.
tilth.field("comfortable", { integer = true, label = "Comfortable home" })

tilth.rule("comfort", { maps = CITY_MAPS }, function(tile)
  tile.comfortable = tile:is("home") and tile.heat < settings.critical_temperature and 1 or 0
end)
