-- What a rule cannot do, and how its author is told.

local oracle = require("rule_oracle")

local OUTSIDE = [[local count, T, LIST = 0, { ["m:rock"] = 2 }, { 1, 2 } ]]
  .. [[local function forever(x) return 1 + forever(x) end ]]
  .. [[local function same() return true end ]]
  .. [[local ODD = setmetatable({}, { __len = same, __eq = same, __call = same, __index = LIST }) ]]

-- The body is on line 2.
local function start(body, options)
  return oracle.start(OUTSIDE .. oracle.rule("\n" .. body), options)
end

-- stylua: ignore
for _, case in ipairs({
  { "math.random", "tile.a = math.random()", "tile:random()" },
  { "ipairs cut short", "for _ in ipairs(LIST), LIST do end", "needs a position" },
  { "tilth.storage", "tile.a = tilth.storage.n", "tilth.variable" },
  { "a misspelled part of tilth", "tile.a = tilth.tik()", 'did you mean "tick"' },
  { "print", "print(tile.a)", "emit an event" },
  { "writing an upvalue", "count = count + 1", '"count"', "write a field" },
  { "writing a global", "total = 1", '"total"', "local" },
  { "writing a captured table", "LIST[1] = 1", "emit an event" },
  { "writing a variable", "tilth.variables.wind = 1", "emit an event" },
  { "writing a neighbor", "tile.north.a = 1", "take from its neighbors" },
  { "writing a property", "tile.weight = 1", "use a field" },
  { "writing a position", "tile.x = 1", "tile.x cannot be written" },
  { "looking 17 tiles away", "tile.a = tile:at(0, -16).north.a", "at most 16 tiles" },
  { "a radius of 17", "tile.a = tile:count('rock', { radius = 17 })", "this is 17 away" },
  { "a radius around a far tile", "tile.a = tile:at(9, 0):sum('a', { radius = 8 })", "17 away" },
  { "a huge offset", "tile.a = tile.east:at(math.maxinteger, 0).a", "at most 16 tiles" },
  { "an offset by the tile", "tile.a = tile:at(tile.whole, 0).a", "must be known at load" },
  { "half an offset", "tile.a = tile:at(1.5, 0).a", "dx must be a whole number" },
  { "a radius by the tile", "tile.a = tile:sum('a', { radius = tile.x })", "must be known" },
  { "an unknown shape", "tile.a = tile:sum('a', { radius = 2, shape = 'disk' })", '"disc"' },
  { "an unknown option", "tile.a = tile:sum('a', { radious = 2 })", '"radius"' },
  { "even weights", "tile.a = tile:sum('a', { weights = { { 1, 1 }, { 1, 1 } } })", "odd number" },
  { "ragged weights", "tile.a = tile:sum('a', { weights = { { 1, 1, 1 } } })", "must be square" },
  { "a sum of a layer", "tile.a = tile:sum('cover', 8)", "use count" },
  { "a loop that never ends", "while true do end", "fixed limit" },
  { "a loop that ends by the tile", "while tile.a > 0 do tile.a = tile.a - 1 end", "fixed limit" },
  { "an endless search", "for i = 1, 1e9 do if i > tile.a then break end end", "fixed limit" },
  { "an endless loop of tests", "while true do if tile.a > 1 then tile.b = tile.b + 1 end end",
    "fixed limit" },
  { "an endless loop of tables", "while true do local _ = { tile.a > 1 and 1, 2 } end",
    "fixed limit" },
  { "an endless loop of counts", "while true do tile.a = tile:count('soft', 8) end",
    "fixed limit" },
  { "a count that depends on the tile", "for _ = 1, tile.a do end", "break early" },
  { "endless recursion", "local function f(x) return f(x) end f(1)", "recurse" },
  { "building text", "local _ = 'a' .. tile.a", "build it in the handler" },
  { "formatting text", "local _ = ('%d'):format(tile.a)", "string.format", "known" },
  { "a misspelled field", "tile.a = tile.wieght", 'did you mean "m:weight"' },
  { "a misspelled field to write", "tile.otu = 1", 'did you mean "m:out"' },
  { "a misspelled type", "tile.type = 'rokc'", 'did you mean "m:rock"' },
  { "a misspelled event", "tile:emit('pingg')", 'did you mean "m:ping"' },
  { "a misspelled function", "tile.a = math.flor(tile.a)", "math.flor" },
  { "a short name in a comparison", "if tile.type == 'rock' then end", '"m:rock"', "tile:is" },
  { "a short name as a key", "tile.a = ({ rock = 1 })[tile.type]", '"m:rock"' },
  { "a group in a comparison", "if tile.type == 'soft' then end", 'tile:is("soft")' },
  { "comparing with another layer's type", "if tile.type == 'm:moss' then end", "m:cover" },
  { "storing another layer's type", "tile.type = 'moss'", "not a type of the layer" },
  { "a truth in a field", "tile.a = tile.b > 1", "holds a number", "and 1 or 0" },
  { "a method without its colon", "tile.is('rock')", "tile:is" },
  { "storing under a tile's value", "local t = {} t[tile.a] = 1", "if and elseif" },
  { "a length by the tile", "local t = { tile.a > 1 or nil } tile.a = #t", "running sum" },
  { "sorting", "table.sort({ tile.a, tile.b })", "table.sort" },
  { "pcall", "pcall(same)", "pcall" },
  { "__len", "tile.a = #ODD", "__len" },
  { "__eq", "if ODD == LIST then end", "__eq" },
  { "__call", "ODD()", "__call" },
  { "ipairs through __index", "for _ in ipairs(ODD) do end", "__index" },
}) do
  test(case[1] .. " is refused at its line", function()
    local problem = failure(start, case[2])
    contains(problem, "m/init.lua:2:", "m:r", table.unpack(case, 3))
  end)
