-- Counts, sums and far tiles in rules and handlers, and maps that wrap.

local oracle = require("rule_oracle")
local snippets = require("snippets")

local function lines_of(source, options)
  local game = oracle.start(source, options)
  game:step()
  return game:output()
end

-- stylua: ignore
local EXPRESSIONS = {
  "tile:at(3, -2).a", "tile:at(-6, 6).large >> 8 & 0xFFFF",
  "tile.north.north.west.weight", "tile:at(5, 5).x",
  "tile.south:at(-4, 3).y", "tile:at(0, 6):at(6, 0).a", "tile:at(6, 0).exists and 1 or 0",
  "tile:count('soft', { radius = 6 })", "tile:count({ 'rock', 'moss' }, { radius = 3 })",
  "tile:count('rock', { radius = 5, shape = 'disc' })", "tile:at(2, 2):count('rock', 8)",
  "tile:count('rock', { radius = 0 })", "tile:sum('a')", "tile:sum('a', { radius = 6 })",
  "tile:sum('a', { radius = 4, shape = 'diamond' })", "tile.east:sum('a', { radius = 2 })",
  "tile:sum('large', { radius = 5 }) % 1000003", "tile:sum('rank', { radius = 2 })",
  "tile:sum('a', { weights = { { 0.1, 0, -3 }, { 1, 0.7, 2 }, { 0, 0, 5.5 } } })",
  "tile:sum('large', { weights = { { 1, 0, -3 }, { 1, 7, 2 }, { 0, 0, 5 } } }) % 1000003",
}

