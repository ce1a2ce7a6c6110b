-- A reload that keeps the Lua state must give what one that runs all the mods afresh gives. An edit
-- to a manifest forces the second, and a print at the top of a file shows which it was.

local EDITS = 6 * (tonumber(os.getenv("TILTH_TEST_EFFORT")) or 1)

local SOURCE = [[
print("loading")
tilth.field("heat") tilth.variable("seen") tilth.tile("grass") tilth.component("ant", { fields = { n = 0, f = 0.0 } })
tilth.prototype("worker", { components = { ant = {} } })
local STEP <const> = 2
local calls, cache, weights = 0, {}, { 3, 4 }
local function at_load() return 5 end
local START = at_load()
local function gain(tile) return tile.heat * 0.5 + weights[1] end
local function adder(more)
  return function(number) return number + more + 6 end
end
local add = adder(1)
tilth.scenario("s", { width = 3, height = 2, fill = "grass", setup = function(map)
  tilth.spawn("worker", { tile = map:tile(1, 1) })
end })
tilth.rule("warm", function(tile)
  tile.heat = gain(tile) + STEP
end)
tilth.rule("double", function(tile) tile.heat = tile.heat * 1.25 + START end)
tilth.rule("walk", { each = "ant" }, function(ant)
  ant.ant.n = ant.ant.n + 7
  tilth.emit("noted", { text = ("n"):rep(ant.ant.n % 3) })
end)
tilth.event("noted")
tilth.on("noted", function(event) tilth.storage.text = event.text end)
tilth.on("tick", function()
  calls = calls + 1
  cache[calls % 3] = calls
  tilth.variables.seen = add(calls) + (cache[1] or 0) + math.random(9)
  assert(tilth.tick() < 9, "too late")
end)
tilth.action("old", function() return 1 end)
tilth.patch("old", function() return 8 end)
]]

local function replace(text, from, to)
  local first, last = assert(text:find(from, 1, true))
  return text:sub(1, first - 1) .. to .. text:sub(last + 1)
end

local function outcome(...)
  local succeeded, problem = pcall(...)
  return succeeded and "done" or "FAILED " .. problem
end

