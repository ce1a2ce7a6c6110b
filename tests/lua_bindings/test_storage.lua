-- The write barrier: what storage takes, and that a guarded table behaves as a plain one does.

local snippets = require("snippets")

local function console(game, code, mod)
  local arguments = ('{"code":%s,"mod":"%s"}'):format(
    ("%q"):format(code):gsub("\\\n", "\\n"),
    mod or "m"
  )
  return (select(2, assert(game:act("tilth:console", arguments))):sub(2, -2):gsub('\\"', '"'))
end

local function reopen(game)
  local hash = game:hash()
  game:load(game:save())
  equal(game:hash(), hash)
end

test("# and next depend on the contents alone", function()
  local game = snippets.load("")
  console(
    game,
    "local q = { 1, 2, 3, 4, 5, 6, 7, 8 } tilth.storage.q = q q[2], q[3], q[5], q[6], q[7] = nil"
  )
  local ask = "#tilth.storage.q, rawlen(tilth.storage.q), next(tilth.storage.q, 1)"
  equal(console(game, ask), "8, 8, 4, 4")
  reopen(game)
  equal(console(game, ask), "8, 8, 4, 4")
end)

test("a table that two mods keep stays one table, while one is missing too", function()
  local game = play({
    { "a", "return {}" },
    { "m", snippets.WORLD .. ' tilth.action("give", function() return true, tilth.storage end)' },
    { "z", "", '"m"' },
  })
  console(game, 'tilth.storage.of_m = select(2, tilth.act("give"))', "z")
  game:drop("z")
  game:reload()
  reopen(game)
  console(game, "tilth.storage.x = 5")
  game:add("z")
  reopen(game)
  equal(console(game, "tilth.storage.of_m.x", "z"), "5")
end)

snippets.refusals(snippets.tick, {
  { "tilth.storage.f = function() end", "tilth.storage.f is a function (from m/init.lua:2)" },
  { "tilth.storage.a = { { b = { print } } }", "tilth.storage.a[1].b[1] is a function" },
  {
    "local t = {} tilth.storage.t = { t } rawset(t, 1, print)",
    "tilth.storage.t[1][1] is a function",
  },
  { "tilth.storage[{}] = 1", "tilth.storage has a table as a key" },
  { "tilth.storage.o = setmetatable({}, {})", "tilth.storage.o has a metatable that was not made" },
  { "tilth.storage.o = {} setmetatable(tilth.storage.o, {})", "tilth.storage.o has a metatable" },
  { "tilth.storage.t = tilth.host", "tilth.storage.t is a table of the engine's own" },
  { "tilth.storage = { print }", "tilth.storage[1] is a function" },
  { "tilth.storage[0 / 0] = 1", "NaN" },
  { "tilth.storage[nil] = 1", "index is nil" },
  { "local class = {} setmetatable({}, class) class.__mode = 'k'", "__mode is not available" },
  {
    "for i = 1, 99 do tilth.storage[i] = ('x'):rep(i * 9) end",
    "limit of 4000 bytes",
    options = { max_storage = 4000 },
  },
})

test(
  "a refused write leaves storage as it was, and a table that has left it takes anything",
  function()
    local game = snippets.load("", { max_storage = 4000 })
    console(game, "tilth.storage.t = { 1 }")
    local hash = game:hash()
    equal(console(game, "(pcall(function() tilth.storage.t[1] = { print } end))"), "false")
    equal(console(game, "(pcall(function() tilth.storage.t[1] = ('x'):rep(5000) end))"), "false")
    console(
      game,
      "local t = tilth.storage.t tilth.storage.t = nil t.f = print t.f = nil tilth.storage.t = t"
    )
    console(
      game,
      "for i = 1, 500 do tilth.storage.text = ('x'):rep(3000) .. i end tilth.storage.text = nil"
    )
    equal(game:hash(), hash)
    reopen(game)
  end
)

