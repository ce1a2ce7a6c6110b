-- What the player is told about the map, and about a tile. appeal.lua adds a home's chance.

local CITY_MAPS = require("maps")
local goods = require("goods")
local wellbeing = require("wellbeing")

local settings = tilth.settings

tilth.readout("wild_share", {
  label = "Wild land",
  description = "Its share of all land, and how much of that share is sick.",
  maps = CITY_MAPS,
}, function(map)
  local land = math.max(map.size - map:count("water") - map:count("over_water"), 1)
  local sick = math.ceil(100 * map:count("sick_land") / land)
  return (sick > 0 and "%.0f%%, %d%% sick" or "%.0f%%"):format(100 * map:count("wild") / land, sick)
end)

tilth.readout("comfortable_homes", { maps = CITY_MAPS }, function(map)
  return ("%d of %d"):format(map:sum("comfortable"), map:count("home"))
end)

tilth.readout("population", { label = "Residents", maps = CITY_MAPS }, function(map)
  return map:sum("residents")
end)

tilth.readout("employment", { label = "Jobs", maps = CITY_MAPS }, function(map)
  return ("%d of %d"):format(map:sum("occupied_jobs"), map:sum("jobs"))
end)

tilth.readout("demand", {
  description = "What the town has too few of, up to +100. Marked land develops to meet it.",
  maps = CITY_MAPS,
}, function(map)
  local variables = map.variables
  return ("homes %+.0f, shops %+.0f, industry %+.0f"):format(
    100 * variables.home_demand,
    100 * variables.shop_demand,
    100 * variables.industry_demand
  )
end)

---A row of the inspector, which `describe` can leave out by giving nil or false.
---@param name string
---@param label string
---@param describe fun(tile: tilth.Tile): any
local function row(name, label, describe)
  tilth.readout(
    "tile_" .. name,
    { label = label, where = "inspector", maps = CITY_MAPS },
    function(tile)
      return describe(tile) or nil
    end
  )
end

row("heat", "Heat", function(tile)
  local too_hot = tile:is("home") and tile.heat >= settings.critical_temperature
  return (too_hot and "%.2f, too hot" or "%.2f"):format(tile.heat)
end)

row("health", "Health", function(tile)
  return tile:is("wild") and ("%.0f of %g"):format(tile.health, settings.max_health)
end)

row("mark", "Marked as", function(tile)
  return tile.mark and (tile.mark:match("[^:]*$"):gsub("_", " "))
end)

row("traffic", "Traffic", function(tile)
  return tile.traffic >= 0.5 and ("%.0f"):format(tile.traffic)
end)

row("residents", "Residents", function(tile)
  return tile.rooms > 0 and ("%d of %g"):format(tile.residents, tile.rooms * tile.density)
end)

row("wellbeing", "Resident health", function(tile)
  local format = tile.wellbeing < settings.sick_below and "%.0f, too sick to work" or "%.0f"
  return tile.residents > 0 and format:format(tile.wellbeing)
end)

row("harm", "Harmed most by", function(tile)
  return tile.residents > 0
    and tile.wellbeing < settings.newcomer_health
    and wellbeing.worst_harm(tile)
end)

row("education", "Education", function(tile)
  local format = tile.catchment > 0 and "%.0f" or "%.0f, no staffed school near"
  return tile.residents > 0 and format:format(tile.education)
end)

row("jobs", "Jobs", function(tile)
  local format = tile.skilled > 0 and "%d of %d, skilled" or "%d of %d"
  return tile.jobs > 0 and format:format(tile.occupied_jobs, tile.jobs)
end)

row("stock", "Stock", function(tile)
  local parts = {}
  for _, good in pairs(goods.all) do
    local stock, ordered = tile[good.stock], tile[good.ordered]
    if stock + ordered + tile[good.wanted] > 0 then
      local format = ordered > 0 and "%s %d (+%d)" or "%s %d"
      parts[#parts + 1] = format:format(good.label or good.stock, stock, ordered)
    end
  end
  return #parts > 0 and table.concat(parts, ", ")
end)

row("upkeep", "Upkeep a day", function(tile)
  local is_kept = tile:is("developed") or tile:is("way") and tile.paid > 0
  return tilth.variables.uses_money > 0 and is_kept and tile.upkeep * tile.density
end)

row("wealth", "Wealth", function(tile)
  return tile:is("developed") and tile.wealth
end)
