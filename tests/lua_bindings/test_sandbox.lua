-- The budget, and the standard library that mods get.

local snippets = require("snippets")

local function on_a_small_budget(lines)
  return snippets.tick(lines, { max_instructions = 2000000, max_lua_memory = 64 << 20 })
end

snippets.refusals(on_a_small_budget, {
  { "while true do end", "budget", 'mod "m"', "tick 1" },
  { "while true do pcall(function() while true do end end) end", "budget" },
  { "local function spin() while true do end end while true do xpcall(spin, spin) end", "budget" },
  {
    "local x <close> = setmetatable({}, { __close = function() while true do end end })",
    "budget",
  },
  { "local function again() return again() end again()", "budget" },
  { '(""):rep(1e15)', "budget" },
  { '("a"):rep(40):find(("a*"):rep(40) .. "b")', "budget" },
  { '("a"):rep(1e5):find(("a"):rep(5e4) .. "b", 1, true)', "budget" },
  { "table.move({}, 1, 1e15, 2)", "budget" },
  {
    "table.insert(setmetatable({}, { __len = function() return 1e15 // 1 | 0 end }), 1, 0)",
    "budget",
  },
  {
    "table.remove(setmetatable({}, { __len = function() return 1e15 // 1 | 0 end }), 1)",
    "budget",
  },
  { 'local s = ("x"):rep(1e9)', "64 MiB" },
  { 'local s = "x" while true do s = s .. s end', "out of memory" },
  {
    'while true do pcall(function() local s = "x" while true do s = s .. s end end) end',
    "out of memory",
  },
  { "setmetatable({}, { __gc = print })", "__gc" },
  { 'setmetatable({}, { __mode = "k" })', "__mode" },
  { '("%p"):format({})', "addresses" },
  { "for _ in pairs({ [{}] = 1 }) do end", "no repeatable order" },
  { "counter = 1", "tilth.storage" },
  { 'tilth.field("late")', "while mods load" },
  { "error({})", "table value" },
})

snippets.refusals(snippets.tick, {
  { "local function deep() return 1 + deep() end deep()", "stack overflow" },
  { 'local function deep() return (("a"):gsub("a", deep)) end deep()', "stack overflow" },
  {
    'local big = ("x"):rep(8e6) while true do local _ = big .. "y" end',
    "budget of time",
    options = { max_milliseconds = 50 },
  },
})

test("an endless loop is stopped while loading, in a manifest, a setup and a view", function()
  local options = { max_instructions = 2000000 }
  contains(
    failure(snippets.load, "while true do end", { max_instructions = 2000000 }),
    "m/init.lua:2",
    "budget"
  )
  local game = prepare(options)
  game.files["a/mod.lua"] = "while true do end"
  game:add("a")
  contains(failure(game.start, game), "a/mod.lua:1", "budget")
  game:write_mod(
    "a",
    snippets.WORLD .. '\ntilth.patch("s", { setup = function() while true do end end })'
  )
  contains(failure(game.start, game), "a/init.lua:2", "budget")
  game:write_mod("a", snippets.WORLD .. '\ntilth.view("v", function() while true do end end)')
  game:start()
  contains(failure(game.view, game, "a:v"), "a/init.lua:2", "budget")
  game:step()
end)

test("each callback gets its own budget, and a large map adds to it", function()
  local game = snippets.load(
    'for _ = 1, 5 do tilth.on("tick", function() for _ = 1, 1500000 do end end) end',
    { max_instructions = 2000000 }
  )
  game:step(2)
  snippets.load(
    'tilth.patch("s", { width = 1024, height = 1024, '
      .. "setup = function() for _ = 1, 15000000 do end end })",
    { max_instructions = 2000000 }
  )
  equal(game:tick(), 2)
end)

test(
  "nothing that reaches outside the game is on offer, and mods do not share libraries",
  function()
    local game = play({
      { "a", "string.upper, math.floor, leaked = nil, nil, 1" },
      {
        "b",
        "print(io, os, debug, load, dofile, coroutine, collectgarbage, package, string.dump, "
          .. '("").dump, leaked, getmetatable(""), ("a"):upper(), math.floor(1.5))',
      },
    })
    equal(game:output(), ("nil\t"):rep(11) .. "string\tA\t1")
  end
)

