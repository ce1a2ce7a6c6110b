-- Regions, distance, sight and light, as rules of both kinds and handlers see them.

local snippets = require("snippets")
local twins = require("twins")

local DERIVED = [[
tilth.region("dry", { of = { "grass", "rock" } })
tilth.region("mossy", { of = "moss", moves = 8 })
tilth.property("effort")
tilth.on("define", function()
  tilth.patch("grass", { effort = 1 }) tilth.patch("water", { effort = 2.5 })
end)
tilth.field("far", { distance = { to = "moss", cost = "effort", moves = 8, max = 9 } })
tilth.field("lit", { light = { from = "a", radius = 2.5, blocks = "rock" } })
tilth.field("dim", { distance = { to = "moss", having = "b", cost = "lit" } })
]]

-- Each is a number, from `tile`.
local QUESTIONS = {
  'tile:region("dry") and tile:region("dry").id or -1',
  'tile.east:region("mossy") and tile.east:region("mossy").size or -1',
  'tile:region("mossy") and tile:region("mossy").touches_edge and 1 or 0',
  'tile:region("dry") and tile:region("dry"):sum("a") + tile:region("dry"):sum("whole") or -1',
  [[tile:region("dry")
    and tile:region("dry"):sum("effort") * tile:region("dry"):count("moss") or -1]],
  'tile:region("dry") == tile:at(2, 1):region("dry") and 1 or 0',
  "tile.far",
  "tile.lit",
  "tile.dim",
  'tile:downhill("far") and tile:downhill("far").x + 10 * tile:downhill("far").y or -1',
}

local CHURN = [[local function churn()
  local map = tilth.map()
  map:random_tile().type = ({ "grass", "rock", "water" })[math.random(3)]
  map:random_tile().cover = math.random(2) == 1 and "moss" or nil
  map:random_tile().a = math.random(0, 3)
end]]

