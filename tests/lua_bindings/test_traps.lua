-- Valid Lua that would otherwise do something else than it seems to, or take far too long.

local snippets = require("snippets")

snippets.refusals(snippets.load, {
  { "local size\u{A0}= 3", "the line has a no-break space" },
  { "print(\u{201C}hello\u{201D})", "the line has a curly quote" },
})

test(
  "^ gives the bits of math.pow, within a unit of the system's, and exact results exactly",
  function()
    local lines, expected = {}, {}
    math.randomseed(1)
    for index = 1, 400 do
      local base, exponent = math.exp(math.random() * 40 - 20), math.random() * 60 - 30
      lines[index] = ("check(%a, %a, %a ^ %a)"):format(base, exponent, base, exponent)
      expected[index] = base ^ exponent
    end
    local game = snippets.load([[
    local function check(base, exponent, folded)
      assert(base ^ exponent == folded and folded == math.pow(base, exponent)
        and base ^ 0.3 == math.pow(base, 0.3))
      print(("%a"):format(folded))
    end
    for n = 0, 22 do assert(10 ^ n == tonumber("1e" .. n) and 2 ^ -n == 1 / (1 << n)
      and 3 ^ n == 3.0 ^ (n - n % 2) * 3 ^ (n % 2)) end
    local t, x = { 1, 2, 3 }, 3
    assert(16 ^ 0.25 == 2 and 4 ^ 1.5 == 8 and (-2) ^ 3 == -8 and -2 ^ 2 == -4 and 2 ^ 3 ^ 2 == 512
      and x ^ 2 ^ 2 == 81)
    assert(2 ^ #t == 8 and 2 ^ -x * 8 == 1 and "2" ^ "3" == 8 and x ^ 2.0 == 9
      and 2 ^ --[==[ ^ ]==] 4 == 16 and #"^" + #[=[^]=] + #'\'^' == 4)
    assert(0 ^ -1 == math.huge and (-8) ^ 0.5 ~= (-8) ^ 0.5 and 2 ^ 1024 == math.huge
      and 2 ^ -1074 > 0 and (0 / 0) ^ 0 == 1)
    assert(not pcall(function() return x ^ nil end) and getmetatable(1) == nil)
  ]] .. table.concat(lines, "\n"))
    for index, value in ipairs(expected) do
      local apart = string.unpack("i8", string.pack("d", tonumber(game.printed[index])))
        - string.unpack("i8", string.pack("d", value))
      assert(math.abs(apart) <= 1, lines[index])
    end
  end
)

test("comparing a tile's type with a short name is refused at load", function()
  for _, code in ipairs({
    'tilth.on("changed", function(event) if event.tile.type == "rock" then print() end end)',
    'tilth.on("changed", function(e) local tile = e.tile.north print("plant" ~= tile.type) end)',
    'tilth.action("a", { tile = true }, function(args) return args.map:tile(0, \z
      0).type == "rock" end)',
  }) do
    contains(failure(snippets.load, code), "m/init.lua:2: ", "write tile:is(")
  end
end)

