-- Declaring, naming and patching definitions, and settings.

local snippets = require("snippets")

local BASE = {
  "base",
  'tilth.property("p") tilth.property("q") tilth.tile("t", { p = 3, q = 4 }) '
    .. 'tilth.scenario("s", { width = 1, height = 1, fill = "t" })',
}

test("two unrelated mods that patch one property get a warning with both lines", function()
  local game = play({
    BASE,
    { "a", 'tilth.patch("t", { p = 1 })', '"base"' },
    { "b", '\ntilth.patch("base:t", { ["base:p"] = 2 })', '"base"' },
  })
  contains(game:log(), "a/init.lua:1", "b/init.lua:2", "base:p")
  equal(game:number("base:p", 0, 0), 2)
end)

test("patches of different properties merge, and a dependent's patch wins quietly", function()
  local game = play({
    BASE,
    { "a", 'tilth.patch("t", { p = 1 })', '"base"' },
    { "b", 'tilth.patch("t", { q = 2 })', '"base"' },
    { "c", 'tilth.patch("base:t", { q = 9 })', '"b"' },
  })
  equal(game:log(), "")
  equal(game:number("base:p", 0, 0), 1)
  equal(game:number("base:q", 0, 0), 9)
end)

test("one table registered twice gives two independent definitions", function()
  local game = play({
    {
      "a",
      [[
    tilth.property("p")
    local shared = { p = 1, groups = { "first" } }
    tilth.tile("one", shared)
    shared.p, shared.groups[1] = 2, "second"
    tilth.tile("two", shared)
    shared.p = 3
    tilth.get("one").groups[1] = "changed"
    print(tilth.get("one").p, tilth.get("one").groups[1], tilth.get("two").p, tilth.get("two").groups[1])
  ]],
    },
  })
  equal(game:output(), "1\tfirst\t2\tsecond")
end)

test(
  "a short name is the mod's own, else a dependency's, and two candidates are an error",
  function()
    local a, b =
      { "a", 'tilth.field("f") tilth.field("g")' }, { "b", 'tilth.field("f") tilth.field("g")' }
    local source = snippets.WORLD
      .. ' tilth.field("g") tilth.rule("r", function(tile) tile.g = 1 tile["a:f"] = 2 %s end)'
    local game = play({ a, b, { "m", source:format(""), '"a", "b"' } })
    game:step()
    equal(
      game:number("m:g", 0, 0) + 10 * game:number("a:g", 0, 0) + 100 * game:number("a:f", 0, 0),
      201
    )
    contains(
      failure(play, { a, b, { "m", source:format("tile.f = 3"), '"a", "b"' } }),
      "m/init.lua:1",
      '"a:f" or "b:f"'
    )
  end
)

test("a helper's short names stay its own mod's, in a rule and outside one", function()
  local game = prepare({
    { "lib", 'tilth.field("wet")' },
    {
      "m",
      snippets.WORLD
        .. ' local soak = require("lib:soak") tilth.rule("r", soak) '
        .. 'tilth.on("tick", function() soak(tilth.map():tile(0, 0)) end)',
      '"lib"',
    },
  })
  game.files["lib/soak.lua"] = "return function(tile) tile.wet = tile.wet + 1 end"
  game:start()
  game:step()
  equal(game:number("lib:wet", 0, 0), 2)
  equal(game:number("m:wet", 0, 0), 0)
end)

local function digit_rules(options)
  local lines = ""
  local rule = 'tilth.rule("r%d", { %s }, function(tile) tile.level = tile.level * 10 + %d end) '
  for digit, given in ipairs(options) do
    lines = lines .. rule:format(digit, given, digit)
  end
  return lines
end

test("rules run as declared, and before and after move only the rule that has them", function()
  for expected, options in pairs({
    [123] = { "", "", "" },
    [312] = { "", "", 'before = "r1"' },
    [231] = { 'after = "r3"', "", "" },
    [213] = { "", "before_diffusion = true", "" },
    [13] = { "", "every = 2", "" },
  }) do
    local game = snippets.load(digit_rules(options))
    game:step()
    equal(game:number("m:level", 0, 0), expected)
  end
end)

test("rules and named handlers can be listed, replaced and disabled", function()
  local game = play({
    {
      "m",
      snippets.WORLD
        .. digit_rules({ "", "", 'after = "r2"' })
        .. 'tilth.on("tick", { name = "talk" }, function() print("old") end)',
    },
    {
      "n",
      [[
      print(table.concat(tilth.list("rule"), " "))
      tilth.disable("r2")
      tilth.replace("m:r1", { run = function(tile) tile.level = 7 end })
      tilth.patch("handler", "m:talk", { run = function() print("new") end })
    ]],
      '"m"',
    },
  })
  game:step()
  equal(game:output(), "m:r1 m:r2 m:r3\nnew")
  equal(game:number("m:level", 0, 0), 73)
end)

