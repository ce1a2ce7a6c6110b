-- A home's move-in chance, as a sum of terms. The rule and the inspector run the same functions.

local CITY_MAPS = require("maps")

local settings = tilth.settings
local BASE = settings.base_chance

-- `chance` takes a home and is compiled as a rule is.
local term = tilth.kind("term", { keys = { chance = "function" } })

term("base", {
  chance = function()
    return BASE
  end,
})

term("from_heat", {
  label = "Heat",
  chance = function(home)
    return -BASE * (home.heat / settings.critical_temperature)
  end,
})

term("from_demand", {
  label = "Demand for homes",
  chance = function(home)
    return BASE * settings.demand_weight * home.map.variables.home_demand
  end,
})

term("from_health", {
  label = "Resident health",
  chance = function(home)
    return BASE * settings.health_weight * (home.wellbeing - settings.newcomer_health)
  end,
})

term("from_pantry", {
  label = "Pantry",
  chance = function(home)
    return BASE * settings.supply_weight * home.pantry
  end,
})

---@type (fun(home: tilth.Tile): number)[]
local chances = {}

---@param home tilth.Tile
---@return number
local function sum_of_terms(home)
  local sum = 0
  for _, chance in ipairs(chances) do
    sum = sum + chance(home)
  end
  return sum
end

-- Kept so that the inspector can tell what other mods' rules have added.
tilth.field("term_total")

tilth.rule("appeal", { maps = CITY_MAPS }, function(tile)
  tile.term_total = tile.rooms > 0 and sum_of_terms(tile) or 0
  tile.move_in_chance = tile.term_total
end)

---@param name string
---@param label string
---@param chance fun(home: tilth.Tile): number?
local function explain(name, label, chance)
  tilth.readout(name, { label = label, where = "inspector" }, function(tile)
    local value = tile.rooms > 0 and chance(tile)
    local matters = value and (value ~= 0 or name == "tile_chance")
    return matters and ("%+.2f%%"):format(100 * value + 0.0) or nil
  end)
end

tilth.on("define", function()
  explain("tile_chance", "Move-in chance a tick", function(home)
    return sum_of_terms(home) + home.move_in_chance - home.term_total
  end)
  for index, name in ipairs(tilth.list("term")) do
    local options = tilth.get("term", name)
    local label = options.label or name:match("[^:]*$"):gsub("_", " "):gsub("^%l", string.upper)
    chances[index] = options.chance
    explain("tile_term_" .. name:gsub("%W", "_"), "   " .. label, options.chance)
  end
  explain("tile_other_terms", "   Other mods", function(home)
    return home.move_in_chance ~= home.term_total and home.move_in_chance - home.term_total or nil
  end)
end)

return term
