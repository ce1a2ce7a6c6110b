-- Paths and journeys from Lua. The core's tests compare the searches with Dijkstra.

local snippets = require("snippets")

local SHOW = [[local function show(route, cost)
  local parts = {}
  for index, tile in ipairs(route or {}) do parts[index] = tile.x .. "," .. tile.y end
  print(table.concat(parts, " "), cost)
end ]]

test("a path has both ends and its cost, however its places are written", function()
  local game = snippets.tick(SHOW .. [[
    map:fill("wet", 1) map:fill("wet", 0, 1, 0, 1, 2)
    show(map:path({ from = { 0, 0 }, to = { 2, 0 }, cost = "wet" }))
    show(map:path({ from = map:tile(0, 0), to = { x = 2, y = 0 }, cost = "hard" }))
    show(map:path({ from = { 1, 1 }, to = { 1, 1 } }))
    print(select(2, map:path({ from = { 0, 0 }, to = { 2, 2 }, moves = 8 })) - 8 ^ 0.5 < 1e-6)]])
  equal(game:output(), "0,0 0,1 0,2 1,2 2,2 2,1 2,0\t6.0\n0,0 1,0 2,0\t4.0\n1,1\t0.0\ntrue")
end)

test("a goal that is off the map, walled off, too far or too dear gives nil", function()
  local game = snippets.tick([[
    map:fill("wet", 1) map:fill("wet", 0, 1, 0, 1, 3)
    for _, options in ipairs({
      { to = { 9, 0 } }, { to = { -1, 0 } }, { to = { 3, 0 }, cost = "wet" },
      { to = { 3, 0 }, reach = 2 }, { to = { 1, 0 }, reach = 0 },
      { to = { 3, 0 }, max_cost = 2.5 }, { to = { 1, 0 }, max_cost = 0 },
    }) do
      options.from = { 0, 0 }
      print(map:path(options))
    end]])
  equal(game:output(), ("nil\n"):rep(6) .. "nil")
end)

test("nearest gives the match, its cost and its moves, and can search as a vehicle does", function()
  local game = snippets.load([[
    tilth.vehicle("cart", { speed = 1, cost = "hard", reach = 3 })
    tilth.on("tick", function()
      local map = tilth.map()
      map:tile(3, 2).type, map:tile(2, 0).level = "rock", 5
      print(map:nearest({ from = { 0, 0 }, is = "rock" }))
      print(map:nearest({ from = { 0, 0 }, is = "rock", vehicle = "cart" }))
      print(map:nearest({ from = { 0, 0 }, is = "plant", having = "level", vehicle = "cart" }))
    end)]])
  game:step()
  equal(game:output(), "tile 3, 2 of map 1\t5.0\t5\nnil\ntile 2, 0 of map 1\t4.0\t2")
end)

local CART = [[
  tilth.vehicle("cart", { speed = 0.5, cost = "hard", enter = "rock", deposits = { level = 2 } })
  tilth.vehicle("other", { speed = 1 })
  tilth.tile("wall", { hard = 0 })
  for _, name in ipairs({ "enter", "blocked", "arrived" }) do
    tilth.on(name, { vehicle = "cart" }, function(e) print(e.name, e.tile.x, e.entity.id) end)
  end
  local function begin(setup) tilth.patch("s", { setup = function(map)
    setup(map, tilth.spawn({ tile = map:tile(0, 0) }))
  end }) end
]]

test("a journey moves its entity, deposits, and can be held where it enters", function()
  local game = snippets.load(CART .. [[
    begin(function(map, cart)
      map:tile(1, 0).type = "rock"
      cart:travel("cart", { 3, 0 })
      tilth.spawn({ tile = map:tile(0, 2) }):travel("other", map:tile(1, 2))
    end)
    tilth.on("enter", function(event) event.entity:hold() end)
    tilth.action("go", function()
      local cart, map = tilth.entity(1), tilth.map()
      local journey = cart.journey
      print(journey.vehicle, journey.held, journey.steps_left, journey.next.x, journey.from.x)
      print(tilth.count_entities({ to = map:tile(3, 0) }), tilth.entities({ from = map:tile(1, 0) })())
      cart:hold(false)
    end)]])
  game:step(20)
  game:act("m:go")
  game:step(4)
  equal(game:output(), "tilth:enter\t1\t1\nm:cart\ttrue\t2\t2\t0\n1\ntilth:arrived\t3\t1")
  equal(game:number("m:level", 0, 0) .. game:number("m:level", 3, 0), "0.02.0")
end)