test("pairs and next go in key order, and allow removal on the way", function()
  local game = snippets.tick([[
    local t = { b = 1, a = 1, ab = 1, [2] = 1, [-1] = 1, [1.5] = 1, [true] = 1, [false] = 1, [map:tile(1, 1)] = 1, [map:tile(2, 0)] = 1 }
    local by_pairs, by_next = {}, {}
    for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
    for key in next, t do by_next[#by_next + 1], t[key], t.ab = tostring(key), nil, nil end
    print(table.concat(by_pairs, "|")) print(table.concat(by_next, "|")) print(next(t))
  ]])
  local order = "false|true|-1|1.5|2|a|%sb|tile 2, 0 of map 1|tile 1, 1 of map 1\n"
  equal(game:output(), order:format("ab|") .. order:format("") .. "nil")
end)

test("table.sort is stable on organ-pipe input with ties", function()
  snippets.tick([[
    local list = {}
    for i = 1, 1000 do list[i] = { key = math.min(i, 1001 - i) // 4, position = i } end
    table.sort(list, function(a, b) return a.key < b.key end)
    for i = 2, 1000 do
      local a, b = list[i - 1], list[i]
      assert(a.key < b.key or a.key == b.key and a.position < b.position)
    end
  ]])
end)

test("no address is ever printed", function()
  equal(
    snippets.tick('print({}, print, ("%s %5s"):format({}, print), 0/0, -(0/0))'):output(),
    "table\tfunction\ttable function\tnan\tnan"
  )
end)

test("one mod's random draws do not shift another's, and the seed does", function()
  local draw = "print(math.random(), math.random(1000), math.random(-5, 5))"
  local alone = snippets.tick(draw):output()
  equal(
    snippets.tick(draw, { { "a", 'tilth.on("tick", function() math.random() end)' } }):output(),
    alone
  )
  assert(snippets.tick(draw, { seed = 2 }):output() ~= alone)
  snippets.tick(
    "local seen = {} for _ = 1, 6000 do local n = math.random(6) seen[n] = (seen[n] or 0) + 1 end "
      .. "for n = 1, 6 do assert(math.abs(seen[n] - 1000) < 120) end assert(#seen == 6)"
  )
end)

-- Runs a chunk that returns text, here in stock Lua and there as a mod.
local function both(chunk)
  return load(chunk)(), snippets.load("print((function() " .. chunk .. " end)())"):output()
end

test("patterns agree with stock Lua on random input", function()
  local expected, actual = both([==[
    local state, lines = 7, {}
    local function pick(list) state = (state * 1103515245 + 12345) % 2147483648 return list[state // 65536 % #list + 1] end
    local parts = { "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]]", "[%d-]", "*", "+", "-", "?", "(", ")", "(a*)", "(.)", "()", "%1", "%b()", "%f[%w]", "^", "$", "%(", " ", "%" }
    local letters = { "a", "a", "b", "c", "1", " ", "(", ")", "]", "-" }
    local function note(ok, ...)
      local results = table.pack(...)
      for i = 1, results.n do results[i] = tostring(results[i]) end
      lines[#lines + 1] = ok and table.concat(results, ",") or "error"
    end
    for _ = 1, 6000 do
      local pattern, text = "", ""
      for _ = 1, pick({ 0, 1, 2, 3, 4, 5 }) do pattern = pattern .. pick(parts) end
      for _ = 1, pick({ 0, 2, 5, 9 }) do text = text .. pick(letters) end
      lines[#lines + 1] = "\n" .. pattern .. " in " .. text
      note(pcall(string.find, text, pattern, pick({ 1, 1, 2, -2, 20 }), pick({ false, false, true })))
      note(pcall(string.match, text, pattern))
      note(pcall(string.gsub, text, pattern, pick({ "<%0>", "%1%%", "", { a = "A", b = false }, string.upper }), pick({ 1, 99 })))
      note(pcall(function() local all = "" for a, b in text:gmatch(pattern) do all = all .. a .. "/" .. (b or "") end return all end))
    end
    return table.concat(lines, ";")
  ]==])
  local next_actual = actual:gmatch("[^\n]+")
  for line in expected:gmatch("[^\n]+") do
    equal(next_actual(), line)
  end
end)

test("ordinary patterns work on long text", function()
  equal(snippets.tick('print(select(2, ("word "):rep(2e5):gsub("%w+", "x")))'):output(), "200000")
end)

test("insert, remove and concat agree with stock Lua", function()
  equal(both([[
    local t = {}
    for i = 1, 20 do table.insert(t, i * 7 % (#t + 1) + 1, i) table.insert(t, -i) end
    local gone = { table.remove(t), table.remove(t, 1), table.remove(t, 9), tostring(table.remove({})), tostring(table.remove(t, #t + 1)) }
    return table.concat(t, ",", 2) .. table.concat(gone) .. tostring((pcall(table.insert, t, 99, 1)))
  ]]))
end)

test("the repeatable math functions stay close to libm", function()
  local expected, actual = both([[
    local lines, pow = {}, math.pow or function(a, b) return a ^ b end
    for i = -200, 200 do
      local x = i * 0.137
      for _, value in ipairs({ math.sin(x * 9), math.cos(x * 9), math.tan(x), math.exp(x), math.log(x * x + 1e-9), math.atan(x, 1 - i % 3),
        math.asin(i / 200), math.acos(i / 200), pow(1.5, x), pow(x + 0.5, i % 7 - 3), math.log(2 ^ i, 2) }) do
        lines[#lines + 1] = ("%.17g"):format(value)
      end
    end
    return table.concat(lines, " ")
  ]])
  local next_actual = actual:gmatch("%S+")
  for value in expected:gmatch("%S+") do
    near(tonumber(next_actual()), tonumber(value), math.abs(tonumber(value)) * 1e-14)
  end
end)
