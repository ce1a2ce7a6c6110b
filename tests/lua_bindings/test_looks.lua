-- What mods declare for a host to draw and offer.

local function start(source, setup)
  local text = [[
    tilth.tile("grass", { color = "#008000" }) tilth.field("height")
    %s
    tilth.scenario("s", { width = 300, height = 9, fill = "grass", setup = function(map) %s end })]]
  return play({ { "m", text:format(source, setup or "") } })
end

test("a layer can be limited to some land, blended, and see-through", function()
  local game = start(
    [[
    tilth.tile("house", { color = "#ffffff", over = "grass" })
    tilth.layer("mark", { opacity = 0.5 }) tilth.tile("blue", { layer = "mark", color = "#0000fe" })
    tilth.layer("soil", { on = "grass", blend = 4, default = "black" })
    tilth.tile("black", { layer = "soil", color = "#000" })
    tilth.tile("red", { layer = "soil", color = "#f00" })]],
    [[
    map:fill("soil", "red", 128, 0, 172, 9)
    map:tile(200, 4).type, map:tile(5, 4).mark = "house", "blue"]]
  )
  equal(game:color(123, 4) .. game:color(132, 4) .. game:color(5, 4), "#000000#ff0000#00007f")
  equal(game:color(127, 4) .. game:color(128, 4), "#660000#990000")
  equal(game:color(200, 4) .. game:color(200, 4, nil, true), "#ffffff#ff0000")
end)

test("relief lights the slopes that face the northwest", function()
  local game = start(
    'tilth.effect("hills", { style = "relief", field = "height" })',
    "map:tile(5, 4).height = 2"
  )
  assert(game:color(4, 4) > "#008000" and tonumber(game:color(6, 4):sub(4, 5), 16) < 0x70)
  equal(game:color(20, 4), "#008000")
end)

test("a wrong sprite or effect is refused with its line", function()
  for line, words in pairs({
    ['tilth.sprite("s", {})'] = "needs shapes or an image",
    ['tilth.sprite("s", { shapes = { { color = "#fff" } } })'] = "just one of box, "
      .. "oval and polygon",
    ['tilth.sprite("s", { shapes = { { color = "#fff", oval = { 1, 2 } } } })'] = "x, y, "
      .. "width and height",
    ['tilth.tile("t", { sprite = "nothing" })'] = 'no sprite "nothing"',
    ['tilth.effect("e", { style = "fog" })'] = 'needs a value for "field"',
  }) do
    contains(failure(start, line), "m/init.lua:2", words)
  end
end)

test("a panel's buttons name actions and say why they would be refused", function()
  local game = start([[
    tilth.action("buy", { args = { count = "integer" }, check = function(args) return args.count < 5, "too many" end }, print)
    tilth.panel("stall", { on = "grass" }, function(tile)
      return { { label = "At", text = tile.x, buttons = { { label = "Buy", action = "buy", args = { count = tile.x } } } } }
    end)
    tilth.panel("wrong", { key = "k" }, function() return { { lable = "x" } } end)]])
  equal(game:view("tilth:panels"), "[]")
  contains(
    game:view("tilth:panels", '{"x": 7, "y": 0}'),
    '"action":"m:buy"',
    '"refusal":"too many"',
    '"text":"7"'
  )
  assert(not game:view("tilth:panels", '{"x": 1, "y": 0}'):find("refusal"))
  contains(
    failure(game.view, game, "tilth:panels", '{"opened": "m:wrong"}'),
    "m/init.lua:",
    'did you mean "label"'
  )
end)

test(
  "a notice is given once and changes no hash; an avatar is found while it has a place",
  function()
    local game = start(
      [[
    tilth.avatar("me", function() return { entity = tilth.entity(1) } end)
    tilth.action("say", function() tilth.notify("Hello", tilth.map():tile(2, 3)) end)
    tilth.action("leave", function() tilth.entity(1).tile = nil end)]],
      "tilth.spawn({ tile = map:tile(8, 1) })"
    )
    local hash = game:hash()
    game:act("m:say")
    contains(game:view("tilth:notices"), '"text":"Hello"', '"x":2')
    equal(game:view("tilth:notices") .. game:hash(), "[]" .. hash)
    contains(game:view("tilth:avatar"), '"entity":1', '"x":8')
    game:act("m:leave")
    equal(game:view("tilth:avatar"), "null")
  end
)
