-- A careful player for each scenario of the campaign.

local Planner = require("planner")

local careful = {}

local function drag(screen, action, kind, x, y, width, height)
  for at = 0, width * height - 1 do
    screen:act(action, { x = x + at % width, y = y + at // width, type = kind })
  end
  screen:wait()
end

-- The ticks in which a player reads the next lesson, and looks at what it points to.
local READING = 160

local function await(screen, goal)
  repeat
    screen:wait()
  until screen:goal(goal).done
  screen:wait(READING)
end

careful["city:half_earth"] = function(screen)
  local function build(kind, ...)
    drag(screen, "city:build", "city:" .. kind, ...)
  end
  build("residential", 0, 0, 2, 2)
  await(screen, "city:first_homes")
  build("industrial", 1, 4, 1, 1)
  await(screen, "city:first_residents")
  build("residential", 4, 1, 3, 1)
  build("residential", 4, 3, 3, 1)
  build("residential", 4, 2, 1, 1)
  build("residential", 6, 2, 1, 1)
  await(screen, "city:sick_land")
  drag(screen, "city:rewild", nil, 4, 1, 3, 3)
  await(screen, "city:healed_land")
  build("residential", 4, 4, 4, 4)
  await(screen, "city:hot_home")
  drag(screen, "city:rewild", nil, 4, 4, 4, 4)
  for _, stripe in ipairs({ { 0, 2 }, { 4, 2 }, { 9, 1 } }) do
    build("industrial", stripe[1], 4, stripe[2], 1)
    build("commercial", stripe[1], 9, stripe[2], 1)
    build("residential", stripe[1], 0, stripe[2], 9)
  end
end

local function town(options, prepare)
  return function(screen)
    local own = { x = 2, y = 8, west = 1, east = 27, streets = { 0, -5, 5 } }
    for key, value in pairs(options) do
      own[key] = value
    end
    local planner = Planner.new(screen, own)
    while true do
      if prepare then
        prepare(screen, planner)
      end
      planner:take_turn()
    end
  end
end

careful["city:valley"] = town({ residents = 180, east = 29, streets = { 0, -6, 6 } })
careful["city:quarry_hill"] = town(
  { residents = 120, rock = true, x = 14, streets = { 0, -6, 6 } },
  function(screen, planner)
    if not planner.has_road then
      planner.has_road = true
      drag(screen, "city:build", "city:road", 3, 8, 12, 1)
    end
  end
)

careful["city:elk_run"] = town(
  { residents = 140, x = 1, y = 10, west = 0, east = 33, streets = { 0 } },
  function(screen, planner)
    if
      screen:status("city:population") >= 60
      and not planner.has_crossed
      and planner:can_spend(180)
    then
      local x = 15
      while screen:at(x, 0) ~= "road" do
        x = x + 1
      end
      planner.has_crossed = true
      for _, place in ipairs({ { x, 3 }, { x, 17 }, { 33, 10 } }) do
        drag(screen, "city:build", "city:crossing", place[1], place[2], 1, 1)
      end
    end
  end
)

careful["city:fenland"] =
  town({ residents = 140, services = { "clinic" }, gaps = 2, streets = { 0, -5, 5 } })
careful["city:island"] = town({
  residents = 260,
  x = 6,
  streets = { 0, -5, 5 },
  services = { "school", "clinic" },
  offices = 2,
  most_homes = 36,
})

-- ---- The wide world ----

local FARM = 250

-- Streets south of the road that passes the farm.
local function plan_by_the_farm(screen, residents, services)
  return Planner.new(screen, {
    x = FARM,
    y = FARM + 3,
    west = FARM - 14,
    east = FARM + 14,
    streets = { 6, 12, 18 },
    residents = residents,
    services = services,
  })
end

local function walk(screen, map, x, y)
  local is_walking = screen:act("biomes:walk", { map = map, x = x, y = y })
  local last
  repeat
    screen:wait()
    local at = screen:view("avatar")
    local place = ("%d %d %d"):format(at.map, at.x, at.y)
    is_walking, last = is_walking and place ~= last and at.map == map, place
  until not is_walking
end

local function run_yard(screen, map)
  local function press(x, y, pattern)
    return screen:press({ map = map, x = x, y = y }, pattern)
  end
  press(6, 9, "^Harvest")
  press(6, 9, "^Sow")
  local wants_supplies = not screen:goal("estates:first_supplies").done
  local wants_sales = not screen:goal("estates:first_customers").done
  screen.turn = not screen.turn
  if wants_supplies and (screen.turn or not wants_sales) then
    press(18, 5, "^Leave %d+ grain")
  end
  return press(16, 5, "^Leave %d+ grain")
end

careful["estates:homestead"] = function(screen)
  local yard = screen:view("avatar").map
  screen:act("estates:fence", { map = yard, x = 7, y = 3, piece = "Fence" })
  screen:wait()
  screen:press({ map = yard, x = 6, y = 4 }, "^Sheep")
  screen:press({ map = yard, x = 16, y = 5 }, "^Leave %d+ wood")
  screen:press({ map = yard, x = 18, y = 5 }, "^Supply")
  screen:press({ map = yard, x = 18, y = 5 }, "^Leave %d+ berries")
  run_yard(screen, yard)
  walk(screen, yard, 10, 10)
  walk(screen, yard, 10, 11)
  local planner = plan_by_the_farm(screen, 60)
  while screen:status("city:population") < 60 do
    planner:take_turn()
  end
  walk(screen, 1, FARM, FARM + 1)
  walk(screen, 1, FARM, FARM)
  while true do
    run_yard(screen, yard)
    screen:wait(100)
  end
end

-- Gathers from the nearest features of some kinds that are in sight.
local function gather(screen, feature, count)
  for _ = 1, count do
    local at, best, least = screen:view("avatar"), nil, math.huge
    for place = 0, 41 * 41 - 1 do
      local dx, dy = place % 41 - 20, place // 41 - 20
      local x, y = at.x + dx, at.y + dy
      if
        dx * dx + dy * dy < least
        and screen:at(x, y, "biomes:feature") == feature
        and screen:overlay("biomes:explored", x, y) > 0
      then
        best, least = { x = x, y = y }, dx * dx + dy * dy
      end
    end
    if best and screen:act("biomes:gather", best) then
      screen:wait(32 + 3 * math.floor(math.sqrt(least)))
    end
  end
end

local function found(screen, kind, label, x, pattern)
  if not screen:press({ opened = "estates:estates" }, "^" .. label) then
    return
  end
  screen:act("estates:use_deed", { x = x, y = FARM + 1, kind = kind })
  screen:wait()
  walk(screen, 1, x, FARM + 1)
  local inside = screen:view("avatar")
  local _, _, width, height = screen.game:area(inside.map)
  while
    inside.map ~= 1 and screen:press({ map = inside.map, x = width - 3, y = height - 3 }, pattern)
  do
    screen:wait()
  end
  walk(screen, inside.map, inside.x, inside.y - 1)
  walk(screen, inside.map, inside.x, inside.y)
end

careful["biomes:frontier"] = function(screen)
  gather(screen, "grass", 14)
  gather(screen, "flowers", 1)
  gather(screen, "small_tree", 5)
  for _, gear in ipairs({ "cloak", "coat", "stool" }) do
    screen:press({ opened = "biomes:pack" }, "^Make " .. gear)
  end
  local planner = plan_by_the_farm(screen, 70)
  while screen:status("city:population") < 50 do
    planner:take_turn()
  end
  while not screen:goal("biomes:landmarks").done do
    local goal = screen:goal("biomes:landmarks")
    while screen:view("avatar").y == FARM and screen:status("biomes:vigor") < 90 do
      screen:wait()
    end
    walk(screen, 1, goal.x, goal.y)
  end
  planner.options.residents, planner.options.services = 120, { "clinic", "school" }
  screen:act("biomes:walk", { x = FARM, y = FARM })
  for _ = 1, 20 do
    planner:take_turn()
  end
  walk(screen, 1, FARM, FARM)
  found(screen, "estates:museum", "Museum", FARM - 2, "^Leave")
  found(screen, "estates:hut", "Hut", FARM + 2, "^Leave")
  while true do
    planner:take_turn()
    if screen:goal("biomes:tall_town").done and not screen:goal("estates:profit").done then
      screen:press({ opened = "estates:estates" }, "^A month")
    end
  end
end

return careful
