-- The campaign after Half-Earth. Each scenario brings in one system, and cannot be won without it.

local access = require("access")
local budget = require("budget")
local challenge = require("challenge")
local goal = require("goals")
local goods = require("goods")
local money = require("money")
local wildlife = require("wildlife")

local settings = tilth.settings

local DAYS, LASTING = settings.campaign_days, 500

---@class city.Chapter
---@field label string
---@field description string
---@field width integer
---@field height integer
---@field money integer
---@field next string?
---@field tag string?
---@field draw fun(map: tilth.Map)

---Declares a scenario whose map has its name as a tag.
---@param name string
---@param options city.Chapter
local function chapter(name, options)
  tilth.scenario(name, {
    label = options.label,
    description = options.description,
    width = options.width,
    height = options.height,
    fill = "wild",
    tags = { "meadow", "roads", "city_" .. name, options.tag },
    next = options.next,
    setup = function(map)
      options.draw(map)
      money.grant(math.floor(options.money * settings.starting_money / 600))
      challenge.begin({ days = DAYS })
    end,
  })
end

---@param scenario string
---@param name string
---@param options city.GoalOptions
---@param measure city.Measure
local function task(scenario, name, options, measure)
  options.maps = "city_" .. scenario
  goal(name, options, measure)
end

---The last goal of a scenario: a town of some size, on a map that is half wild.
---@param scenario string
---@param label string
---@param residents integer
---@param more string? the end of the description
---@param amiss (fun(map: tilth.Map): string|false|nil)?
local function town(scenario, label, residents, more, amiss)
  task(scenario, scenario .. "_town", {
    label = label,
    description = ("For %d days, keep %d residents, with half the land wild and healthy%s."):format(
      LASTING // settings["tilth:ticks_per_day"],
      residents,
      more or ""
    ),
    unit = "residents",
    lasting = LASTING,
  }, function(map)
    local share = challenge.living_share(map)
    local problem = share < 0.5
        and ("only %d%% is wild and healthy"):format(math.floor(100 * share))
      or amiss and amiss(map)
    return map:sum("residents"), residents, problem or nil
  end)
end

