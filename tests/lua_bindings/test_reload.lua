-- Reloading the mods of a running game.

local snippets = require("snippets")

local HEATER = 'tilth.field("heat") tilth.property("made") tilth.tile("home", { made = %s }) '
  .. 'tilth.scenario("s", { width = 2, height = 2, fill = "home" }) '
  .. 'tilth.rule("warm", function(tile) tile.heat = tile.heat + tile.made end)'

test(
  "a changed value applies from the next tick, and a broken file leaves the last good rules",
  function()
    local game = play({ { "a", HEATER:format(1) } })
    game:step(500)
    game:write_mod("a", HEATER:format(10))
    game:reload()
    game:step()
    equal(game:number("a:heat", 0, 0), 510)
    local before = game:hash()
    for _, broken in ipairs({
      "\nx = = 1",
      '\nerror("no")',
      '\ntilth.rule("r", function(tile) tile.haet = 1 end)',
    }) do
      game:write_mod("a", HEATER:format(99) .. broken)
      contains(failure(game.reload, game), "a/init.lua:2:")
      equal(game:hash(), before)
    end
    game:step()
    equal(game:number("a:heat", 0, 0), 520)
  end
)

test("ten reloads leave one handler", function()
  local game = snippets.load(
    'tilth.on("tick", function() tilth.storage.n = (tilth.storage.n or 0) + 1 '
      .. "print(tilth.storage.n) end)"
  )
  game:step()
  for _ = 1, 10 do
    game:reload()
  end
  game:step()
  equal(game:output(), "1\n2")
end)

test("a patch that doubles a value gives what a cold start gives", function()
  local game = play({
    { "a", HEATER:format(3) },
    { "b", 'tilth.patch("home", { made = tilth.get("home").made * 2 })', '"a"' },
  })
  for _ = 1, 3 do
    game:reload()
    equal(game:number("a:made", 0, 0), 6)
  end
end)

test("a change to a required file is noticed once it has settled, even after a failure", function()
  local game = prepare({ { "a", HEATER:format('require("value")') } })
  game.files["a/value.lua"] = "return 1"
  game:start()
  equal(game:changed() or game:changed(), false)
  game.files["a/value.lua"] = 'return require("other")'
  equal(game:changed(), false)
  equal(game:changed(), true)
  contains(failure(game.reload, game), "a/value.lua:1")
  equal(game:changed() or game:changed(), false)
  game.files["a/other.lua"] = "return 5"
  equal(game:changed() or game:changed(), true)
  game:reload()
  equal(game:number("a:made", 0, 0), 5)
end)

test("reloading or saving and loading at every tick equals an unbroken run", function()
  local dice = {
    "dice",
    'tilth.on("tick", function() '
      .. "for key in pairs({ a = 1, b = 2 }) do tilth.storage[key] = math.random() end end)",
  }
  local unbroken, broken = play({ "smog", dice }), play({ "smog", dice, threads = 2 })
  for tick = 1, 12 do
    unbroken:step(25)
    broken:step(25)
    if tick % 2 == 0 then
      broken:reload()
    else
      broken:load(broken:save())
    end
    equal(broken:hash(), unbroken:hash())
  end
end)

test("a type or field that a reload drops comes back with a later one", function()
  local game = play({ { "a", HEATER:format(1) } })
  game:step(7)
  local before = game:hash()
  game:write_mod("a", "")
  game:reload()
  contains(game:view("tilth:inspect", '{"x": 0, "y": 0}'), "a:home (dormant)")
  game:write_mod("a", HEATER:format(1))
  game:reload()
  equal(game:hash(), before)
end)

test("a failed start leaves the running game", function()
  local game = play({
    {
      "a",
      HEATER:format(1)
        .. '\ntilth.scenario("bad", { width = 9, height = 9, fill = "home", '
        .. 'setup = function() error("no") end })',
    },
  })
  game:step(3)
  local before = game:hash()
  contains(failure(game.start, game, "a:bad"), "a/init.lua:2: no")
  contains(failure(game.start, game, "a:bda"), 'did you mean "a:bad"')
  equal(game:hash(), before)
  game:step()
end)

test("a world stopped by a fault goes on after a reload with the fix", function()
  local game = snippets.load('tilth.on("tick", function(event) assert(event.tick < 3) end)')
  failure(game.step, game, 5)
  game:write_mod("m", snippets.WORLD)
  game:reload()
  game:step()
  equal(select(2, game:info()), false)
end)