-- All that a host can see of a reload and the ticks after it.
local function reload_and_play(game, ticks, views)
  game.printed, game.notices = {}, {}
  local seen = { outcome(game.reload, game) }
  local is_afresh = game:output():find("loading") ~= nil
  seen[#seen + 1] = game:log()
  for name in (views or ""):gmatch("%S+") do
    seen[#seen + 1] = game:view("tilth:origins", ('{"name": %q}'):format(name))
  end
  seen[#seen + 1] = outcome(game.step, game, ticks)
  seen[#seen + 1] = game:hash()
  return table.concat(seen, "\n"), is_afresh
end

local function compare(source, edited)
  local swapped, afresh = play({ { "m", source } }), play({ { "m", source } })
  local results = {}
  for index, game in ipairs({ swapped, afresh }) do
    game:step(4)
    game.files["m/init.lua"] = edited
    game.files["m/mod.lua"] = game.files["m/mod.lua"] .. (" "):rep(index - 1)
    results[index] = { reload_and_play(game, 6, "warm old m:2") }
  end
  equal(results[1][1], results[2][1])
  equal(swapped:save(), afresh:save())
  equal(results[2][2], true)
  return not results[1][2], results[1][1]
end

for name, edit in pairs({
  ["a rule"] = { "* 1.25", "* 1.5" },
  ["a function that a rule calls"] = { "* 0.5", "* 0.25" },
  ["what a rule captures"] = { "weights[1]", "weights[2]" },
  ["a constant"] = { "<const> = 2", "<const> = 3" },
  ["an entity rule"] = { "n + 7", "n + 8" },
  ["a handler"] = { "math.random(9)", "math.random(90)" },
  ["a closure that loading made"] = { "more + 6", "more + 60" },
  ["a rule, with lines added"] = { "+ STEP\n", "+ STEP\n  tile.heat = tile.heat - 1\n\n" },
  ["a comment"] = { "local STEP", "-- a\n-- b\nlocal STEP" },
  ["a rule, so that it counts entities"] = { "+ STEP\n", '+ STEP + tile:count_entities("ant")\n' },
  ["a rule, so that it faults"] = { "+ STEP\n", "+ STEP\n\n tile.heat = 1 / (tile.heat * 0)\n" },
}) do
  test("an edit to " .. name .. " is swapped in, with the same result", function()
    equal((compare(SOURCE, replace(SOURCE, table.unpack(edit)))), true)
  end)
end

for name, edit in pairs({
  ["a function that loading called"] = { "return 5", "return 50" },
  ["a value at the top of the file"] = { "{ 3, 4 }", "{ 30, 4 }" },
  ["the locals that a function uses"] = { "* 1.25 + START", "* 1.25 + weights[2]" },
  ["the locals that a function assigns"] = {
    "return number + more",
    "more = 2 return number + more",
  },
  ["a rule, so that it cannot be compiled"] = { "* 1.25", "* tile.haet" },
  ["a handler, so that the lint refuses it"] = { "event.text", 'event.tile.type == "grass"' },
  ["a text at the top of the file"] = { 'tile("grass")', 'tile("grass", { label = "a" })' },
  ["a float that becomes an integer"] = { "f = 0.0", "f = 0" },
}) do
  test("an edit to " .. name .. " runs the mods afresh", function()
    equal((compare(SOURCE, replace(SOURCE, table.unpack(edit)))), false)
  end)
end

for name, code in pairs({
  ["a table that loading made"] = "tilth.storage.shared = cache",
  ["an object whose class got its __index in play"] = "cache.__index = cache "
    .. "tilth.storage.object = tilth.storage.object or setmetatable({}, cache)",
}) do
  test("the mods run afresh if storage holds " .. name, function()
    local source = replace(SOURCE, "  calls = calls + 1\n", "  calls = calls + 1 " .. code .. "\n")
    equal((compare(source, replace(source, "* 1.25", "* 1.5"))), false)
  end)
end

test("the mods run afresh where loading could tell, or would start something again", function()
  local moved = { "local STEP", "\nlocal STEP" }
  for _, case in ipairs({
    {
      'local letter = ("abcdefghijk"):gmatch(".")',
      "tilth.storage.s = letter()",
      { "1.25", "1.5" },
    },
    { 'local _, why = pcall(function() error("no") end)', "tilth.storage.s = why", moved },
    { "", "", { "\n", "\r\n" } },
    {
      "local kinds = { { __index = { f = function() return 11 end } }, {} }",
      "tilth.storage.s = tilth.storage.s or setmetatable({}, kinds[1])",
      { "return 11", "return 12" },
    },
  }) do
    local source = replace(SOURCE, "local add =", case[1] .. " local add =")
    source = replace(source, "calls = calls + 1", "calls = calls + 1 " .. case[2])
    -- A failed tick runs earlier ones again, which would move the iterator on.
    source = replace(source, "tick() < 9", "tick() < 99")
    equal((compare(source, replace(source, table.unpack(case[3])))), false)
  end
end)

test("what a metamethod declares moves with its line", function()
  local library = "local actions = setmetatable({}, { __newindex = function(_, name, run) "
    .. "tilth.action(name, run) end }) return actions"
  local game =
    prepare({ { "lib", "" }, { "m", 'print("loading") require("lib:x").go = print', '"lib"' } })
  game.files["lib/x.lua"] = library
  game:add("life")
  game:start()
  game.files["m/init.lua"] = "\n\n" .. game.files["m/init.lua"]
  local seen, is_afresh = reload_and_play(game, 0, "go")
  equal(is_afresh, false)
  contains(seen, '"place":"m/init.lua:3"')
end)

test("swaps of a large file do not use up the mods' memory", function()
  local source = "local rows = { " .. ("{ 1, 2, a = 3 }, "):rep(3000) .. "}\n" .. SOURCE
  for _, limit in ipairs({ 16 << 20, 64 << 20 }) do
    local game = play({ { "m", source }, max_lua_memory = limit })
    for edit = 1, 12 do
      game.files["m/init.lua"] = replace(source, "more + 6", "more + 6" .. edit)
      game:reload()
    end
    game:step()
    equal(game:tick(), 1)
  end
end)

test("a swap can follow one that added a field of the engine's", function()
  local game = play({ { "m", SOURCE } })
  for edit = 1, 2 do
    game.files["m/init.lua"] = replace(SOURCE, "+ STEP", '+ tile:count_entities("ant") + ' .. edit)
    equal(select(2, reload_and_play(game, 1)), false)
  end
end)

test("a swap names what changed and what starts afresh, and errors have the new lines", function()
  local edited = replace(replace(SOURCE, "* 1.25", "* 1.5"), "local STEP", "\n\nlocal STEP")
  local is_swapped, seen = compare(SOURCE, edited)
  equal(is_swapped, true)
  contains(seen, 'changed rule "m:double"', 'the local "calls"', "m/init.lua:32: too late")
end)

test("a rule is compiled with the values that loading left, and then guards them", function()
  local source =
    replace(SOURCE, "  calls = calls + 1\n", "  calls = calls + 1 weights[2] = calls\n")
  local is_swapped, seen = compare(source, replace(source, "weights[1]", "weights[2]"))
  equal(is_swapped, true)
  contains(seen, "weights[2] has changed")
end)

test("a handler's name in a profile follows its line", function()
  local game = play({ { "m", SOURCE } })
  game.files["m/init.lua"] = "\n" .. SOURCE
  equal(select(2, reload_and_play(game, 0)), false)
  game:profile()
  game:step()
  local names = {}
  for index, timing in ipairs(game:timings()) do
    names[index] = timing.name
  end
  contains(table.concat(names, " "), "m/init.lua:27")
end)

test("a swap that fails leaves the code, the locals and the history", function()
  local game, twin = play({ { "m", SOURCE }, max_history = 1 << 24 }), play({ { "m", SOURCE } })
  game:step(4)
  local broken = replace(replace(SOURCE, "* 1.25", "* tile.haet"), "more + 6", "more + 60")
  game.files["m/init.lua"] = "\n" .. broken
  contains(failure(game.reload, game), "m/init.lua:20:")
  game:rewind(3)
  game:step(5)
  twin:step(8)
  equal(game:save(), twin:save())
  equal(failure(game.step, game), failure(twin.step, twin))
end)

test("swaps follow one another, and a rewind goes back past them", function()
  local source = replace(SOURCE, "tick() < 9", "tick() < 999")
  local game, twin = play({ { "m", source }, max_history = 1 << 26 }), play({ { "m", source } })
  local hashes, fresh_loads = {}, 0
  for tick = 1, 70 do
    local edited = ("\n"):rep(tick % 4) .. replace(source, "more + 6", "more + 6" .. tick % 7)
    game.files["m/init.lua"], twin.files["m/init.lua"] = edited, edited
    twin.files["m/mod.lua"] = twin.files["m/mod.lua"] .. " "
    local seen, is_afresh = reload_and_play(game, 1, "old")
    equal(seen, (reload_and_play(twin, 1, "old")))
    hashes[tick], fresh_loads = game:hash(), fresh_loads + (is_afresh and 1 or 0)
  end
  equal(fresh_loads, 1)
  for _, tick in ipairs({ 58, 30 }) do
    game:rewind(tick)
    equal(game:hash(), hashes[tick])
  end
end)

test("random edits to the base game give the same either way", function()
  local games, paths, swaps = {}, {}, 0
  for index = 1, 2 do
    local files = setmetatable({}, {
      __index = function(_, path)
        paths[#paths + 1] = index == 1 and path:find("base_content/.*%.lua$") and path or nil
      end,
    })
    local witness = { "witness", 'print("loading")' }
    games[index] =
      play({ "city", "biomes", "estates", witness, files = files, scenario = "city:grown_town" })
    setmetatable(files, nil)
  end
  math.randomseed(1)
  for _ = 1, EDITS do
    local path, text, places
    repeat
      path, places = paths[math.random(#paths)], {}
      text = games[1].read(path) or ""
      for at in text:gmatch("\n  +[^\n]-[-+*/<>] ()%d") do
        places[#places + 1] = at
      end
    until places[1]
    local at = places[math.random(#places)]
    text = text:sub(1, at - 1)
      .. ("\n"):rep(math.random(0, 1))
      .. math.random(9)
      .. text:sub(at + 1)
    local before = games[1].read(path)
    games[1].files[path], games[2].files[path] = text, text
    games[2].files["witness/mod.lua"] = games[2].files["witness/mod.lua"] .. " "
    local seen, is_afresh = reload_and_play(games[1], 12)
    equal(seen, (reload_and_play(games[2], 12)))
    equal(games[1]:save(), games[2]:save())
    swaps = swaps + (is_afresh and 0 or 1)
    -- An edit that breaks the game is taken back.
    if seen:find("FAILED") then
      games[1].files[path], games[2].files[path] = before, before
    end
  end
  assert(swaps >= EDITS / 2, "too few edits were swapped in")
end)
