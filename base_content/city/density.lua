-- On a map with the tag "roads", a full building that is well served gains upper floors. It then
-- holds more people, and makes more heat.

local jobs = require("jobs")

local settings = tilth.settings

local CHECK_TICKS = 50

for name, offer in pairs({ apartments = "rooms", upper_floors = "jobs" }) do
  tilth.tile(name, {
    description = ("More %s, and more heat."):format(offer),
    layer = "floors",
    density = settings.density,
    heat_factor = settings.dense_heat,
  })
end

---What a building lacks in order to grow. Runs in a rule, and in the inspector.
---@param tile tilth.Tile
---@return boolean[] lacks people, a school, a clinic, and goods
local function lacks_of(tile)
  local is_home = tile.rooms > 0
  return {
    tile.residents < tile.rooms or tile.occupied_jobs < tile.job_capacity,
    tile.catchment == 0,
    tile.care == 0,
    is_home and tile.pantry == 0,
  }
end

local WANTS = { "to be full", "a staffed school near", "a staffed clinic near", "goods" }

---@param tile tilth.Tile
---@return boolean
local function can_grow(tile)
  return tile:is("developed") and not tile:is({ "school", "clinic" }) and not tile.floors
end

tilth.event("built_up")

tilth.rule("roll_for_floors", { maps = "roads", every = CHECK_TICKS, phase = 9 }, function(tile)
  local is_served = can_grow(tile) and tile.cut_off == 0
  for _, lack in ipairs(lacks_of(tile)) do
    is_served = is_served and not lack
  end
  if is_served and tile:random() < settings.density_chance * CHECK_TICKS then
    tile:emit("built_up")
  end
end)

-- A building grows only while the town wants what it offers.
tilth.on("built_up", { name = "add_floors", on = "developed" }, function(event)
  local tile, map = event.tile, event.map
  local is_home, has_vacancies = tile.rooms > 0, map:sum("vacancies") > 0
  if is_home == has_vacancies then
    tile.floors = is_home and "apartments" or "upper_floors"
    jobs.offer(tile)
    if not tilth.storage.has_built_up then
      tilth.storage.has_built_up = true
      tilth.notify("A building has gained upper floors. It holds more, and is hotter.", tile)
    end
  end
end)

tilth.on(
  "changed",
  { name = "clear_floors", from = "developed", before = "close_workplace" },
  function(event)
    event.tile.floors = nil
  end
)

tilth.readout(
  "tile_floors",
  { label = "Upper floors", where = "inspector", maps = "roads" },
  function(tile)
    local wants = {}
    for index, lack in ipairs(lacks_of(tile)) do
      wants[#wants + 1] = lack and WANTS[index] or nil
    end
    if tile.floors or not can_grow(tile) then
      return tile.floors and "built"
    elseif tile.catchment + tile.care == 0 and not tile.map:has_tag("city_island") then
      return nil
    end
    local occasion = tile.rooms > 0 and "once the town has free jobs" or "once every job is taken"
    return wants[1] and "needs " .. table.concat(wants, ", ") or occasion
  end
)
