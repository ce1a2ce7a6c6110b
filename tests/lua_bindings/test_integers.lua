-- Integers in rules, properties and variables are exact, and fail as Lua's do.

local oracle = require("rule_oracle")
local snippets = require("snippets")

test("a count goes on past 2^24", function()
  local game = oracle.start(oracle.rule("tile.whole = tile.whole + 1"))
  game:put("m:whole", 2, 2, 16777210)
  game:step(100)
  equal(game:number("m:whole", 2, 2), 16777310)
end)

test("an id is copied and compared exactly", function()
  local game = oracle.start(oracle.rule([[
    tile.whole = tile.west.large
    tile.out = (tile.large == 123456790 and 1 or 0) + (tile.large == 123456789 and 2 or 0)]]))
  game:put("m:large", 2, 2, 123456789)
  game:step()
  equal(game:number("m:whole", 3, 2), 123456789)
  equal(game:number("m:out", 2, 2), 2)
end)

test("a hash of the place is Lua's", function()
  local game = oracle.start(oracle.rule("tile.whole = (tile.x * 7919 + tile.y * 104729) % 7") .. [[

    tilth.view("wrong", function()
      local wrong = 0
      for at, value in ipairs(tilth.map():read("whole")) do
        wrong = wrong + (value == ((at - 1) % 500 * 7919 + (at - 1) // 500 * 104729) % 7 and 0 or 1)
      end
      return wrong
    end)]], { width = 500, height = 500 })
  game:step()
  equal(game:view("m:wrong"), "0")
end)

test("a value that outgrows its cells and lanes stays exact", function()
  oracle.check(oracle.rule("tile.large = tile.large * -3 + tile.west.large // 2"), {
    ticks = 22,
    bits = 3,
    chunk_side = 3,
  })
end)

test("the usual ways to write a modulus or a half stay exact", function()
  oracle.check(oracle.rule([[
    tile.whole = (tile.large * 374761) % 2 ^ 32 & 255
    tile.large = math.floor(tile.large / 3) + tile.large // 1e6]]))
end)

test("an integer variable refuses what it cannot hold", function()
  local game = oracle.start('tilth.on("tick", function() tilth.variables.year = 1 << 60 end)')
  contains(failure(game.step, game), "m/init.lua:1:", "below 2^53")
end)

for body, words in pairs({
  ["tile.out = 7 // tile.whole"] = "divide an integer by zero",
  ["tile.out = tile.x % tile.whole"] = "divide an integer by zero",
  ["tile.whole = (tile.a + 0.5) & 1"] = "no integer representation",
}) do
  test("is a fault at its line: " .. body, function()
    local game = oracle.start(oracle.rule(body))
    contains(failure(game.step, game), "m/init.lua:1:", words, "0, 0")
    equal(game:tick(), 0)
  end)
end

test("a division that is guarded, or of floats, is no fault", function()
  oracle.check(oracle.rule([[
    tile.out = tile.whole ~= 0 and 7 // tile.whole or -1
    tile.b = math.min(7 // tile.a, 99)]]))
end)

test("integer variables and properties read as integers, after a load too", function()
  local game = oracle.start([[
    tilth.on("tick", function()
      tilth.variables.year = tilth.variables.year + 1.9
      print(tilth.variables.year, tilth.map():tile(0, 0).rank, tilth.map():tile(0, 0).weight)
    end)]])
  game:step()
  game:load(game:save())
  game:step()
  equal(game:output(), "5000000002\t-2\t1.0\n5000000003\t-2\t1.0")
end)

snippets.refusals(snippets.load, {
  { 'tilth.property("n", { integer = true, default = 0.5 })', "whole" },
  { 'tilth.variable("n", { integer = true, default = 0.5 })', "whole" },
  { 'tilth.property("n", { integer = true }) tilth.tile("t", { n = 1.5 })', "whole" },
  { 'tilth.property("n", { integer = true }) tilth.tile("t", { n = 1 << 30 })', "16777216" },
})
