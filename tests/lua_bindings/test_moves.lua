-- Gifts and swaps: nothing is made or lost, no side is favored, and no tuning changes a result.

local snippets = require("snippets")

-- Every tile has its own number, which a swap carries, and gives and swaps in all directions.
local CHURN = [[
tilth.tile("a") tilth.tile("b")
tilth.layer("cover", { carried = true }) tilth.tile("moss", { layer = "cover" })
tilth.field("id", { integer = true, carried = true }) tilth.field("home", { integer = true })
tilth.field("coins", { integer = true, carried = true }) tilth.field("heat")
tilth.rule("churn", { on = "a" }, function(tile)
  tile:swap(tile.neighbors8[math.floor(tile:random() * 8) + 1])
  for _, other in ipairs(tile.neighbors8) do
    tile:give(other, "coins", math.floor(tile.coins * tile:random() / 8))
    tile:give(other, "heat", tile.heat / 11)
  end
end)
tilth.on("changed", function(event)
  tilth.storage.trace = (tilth.storage.trace * 31 + event.tile.x * 99 + event.tile.y) %% 1000003
  tilth.storage.count = tilth.storage.count + (event.to == "m:a" and 1 or -1)
end)
tilth.on("init", function() tilth.storage.trace, tilth.storage.count = 0, 0 end)
tilth.scenario("s", { width = 70, height = 37, fill = "b", chunk_side = %d, setup = function(map)
  for _ = 1, 300 do
    local tile = map:tile(math.random(50, 69), math.random(0, 20))
    tile.type, tile.cover, tile.coins, tile.heat = "a", "moss", 1000, 64
    tile.id = tile.y * 70 + tile.x + 1
    tile.home = tile.id
  end
end })
tilth.view("audit", function()
  local map, ids, homes = tilth.map(), 0, 0
  for _, tile in ipairs(map:find("a")) do
    assert(tile:is("moss") and tile.id > 0)
    ids = ids + tile.id * tile.id
  end
  for at, home in ipairs(map:read("home")) do
    homes = homes + (home == at and home or 0)
  end
  assert(tilth.storage.count == map:count("a") and map:count("moss") == map:count("a"))
  return { ids, homes, map:sum("coins"), ("%%.0f"):format(map:sum("heat")) }
end)]]

local function churn(side, options)
  options[1] = { "m", CHURN:format(side) }
  return play(options)
end

test("totals hold, and every back end, chunk side and thread count gives one hash", function()
  local reference = churn(64, { backend = 1, sleep = 0 })
  local start = reference:view("m:audit")
  reference:step(25)
  equal(reference:view("m:audit"), start)
  for index, side in ipairs({ 1, 2, 7, 16, 33, 64, 64, 64, 64 }) do
    local game = churn(side, { backend = index % 5 + 1, threads = index % 2 * 2 + 1 })
    if game then
      game:step(25)
      equal(game:hash(), reference:hash())
    end
  end
end)

test("saving, packing and rewinding change nothing", function()
  local plain = churn(16, {})
  local game = churn(16, { memory_budget = 1, max_history = 1 << 26 })
  plain:step(30)
  game:step(10)
  game:load(game:save())
  game:step(15)
  game:rewind(12)
  game:step(18)
  equal(game:hash(), plain:hash())
end)

local function world(width, height, source)
  local format = [[tilth.tile("a") tilth.tile("b") tilth.tile("c")
    tilth.field("n", { integer = true }) tilth.field("f")
    tilth.scenario("s", { width = %d, height = %d, fill = "a" }) %s]]
  return play({ { "m", format:format(width, height, source) } })
end

local function ask(game, code)
  local _, result = assert(game:act("tilth:console", ('{"code": %q}'):format(code)))
  return require("host").read_json(result)
end