end

test("a refusal in a helper names the helper's line", function()
  contains(failure(start, "forever(1)"), "m/init.lua:1:", "recurse")
end)

test("a long loop of tests still compiles", function()
  local game = start("for i = 1, 2000 do if tile.x * 100 > i then tile.a = tile.a + 1 end end")
  game:step()
  equal(game:number("m:a", 3, 0), 299)
end)

test("a rule with too many ops is refused", function()
  local problem = failure(start, "for i = 1, 5500 do tile.a = tile.a * tile.b + i end")
  contains(problem, "m/init.lua:", "m:r", "16384", "split")
end)

-- Each goes wrong only where a is 1.
-- stylua: ignore
for _, case in ipairs({
  { "storing NaN", "tile.out = (tile.a - 1) / (tile.a - 1)", "m:out" },
  { "storing infinity", "tile.out = 1 / (tile.a - 1)", "m:out" },
  { "storing NaN as an integer", "tile.whole = math.sqrt(-tile.a)", "m:whole" },
  { "error", "if tile.a == 1 then error('too wet') end", "too wet" },
  { "assert", "assert(tile.a ~= 1, 'too dry')", "too dry" },
  { "assert of a lookup", "tile.out = assert(LIST[1 - tile.a], 'no entry') + 1", "no entry" },
  { "a nil lookup in arithmetic", "tile.out = LIST[1 - tile.a] + 1", "arithmetic on a nil" },
  { "storing a nil lookup", "tile.out = LIST[1 - tile.a]", "holds a number" },
}) do
  test(case[1] .. " is a fault on the first tile that does it", function()
    local game = start(case[2])
    game:step()
    game:put("m:a", 1, 3, 1)
    game:put("m:a", 4, 2, 1)
    game:put("m:a", 5, 2, 1)
    local problem = failure(game.step, game)
    contains(problem, "m/init.lua:2:", "m:r", "4, 2", case[3])
  end)
end

test("a bad store is not blamed on a constant stored in another branch", function()
  local game = start("if tile.a > 4 then tile.out = 1\nelse tile.out = 1 / tile.a end")
  contains(failure(game.step, game), "m/init.lua:3:")
end)

test("a nil is not blamed on an earlier lookup", function()
  local game = start("local _ = T.optional\ntile.out = LIST[tile.a] + 1")
  equal(failure(game.step, game):find("optional"), nil)
  equal(failure(start, "local v, _ = nil, T.optional\ntile.out = v + 1"):find("optional"), nil)
end)

test("a branch that is not taken has no effect", function()
  local game = start([[
    if tile.a > 0 then
      tile.out, tile.type = 0 / tile.a, "rock" tile:emit("ping") assert(tile.a > 0) error("no")
    end]])
  local idle = start("")
  game:step()
  idle:step()
  equal(game:output(), "")
  equal(game:hash(), idle:hash())
end)

test("an integer that is not written keeps all of its bits", function()
  local game = start("if tile.a > 0 then tile.whole = 1 end")
  game:put("m:whole", 0, 0, 2 ^ 24 + 1)
  game:step()
  equal(game:number("m:whole", 0, 0), 2 ^ 24 + 1)
end)

-- stylua: ignore
for _, case in ipairs({
  { "an upvalue", "tile.a = count", "count = 1", "count" },
  { "an item", "tile.a = LIST[2]", "LIST[2] = 5", "LIST[2]" },
  { "a table's keys", "tile.a = T[tile.type] or 0", "T['m:grass'] = 1", "T" },
}) do
  test("changing " .. case[1] .. " that a rule captured is reported", function()
    local handler = "\ntilth.on('tick', function(e) if e.tick == 3 then %s end end)"
    local game = oracle.start(OUTSIDE .. oracle.rule("\n" .. case[2]) .. handler:format(case[3]))
    game:step(2)
    local problem = failure(game.step, game, 2)
    contains(problem, "m/init.lua:2:", case[4] .. " has changed", "tilth.variable")
  end)
end

test("a rule that takes more than the host's budget to compile is named", function()
  local source = "\n" .. oracle.rule("for i = 1, 1e9 do local _ = i end")
  local problem = failure(play, { { "m", source }, max_instructions = 2000000 })
  contains(problem, "m/init.lua:2: ", "budget of instructions")
end)

test("one instruction that would take minutes to compile runs out of time", function()
  local source = [[local words = {}
    for index = 1, 50000 do words[index] = "w" .. index end
    tilth.rule("r", function(tile) tile.wet = words[tile.level] == "w7" and 1 or 0 end)]]
  local message = failure(require("snippets").load, source, { max_milliseconds = 300 })
  contains(message, "m/init.lua:", "budget of time")
end)