test("a readout or a check cannot change storage, and its writes to locals are undone", function()
  local game = snippets.load([[local count, scratch = 0, {}
    tilth.on("init", function() tilth.storage.t = { n = 0 } end)
    tilth.view("write", function() tilth.storage.t.n = 1 end)
    tilth.action("a", { check = function() table.insert(tilth.storage.t, 1) end }, print)
    tilth.view("count", function() count = count + 1 return count end)
    tilth.panel("p", { key = "p" }, function()
      scratch[#scratch + 1] = { text = "row" } return scratch end)]])
  local hash = game:hash()
  contains(
    failure(game.view, game, "write"),
    "m/init.lua:4: ",
    "tilth.storage would change the world"
  )
  contains(failure(game.act, game, "a"), "m/init.lua:5: ", "would change the world")
  equal(game:hash(), hash)
  for _ = 1, 2 do
    equal(game:view("count"), "1")
    contains(game:view("tilth:panels", '{"opened":"m:p"}'), '"rows":[{"text":"row"}]')
  end
end)

local SHEEP = [[
local function class(parent)
  local made = setmetatable({}, parent)
  made.__index = made
  function made.new(values) return setmetatable(values, made) end
  return made
end
local Animal = class()
local Sheep = class(Animal)
function Animal:speak() return self.name .. " says " .. self:sound() end
function Sheep:sound() return "SOUND" end
function Sheep.__tostring(sheep) return "sheep " .. sheep.name end
tilth.event("call")
tilth.on("call", function(event) print(event.sheep:speak()) end)
tilth.action("add", function()
  tilth.storage.dolly = Sheep.new({ name = "Dolly" })
  tilth.after(2, "call", { sheep = Sheep.new({ name = "Timer" }) })
end)]]

test(
  "an object keeps its class through saves and edits, and its data when the class goes",
  function()
    local game = snippets.load(SHEEP)
    local function edit(source)
      game:write_mod("m", snippets.WORLD .. "\n" .. source)
      game:reload()
    end
    game:act("add")
    reopen(game)
    equal(
      console(game, "tilth.storage.dolly:speak(), tostring(tilth.storage.dolly)"),
      '"Dolly says SOUND", "sheep Dolly"'
    )
    local hash = game:hash()
    edit("")
    contains(game:log(), "the class m/init.lua:Sheep is gone")
    equal(console(game, "tilth.storage.dolly.name, tilth.storage.dolly.speak"), '"Dolly", nil')
    reopen(game)
    edit(
      "local other = {} tilth.view('v', function() return other end)\n"
        .. SHEEP:gsub("SOUND", "baa")
    )
    equal(game:hash(), hash)
    game:step(2)
    equal(game:output(), "Timer says baa")
    game.files["m/sheep.lua"] = SHEEP
    edit('require("sheep")')
    equal(console(game, "tilth.storage.dolly:speak()"), '"Dolly says SOUND"')
  end
)

-- Each stores two pets. The edit must leave them what they were.
for style, texts in pairs({
  ["__index is set in play"] = {
    [[local Dog, Emu = {}, {}
    local function new(class) class.__index = class return setmetatable({}, class) end
    function Dog.who() return "dog" end function Emu.who() return "emu" end
    local function make() return { new(Dog), new(Emu) } end]],
    "local Dog",
    "local _ local Dog",
  },
  ["a function makes the metatables"] = {
    [[local function class(name)
      local methods = { who = function() return name end }
      local metatable = { __index = methods }
      function methods.new() return setmetatable({}, metatable) end
      return methods
    end
    local Ant, Dog, Emu = nil, class("dog"), class("emu")
    local function make() return { Ant and Ant.new() and nil or Dog.new(), Emu.new() } end]],
    "= nil,",
    '= class("ant"),',
  },
  ["they are in a list"] = {
    [[local all = {}
    for _, name in ipairs({ "dog", "emu" }) do all[#all + 1] = { __index = { who = function() return name end } } end
    local function make() return { setmetatable({}, all[1]), setmetatable({}, all[2]) } end]],
    '{ "dog"',
    '{ "ant", "dog"',
  },
  ["one is renamed"] = {
    [[local Dog, Emu = { __index = { who = function() return "dog" end } }, { __index = { who = function() return "emu" end } }
    local function make() return { setmetatable({}, Dog), setmetatable({}, Emu) } end]],
    "Dog",
    "Hound",
  },
  ["storage holds the classes themselves"] = {
    [[local Dog, Emu = { who = function() return "dog" end }, { who = function() return "emu" end }
    local function make() return { Dog, Emu } end]],
    "local Dog",
    "local _ local Dog",
  },
}) do
  test("objects keep their classes through an edit when " .. style, function()
    local rest = [[ tilth.on("init", function() tilth.storage.pets = make() end)
      tilth.view("who", function()
        return tilth.storage.pets[1]:who() .. tilth.storage.pets[2]:who() end)]]
    local game = snippets.load(texts[1] .. rest)
    reopen(game)
    game:write_mod("m", snippets.WORLD .. "\n" .. texts[1]:gsub(texts[2], texts[3]) .. rest)
    for _ = 1, 2 do
      game:load(game:save())
      equal(game:view("who"), '"dogemu"')
    end
    assert(not game:log():find("no methods") and not game:log():find("afresh"), game:log())
  end)
end

test("a list with a few holes has the length that stock Lua gives it", function()
  snippets.tick(
    [[tilth.storage.all = { { 1, nil, 3 }, { nil, nil, 3 }, { nil, 2 }, { 1, 2, [900] = 0 } }
    for at, length in ipairs({ 3, 3, 2, 2 }) do assert(#tilth.storage.all[at] == length) end]]
  )
end)

-- Each line runs on a plain table in stock Lua, and on one in storage and one in a local.
local CLASSES = [[
local Vector = { __name = "vector" }
Vector.__index = Vector
function Vector.__add(a, b) return a.x + b.x end
function Vector.__eq(a, b) return a.x == b.x end
function Vector.__lt(a, b) return a.x < b.x end
function Vector.__len(a) return a.x end
function Vector.__call(a, n) return a.x * n end
function Vector.__concat(a, b) return "joined" end
function Vector.__pow(a, b) return "power" end
function Vector:double() return 2 * self.x end
local Lazy = { __index = function(t, key) return rawequal(t, SELF) and key end,
  __newindex = function(t, key, value) rawset(t, key, value * 2) end }
local backing = {}
local Proxy = { __index = backing, __newindex = backing, __metatable = "locked" }
local Late = {}
SELF = false
]]
for _, code in ipairs({
  "setmetatable(t, Vector).x = 3 return t + t, t == setmetatable({ x = 3 }, Vector), t < t, #t, \z
    rawlen(t), t(2), t .. 1, 2.5 ^ t, t:double(), getmetatable(t) == Vector",
  "SELF = setmetatable(t, Lazy) t.a = 2 t.a = t.a + 1 return t.a, t.missing, rawget(t, 'missing')",
  "setmetatable(t, Proxy).a = 1 return t.a, rawget(t, 'a'), getmetatable(t), \z
    (pcall(setmetatable, t, nil))",
  "setmetatable(t, Late) Late.__unm = Vector.double t.x = 4 local \z
    a = -t Late.__index = Lazy.__index SELF = t return a, t.k",
  "setmetatable(setmetatable(t, Vector), nil) return t.double, getmetatable(t)",
  "for i = 1, 5 do table.insert(t, 1, i) end table.remove(t, 2) table.sort(t) return #t, \z
    table.concat(t, ' '), table.unpack(t)",
  "t[1.0], t[2 ^ 53], t[0.5] = 1, 2, 3 return #t, t[1], math.type((next(t, 0.5) or 1)), t[1 << 53]",
  "t.a = 0 t.a = -0.0 local b = 1 / t.a t.a = 0.0 return b, 1 / t.a, math.type(t.a)",
  "t.x = 'y' return (('x'):gsub('.', t)), select('#', table.unpack(t)), next(t), next(t, 'x')",
}) do
  test("a guarded table behaves as a plain one: " .. code, function()
    local function run(holder)
      return ("%s local function f(t) %s end\n%s"):format(CLASSES, code, holder)
    end
    local expected =
      table.pack(load(run("return f({})"), "", "t", setmetatable({}, { __index = _G }))())
    for index = 1, expected.n do
      expected[index] = tostring(expected[index])
    end
    for _, holder in ipairs({ "tilth.storage.t", "kept" }) do
      local game = snippets.load(run(([[local kept = {}
        tilth.on("tick", function() tilth.storage.t = {} print(f(%s)) end)]]):format(holder)))
      game:step()
      equal(game:output(), table.concat(expected, "\t"))
      reopen(game)
    end
  end)
end

test("the order of keys is right through any mix of pairs, next, adding and removing", function()
  snippets.tick([[
    local t, present = {}, {}
    tilth.storage.t = t
    local function sorted()
      local keys = {}
      for key = 1, 400 do keys[#keys + 1] = present[key] and key or nil end
      return keys
    end
    for turn = 1, 3000 do
      local keys, choice = sorted(), math.random(6)
      local key = choice == 1 and keys[1] or choice == 2 and math.min((keys[#keys] or 0) + 1, 400)
        or math.random(400)
      present[key] = choice ~= 1 and choice ~= 3 or nil
      t[key] = present[key]
      keys = sorted()
      assert(next(t) == keys[1])
      local seen = {}
      for found in pairs(t) do seen[#seen + 1] = found end
      assert(table.concat(seen, " ") == table.concat(keys, " "))
    end]])
end)

test(
  "the digest that follows changes is that of a fresh load, however tables are shared",
  function()
    local source = [[
    local function any(depth)
      local at = tilth.storage
      for _ = 1, depth do
        local inner = at[math.random(4)]
        at = type(inner) == "table" and inner or at
      end
      return at
    end
    tilth.on("tick", function()
      for _ = 1, math.random(3) do
        local from, to, a, b = any(math.random(0, 5)), any(math.random(0, 5)), math.random(4),
          math.random(4)
        local choice = math.random(tilth.seed() % 2 == 0 and 12 or 10)
        if choice <= 4 then to[a] = { math.random(3), { "x" }, [4] = {} }
        elseif choice <= 6 then to[a] = math.random(3)
        elseif choice == 7 then to[a] = nil
        elseif choice <= 9 then to[a], to[b] = to[b], to[a]
        elseif choice == 10 then local moved = from[a] from[a] = nil to[b] = moved
        else to[a] = from end
      end
    end)]]
    for seed = 1, 6 do
      local game, fresh = snippets.load(source, { seed = seed }), snippets.load(source)
      local seen, changes = {}, 0
      for _ = 1, 40 do
        game:step(3)
        local hash = game:hash()
        fresh:load(game:save())
        equal(fresh:hash(), hash)
        changes, seen[hash] = changes + (seen[hash] and 0 or 1), true
      end
      equal(changes, 40)
    end
  end
)

test("storage that differs in any way has another hash", function()
  local hashes = {}
  for _, value in ipairs({
    "nil",
    "1",
    "1.0",
    "'1'",
    "true",
    "false",
    "{}",
    "{ {} }",
    "{ 1, 2 }",
    "{ 2, 1 }",
    "{ { 1 }, { 2 } }",
    "{ { 2 }, { 1 } }",
    "{ {}, {} }",
    "(function(t) return { t, t } end)({})",
    "tilth.storage",
    "map",
    "map:tile(0, 0)",
    "setmetatable({}, A)",
    "setmetatable({}, B)",
  }) do
    local game = snippets.load("A, B = {}, {}")
    console(game, "tilth.storage.x = " .. value)
    equal(hashes[game:hash()], nil)
    hashes[game:hash()] = value
  end
end)

test("a mod is not charged for saving, hashing or loading what it has stored", function()
  local game = snippets.load(
    [[tilth.on("tick", function(event)
      for i = 1, 500 do tilth.storage[event.tick .. " " .. i] = { i } end
    end)]],
    { max_instructions = 200000 }
  )
  game:step(100)
  reopen(game)
  game.files["m/init.lua"] = game.files["m/init.lua"] .. " "
  game:reload()
end)