test("of four that want one tile, each gets it as often", function()
  local game = world(
    300,
    300,
    [[tilth.field("from", { carried = true })
    tilth.rule("lay", { when = "generated" }, function(tile)
      tile.from = tile.x % 3 + 3 * (tile.y % 3)
    end)
    tilth.rule("crowd", function(tile)
      for _, other in ipairs(tile.neighbors) do
        if other.exists and other.from == 4 then tile:swap(other) end
      end
    end)]]
  )
  game:step()
  local counts = ask(
    game,
    "local n = {} for y = 1, 299, 3 do for x = 1, 299, 3 do local from = map:tile(x, y).from "
      .. "n[from] = (n[from] or 0) + 1 end end return n[1], n[3], n[5], n[7], n[4]"
  )
  contains(counts, ", nil")
  for count in counts:gmatch("%d+") do
    near(tonumber(count), 2500, 175) -- four standard deviations
  end
end)

test("the last swap counts, after the writes and the gifts", function()
  local game = world(
    3,
    1,
    [[tilth.patch("n", { carried = true })
    tilth.rule("r", function(tile)
      if tile.x == 1 then
        tile:swap(tile.west) tile:swap(tile.east) tile:swap(tile.north)
        tile.type, tile.n = "b", 10
        tile:give(tile.west, "n", 3) tile:give(tile.west, "n", 1) tile:give(tile.south, "n", 5)
      end
    end)]]
  )
  game:step()
  equal(ask(game, "map:read('type'), map:read('n')"), '{ "m:a", "m:a", "m:b" }, { 4, 0, 6 }')
end)

test("gifts that cancel keep land awake, and change no tile", function()
  local game = world(
    2,
    1,
    [[tilth.rule("r", { when = "applied" }, function(tile)
      tile:give(tile.east, "n", 1) tile:give(tile.west, "n", 1)
    end)]]
  )
  equal(ask(game, "map:apply('r'), map:apply('r', 0, 0, 1, 1)"), "false, true")
  equal(ask(game, "map:read('n')"), "{ -1, 1 }")
end)

test("nothing goes to land that is not generated", function()
  local game = world(
    1,
    1,
    [[tilth.patch("s", { width = 64, height = 8, lazy = true, chunk_side = 8,
      setup = function(map) map:fill("n", 1, 0, 0, 8, 8) map:tile(7, 0).type = "b" end })
    tilth.rule("r", function(tile) tile:give(tile.east, "n", tile.n) tile:swap(tile.east) end)]]
  )
  game:step(20)
  equal(ask(game, "map.size, map:sum('n', 7, 0, 1, 8), map:count('b')"), "64, 64, 1")
end)

for _, case in ipairs({
  { 'tile:give(tile.east, "n", 0.5)', '"m:n" holds integers, so a gift must be one' },
  { 'tile.n = 2^31 - 128 tile:give(tile.east, "n", -500)', '"m:n" cannot hold the result' },
  { 'tile:give(tile.east, "n", 3e9)', '"m:n" cannot hold the result' },
  { 'tile:give(tile.east, "f", 1 / tile.f)', '"m:f" cannot hold' },
  { 'tile.f = 3e38 tile:give(tile.east, "f", -3e38)', '"m:f" cannot hold' },
}) do
  test("is a fault in a rule and in a handler: " .. case[1], function()
    for _, form in ipairs({
      'tilth.rule("r", function(tile) %s end)',
      'tilth.on("tick", function() local tile = tilth.map():tile(0, 0) %s end)',
    }) do
      local game = world(2, 1, form:format(case[1]))
      local before = game:hash()
      contains(failure(game.step, game), "m/init.lua:3: ", case[2])
      equal(game:hash(), before)
    end
  end)
end

snippets.refusals(snippets.load, {
  { 'tilth.rule("r", function(tile) tile:swap("east") end)', "takes the other tile first" },
  { 'tilth.rule("r", function(t) t:give(t.east, "hard", 1) end)', "only a field can be given" },
  { 'tilth.rule("r", function(t) t:give(t.east, "wet") end)', "the amount must be a number" },
  { 'tilth.rule("r", function(t) t.east:swap(t) end)', "only the rule's own tile can swap" },
  { 'tilth.rule("r", { when = "generated" }, function(t) t:swap(t.east) end)', "cannot swap" },
  { 'tilth.rule("r", { every = 2, phase = 2 }, print)', "must be below every, which is 2" },
  { 'tilth.rule("r", function(t) t.wet = t:count({}) end)', "a list of some" },
  { 'tilth.rule("r", function(t) t.wet = t:count("rock", "grass") end)', "in braces" },
  { 'tilth.rule("r", function(t) t:swap(t.east, "wet") end)', "swap takes only a tile" },
})

