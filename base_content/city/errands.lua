-- The journeys that buildings start to one another by chance.

local CITY_MAPS = require("maps")
local trips = require("trips")

local settings = tilth.settings
local REACH = settings.reach

local TRIES, ROLL_TICKS = 3, trips.roll_ticks(settings.errand_chance)
local ROLL = { maps = CITY_MAPS, every = ROLL_TICKS, phase = 3 % ROLL_TICKS }

tilth.event("errand")
tilth.prototype("visitor", { parent = "traveler" })

tilth.rule("roll_for_errands", ROLL, function(tile)
  local staffing = tile.occupied_jobs > 0 and tile.occupied_jobs / math.max(tile.jobs, 1) or 0
  local activity = tile.residents > 0 and 1 or staffing
  if activity > 0 and tile:random() < settings.errand_chance * ROLL_TICKS * activity then
    tile:emit("errand")
  end
end)

---The building nearest to a random spot, which is more often close than far.
---@param origin tilth.Tile
---@return tilth.Tile?
local function pick_goal(origin)
  local map = origin.map
  local radius = math.ceil(math.pow(REACH / 2, math.random()))
  local dx = math.random(-radius, radius)
  local dy = (radius - math.abs(dx)) * (math.random(2) * 2 - 3)
  local x = math.min(math.max(origin.x + dx, 0), map.width - 1)
  local y = math.min(math.max(origin.y + dy, 0), map.height - 1)
  return (map:nearest({ from = { x, y }, is = "developed", reach = radius }))
end

tilth.on("errand", { name = "run_errand", on = "developed" }, function(event)
  local origin = event.tile
  for _ = 1, TRIES do
    local goal = pick_goal(origin)
    if goal and goal ~= origin then
      trips.start("visitor", "car", origin, goal)
      return
    end
  end
end)