---A stub of highway from the west.
---@param map tilth.Map
---@param length integer
local function lead_in(map, length)
  access.lay_highway(map, 0, map.height // 2, length, 1)
end

tilth.sign("highway", { maps = "roads" }, function(area)
  local first = area.map:find("highway", area.x, area.y, area.width, area.height)[1]
  local is_new = area.map:count("developed") == 0
  return { is_new and first and { text = "Highway", tile = first, color = "#f0d060" } or nil }
end)

-- ---- Roads, bridges and money ----

chapter("valley", {
  label = "2. Valley",
  description = "Now everything has a price and an upkeep, and people come only by road. "
    .. "Found a town that lives on its taxes. The near bank is too small for it.",
  width = 30,
  height = 17,
  money = 600,
  next = "quarry_hill",
  draw = function(map)
    local phase = math.random() * 2 * math.pi
    for y = 0, map.height - 1 do
      map:fill("type", "city:water", math.floor(8.5 + 1.5 * math.sin(y / 3 + phase)), y, 2, 1)
    end
    lead_in(map, 3)
  end,
})

task("valley", "valley_village", {
  label = "Found a village",
  description = "Lead a road on from the highway, and build homes and workplaces beside it, "
    .. "for 24 residents.",
  unit = "residents",
}, function(map)
  return map:sum("residents"), 24
end)

task("valley", "valley_taxes", {
  label = "Live on your taxes",
  description = "Take in 10 a day more than the town costs. Every journey that ends at a building "
    .. "earns it something to tax. The budget (U) has the figures, and a loan.",
  unit = "a day",
}, function()
  return math.max(math.floor(budget.trend()), 0), 10
end)

town("valley", "Span the river", 180, ", and no loan", function()
  return tilth.variables.loan > 0 and ("%d is still owed"):format(tilth.variables.loan)
end)

-- ---- Supply chains ----

chapter("quarry_hill", {
  label = "3. Quarry Hill",
  description = "Ore becomes goods, and goods fill the pantries. "
    .. "The only rock lies far from the highway.",
  width = 28,
  height = 17,
  money = 800,
  next = "elk_run",
  tag = "outcrops",
  draw = function(map)
    local x, y = math.random(19, 22), math.random(5, 9)
    map:fill("deposit", "outcrop", x, y, 4, 4)
    map:fill("deposit", "outcrop", x + 1, y - 1, 2, 6)
    map:fill("plants", nil, x, y - 1, 4, 6)
    lead_in(map, 3)
  end,
})

---@param map tilth.Map
---@return number
local function stocked_share(map)
  local stocked, homes = 0, 0
  for _, home in ipairs(map:find("home")) do
    stocked, homes = stocked + (home.pantry > 0 and 1 or 0), homes + (home.residents > 0 and 1 or 0)
  end
  return stocked / math.max(homes, 1)
end

for _, link in ipairs({
  { "ore", "Dig ore", "Staff a quarry on the rock. Each shift digs one load of ore.", "made" },
  {
    "goods",
    "Make goods",
    "Trucks take the ore to a staffed factory, where each shift makes goods of it.",
    "made",
  },
  {
    "goods",
    "Sell them",
    "Trucks take the goods to a staffed shop, and residents come to buy.",
    "used",
  },
}) do
  task(
    "quarry_hill",
    ("%s_%s"):format(link[1], link[4]),
    { label = link[2], description = link[3], unit = "loads" },
    function()
      return goods.ledger("city:" .. link[1])[link[4]], 8
    end
  )
end

town("quarry_hill", "Fill the pantries", 120, ", and goods in 60% of their homes", function(map)
  local share = stocked_share(map)
  return share < 0.6 and ("%d%% of homes have goods"):format(math.floor(100 * share))
end)

-- ---- Habitat ----

chapter("elk_run", {
  label = "4. Elk Run",
  description = "Two highways have cut the wild into four, and the cougars have left. "
    .. "Bring them back, and found a town beside them.",
  width = 34,
  height = 21,
  money = 700,
  next = "fenland",
  draw = function(map)
    lead_in(map, map.width)
    access.lay_highway(map, math.random(15, 18), 0, 1, map.height)
    for _ = 1, 12 do
      tilth.spawn("elk", { tile = map:random_tile({ is = "wild" }) })
    end
  end,
})

task("elk_run", "joined_range", {
  label = "Join the wild",
  description = "Make one habitat of 400 tiles. Animals do not cross a road, except by a crossing. "
    .. "The overlay Habitats shows the pieces.",
  unit = "tiles",
}, function(map)
  return (wildlife.largest_range(map) or { size = 0 }).size, 400
end)

town("elk_run", "Live beside cougars", 140, ", and 3 cougars", function(map)
  local cougars = map:sum("hunters")
  return cougars < 3
    and ("%.0f of 3 cougars; each needs %d tiles and %d elk"):format(
      cougars,
      settings.hunter_territory,
      settings.hunter_prey
    )
end)

-- ---- Health ----

local FEVER, HALE = 30, 70

chapter("fenland", {
  label = "5. Fenland",
  description = (
    "The air of the marsh costs everyone %d of their health. "
    .. "The sick miss work, and in the end they leave."
  ):format(FEVER),
  width = 28,
  height = 17,
  money = 800,
  next = "island",
  draw = function(map)
    for at = 0, map.size - 1 do
      local tile = map:tile(at % map.width, at // map.width)
      tile.type = tile.x > 4 and tilth.noise(tile.x / 2.7, tile.y / 2.7, 91) > 0.33 and "city:water"
        or "wild"
    end
    map.variables.fever = FEVER
    lead_in(map, 3)
  end,
})

---@param map tilth.Map
---@return number
local function mean_health(map)
  local sum = 0
  for _, home in ipairs(map:find("home")) do
    sum = sum + home.wellbeing * home.residents
  end
  return sum / math.max(map:sum("residents"), 1)
end

tilth.readout(
  "mean_health",
  { label = "Health", description = "The mean of all residents.", maps = "city_fenland" },
  function(map)
    return ("%.0f"):format(mean_health(map) // 1)
  end
)

task("fenland", "fenland_village", {
  label = "Settle the marsh",
  description = "Build for 40 residents, and watch their health.",
  unit = "residents",
}, function(map)
  return map:sum("residents"), 40
end)

town("fenland", "Beat the fever", 140, (", at a mean health of %d"):format(HALE), function(map)
  local health = mean_health(map)
  return health < HALE and ("their health is %d of %d"):format(math.floor(health), HALE)
end)

-- ---- Education and density ----

chapter("island", {
  label = "6. Island",
  description = "There is no room to spread, so the town has to grow upward. "
    .. "A full building gains floors if a staffed school and clinic are near, "
    .. "and a home has goods.",
  width = 29,
  height = 17,
  money = 1100,
  draw = function(map)
    local phase = math.random() * 2 * math.pi
    for at = 0, map.size - 1 do
      local dx, dy = (at % map.width - 15.5) / 11.8, (at // map.width - 8) / 7.6
      if
        math.abs(dx) ^ 3 + math.abs(dy) ^ 3 > 1 + 0.12 * math.sin(5 * math.atan(dy, dx) + phase)
      then
        map:tile(at % map.width, at // map.width).type = "city:water"
      end
    end
    lead_in(map, 6)
    map:fill("type", "bridge", 0, 8, 4, 1)
  end,
})

task("island", "first_floors", {
  label = "Build upward",
  description = "Have 8 homes gain upper floors. Select one to see what it lacks.",
}, function(map)
  return map:count("apartments"), 8
end)

task("island", "office_staff", {
  label = "Staff offices",
  description = "Employ 16 in offices, which pay the most tax. "
    .. "They need people who have been to school.",
}, function(map)
  local staff = 0
  for _, office in ipairs(map:find("office")) do
    staff = staff + office.occupied_jobs
  end
  return staff, 16
end)

town("island", "Fill the island", 260)