snippets.refusals(snippets.tick, {
  { 'map:tile(0, 0):swap("east")', "takes the other tile first" },
  { 'map:tile(0, 0):give(map:tile(1, 0), "hard", 1)', "only a field can be given" },
})

test("in a handler they happen at once, with the same meaning", function()
  local game = world(2, 1, 'tilth.patch("f", { carried = true })')
  ask(game, "local t = map:tile(0, 0) t.type, t.n, t.f = 'b', 5, 1 t:give(t.east, 'n', 2)")
  ask(game, "local t = map:tile(0, 0) t:swap(t.east) t:swap(t.west) t:give(t.west, 'n', 1)")
  local all = "map:read('type'), map:read('n'), map:read('f')"
  equal(ask(game, all), '{ "m:a", "m:b" }, { 3, 2 }, { 0.0, 1.0 }')
end)

test("a mod's own field named swap wins, in that mod alone", function()
  local own = [[tilth.field("swap") tilth.tile("a") tilth.tile("b")
    tilth.scenario("s", { width = 2, height = 1, fill = "a" })
    tilth.rule("r", function(tile) tile.swap = tile.swap + 1 end)
    tilth.on("tick", function() local t = tilth.map():tile(0, 0)
      t.swap = t.swap * 5 print(t.swap) end)]]
  local other = 'tilth.on("tick", function() print(type(tilth.map():tile(0, 0).swap)) end)'
  local game = play({ { "m", own }, { "z", other } })
  game:step()
  equal(game:output(), "5.0\nfunction")
end)

test(
  "phase picks the tick, a list counts any of its types, and a rule knows the map's size",
  function()
    local game = world(
      3,
      2,
      [[tilth.rule("r", { every = 4, phase = 3 }, function(tile)
      tile.n = tile.n * 100 + tilth.tick()
      tile.f = tile:count({ "b", "c" }, 8) * 100 + tile.map.width * 10 + tile.map.height
    end)]]
    )
    ask(game, "map:tile(1, 0).type, map:tile(1, 1).type = 'b', 'c'")
    game:step(10)
    local code =
      "local t = map:tile(0, 0) return t.n, t.f, t:count({ 'b', 'c' }), t:is({ 'c', 'a' })"
    equal(ask(game, code), "307, 232.0, 1, true")
  end
)

test("what a missing mod carried goes on moving with its tile", function()
  local base = [[tilth.tile("a") tilth.scenario("s", { width = 3, height = 1, fill = "a" })
    tilth.rule("r", function(tile) if tile.x == 0 then tile:swap(tile.east) end end)]]
  local dye = [[tilth.field("dye", { carried = true }) tilth.field("stain")
    tilth.layer("coat", { carried = true }) tilth.tile("wax", { layer = "coat" })]]
  local with, without = play({ { "m", base }, { "z", dye } }), play({ { "m", base } })
  ask(with, "local t = map:tile(0, 0) t.dye, t.stain, t.coat = 9, 1, 'wax'")
  without:load(with:save())
  without:step()
  without:load(without:save())
  ask(without, "map:tile(1, 0):swap(map:tile(2, 0))")
  with:load(without:save())
  local code = "local t = map:tile(2, 0) return t.dye, t.stain, t.coat"
  equal(ask(with, code), '9.0, 0.0, "z:wax"')
end)

test("pcall cannot keep half of an applied rule", function()
  local game = world(
    2,
    1,
    [[tilth.rule("r", { when = "applied" }, function(tile)
      tile.f = 1 tile:give(tile.east, "n", 0.5)
    end)
    tilth.on("tick", function() pcall(function() tilth.map():apply("r") end) end)]]
  )
  contains(failure(game.step, game), "m/init.lua:4: ", "holds integers")
  equal(ask(game, "map:sum('f')"), "0.0")
end)
