-- Half-Earth, the first of the campaign. Its goals teach the heat rules one at a time.

local challenge = require("challenge")
local goal = require("goals")

local settings = tilth.settings

local HEALTHY = settings.healthy_share * settings.max_health

tilth.scenario("half_earth", {
  label = "1. Half-Earth",
  description = "Homes give off heat, and wild land takes it away. Learn how much it can bear. "
    .. "Everything is free.",
  width = 10,
  height = 10,
  fill = "wild",
  tags = { "meadow", "lessons" },
  next = "valley",
  setup = function()
    challenge.begin({ empty_days = 0 })
  end,
})

---The wild tile with the least health, on a map small enough to walk through.
---@param map tilth.Map
---@param least number? the health below which to look; by default, that of sick land
---@return tilth.Tile?
local function find_sickest(map, least)
  local sickest
  least = least or HEALTHY
  for at, health in ipairs(map:read("health")) do
    local tile = health < least and map:tile((at - 1) % map.width, (at - 1) // map.width)
    if tile and tile:is("wild") then
      sickest, least = tile, health
    end
  end
  return sickest
end

local last

---@param name string
---@param options table
---@param measure city.Measure
local function lesson(name, options, measure)
  options.maps, options.after = "lessons", last
  last = goal(name, options, measure)
end

lesson("first_homes", {
  label = "Build four homes",
  description = "Press B, then drag across the land.",
}, function(map)
  return map:count("home"), 4
end)

lesson("first_residents", {
  label = "Give them work",
  description = "People need jobs. With Build in hand, press 3 for Industrial, and place one. "
    .. "They move in while the game runs.",
}, function(map)
  return map:sum("residents"), 4
end)

lesson("sick_land", {
  label = "Make a park sick",
  description = "Buildings give off heat, which Tab shows. Wild land absorbs it, up to a point: "
    .. "build on all four sides of one wild tile.",
}, function(map)
  local weakest = find_sickest(map, math.huge)
  local text = weakest
    and ("the weakest has a health of %d; it is sick below %g"):format(
      math.floor(weakest.health),
      HEALTHY
    )
  return weakest and weakest.health < HEALTHY and 1 or 0,
    1,
    weakest and weakest.health >= HEALTHY and text or nil
end)

lesson("healed_land", {
  label = "Heal it",
  description = "Press R, and rewild around it until it recovers. Passing cars heat it too.",
}, function(map)
  local sickest = find_sickest(map)
  return sickest and math.floor(sickest.health) or HEALTHY, HEALTHY, nil, sickest
end)

lesson("hot_home", {
  label = "Overheat a home",
  description = ("People leave a home at a heat of %g. "):format(settings.critical_temperature)
    .. "Build a solid block, and select its middle: "
    .. "the home tells what draws people, and what drives them out.",
}, function(map)
  return map:count("home") - map:sum("comfortable"), 1
end)

lesson("half_earth", {
  label = "Half-Earth",
  description = (
    "For %d days, keep 40 homes comfortable and 40 people in them, "
    .. "with half the land wild and none of it sick."
  ):format(1000 // settings["tilth:ticks_per_day"]),
  unit = "comfortable homes",
  lasting = 1000,
}, function(map)
  local sickest = find_sickest(map)
  local amiss = 2 * map:count("wild") < map.size and "less than half is wild"
    or sickest and "some wild land is sick"
    or map:sum("residents") < 40 and ("%.0f of 40 have moved in"):format(map:sum("residents"))
  return map:sum("comfortable"), 40, amiss or nil, sickest
end)
