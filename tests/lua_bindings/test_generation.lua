-- Noise, generators, applied rules, bulk reads and writes, and lazy maps.

local LAND = [[
  tilth.tile("grass") tilth.tile("rock") tilth.field("height")
  tilth.field("tally", { integer = true })]]

local HILLS = LAND
  .. [[

  tilth.rule("hills", { when = "generated", maps = "hilly" }, function(tile)
    tile.height = tilth.noise(tile.x / 9, tile.y / 9, 3) + tile:random() / 100
    if tile.height > 0.2 then tile.type = "rock" end
  end)]]

local function with_setup(source, map, setup, options)
  options = options or {}
  local scenario = '\ntilth.scenario("s", { fill = "grass", %s, setup = function(map) %s end })'
  options[1] = { "m", source .. scenario:format(map, setup) }
  return play(options)
end

local SMALL, LAZY =
  "width = 4, height = 3", 'width = 65536, height = 65536, lazy = true, tags = "hilly"'

test("noise is the same in a rule and outside one, and is smooth, bounded and varied", function()
  for backend = 1, 4 do
    with_setup(
      LAND
        .. [[
    tilth.rule("n", { when = "applied" }, function(tile)
      tile.height = tilth.noise(tile.x / 16 - 4, tile.y / 16 - 4, tile.x // 100)
    end)]],
      "width = 130, height = 130",
      [[
    map:apply("n")
    local sum, squares = 0, 0
    for at, value in ipairs(map:read("height")) do
      local x, y = (at - 1) % 130, (at - 1) // 130
      assert(value == tilth.noise(x / 16 - 4, y / 16 - 4, x // 100) and math.abs(value) <= 1)
      assert(math.abs(value - tilth.noise(x / 16 - 4.01, y / 16 - 4, x // 100)) < 0.03)
      sum, squares = sum + value, squares + value * value
    end
    assert(math.abs(sum) / 130 ^ 2 < 0.05 and squares / 130 ^ 2 > 0.015)
    assert(tilth.noise(0.5, 0.5) == tilth.noise(0.5, 0.5, 0))
    assert(tilth.noise(0.5, 0.5) ~= tilth.noise(0.5, 0.5, 1))]],
      { backend = backend }
    )
  end
end)

test("a generator runs only on maps with its tag, and raises no change", function()
  local game = with_setup(
    HILLS .. ' tilth.on("changed", print)',
    'width = 70, height = 70, tags = "hilly"',
    [[
    assert(map:count("rock") > 200)
    assert(tilth.add_map({ width = 70, height = 70, fill = "grass" }):count("rock") == 0)]]
  )
  equal(game:output(), "")
end)

test("a generator that looks beyond its tile is refused at that line", function()
  for line, words in pairs({
    ["tile.height = tile.north.height"] = "read a neighbor",
    ['tile.height = tile:count("rock")'] = "count neighbors",
    ["tile.height = tilth.tick()"] = "read the tick",
    ["tile.height = tilth.variables.v"] = "read a variable",
    ['tile:emit("e")'] = "cannot emit",
  }) do
    local source = LAND
      .. ' tilth.event("e") tilth.variable("v")'
      .. ' tilth.rule("g", { when = "generated" }, function(tile)\n'
    contains(failure(with_setup, source .. line .. "\nend)", SMALL, ""), "m/init.lua:3", words)
  end
  local divides =
    ' tilth.rule("g", { when = "generated" }, function(tile) tile.height = 1 / tile.x end)'
  contains(failure(with_setup, LAND .. divides, SMALL, ""), "cannot hold NaN", "tile 0, 0")
end)

test("a rule that is applied again draws again, also after a save and an undone action", function()
  local game = with_setup(
    LAND
      .. [[
    tilth.rule("rain", { when = "applied" }, function(tile)
      if tile:random() < 0.5 then tile.tally = tile.tally + 1 end
    end)
    tilth.action("rain", function() tilth.map():apply("rain") return true end)
    tilth.action("fail", function() tilth.map():apply("rain") return false, "no" end)]],
    "width = 40, height = 1",
    [[
    for _ = 1, 30 do map:apply("rain") end
    for _, tally in ipairs(map:read("tally")) do assert(tally > 0 and tally < 30) end]]
  )
  local saved = game:save()
  game:act("rain")
  local hash = game:hash()
  game:load(saved)
  assert(not game:act("fail"))
  game:act("rain")
  equal(game:hash(), hash)
end)

test(
  "an applied rule runs only when asked, tells whether it changed any, and raises events",
  function()
    local game = with_setup(
      LAND
        .. [[
    tilth.rule("spread", { when = "applied" }, function(tile)
      if tile:count("rock") > 0 then tile.type = "rock" end
    end)
    tilth.rule("usual", function() end)
    tilth.on("changed", function(event) event.tile.tally = 1 end)]],
      "width = 150, height = 1",
      [[
    map:tile(0, 0).type = "rock"
    local rounds = 0
    while map:apply("spread") do rounds = rounds + 1 end
    assert(rounds == 149)
    map:tile(5, 0).type = "grass"
    print(pcall(map.apply, map, "usual"))]]
    )
    game:step(3)
    equal(game:type("tilth:type", 5, 0), "m:grass")
    equal(game:number("m:tally", 149, 0), 1)
    contains(game:output(), "runs by itself")
  end
)

test("lists are read and written row after row, and a wrong one changes nothing", function()
  local game = with_setup(
    LAND .. ' tilth.layer("top") tilth.tile("snow", { layer = "top" })',
    SMALL,
    [[
    map:write("tally", { 1, 2.9, -3, 1e99 }, 1, 1, 2, 2)
    map:write("top", { "snow", false }, 0, 0, 2, 1)
    print(table.concat(map:read("tally"), " "), table.unpack(map:read("top", 0, 0, 2, 1)))
    print(pcall(map.write, map, "height", { 1, 2 }))
    print(pcall(map.write, map, "height", { 1, 0 / 0 }, 0, 0, 2, 1))
    print(pcall(map.write, map, "type", { "rock", "rokc" }, 0, 0, 2, 1))
    print(pcall(map.read, map, "type", 3, 0, 2, 1))
    assert(map:sum("height") + map:count("rock") == 0)]]
  )
  contains(
    game:output(),
    "0 0 0 0 0 1 2 0 0 -3 2147483647 0\tm:snow\tfalse",
    "has 2 values",
    "needs 12"
  )
  contains(game:output(), "cannot hold NaN", 'did you mean "m:rock"', "not within the 4x3 map")
end)

test("reading a lazy map leaves no trace, and shows what writing then makes", function()
  local game = with_setup(
    HILLS,
    LAZY,
    [[
    local seen = map:read("height", 40000, 100, 70, 2)
    assert(map.lazy and map.size == 0 and not map:is_generated(40000, 100) and map:count("rock") == 0)
    map:tile(40000, 100).tally = 1
    assert(map.size == 64 * 64 and map:is_generated(40063, 127) and not map:is_generated(40064, 127))
    map:generate(40064, 100, 1, 1)
    assert(table.concat(seen) == table.concat(map:read("height", 40000, 100, 70, 2)))
    assert(map:count("rock") + map:count("grass") == 2 * 64 * 64)
    print(pcall(map.fill, map, "height", 1))]]
  )
  contains(game:output(), "would pass the limit")
  local hash, height = game:hash(), game:number("m:height", 7, 60000)
  assert(height ~= 0)
  game:load(game:save())
  equal(game:hash(), hash)
  equal(game:number("m:height", 7, 60000), height)
end)

test("what is not generated is insulated and impassable, until it is", function()
  local game = with_setup(
    HILLS
      .. [[
    tilth.field("heat", { diffusion = 0.25 }) tilth.vehicle("cart", { speed = 1 })
    tilth.on("blocked", function(event) print("blocked at", event.tile.x) end)
    tilth.action("more", function() tilth.map():generate(64, 0, 1, 1) end)
    tilth.view("way", function() return tilth.map():path({ from = { 0, 0 }, to = { 130, 0 } }) ~= nil end)
    tilth.view("heat", function() return tilth.map():sum("heat") end)]],
    LAZY,
    [[
    map:tile(63, 0).heat, map:tile(130, 0).tally = 64, 1
    tilth.spawn({ tile = map:tile(62, 0) }):travel("cart", { { 62, 0 }, { 63, 0 }, { 64, 0 } })
    assert(not map:nearest({ from = { 5000, 5000 }, having = "tally" }))]]
  )
  game:step(20)
  equal(game:output(), "blocked at\t63")
  near(tonumber(game:view("m:heat")), 64, 1e-3)
  equal(game:view("m:way") .. game:number("m:heat", 64, 0), "false0.0")
  game:act("m:more")
  game:step()
  assert(game:view("m:way") == "true" and game:number("m:heat", 64, 0) > 0)
end)

test("a lazy map has one hash whatever the order, sleep, packing, threads and saves", function()
  local source = HILLS
    .. [[
    tilth.field("heat", { diffusion = 0.2 }) tilth.variable("wind")
    tilth.rule("edge", function(tile)
      local open = 0
      for _, near in ipairs(tile.neighbors8) do open = open + (near.exists and near.height or 1) end
      tile.tally = tile:is("rock") and tile.heat > 0 and 100 * open + tilth.variables.wind or 0
    end)
    tilth.action("warm", { tile = true }, function(args) args.tile.heat = 9 end)
    tilth.action("blow", function() tilth.variables.wind = tilth.variables.wind + 1 end)]]
  local map = 'width = 500, height = 90, lazy = true, tags = "hilly", chunk_side = 7'
  local plain = with_setup(source, map, "", { sleep = 0 })
  local tuned = with_setup(source, map, "", { threads = 2, memory_budget = 1 })
  math.randomseed(4)
  for round = 1, 40 do
    local places = {}
    for index = 1, 4 do
      places[index] = ('{"x": %d, "y": %d}'):format(math.random(190, 260), math.random(40, 89))
    end
    for index = 1, 4 do
      plain:act("m:warm", places[index])
      tuned:number("m:height", math.random(0, 499), math.random(0, 89))
      tuned:act("m:warm", places[5 - index])
    end
    for _, game in ipairs({ plain, tuned }) do
      game:step(round % 5)
      game:act("m:blow")
    end
    if round % 9 == 0 then
      tuned:load(tuned:save())
    end
    equal(tuned:hash(), plain:hash())
  end
end)

test("a variable wakes only the chunks where a rule came to read it", function()
  local game = with_setup(
    LAND
      .. [[
    tilth.variable("wind")
    tilth.rule("r", { on = "rock" }, function(tile) tile.height = tilth.variables.wind end)
    tilth.action("blow", function() tilth.variables.wind = 5 end)]],
    "width = 640, height = 64",
    'map:tile(3, 3).type = "rock"'
  )
  game:step(2)
  game:act("m:blow")
  game:step()
  equal(select(3, game:info()), 1)
  equal(game:number("m:height", 3, 3), 5)
end)
