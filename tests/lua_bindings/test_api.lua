-- Tiles, maps, variables, events and actions, as a mod uses them.

local snippets = require("snippets")

local function printed(lines)
  return snippets.tick(lines):output()
end

test("a tile has its place, fields, type and properties", function()
  equal(
    printed([[
    local tile = map:tile(4 / 2, 1)
    tile.wet, tile.level, tile.type = 0.5, -2.9, "rock"
    print(tile.x, tile.y, tile.wet, tile.level, tile.type, tile.hard, tile["m:wet"], tile.map == map, tile.north.south == tile)
    print(map.width, map.height, map:sum("wet"), map:sum("level"), map:sum("hard"), map:count("plant"), tile.east:count("rock"), tile.northeast:count("rock", 8))
  ]]),
    "2\t1\t0.5\t-2\tm:rock\t2.0\t0.5\ttrue\ttrue\n4\t3\t0.5\t-2\t24.0\t11\t1\t1"
  )
end)

test("off the map, a neighbor has no type and the tile's own fields", function()
  equal(
    printed([[
    local tile = map:tile(0, 0)
    tile.wet = 3
    print(tile.north.exists, tile.north.y, tile.north.type, tile.north.wet, tile.north.hard, tile.north:is("plant"), #tile.neighbors, #tile.neighbors8, tile.neighbors[2].x)
  ]]),
    "false\t-1\tnil\t3.0\t2.0\tfalse\t4\t8\t1"
  )
end)

test("a further layer starts with its default, and may hold no type", function()
  local game = snippets.load([[
    tilth.layer("biome", { default = "plain" }) tilth.layer("feature")
    tilth.tile("plain", { layer = "biome" }) tilth.tile("tree", { layer = "feature", groups = "plant", color = "#010203" })
    tilth.on("tick", function()
      local tile = tilth.map():tile(0, 0)
      print(tile.biome, tile.feature)
      tile.type, tile.feature = "rock", "tree"
      print(tile.feature, tile:is("plant"), tilth.map():count("plant"))
    end)
  ]])
  game:step()
  equal(game:output(), "m:plain\tnil\nm:tree\ttrue\t12")
  equal(game:color(0, 0), "#010203")
end)

test("rules follow variables, tags and pausing on every map", function()
  local game = snippets.load([[
    tilth.variable("rain", { default = 1 }) tilth.variable("shelter", { per = "map" })
    tilth.rule("soak", { maps = "outdoors" }, function(tile) tile.wet = tilth.variables.rain - tile.map.variables.shelter end)
    tilth.on("tick", function(event)
      if event.tick == 1 then
        for _ = 1, 3 do tilth.add_map({ width = 2, height = 2, fill = "rock", tags = { "outdoors" } }) end
      elseif event.tick == 4 then
        tilth.variables.rain, tilth.map(3).variables.shelter, tilth.map(4).paused = 5, 2, true
      end
    end)
  ]])
  game:step(5)
  for map, wet in ipairs({ 0, 5, 3, 1 }) do
    equal(game:number("m:wet", 0, 0, map), wet)
  end
end)

test(
  "a rule's events come by row and column, after the rules and before the tick's handlers",
  function()
    local game = snippets.load([[
    tilth.event("ping")
    tilth.on("tick", function(event) print("tick", event.tick, tilth.tick()) end)
    tilth.on("ping", function(event) print(event.tile.x, event.tile.y, event.tile.level) end)
    tilth.rule("first", function(tile) if tile.x + tile.y == 1 then tile:emit("ping") end end)
    tilth.rule("second", function(tile) tile.level = 9 end)
  ]])
    game:step()
    equal(game:output(), "1\t0\t9\n0\t1\t9\ntick\t1\t1")
  end
)

test("every change of type is heard: by a rule, an action and the host", function()
  local game = snippets.load([[
    tilth.on("changed", { to = "rock" }, function(event) print(event.tile.x, event.from, event.to) end)
    tilth.rule("r", function(tile) if tile.x == 0 and tile.y == 0 then tile.type = "rock" end end)
    tilth.action("harden", { tile = true }, function(args) args.tile.type = "rock" print("done") end)
  ]])
  game:step(2)
  game:act("m:harden", '{"x": 1, "y": 0}')
  game:put("tilth:type", 2, 0, "m:rock")
  game:put("tilth:type", 2, 0, "m:grass")
  equal(game:output(), "0\tm:grass\tm:rock\ndone\n1\tm:grass\tm:rock\n2\tm:grass\tm:rock")
end)

test("an event carries data, and a cancelable one answers at once", function()
  local game = snippets.load([[
    tilth.event("news") tilth.event("trip", { cancelable = true })
    tilth.on("news", { on = "plant" }, function(event) print(event.text) end)
    tilth.on("trip", function(event) if event.far then event:cancel() end end)
    tilth.on("trip", function() print("walked") end)
    tilth.on("tick", function()
      tilth.emit("news", { text = "heard", tile = tilth.map():tile(0, 0) })
      tilth.emit("news", { text = "filtered out" })
      print((tilth.emit("trip", { far = true })), (tilth.emit("trip")))
    end)
  ]])
  game:step()
  equal(game:output(), "walked\nfalse\ttrue\nheard")
end)

test("events that raise themselves, and actions that call themselves, are stopped", function()
  local game = snippets.load(
    'tilth.event("e") tilth.on("e", function() tilth.emit("e") end) '
      .. 'tilth.on("tick", function() tilth.emit("e") end)'
  )
  contains(failure(game.step, game), "m/init.lua:2", "limit of 1000")
  game = snippets.load('tilth.action("a", function() tilth.act("a") end)')
  contains(failure(game.act, game, "m:a"), "m/init.lua:2")
end)

local SOAK =
  [[tilth.action("soak", { tile = true, args = { amount = { is = "number", min = 0, default = 1 } },
  check = function(args) return args.tile.wet == 0, "already wet" end,
}, function(args) args.tile.wet = args.amount
  return { wet = args.tile.wet, note = 'a "b"\n' } end) ]]

test("an action checks its arguments and gives its result, to Lua and to the host", function()
  local game = snippets.load(SOAK .. [[tilth.on("tick", function()
    print((tilth.act("soak", { x = 4 / 2, y = 0 }))) print(tilth.act("soak", { x = 2, y = 0 })) print(tilth.act("soak", { x = 2.5, y = 0 }))
  end)]])
  game:step()
  contains(game:output(), "true\nfalse\talready wet\nfalse\t", "whole number, not 2.5")
  equal(
    select(2, game:act("m:soak", '{"x": 0, "y": 0, "amount": 2.5}')),
    '{"note":"a \\"b\\"\\n","wet":2.5}'
  )
  contains(select(2, game:act("m:soak", '{"x": 1, "y": 0, "amuont": 2}')), 'did you mean "amount"')
  contains(select(2, game:act("m:soak", '{"x": 1}')), '"y"')
  contains(failure(game.act, game, "m:soak", "{"), "JSON")
  contains(failure(game.act, game, "m:sock"), 'did you mean "m:soak"')
  game:step()
end)

test("views and checks cannot change the world, and their mistakes do not stop it", function()
  local game = snippets.load([[tilth.view("write", function() tilth.map():tile(0, 0).wet = 1 end)
    tilth.action("draw", { check = function() return math.random() < 2 end }, function() end)]])
  local before = game:hash()
  contains(failure(game.view, game, "m:write"), "m/init.lua:2", "would change the world")
  contains(failure(game.act, game, "m:draw"), "m/init.lua:3", "would change the world")
  equal(game:hash(), before)
  game:step()
end)

test("a fault names mod, line, tick and tile, and comes again at the next step", function()
  local game = snippets.load(
    [[tilth.event("e") tilth.rule("r", { every = 3 }, function(tile) if tile.x == 2 then tile:emit("e") end end)
    tilth.on("e", function(event) return event.missing.key end)]]
  )
  contains(failure(game.step, game, 5), "m/init.lua:3:", 'mod "m"', "tick 3", "tile 2, 0")
  equal(game:tick(), 2)
  game:load(game:save())
  contains(failure(game.step, game), "m/init.lua:3:", "tick 3")
end)

test("a rule visits every tile of a large map in every tick", function()
  local game = snippets.load(
    [[tilth.patch("s", { width = 500, height = 500 })
    tilth.rule("count", function(tile) tile.level = tile.level + 1 end)
    tilth.on("tick", function(event) assert(tilth.map():sum("level") == 250000 * event.tick) end)]],
    { max_instructions = 100000, threads = 2 }
  )
  game:step(5)
  equal(game:number("m:level", 499, 499), 5)
end)

snippets.refusals(snippets.tick, {
  { "map:tile(nil, 0)", "x must be a whole number, not nil" },
  { "map:tile(0, 2.5)", "y must be a whole number, not 2.5" },
  { 'map:tile("1", 0)', 'not "1"' },
  { "map:tile(4, 0)", "off the map", "3, 2" },
  { "return map:tile(-1, 0)", "off the map" },
  { "map.tile(0, 0)", "map:tile" },
  { "local _ = map.widht", 'did you mean "width"' },
  { "local _ = map:tile(0, 0).wett", 'did you mean "m:wet"' },
  { "local _ = map:tile(0, 0).neighbours", 'did you mean "neighbors"' },
  { "map:tile(0, 0).wet = nil", "must be a number, not nil" },
  { "map:tile(0, 0).wet = 0 / 0", "NaN" },
  { "map:tile(0, 0).hard = 1", "property" },
  { "map:tile(0, 0).x = 1", "cannot be written" },
  { 'map:tile(0, 0).type = "rokc"', 'did you mean "m:rock"' },
  { "map:tile(0, 0).type = nil", "nil" },
  { "map:tile(0, 0).north.wet = 1", "off the map" },
  { 'map:count("plants")', 'did you mean "plant"' },
  { 'map:fill("wet", 1, 2, 2, 5, 5)', "not within" },
  { "local tile = map:tile(0, 0) map:remove() local _ = tile.wet", "no map 1" },
  { 'return tilth.act("nothing")', "no action" },
  { 'tilth.emit("tick")', "no event that a mod can raise" },
})