for code, words in pairs({
  ['local function f(thing) return thing.type == "rock" end'] = '"m:rock", so it is never "rock"',
  ['tilth.rule("r", function(tile) if tile.wet then tile.level = 1 end end)'] = "every \z
    number is true",
  ['tilth.rule("r", function(tile) if not tile.wet then tile.level = 1 end end)'] = "every \z
    number is true",
  ['tilth.rule("r", { maps = "twon" }, function() end) \z
    tilth.patch("s", { tags = { "town" } })'] = 'did you mean "town"',
  ['tilth.on("changed", function(event) print(event.to == "rock") end)'] = "use the filter to",
  ['tilth.on("changed", { maps = "twon" }, print)'] = 'tagged "twon"',
  ['tilth.on("tick", { every = PERIOD }, print) local PERIOD = 5'] = '"PERIOD" is neither a local',
  ["local function f(tile) return function() return tiel.x + tiel.y end end"] = "it is always nil",
  ["local function f(a) if a then missing() end end"] = '"missing" is neither',
  ["local function f() count = 1 end"] = "assigning it would fail",
  ['tilth.prototype("cow") local function f(e) return e.prototype == "cow" end'] = 'write "m:cow"',
  ['tilth.on("day", function(event) print(event.name ~= "day") end)'] = 'write "tilth:day"',
  ['local list tilth.on("init", function() list = {} list = {} end)'] = '"list" would be nil again',
  ['local home tilth.patch("s", { setup = function(map) home = map end })'] = "setup runs once",
  ["print(" .. ("long"):rep(11) .. ")"] = '"longlonglong',
}) do
  test("is warned of at load: " .. code, function()
    local game = snippets.load(code)
    equal(#game.notices, 1)
    contains(game:log(), "m/init.lua:2: ", words)
  end)
end

test("a missing global is found past a file's 256th constant", function()
  local words = {}
  for index = 1, 300 do
    words[index] = ('"word%d"'):format(index)
  end
  local game =
    snippets.load(("local words = { %s }\nprint(wrods)"):format(table.concat(words, ",")))
  equal(#game.notices, 1)
  contains(game:log(), "m/init.lua:3: ", '"wrods"')
end)

test("a global that a file tests for, or gives a value, gets no warning", function()
  for _, code in ipairs({
    "local function f() return later, unset end later, unset = 1, nil",
    "if jit then jit.off() end local unpack = table.unpack or unpack local _ = bit32 or {}",
    'if type(love) == "table" or os ~= nil then love.x(os) end local _ = not io',
    "if tilth.mods.other then SIZE = 1 end local function f() return SIZE end",
    "local _ENV = { own = 1 } local function f() return own end",
    "_ENV = { own = 1 } local function f() return own end",
    'rawset(_G, "raw", 1) local _ = raw',
  }) do
    equal(snippets.load(code):log(), "")
  end
end)

test("what only looks like those gets no warning", function()
  local game = snippets.load([[
    local function is_rock(tile) return tile.type == "m:rock" end
    tilth.rule("r", { maps = "later" }, function(tile)
      tile.wet = is_rock(tile) and tile.level or tile.wet or 0
      local best
      for _, other in ipairs(tile.neighbors) do if not best or other.wet > best then best = other.wet end end
      if tile.wet > 0 and not tile:is("grass") then tile.level = 1 end
    end)
    tilth.on("changed", function(event)
      event.map:set_tag("later")
      print(event.tile.type == "m:rock", event.kind == "rock", event.type == "other")
      print(event.name == "tilth:changed", event.tile.name == "day")
    end)
    local made, cache = 0, nil
    local function cached() cache = cache or {} return cache end
    tilth.on("init", function() made = made + 1 print(cache, cached()) end)
    tilth.action("a", { tile = true }, function(args) return args.name == "day" end)]])
  equal(game:log(), "")
end)

test("sum, count, find and apply take a rectangle", function()
  local game = snippets.load([[
    tilth.rule("wet", { when = "applied" }, function(tile) tile.wet = tile.wet + 1 end)
    tilth.on("tick", function()
      local map = tilth.map()
      map:fill("type", "rock", 1, 1, 3, 1)
      map:apply("wet", 0, 0, 2, 3)
      print(map:sum("wet"), map:sum("wet", 1, 0, 3, 2), map:count("rock", 0, 0, 2, 2),
        #map:find("plant"))
      print(table.unpack(map:find("rock", 2, 0, 2, 3)))
    end)]])
  game:step()
  equal(game:output(), "6.0\t2.0\t1\t9\ntile 2, 1 of map 1\ttile 3, 1 of map 1")
end)

snippets.refusals(snippets.tick, {
  { 'map:sum("wet", 0, 0)', "no whole rectangle" },
  { 'map:count("rock", "grass")', "no whole rectangle" },
  { 'map:find("rock", { 0, 0, 1, 1 })', "no whole rectangle" },
  { 'map:sum("wet", 0, 0, 1, 1, 1)', "one argument too many" },
  { 'map:tile(0, 0):is("rock", "grass")', '"grass" is one argument too many' },
  { "map:tile(0, 0, 2, 2)", "no rectangle" },
  { 'tilth.spawn():is("zone", "zone")', "one argument too many" },
  { 'map:has_tag("a", "b")', "one tag at a time" },
  { 'tilth.entities(nil, "b")', "one component" },
})

snippets.refusals(snippets.load, {
  {
    'tilth.rule("r", function(tile) tile.wet = tile:is("rock", "grass") and 1 or 0 end)',
    "is takes one name",
  },
})

test("an argument that several results bring along is no mistake", function()
  snippets.tick('assert(map:tile(0, 0):is(("m:grass"):gsub("m:", "")))')
end)

-- With work in step with the square of these, each would run out of instructions.
for what, code in pairs({
  ["asking whether a table is empty"] = [[local t = {} for i = 1, N do t["k" .. i] = i end
    for i = 1, N do assert(next(t)) t["k" .. i * 7 % N + 1] = nil end]],
  ["taking the first key with pairs"] = [[local t = {} for i = 1, N do t["k" .. i] = i end
    for i = 1, N do for key in pairs(t) do t[key] = nil break end end]],
  ["leaving a query early"] = [[for i = 1, N do tilth.spawn({ tile = map:tile(0, 0), c = {} }) end
    for i = 1, N do
      for e in tilth.entities({ map = map }) do break end
      for e in tilth.entities("c") do e.c = nil break end
    end]],
}) do
  test(what .. " again and again is linear", function()
    snippets
      .load(
        ('tilth.component("c") local N = 5000 tilth.on("tick", function() \z
          local map = tilth.map() %s end)'):format(code),
        { max_instructions = 2000000 }
      )
      :step()
  end)
end

test("a query passes over entities that come to fit it while it runs", function()
  local game = snippets.load([[tilth.component("sick")
    tilth.on("tick", function()
      local map, other, all, seen = tilth.map(), tilth.add_map({ width = 1, height = 1,
        fill = "rock" }), {}, {}
      for i = 1, 300 do all[i] = tilth.spawn({ tile = (i % 140 == 1 and map or other):tile(0, 0) })
        end
      all[1].sick, all[5].sick = {}, {}
      for e in tilth.entities("sick") do seen[#seen + 1] = e.id all[e.id + 1].sick = {} all[5].sick
        = {} tilth.spawn({ sick = {} }) end
      for e in tilth.entities({ map = map })
        do seen[#seen + 1] = e.id all[e.id + 1].tile = e.tile all[290].tile = e.tile end
      print(table.concat(seen, " "))
    end)]])
  game:step()
  equal(game:output(), "1 5 1 141 281")
end)

test("applying a rule is charged for the chunks that ran", function()
  local game = play({
    {
      "m",
      [[tilth.tile("t") tilth.field("f")
      tilth.rule("spread", { when = "applied" }, function(tile) tile.f = math.max(tile.f,
        tile.west.f, tile.north.f) end)
      tilth.scenario("s", { width = 512, height = 512, fill = "t" })
      tilth.on("tick", function()
        local map = tilth.map()
        map:tile(0, 0).f = 1
        while map:apply("spread") do end
      end)]],
    },
    max_instructions = 15000000,
  })
  game:step()
  equal(game:number("m:f", 511, 511), 1)
end)

test("a long chain of after is ordered in linear work", function()
  local game = snippets.load(
    [[for i = 1, 2000 do
      tilth.on("tick", { name = "h" .. i, after = i < 2000 and "h" .. i + 1 or nil }, function()
        print(i) end)
    end]],
    { max_instructions = 5000000 }
  )
  game:step()
  equal(game.printed[1] .. " " .. game.printed[2000], "2000 1")
end)

test("a refusal for the budget gives its number, and a setup has more on any map", function()
  local loop = "for _ = 1, 500000 do end"
  contains(
    failure(snippets.tick, loop, { max_instructions = 300000 }),
    "budget of instructions (300003)"
  )
  snippets.load(
    ('tilth.patch("s", { setup = function() %s end })'):format(loop),
    { max_instructions = 300000 }
  )
end)

test("timers and entities reach their own limits, however little memory Lua may have", function()
  local game = snippets.load(
    'tilth.event("e") tilth.on("tick", function() for _ = 1, 1000 do tilth.after(999, "e") \z
      tilth.spawn() end end)',
    { max_lua_memory = 1 << 22, max_events = 100000 }
  )
  game:step(100)
  contains(failure(game.step, game), "100000")
end)

snippets.refusals(snippets.load, {
  {
    'tilth.action("a", { check = function(args) if args.x then return true end end }, print)',
    "can never refuse",
  },
  {
    'tilth.action("a", { check = function(a) if a.x then return end return true end }, print)',
    "can never refuse",
  },
  {
    'tilth.rule("r", function(tile) if tile.east == "rock" then tile.level = 1 end end)',
    'tile:is("rock")',
  },
})

test("a check that can refuse, or that always allows, is taken", function()
  for body, is_allowed in pairs({
    ["return args.x == 1"] = false,
    ["if args.x then return true end return false"] = false,
    ["if args.x then return false end"] = true,
    ["return true"] = true,
  }) do
    local game = snippets.load(
      ('tilth.action("a", { check = function(args) %s end }, function() print("ran") end)'):format(
        body
      )
    )
    pcall(game.act, game, "a")
    equal(game:output() == "ran", is_allowed)
  end
end)

test(
  "an action that gives nil and a reason refuses, and one that gives only nil does not",
  function()
    local game = snippets.load([[
    tilth.action("a", { args = { why = { is = "text", optional = true } } }, function(args)
      tilth.storage.count = (tilth.storage.count or 0) + 1
      return nil, args.why
    end)
    tilth.on("tick", function()
      print(tilth.act("a", { why = "no" }))
      print(tilth.act("a"), tilth.storage.count)
    end)]])
    game:step()
    equal(game:output(), "false\tno\ntrue\t1")
  end
)

test("on and maps test where the entity is, for an event with no tile", function()
  local game = snippets.tick([[
    map:tile(1, 0).type = "rock"
    local gone = tilth.spawn(nil, { tile = map:tile(1, 0) })
    for _, entity in ipairs({ tilth.spawn(nil, { tile = map:tile(0, 0) }), gone, tilth.spawn(),
      tilth.spawn(nil, { tile = map:tile(1, 0) }) }) do
      tilth.emit("call", { entity = entity })
    end
    gone:remove()
    map:set_tag("here")
  end)
  tilth.event("call")
  tilth.on("call", { on = "rock" }, function(event) print("rock", event.tile.x) end)
  tilth.on("call", { maps = "here" }, function(event) print("here", event.tile.x) end)
  tilth.on("call", function(event) assert(not event.tile)]])
  equal(game:output(), "here\t0\nrock\t1\nhere\t1")
end)

test("goals and endings go on when the first map is removed", function()
  local game = snippets.load([[
    tilth.action("down", function()
      local old = tilth.map()
      tilth.add_map({ width = 4, height = 4, fill = "grass" })
      old:remove()
    end)
    tilth.ending("over", function(map) return { text = "on map " .. map.id } end)]])
  game:act("down")
  contains(game:view("tilth:ending"), "on map 2")
end)
