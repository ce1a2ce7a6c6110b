-- The health of a home's residents. commuting.lua keeps the sick from work.

local CITY_MAPS = require("maps")
local coverage = require("coverage")

local settings = tilth.settings

local CHECKUP_TICKS = 10

tilth.field("wellbeing", {
  default = settings.newcomer_health,
  overlay = { label = "Resident health", on = "home" },
})

-- The health that the air of a map costs.
tilth.variable("fever", { per = "map" })

coverage("care", {
  label = "Clinics",
  range = settings.clinic_range,
  source = function(tile)
    return tile:is("clinic") and tile.occupied_jobs > 0
  end,
})

---@param home tilth.Tile
---@return number
local function traffic_at(home)
  local traffic = home.traffic
  for _, neighbor in ipairs(home.neighbors) do
    traffic = math.max(traffic, neighbor.traffic)
  end
  return traffic
end

---Where the health of a home's residents is heading.
---@param home tilth.Tile
---@return number
local function prospect(home)
  local green = 0
  for _, neighbor in ipairs(home.neighbors8) do
    green = green + (neighbor:is("wild") and neighbor.health or 0)
  end
  return settings.newcomer_health
    + settings.wild_benefit * green / (8 * settings.max_health)
    + (home.care > 0 and settings.clinic_benefit or 0)
    - home.map.variables.fever
    - settings.heat_harm * home.heat
    - settings.traffic_harm * traffic_at(home)
end

tilth.rule("resident_health", { maps = CITY_MAPS, every = CHECKUP_TICKS }, function(tile)
  if tile.residents == 0 then
    tile.wellbeing = settings.newcomer_health
    return
  end
  local step = settings.health_pace * CHECKUP_TICKS
  local change = math.min(math.max(prospect(tile) - tile.wellbeing, -step), step)
  tile.wellbeing = math.min(math.max(tile.wellbeing + change, 0), 100)
end)

local wellbeing = {}

---@param home tilth.Tile
---@return string
function wellbeing.worst_harm(home)
  local air, heat = home.map.variables.fever, settings.heat_harm * home.heat
  local most = math.max(air, heat, settings.traffic_harm * traffic_at(home))
  local cause = most == air and "the air" or most == heat and "heat" or "traffic"
  return home.care > 0 and cause or cause .. "; no staffed clinic is near"
end

return wellbeing