test("a handler gets the very bits that a rule gets", function()
  local source = [[
    local function value(tile) return VALUE end
    tilth.rule("r", function(tile) tile.out = value(tile) end)
    local function each(run)
      for index = 0, 17 * 14 - 1 do run(tilth.map():tile(index % 17, index // 17)) end
    end
    tilth.on("init", function() tilth.storage.checked = 0 end)
    tilth.action("scatter", {}, function()
      each(function(tile)
        tile.a, tile.large = math.random() * 1000 - 300, math.random(-1 << 31, (1 << 31) - 1)
        tile.type = ({ "grass", "rock", "water" })[math.random(3)]
        tile.cover = math.random(3) == 1 and "moss" or nil
      end)
    end)
    tilth.on("tick", function()
      each(function(tile)
        assert(tile.out == value(tile), ("%s: %s, not %s"):format(tile, value(tile), tile.out))
        tilth.storage.checked = tilth.storage.checked + 1
      end)
      print(tilth.storage.checked)
    end)]]
  for index, expression in ipairs(EXPRESSIONS) do
    for _, wrap in ipairs({ false, true, "x", "y" }) do
      local options = { width = 17, height = 14, wrap = wrap, chunk_side = index }
      local game = oracle.start(source:gsub("VALUE", { VALUE = expression }), options)
      assert(game:act("m:scatter"))
      game:step()
      equal(game:output(), "238")
      game:close()
    end
  end
end)

local function in_rule(body)
  return snippets.load('tilth.rule("r", function(tile) ' .. body .. " end)")
end

snippets.refusals(in_rule, {
  { "tile.wet = tile:at(17, 0).wet", "17", "16" },
  { "tile.wet = tile:at(0, -16).north.wet", "17", "16" },
  { "tile.wet = tile:at(math.mininteger, 0).wet", "16" },
  { 'tile.wet = tile:count("rock", { radius = 17 })', "17", "16" },
  { 'tile.wet = tile:count("rock", { radius = math.maxinteger })', "16" },
  { 'tile.wet = tile.east:sum("wet", { radius = 16 })', "17", "16" },
  { "tile.wet = tile:at(tile.level, 0).wet", "known at load" },
  { 'tile.wet = tile:sum("wet", { radius = tile.level })', "known when the rule loads" },
  { 'tile.wet = tile:sum("wet", { raduis = 2 })', "raduis", "radius" },
  { 'tile.wet = tile:sum("wet", { radius = 2, shape = "disk" })', "disc" },
  { 'tile.wet = tile:sum("wet", { weights = { { 1, 1 }, { 1, 1 } } })', "odd" },
  { 'tile.wet = tile:sum("type")', "use count" },
})

snippets.refusals(snippets.tick, {
  { 'map:tile(0, 0):sum("wet", { raduis = 2 })', "raduis" },
  { 'map:tile(0, 0):count("rock", { radius = -1 })', "from 0" },
  { 'map:tile(0, 0):sum("wet", { weights = { { 1 }, { 1 }, { 1 } } })', "row 1" },
  { "map:tile(0, 0):at(0.5, 0)", "whole" },
  { "map:tile(0, 0):at(-3, 0).wet = 1", "off the map" },
})

test("a side that wraps must be longer than twice the reach", function()
  local source = oracle.rule('tile.out = tile:count("rock", { radius = 3 })')
  contains(
    failure(lines_of, source, { width = 6, height = 9, wrap = true }),
    "m:r",
    "longer than 6"
  )
  lines_of(source, { width = 6, height = 7, wrap = "y" })
end)

-- The same life, heat, gifts and entities, begun at a place that the setting moves.
local TORUS = [[
local shift = tilth.setting("shift", { default = 0, integer = true })
tilth.tile("dead") tilth.tile("alive")
tilth.field("heat", { diffusion = 0.2 }) tilth.field("coins", { integer = true })
tilth.rule("life", function(tile)
  local around = tile:count("alive", 8)
  tile.type = (around == 3 or around == 2 and tile:is("alive")) and "alive" or "dead"
  tile:give(tile:at(3, -2), "coins", tile.coins // 3 + tile:count("alive", { radius = 4 }))
end)
tilth.scenario("s", { width = 70, height = 23, fill = "dead", wrap = true, chunk_side = SIDE,
  setup = function(map)
    for _ = 1, 150 do
      local tile = map:tile(shift, shift):at(math.random(-8, 8), math.random(-8, 8))
      tile.type, tile.heat = "alive", 100
    end
  end })
tilth.view("picture", function()
  local origin, parts = tilth.map():tile(shift, shift), { tilth.map():sum("coins") }
  for index = 0, 70 * 23 - 1 do
    local tile = origin:at(index % 70, index // 70)
    parts[#parts + 1] = ("%s %a %d"):format(tile.type, tile.heat, tile.coins)
  end
  return parts
end)]]

local function torus(shift, side, options)
  options[1] = { "m", (TORUS:gsub("SIDE", side)) }
  local game = prepare(options)
  game:set("m:shift", tostring(shift))
  game:start()
  return game
end

test("a map that wraps is the same everywhere, and keeps its totals", function()
  local middle = torus(11, 64, { backend = 1, sleep = 0 })
  middle:step(40)
  contains(middle:view("m:picture"), "[0,", "m:alive")
  for _, side in ipairs({ 1, 3, 16, 64 }) do
    local corner = torus(0, side, { threads = 2 })
    corner:step(40)
    equal(corner:view("m:picture"), middle:view("m:picture"))
  end
end)

test("it still wraps after a save, a reload, packing and a rewind", function()
  local plain, game = torus(0, 16, {}), torus(0, 16, { memory_budget = 1, max_history = 1 << 26 })
  plain:step(30)
  game:step(10)
  game:load(game:save())
  game.files["m/init.lua"] = game.files["m/init.lua"] .. "\n-- edited"
  game:reload()
  game:step(15)
  game:rewind(12)
  game:step(18)
  equal(game:hash(), plain:hash())
end)

test("searches, paths and journeys cross the join", function()
  local game = oracle.start(
    [[
    tilth.vehicle("cart", { speed = 1 })
    tilth.on("arrived", function(event) print("arrived", tilth.tick(), event.entity.tile.x) end)
    tilth.action("go", {}, function()
      local map = tilth.map()
      local from, to = map:tile(1, 0), map:tile(28, 0)
      local cart = tilth.spawn({ tile = from })
      to.type = "rock"
      print(map.wrap, from:at(-3, 0) == to, from.north.exists)
      print((map:nearest({ from = from, is = "rock" })) == to)
      for found in tilth.entities({ tile = to, radius = 3 }) do print(found == cart) end
      local path, cost = map:path({ from = from, to = to })
      print(cost)
      cart:travel("cart", path)
    end)]],
    { width = 30, height = 4, wrap = "x" }
  )
  assert(game:act("m:go"))
  game:step(5)
  equal(game:output(), "x\ttrue\tfalse\ntrue\ntrue\n3.0\narrived\t3\t28")
end)

test("on a lazy map, the far side is there once it is generated", function()
  local game = play({
    {
      "m",
      [[
      tilth.tile("a") tilth.field("seen", { integer = true })
      tilth.rule("look", function(tile) tile.seen = tile:count("a", { radius = 2 }) end)
      tilth.scenario("s", { width = 64, height = 8, fill = "a", wrap = "x", lazy = true,
        chunk_side = 8, setup = function(map) map:tile(0, 0).seen = 1 end })
      tilth.action("far", {}, function() tilth.map():tile(63, 0).seen = 1 end)]],
    },
  })
  game:step(3)
  equal(game:number("m:seen", 0, 4), 14)
  assert(game:act("m:far"))
  game:step()
  equal(game:number("m:seen", 0, 4), 24)
end)