local STORE = [[
  tilth.action("store", function()
    local storage, shared = tilth.storage, { "shared" }
    storage.records, storage.first, storage.second, storage.cycle = {}, shared, shared, storage
    for i = 1, 100000 do storage.records[i] = { id = i, name = "r" .. i % 100 } end
    storage.numbers = { 0.1 + 0.2, math.maxinteger, math.mininteger, 3.0, 3, -0.0, math.huge,
      5e-324 }
    storage.keys = { [1.5] = "\0\255", [true] = false, [tilth.map():tile(1, 2)] = tilth.map() }
    for _ = 1, 50000 do storage.chain = { storage.chain } end
  end)
  tilth.view("verify", function()
    local storage, numbers = tilth.storage, tilth.storage.numbers
    assert(#storage.records == 100000 and storage.records[77777].id == 77777
      and storage.records[150].name == "r50")
    assert(storage.first == storage.second and storage.first[1] == "shared"
      and storage.cycle == storage)
    assert(numbers[1] == 0.1 + 0.2 and numbers[2] == math.maxinteger
      and numbers[3] == math.mininteger)
    assert(math.type(numbers[4]) == "float" and math.type(numbers[5]) == "integer"
      and 1 / numbers[6] < 0 and numbers[7] == math.huge and numbers[8] == 5e-324)
    assert(storage.keys[1.5] == "\0\255" and storage.keys[true] == false
      and storage.keys[tilth.map():tile(1, 2)] == tilth.map())
    local depth, link = 0, storage.chain
    while link do depth, link = depth + 1, link[1] end
    return depth
  end)
]]

test("storage makes an exact round trip", function()
  local game = snippets.load(STORE)
  game:act("m:store")
  local before = game:hash()
  game:load(game:save())
  equal(game:view("m:verify"), "50000")
  equal(game:hash(), before)
end)

local function edit(game, lines)
  game:write_mod("m", snippets.WORLD .. "\n" .. lines)
  table.move({}, 1, #game.notices, 1, game.notices)
  game:reload()
  return game:log()
end

test("a reload names what it added, changed and removed", function()
  local source = [[
    local function helper() return 1 end
    local calls = 0
    tilth.field("old") tilth.rule("dry", function(tile) tile.wet = helper() end)
    tilth.action("same", function() calls = calls + 1 end)
    tilth.on("tick", function() print(helper()) end)
    tilth.on("tick", function() print("other") end)]]
  local game = snippets.load(source)
  equal(edit(game, source), "")
  equal(edit(game, "\n-- a remark\n" .. source), "the reload changed m/init.lua, but no definition")
  game:act("same")
  edit(game, (source:gsub("return 1", "return 2"):gsub('"old"', '"new"')))
  equal(
    game.notices[1],
    'the reload added field "m:new"; changed rule "m:dry", a handler of "tick" in mod \z
      "m"; removed field "m:old"'
  )
end)

test("a change to how land is made says how to see it", function()
  local source = 'tilth.rule("make", { when = "generated" }, function(tile) tile.wet = %d end)'
  local game = snippets.load(source:format(1), { seed = 77 })
  contains(
    edit(game, source:format(2)),
    "land is made once",
    'rule "m:make"',
    "Ctrl+R",
    "--seed 77"
  )
  equal(game:number("m:wet", 0, 0), 1)
end)

test("a file that has been emptied is waited for", function()
  local game = snippets.load("")
  local text = game.files["m/init.lua"]
  game.files["m/init.lua"] = ""
  for _ = 1, 30 do
    equal(game:changed(), false)
  end
  equal(game:log(), "m/init.lua is empty, so the reload waits until it is not")
  game.files["m/init.lua"] = text .. " "
  game:changed()
  equal(game:changed(), true)
end)

test(
  "numbers that a reload makes whole come back, wherever they were not written meanwhile",
  function()
    local source = [[tilth.field("f", { integer = INTEGER })
    tilth.component("c", { fields = { n = { is = INTEGER and "integer" or "number" } } })
    tilth.action("set", { args = { x = "integer", to = "number" } }, function(args)
      local tile = tilth.map():tile(args.x, 0)
      local entity = tilth.entity(args.x + 1) or tilth.spawn({ c = {} })
      tile.f, entity.c.n = args.to, args.to
    end)
    tilth.view("all", function() return { tilth.map():read("f", 0, 0, 2, 1), tilth.entity(1).c.n,
      tilth.entity(2).c.n } end)]]
    local game = snippets.load("INTEGER = false " .. source)
    game:act("set", '{"x":0,"to":0.75}')
    game:act("set", '{"x":1,"to":0.75}')
    contains(edit(game, "INTEGER = true " .. source), '"m:f"', '"m:c"')
    equal(game:view("all"), "[[0,0],0,0]")
    game:act("set", '{"x":1,"to":5}')
    game:load(game:save())
    contains(edit(game, "INTEGER = false " .. source), '"m:f"', '"m:c"')
    equal(game:view("all"), "[[0.75,5.0],0.75,5.0]")
  end
)