test("define runs after every mod and before rules compile", function()
  local game = play({
    {
      "a",
      snippets.WORLD
        .. [[
      local count
      tilth.on("define", function() count = #tilth.list("tile") tilth.patch(tilth.list("tile")[3], { color = "#123" }) end)
      tilth.rule("r", function(tile) tile.level = count end)
    ]],
    },
    { "z", 'tilth.tile("late")' },
  })
  game:step()
  equal(game:number("a:level", 0, 0), 3)
  contains(game:view("tilth:declarations"), "#112233")
end)

local SETTER = {
  "a",
  'print(tilth.setting("n", { default = 2, min = 0, max = 9, integer = true }), '
    .. 'tilth.setting("on", true), '
    .. 'tilth.setting("word", { default = "x", choices = { "x", "y" } }))',
}

test("a patched setting has its new value from the start, and the host's beats it", function()
  local doubler = { "b", 'tilth.patch("n", { default = tilth.get("n").default * 2 })', '"a"' }
  equal(play({ SETTER, doubler }):output(), "4\ttrue\tx")
  local game = prepare({ SETTER, doubler })
  game:set("a:n", "7")
  game:set("a:on", "off")
  game:set("a:word", "y")
  game:start()
  equal(game:output(), "7\tfalse\ty")
end)

test("a wrong value or name for a setting is refused with what is allowed", function()
  for _, case in ipairs({
    { "a:n", "1,5", "whole number from 0 to 9" },
    { "a:n", "10", "from 0 to 9" },
    { "a:word", "zzz", "x, y" },
    { "a:wrd", "x", 'did you mean "a:word"' },
  }) do
    local game = prepare({ SETTER })
    game:set(case[1], case[2])
    contains(failure(game.start, game), case[3])
  end
end)

test("a patch of a setting that feeds on itself is refused", function()
  contains(
    failure(play, { { "a", 'tilth.patch("n", { default = tilth.setting("n", 1) + 1 })' } }),
    "never settles"
  )
end)

test("a distance in a time gives the rate that spreads that far", function()
  local game = play({
    {
      "a",
      'tilth.tile("t") tilth.field("f", { diffusion = { distance = 6, ticks = 20 } }) '
        .. 'tilth.scenario("s", { width = 81, height = 81, fill = "t" })',
    },
  })
  game:put("a:f", 40, 40, 1)
  game:step(20)
  local squares = 0
  for at = 0, 81 * 81 - 1 do
    squares = squares
      + game:number("a:f", at % 81, at // 81) * ((at % 81 - 40) ^ 2 + (at // 81 - 40) ^ 2)
  end
  near(math.sqrt(squares), 6, 0.001)
end)

snippets.refusals(snippets.load, {
  { 'tilth.field("f", { difusion = 0.1 })', 'did you mean "diffusion"' },
  { 'tilth.field("f", { diffusion = -1 })', "from 0 to 64" },
  { 'tilth.field("f", { diffusion = 0.1, integer = true })', "cannot diffuse" },
  { 'tilth.field("f", { default = 0/0 })', "finite" },
  { 'tilth.field("wet")', "already declared at m/init.lua:1" },
  { 'tilth.field("north")', "needs another name" },
  { 'tilth.field("two words")', "letters, digits and underscores" },
  { "tilth.field(nil)", "not nil" },
  { 'tilth.tile("t", { hrad = 1 })', 'did you mean "m:hard"' },
  { 'tilth.tile("t", { colour = "#fff" })', 'did you mean "color"' },
  { 'tilth.tile("t", { color = "green" })', "#4a9d5f" },
  { 'tilth.tile("t", { wet = 1 })', 'field "m:wet"' },
  { 'tilth.tile("t", { label = "caf\\233" })', "UTF-8" },
  { 'tilth.tile("city:wild", {})', "tilth.patch" },
  { 'tilth.patch("gras", {})', 'did you mean "m:grass"' },
  { 'tilth.rule("r", { on = "plnt" }, function() end)', 'did you mean "plant"' },
  { 'tilth.rule("r", { every = 2.5 }, function() end)', "whole number" },
  { 'tilth.rule("r", {})', '"run"' },
  { digit_rules({ 'after = "r2"', 'after = "r1"' }), "circle", "m:r1", "m:r2" },
  { digit_rules({ "before_diffusion = true", 'before = "r1"' }), "diffusion lies between" },
  { 'tilth.on("tik", print)', 'did you mean "tilth:tick"' },
  { 'tilth.on("tick", { from = "rock" }, print)', "means nothing" },
  { 'tilth.patch("scenario", "s", { width = 0 })', "width" },
  {
    'tilth.disable("s") tilth.scenario("big", { width = 70000, height = 1, fill = "rock" })',
    "65536",
  },
  { 'tilth.feild("f")', 'did you mean "field"' },
  { "tilth.storage.count = 0", "while mods load" },
  { "local n = math.random()", "while mods load" },
  { "tilth.map()", "while mods load" },
})