for _, question in ipairs(QUESTIONS) do
  for _, world in ipairs({ "", "wrap = true, chunk_side = 2" }) do
    test(("all kinds of code agree on %s %s"):format(question, world), function()
      local source = ([[local function ask(tile) return %s end %s %s
        tilth.field("answer") tilth.rule("r", function(tile) tile.answer = ask(tile) end)
        tilth.rule("e", { each = "body" }, function(own) own.body.mass = ask(own.tile) end)
        tilth.on("tick", function()
          for index = 0, 34 do
            local tile = tilth.map():tile(index %% 7, index // 7)
            assert(tile.answer == ask(tile))
          end
          for own in tilth.entities("body") do assert(own.body.mass == ask(own.tile)) end
          print(tilth.map():sum("answer"))
          churn()
        end)]]):format(question, DERIVED, CHURN)
      local game = twins.start(source, "", { world = world })
      game:step(40)
      assert(world ~= "" or game:output():gsub(game.printed[1], ""):find("%d"), "it never changed")
    end)
  end
end

test("an entity rule sees them as they were when its pass began", function()
  local game = snippets.load([[tilth.prototype("p") tilth.region("lawn", { of = "grass" })
    tilth.field("far", { distance = { to = "rock" } })
    tilth.rule("r", { each = "p" }, function(own)
      local key = own.id > 0 and "far" or "wet"
      own.tile.type = "rock"
      print(own.tile:region("lawn").size, own.tile.far, own.tile[key])
    end)
    tilth.patch("s", { setup = function(map)
      map:tile(3, 0).type = "rock"
      for x = 0, 1 do tilth.spawn("p", { tile = map:tile(x, 0) }) end
    end })
    tilth.on("tick", function()
      print(tilth.map():tile(0, 1):region("lawn").size, tilth.map():tile(0, 0).far)
    end)]])
  game:step()
  equal(game:output(), "11\t3.0\t3.0\n11\t2.0\t2.0\n9\t0.0")
end)

test("they wake only the chunks whose values change, and add nothing to a quiet tick", function()
  local game = play({
    {
      "m",
      [[tilth.tile("t") tilth.tile("wire") tilth.field("n") tilth.property("glow")
    tilth.patch("wire", { glow = 1 }) tilth.region("grid", { of = "wire" })
    tilth.field("far", { distance = { to = "wire", max = 3 } })
    tilth.field("lit", { light = { from = "glow", radius = 3 } })
    tilth.rule("r", function(tile)
      tile.n = (tile:region("grid") or { size = 0 }).size + tile.far + tile.lit
    end)
    tilth.scenario("s", { width = 256, height = 256, fill = "t", setup = function(map)
      map:fill("type", "wire", 10, 10, 100, 1) map:fill("type", "wire", 10, 200, 200, 1)
    end })]],
    },
  })
  local function awake_after(ticks)
    local chunks, mendings = 0, 0
    game:profile()
    game:step(ticks)
    for _, timing in ipairs(game:timings()) do
      chunks, mendings = chunks + timing.chunks, mendings + (timing.kind == "mending" and 1 or 0)
    end
    return ("%d %d"):format(chunks, mendings)
  end
  game:step(3)
  equal(awake_after(5), "0 0")
  game:put("tilth:type", 110, 10, "m:wire")
  equal(awake_after(1), "2 3")
  equal(game:number("m:n", 10, 10, 1) // 1, 103)
end)

local function colony(options)
  options[1] = TEST_FOLDER .. "/../mods/colony"
  return play(options)
end

test("saving, reloading, rewinding, packing and threads change nothing", function()
  local plain = colony({ sleep = 0 })
  local game = colony({ memory_budget = 1, max_history = 1 << 26, threads = 3 })
  for _, each in ipairs({ plain, game }) do
    each:step(40)
    each:act("colony:build", '{"x": 14, "y": 14, "what": "wall"}')
  end
  plain:step(80)
  game:step(10)
  game:load(game:save())
  game:step(5)
  game:reload()
  game:act("colony:build", '{"x": 8, "y": 12, "what": "ground"}')
  game:step(10)
  game:rewind(52)
  game:step(68)
  equal(game:hash(), plain:hash())
end)

test("they are not hashed, and a stored field that becomes one keeps its values aside", function()
  local game =
    snippets.load('tilth.field("far") tilth.on("tick", function() tilth.map():fill("far", 7) end)')
  game:step()
  game:write_mod("m", snippets.WORLD .. 'tilth.field("far", { distance = { to = "grass" } })')
  game:reload()
  equal(game:number("m:far", 1, 1, 1), 0)
  game:load(game:save())
  game:write_mod("m", snippets.WORLD .. 'tilth.field("far")')
  game:reload()
  equal(game:number("m:far", 1, 1, 1), 7)
  local with = snippets.load('tilth.field("far", { distance = { to = "grass" } })')
  equal(with:hash(), snippets.load(""):hash())
end)

test("a vehicle can go by a derived cost", function()
  local game = snippets.load([[tilth.field("lit", { light = { from = "wet", radius = 9 } })
    tilth.vehicle("moth", { speed = 1, cost = "lit" })
    tilth.on("arrived", function(event) print(event.tick > 1) end)
    tilth.patch("s", { setup = function(map)
      tilth.spawn({ tile = map:tile(0, 0) }):travel("moth", { 3, 2 })
      map:tile(1, 1).wet = 1
    end })]])
  game:step(9)
  equal(game:output(), "true")
end)

test("a region is a plain value, with its tiles row after row", function()
  local game = snippets.load([[tilth.region("lawn", { of = "plant" })
    tilth.on("tick", function() local map = tilth.map()
      map:fill("type", "rock", 2, 0, 1, 3)
      local all, own = map:regions("lawn"), map:tile(3, 2):region("lawn")
      print(#all, ({ [ all[2] ] = "same" })[own], own, own:tiles()[2],
        own:sum("hard"), own:count("plant"))
      map:tile(3, 0).type = "rock"
      print(own.size, map:tile(3, 2):region("lawn").id, map:tile(3, 2).east:region("lawn"))
      print(select(2, pcall(own.tiles, own)))
    end)]])
  game:step()
  contains(
    game:output(),
    "2\tsame\tm:lawn 3 of map 1\ttile 3, 1 of map 1\t6.0\t3\n3\t7\tnil\n",
    "an edit has changed this region"
  )
end)

test("a region that an edit has split gives no sum", function()
  local game = snippets.load([[tilth.region("lawn", { of = "grass" })
    tilth.on("tick", function()
      local lawn = tilth.map():tile(3, 0):region("lawn")
      tilth.map():fill("type", "rock", 1, 0, 1, 3)
      lawn:count("grass")
    end)]])
  contains(failure(game.step, game), "an edit has changed this region")
end)

test("walls are seen, and hide what is behind them", function()
  local game = snippets.tick([[map:fill("type", "rock", 1, 0, 1, 3)
    local sight = { blocks = "rock" }
    print(#map:visible({ from = { 0, 0 }, radius = 9, blocks = "rock" }),
      #map:visible({ from = { 0, 0 }, radius = 2 }))
    print(map:sees({ 0, 0 }, { 1, 2 }, sight), map:sees({ 1, 2 }, { 0, 0 }, sight),
      map:sees({ 0, 0 }, { 2, 0 }, sight))]])
  equal(game:output(), "6\t6\ntrue\ttrue\tfalse")
end)

test("mending is not charged to a mod", function()
  local game = play({
    max_milliseconds = 40,
    {
      "m",
      [[tilth.tile("t") tilth.tile("goal")
    tilth.field("far", { distance = { to = "goal", moves = 8 } })
    tilth.scenario("s", { width = 300, height = 300, fill = "t" })
    tilth.on("tick", function()
      for turn = 1, 60 do
        tilth.map():tile(0, 0).type = turn % 2 == 0 and "goal" or "t"
        for _ = 1, 50 do assert(tilth.map():tile(9, 0).far == (turn % 2 == 0 and 9 or 1e9)) end
      end
    end)]],
    },
  })
  game:step()
  equal(game:number("m:far", 0, 299, 1), 299)
end)

test("a mod's own kind or field named region keeps its meaning", function()
  local game = snippets.load([[tilth.field("region")
    tilth.kind("region", { keys = { rank = "number" } })("north", { rank = 2 })
    tilth.rule("r", function(tile) tile.region = 4 end)
    tilth.on("tick", function()
      print(tilth.map():tile(0, 0).region, tilth.list("region")[1],
        tilth.get("region", "north").rank)
    end)]])
  game:step()
  equal(game:output(), "4.0\tm:north\t2")
end)

local FAR = 'tilth.field("far", { distance = { to = "rock" } }) tilth.region("r", { of = "rock" }) '

snippets.refusals(snippets.load, {
  {
    [[tilth.field("a", { distance = { having = "b" } })
      tilth.field("b", { light = { from = "a", radius = 2 } })]],
    '"m:a" reads "m:b" reads "m:a"',
  },
  { 'tilth.field("a", { distance = { to = "rock", cost = "a" } })', "depends on itself" },
  { 'tilth.field("a", { distance = { cost = "wet" } })', "to, having, or both" },
  { 'tilth.field("a", { distance = { to = "rokc" } })', '"m:rock"' },
  {
    'tilth.field("a", { distance = { to = "rock" }, diffusion = 0.1 })',
    "cannot go with distance",
  },
  { 'tilth.field("a", { light = { from = "wet" } })', "radius" },
  { 'tilth.field("a", { light = { from = "wet", radius = 129 } })', "128" },
  {
    [[tilth.patch("rock", { hard = -1 })
      tilth.field("a", { distance = { to = "rock", cost = "hard" } })]],
    "negative",
  },
  { 'tilth.region("a", {})', "of" },
  { 'tilth.region("a", { of = {} })', "at least one" },
  { 'tilth.region("a", { of = "rock", moves = 6 })', "the choices are 4, 8" },
  { 'tilth.region("a", { of = "wet" })', '"m:wet" is a field' },
  { FAR .. 'tilth.rule("a", function(tile) tile.far = 1 end)', "cannot be written" },
  {
    FAR .. 'tilth.rule("a", function(tile) tile:give(tile.east, "far", 1) end)',
    "cannot be written",
  },
  {
    FAR .. 'tilth.rule("a", { each = "zone" }, function(own) own.tile.far = 1 end)',
    "cannot be written",
  },
  {
    FAR .. 'tilth.rule("a", { when = "generated" }, function(tile) tile.wet = tile.far end)',
    "generator",
  },
  { FAR .. 'tilth.rule("a", function(tile) tile.wet = tile:region("r").sise end)', '"size"' },
  {
    FAR .. 'tilth.rule("a", { each = "zone" }, function(own) own.tile:region("r"):tiles() end)',
    "has only",
  },
  { FAR .. 'tilth.vehicle("v", { speed = 1, deposits = { far = 1 } })', "cannot be written" },
  {
    FAR .. 'tilth.patch("s", { setup = function(map) map:tile(0, 0).far = 1 end })',
    "cannot be written",
  },
})

snippets.refusals(snippets.tick, {
  { 'map:sees({ 0, 0 }, { 1, 1 }, "rock")', "{ blocks = " },
  { "map:sees({ 0, 0 }, { 9, 1 }, {})", "off the" },
  { "map:visible({ from = { 0, 0 }, radius = 2000 })", "1024" },
  { 'map:visible({ from = { 0, 0 }, radius = 2, block = "rock" })', '"blocks"' },
  { 'map:sees({ 0, 0 }, { 1, 1 }, { blocks = { "rock" } })', "give them a group" },
  { 'map:tile(0, 0):region("room")', "no region" },
})
