-- What a host builds its screens from: goals, charts, previews, the console, undo and progress.

local busy = require("busy_world")
local snippets = require("snippets")

local function console(game, code, rest)
  return select(2, assert(game:act("tilth:console", ('{"code": %q%s}'):format(code, rest or ""))))
end

test("goals and charts are asked, and leave no trace", function()
  local game = snippets.load([[
    tilth.goal("wet", { description = "Pour." }, function(map)
      return { progress = map:sum("wet") / 4, text = 2.5, tile = map:tile(1, 2) }
    end)
    tilth.goal("hidden", function() end)
    tilth.goal("elsewhere", { maps = "cave" }, function() return { done = true } end)
    tilth.chart("water", function(map) return map:sum("wet") end)]])
  local plain = snippets.load("")
  game:put("m:wet", 0, 0, 1)
  plain:put("m:wet", 0, 0, 1)
  equal(
    game:view("tilth:goals"),
    '[{"description":"Pour.","done":false,"label":"Wet","map":1,"name":"m:wet",'
      .. '"progress":0.25,"text":"2.5","x":1,"y":2}]'
  )
  equal(game:view("tilth:charts"), '{"m:water":1.0}')
  equal(game:hash(), plain:hash())
end)

test("text that is cut within a character spoils no view, and keys cannot collide", function()
  local game = snippets.load([[
    tilth.readout("name", function() return ("Zoë"):sub(1, 3) .. "!" end)
    tilth.view("keys", function() return { [1] = "x", ["1"] = "y" } end)]])
  contains(game:view("tilth:status"), '"Zo\u{FFFD}!"')
  contains(failure(game.view, game, "m:keys"), 'the key "1" twice')
end)

test("a goal or chart that gives the wrong thing is named with its line", function()
  local game = snippets.load(
    'tilth.goal("g", function() return { finished = true } end) '
      .. 'tilth.chart("c", function() return "high" end)'
  )
  contains(failure(game.view, game, "tilth:goals"), "m/init.lua:2", "finished")
  contains(failure(game.view, game, "tilth:charts"), "m/init.lua:2", '"high"')
end)

test("a preview says which tiles a tool would take, and what the mod makes of that", function()
  local game = snippets.load([[
    tilth.action("dig", { tile = true, check = function(args) return args.x ~= 2, "rock" end }, error)
    tilth.tool("spade", { action = "dig", preview = function(uses) return #uses * 3 end })]])
  local function preview(rest)
    return game:view("tilth:preview", '{"tool": "m:spade", ' .. rest .. "}")
  end
  equal(
    preview('"args": {"x": 1, "y": 1}, "width": 3, "height": 2'),
    '{"allowed":"101101","count":4,"refusal":"rock","text":"12"}'
  )
  contains(preview('"args": {"x": 4, "y": 0}'), '"count":0', "off the 4x3 map")
  contains(failure(preview, '"args": {}'), "an x and a y")
  contains(failure(preview, '"args": {"x": 0, "y": 0}, "width": 65'), "width", "64")
end)

test("a tile's data has every field, component and variable", function()
  local game = snippets.load([[
    tilth.variable("wind", { default = 3, per = "map" })
    tilth.component("bag", { fields = { seeds = { is = "integer", list = true }, full = false } })
    tilth.component("mark")]])
  console(game, "tilth.spawn({ tile = map:tile(1, 1), bag = { seeds = { 4, 5 } }, mark = {} })")
  console(game, 'map:add_zone("zone", { tiles = { { 1, 1, 2, 1 } } })')
  contains(
    game:view("tilth:data", '{"x": 1, "y": 1}'),
    '{"name":"m:bag.seeds","text":"{4, 5}"}',
    '{"name":"m:bag.full","text":"false"}',
    '{"name":"m:mark","text":"{}"}',
    '{"name":"zone.size","text":"2"}',
    '{"name":"m:level","text":"0"}',
    '{"name":"m:hard","text":"2"}',
    '{"name":"m:wind","text":"3"}'
  )
end)

test("the console runs as a mod, is replayed, and takes back a line that fails", function()
  local game = snippets.load("", { { "other", "" }, max_history = 1 << 24 })
  local as_m = ', "mod": "m", "x": 2, "y": 1'
  equal(console(game, "tile.wet = 4 tilth.storage.list = { 1, k = 'v' }", as_m), '""')
  equal(console(game, "tile.wet, tilth.storage", as_m), [["4.0, { list = { 1, k = \"v\" } }"]])
  equal(console(game, "tilth.storage"), '"{}"')
  local hash = game:hash()
  contains(failure(console, game, "tile.wet = 9 error('no')", as_m), "m/console.lua:1: no")
  contains(failure(console, game, "1 +"), "other/console.lua:1:")
  contains(failure(console, game, "1", ', "mod": "gone"'), 'no mod "gone"')
  contains(failure(console, game, "tilth.act('tilth:console', {})"), "no action")
  equal(game:hash(), hash)
  game:step()
  local copy = snippets.load("", { { "other", "" } })
  copy:load(game:record())
  copy:step()
  equal(copy:hash(), game:hash())
end)

test("undo goes back to just before any action, within a tick too", function()
  local game = busy.start({ max_history = 1 << 24, checkpoint_ticks = 4 })
  local marks = {}
  for turn = 1, 12 do
    marks[turn] = { actions = select(5, game:history()), hash = game:hash() }
    console(game, "tilth.storage.undone = " .. turn)
    game:step(turn % 3 * 2)
  end
  for _, turn in ipairs({ 12, 10, 9, 4, 1 }) do
    game:undo(marks[turn].actions)
    equal(game:hash(), marks[turn].hash)
    equal(select(5, game:history()), marks[turn].actions)
  end
  contains(failure(game.undo, game, marks[2].actions), "not in the history")
end)

test("long work reports its progress", function()
  local game = snippets.load(
    'tilth.patch("s", { setup = function() tilth.progress("Digging", 0.5) end })',
    { progress = {}, max_history = 1 << 24 }
  )
  console(game, "tilth.skip_days(4)")
  -- Where savepoints fall depends on the clock, but they cannot be at so many ticks.
  game:step(200)
  for tick = 199, 1, -3 do
    game:rewind(tick)
  end
  assert(table.concat(game.progress, "; "):find("Going back 0%.[1-9]"))
  contains(
    table.concat(game.progress, "; "),
    "Loading m 0.0; Digging 0.5; Letting the days pass 0.0; Letting the days pass 0.25",
    "Going back 0.0; Going back 0."
  )
  contains(failure(console, game, "tilth.progress('x', 2)"), "console.lua:1", "from 0 to 1")
end)

test("mods can be listed and described with no game, or beside one", function()
  local game = prepare({ { "m", snippets.WORLD, '"city >= 0.1", "? smog"' } })
  equal(
    game:manifest("m"),
    '{"depends":[{"name":"city","optional":false},{"name":"smog","optional":true}],'
      .. '"name":"m","version":"1.0.0"}'
  )
  contains(failure(game.manifest, game, "nowhere"), "nowhere/mod.lua")
  contains(game:describe(), '"name":"m:s"', '"name":"city:alpha"')
  contains(failure(game.step, game), "no game")
  game:start()
  game:step(3)
  local hash = game:hash()
  game.files["m/init.lua"] = "x = = 1"
  contains(failure(game.describe, game), "m/init.lua:1")
  game:drop("m")
  contains(game:describe(), '"name":"biomes:world"')
  equal(game:hash(), hash)
  game:step()
end)