test("a given route is followed as it is, and blocked where it is cut", function()
  local game = snippets.load(CART .. [[
    begin(function(map, cart)
      cart:travel("cart", { { 0, 0 }, { 0, 1 }, map:tile(1, 1), { 2, 1 }, { 2, 0 } })
      map:tile(2, 1).type = "wall"
    end)]])
  game:step(20)
  equal(game:output(), "tilth:blocked\t1\t1")
  equal(game:number("m:level", 0, 1), 2)
end)

test("a journey waits while its mod is missing, and follows a renamed vehicle", function()
  local source = [[tilth.vehicle("%s", { speed = 0.25 })
    tilth.action("go", function()
      tilth.spawn({ tile = tilth.map():tile(0, 0) }):travel("%s", { 3, 0 })
    end)
    tilth.on("arrived", function(event) print(event.vehicle) end)]]
  local game = snippets.load("", { { "carts", source:format("cart", "cart") } })
  game:act("carts:go")
  game:step(5)
  game:drop("carts")
  game:load(game:save())
  game:step(50)
  local renamed = 'tilth.migration("2.0.0", { rename = { vehicle = { cart = "wagon" } } })'
  game:write_mod("carts", source:format("wagon", "wagon") .. renamed, nil, "2.0.0")
  game:add("carts")
  game:load(game:save())
  game:step(4)
  equal(game:output(), "")
  game:step(5)
  equal(game:output(), "carts:wagon")
end)

local function with_cart(lines)
  local game = snippets.load(
    'tilth.vehicle("cart", { speed = 1 }) tilth.on("tick", function() local map = tilth.map() '
      .. "local cart = tilth.spawn({ tile = map:tile(0, 0) }) "
      .. lines
      .. "\nend)"
  )
  game:step()
end

snippets.refusals(with_cart, {
  { "map:path({ from = { 0, 0 } })", "to must be a tile or { x, y }" },
  { "map:path({ from = { 0, 0 }, to = { 1.5, 0 } })", "whole number" },
  { "map:path({ from = { 0, 0 }, to = { 1, 0 }, mvoes = 8 })", 'did you mean "moves"' },
  { "map:path({ from = { 0, 0 }, to = { 1, 0 }, moves = 6 })", "4 or 8" },
  { "map:path({ from = { 0, 0 }, to = { 1, 0 }, max_cost = 0 / 0 })", "max_cost" },
  { 'map:path({ from = { 0, 0 }, to = { 1, 0 }, cost = "type" })', "field or property" },
  { 'map:fill("wet", -1) map:path({ from = { 0, 0 }, to = { 3, 0 }, cost = "wet" })', "m:wet" },
  { "map:nearest({ from = { 0, 0 } })", "something to look for" },
  { 'cart:travel("crat", { 1, 0 })', 'did you mean "m:cart"' },
  { 'cart:travel("cart", { { 0, 0 }, { 2, 0 } })', "route" },
  { 'cart:travel("cart", { { 1, 0 }, { 2, 0 } })', "route" },
  { 'cart:travel("cart", { 40, 0 })', "40" },
  { 'cart.tile = nil cart:travel("cart", { 1, 0 })', "no tile to set out from" },
  { "cart:hold()", "journey" },
})

snippets.refusals(snippets.load, {
  { 'tilth.vehicle("v", {})', '"speed"' },
  { 'tilth.vehicle("v", { speed = 0 })', "above 0" },
  { 'tilth.vehicle("v", { speed = 1, deposits = { hard = 1 } })', "no field" },
  { 'tilth.vehicle("v", { speed = 1, cost = "hard" }) tilth.tile("t", { hard = -1 })', "negative" },
  { 'tilth.vehicle("v", { speed = 1 }) tilth.on("tick", { vehicle = "v" }, print)', "nothing" },
})
