-- What a save keeps when the mods around it change.

local snippets = require("snippets")

local BASE = snippets.WORLD
  .. [[ tilth.component("box", { fields = { kind = { is = "type" } } })
  tilth.action("pave", function() tilth.map():tile(0, 0).type = "rock" end)]]

local EXTRA = [[
  tilth.tile("shrine") tilth.field("magic") tilth.variable("moon") tilth.event("omen")
  tilth.component("soul", { fields = { age = 0 } }) tilth.prototype("ghost", { components = { soul = {} } })
  tilth.action("haunt", function()
    local map = tilth.map()
    map:fill("type", "shrine", 0, 0, 2, 1)
    map:tile(1, 1).magic, tilth.variables.moon = 7, 0.5
    tilth.storage.ghost = tilth.spawn("ghost", { tile = map:tile(2, 2), soul = { age = 300 }, box = { kind = "shrine" } })
    tilth.after(2, "omen", { word = "boo" })
  end)
  tilth.on("omen", function(event) print(event.word, event.tick) end)
  tilth.view("all", function()
    local map, ghost = tilth.map(), tilth.storage.ghost
    return { map:tile(0, 0).type, map:tile(1, 0).type, map:tile(1, 1).magic, tilth.variables.moon,
      ghost.soul.age, ghost.box.kind, ghost.prototype, ghost.x }
  end)]]

test("a missing mod's content lies dormant and comes back, and later edits win", function()
  local whole = play({ { "m", BASE }, { "extra", EXTRA, '"m"' } })
  whole:act("haunt")
  local partial = prepare({ { "m", BASE } })
  partial:load(whole:save())
  contains(partial:log(), 'the mod "extra" 1.0.0 is missing')
  partial:step(5)
  partial:act("pave")
  whole:load(partial:save())
  equal(whole:view("all"), '["m:rock","extra:shrine",7.0,0.5,300,"extra:shrine","extra:ghost",2]')
  whole:step(3)
  equal(whole:output(), "boo\t6")
end)

test(
  "types in components and storage are the same after a mod that loads earlier is added",
  function()
    local source = BASE
      .. [[
    tilth.action("keep", function()
      tilth.storage.box = tilth.spawn({ box = { kind = "rock" } })
      tilth.storage.kind = tilth.map():tile(0, 0).type
    end)
    tilth.view("kept", function() return { tilth.storage.box.box.kind, tilth.storage.kind } end)]]
    local before = play({ { "m", source } })
    before:act("keep")
    local after =
      prepare({ { "a", 'tilth.tile("x") tilth.tile("y") tilth.component("z")' }, { "m", source } })
    after:load(before:save())
    contains(after:log(), 'the mod "a" 1.0.0 is new')
    equal(after:view("kept"), '["m:rock","m:grass"]')
  end
)

test("storage makes an exact round trip, and a function in it is refused by its path", function()
  local game = snippets.load([[
    tilth.action("fill", function()
      local s, shared = tilth.storage, {}
      s.records, s.a, s.b, s.sum, s.most = {}, shared, shared, 0.1 + 0.2, math.maxinteger
      shared.again = shared
      for i = 1, 100000 do s.records[i] = { id = i, name = "r" .. i } end
    end)
    tilth.action("spoil", function() tilth.storage.records[7].hook = function() end end)
    tilth.view("whole", function()
      local s = tilth.storage
      for i, record in ipairs(s.records) do assert(record.id == i and record.name == "r" .. i) end
      return #s.records == 100000 and s.a == s.b and s.a.again == s.a and s.sum == 0.1 + 0.2
        and s.most == math.maxinteger and math.type(s.most) == "integer"
    end)]])
  game:act("fill")
  game:load(game:save())
  equal(game:view("whole"), "true")
  contains(
    failure(game.act, game, "spoil"),
    "tilth.storage.records[7].hook is a function",
    "m/init.lua:"
  )
end)

test("a damaged save is refused, and the open world is untouched", function()
  local game = snippets.load("")
  local save = game:save()
  game:step(3)
  local hash = game:hash()
  contains(failure(game.load, game, ""), "empty")
  contains(failure(game.load, game, save:sub(1, -2)), "truncated")
  contains(
    failure(game.load, game, save:sub(1, 40) .. string.char(save:byte(41) ~ 1) .. save:sub(42)),
    "checksum"
  )
  contains(failure(game.load, game, "PK\3\4"), "not a Tilth save")
  equal(game:hash(), hash)
end)

local ONE = [[
  tilth.tile("dirt") tilth.tile("sand") tilth.field("wet") tilth.field("depth") tilth.event("ring")
  tilth.component("pot", { fields = { seeds = 0, inches = 0, soil = { is = "type" } } })
  tilth.prototype("jar", { components = { pot = { seeds = 3, inches = 2, soil = "dirt" } } })
  tilth.scenario("s", { width = 70, height = 2, fill = "dirt", setup = function(first)
    for _, map in ipairs({ first, tilth.add_map({ width = 70, height = 2, fill = "dirt" }) }) do
      local tile = map:tile(69, 1)
      tile.type, tile.wet, tile.depth = "sand", 5, 4
      map.paused = map ~= first
      map:unload()
    end
    tilth.storage.jar, tilth.storage.best = tilth.spawn("jar"), { ["m:dirt"] = "m:dirt" }
    tilth.after(1, "ring")
  end })]]

local THREE = [[
  tilth.tile("loam") tilth.tile("sand") tilth.field("moisture") tilth.event("chime")
  tilth.component("planter", { fields = { kernels = 0, height = 0.0, soil = { is = "type" } } })
  tilth.prototype("urn")
  tilth.scenario("s", { width = 1, height = 1, fill = "loam" })
  tilth.on("chime", function() print("chime") end)
  tilth.migration("3.0.0", {
    rename = { tile = { soil = "loam" }, component = { pot = "planter" }, prototype = { jar = "urn" },
      component_field = { planter = { grains = "kernels" } }, event = { ring = "chime" } },
    each_map = function(map) map:tile(69, 1).moisture = map:tile(69, 1).moisture * 10 end,
  }, function() print("three") end)
  tilth.migration("2", {
    rename = { tile = { dirt = "soil" }, field = { wet = "moisture" }, storage = { best = "favorites" },
      component_field = { pot = { seeds = "grains" } } },
    each_map = function(map)
      local tile = map:tile(69, 1)
      tile.moisture = tile.moisture + tile.depth
      print("two", map.id, map:count("soil"))
    end,
  }, function()
    local pot = tilth.storage.jar.pot
    pot.height, pot.grains = pot.inches * 2.54, pot.grains + 1
  end)
  tilth.view("all", function()
    local far, jar = tilth.map(2), tilth.storage.jar
    return { far:tile(0, 0).type, far:tile(69, 1).moisture, jar.prototype, jar.planter.kernels,
      jar.planter.height == 5.08, jar.planter.soil, tilth.storage.favorites }
  end)]]

local MIGRATED = '["m:loam",90.0,"m:urn",4,true,"m:loam",{"m:loam":"m:loam"}]'
local PRINTED = "two\t1\t139\ntwo\t2\t139\nthree"

test("each migration from version 1 to 3 runs once, and reaches unloaded maps", function()
  local old = play({ { "m", ONE } })
  assert(select(4, old:info()) > 0)
  local game = prepare({ { "m", THREE, "", "3.0.0" } })
  game:load(old:save())
  contains(game:log(), "was version 1.0.0, and is now 3.0.0")
  game:reload()
  game:load(game:save())
  equal(game:view("all"), MIGRATED)
  game:step()
  equal(game:output(), PRINTED .. "\nchime")
end)

test("a reload migrates too, whichever of the two files is saved first", function()
  for _, early in ipairs({ { ONE, "3.0.0" }, { ONE .. 'tilth.migration("2", error)', "1.0.0" } }) do
    local game = play({ { "m", ONE } })
    game:write_mod("m", early[1], "", early[2])
    game:reload()
    game:write_mod("m", THREE, "", "3.0.0")
    game:reload()
    equal(game:view("all"), MIGRATED)
    equal(game:output(), PRINTED)
  end
end)

test("a new game needs no migration, and going back a version repeats none", function()
  local fresh = play({ { "m", THREE, "", "3.0.0" } })
  fresh:load(fresh:save())
  equal(fresh:output(), "")
  local game = play({ { "m", ONE } })
  for _, step in ipairs({ { THREE, "3.0.0" }, { ONE, "1.0.0" }, { THREE, "3.0.0" } }) do
    game:write_mod("m", step[1], "", step[2])
    game:reload()
  end
  equal(game:output(), PRINTED)
end)

test("a renamed type is renamed in the storage of a mod that is missing", function()
  local fan = {
    "fan",
    [[tilth.action("like", function() tilth.storage.liked = "m:dirt" end)
    tilth.view("liked", function() return tilth.storage.liked end)]],
    '"m"',
  }
  local old = play({ { "m", ONE }, fan })
  old:act("like")
  local alone, both =
    prepare({ { "m", THREE, "", "3.0.0" } }), prepare({ { "m", THREE, "", "3.0.0" }, fan })
  alone:load(old:save())
  both:load(alone:save())
  equal(both:view("liked"), '"m:loam"')
end)

test("a stored key whose new name is taken keeps its value", function()
  local game = snippets.load([[tilth.action("go", function()
    local storage = tilth.storage
    storage.counts, storage.a, storage.b, storage.x, storage.y = { ["m:rock"] = 3, ["m:grass"] = 4 }, 1, 2, 5, 6
  end)]])
  game:act("go")
  game:write_mod(
    "m",
    [[tilth.tile("grass")
    local rename = { tile = { rock = "grass" }, storage = { a = "b", x = "y", y = "x" } }
    tilth.migration("2", { rename = rename }, function()
      local s = tilth.storage
      print(s.counts["m:rock"], s.counts["m:grass"], s.a, s.b, s.x, s.y)
    end)]],
    "",
    "2.0.0"
  )
  game:reload()
  contains(game:output(), "3\t4\t1\t2\t6\t5")
end)

for _, case in ipairs({ { "a", "z" }, { "z", "a" } }) do
  local from, to = case[1], case[2]
  test(("%s renamed onto %s replaces its values, which are set aside"):format(from, to), function()
    local function spelled(text)
      return (text:gsub("FROM", from):gsub("TO", to))
    end
    local game = snippets.load(spelled([[tilth.field("FROM") tilth.field("TO")
      tilth.variable("FROM_v") tilth.variable("TO_v")
      tilth.component("box", { fields = { FROM = 0, TO = 0 } })
      tilth.action("go", function()
        local tile, variables = tilth.map():tile(1, 1), tilth.variables
        tile.FROM, tile.TO, variables.FROM_v, variables.TO_v = 1, 2, 3, 4
        tilth.spawn({ box = { FROM = 5, TO = 6 } })
      end)]]))
    game:act("go")
    local newer = spelled([[tilth.tile("grass") tilth.field("TO") tilth.variable("TO_v")
      tilth.component("box", { fields = { TO = 0 } })
      tilth.migration("2", { rename = { field = { FROM = "TO" }, variable = { FROM_v = "TO_v" },
        component_field = { box = { FROM = "TO" } } } }, function()
        local tile, variables, box = tilth.map():tile(1, 1), tilth.variables, tilth.entities("box")().box
        print(tile.TO, variables.TO_v, box.TO, box["TO (until tick 0)"])
      end)]])
    game:write_mod("m", newer, "", "2.0.0")
    game:reload()
    contains(game:output(), "1.0\t3.0\t5\t6")
    contains(game:log(), spelled('those of "m:TO" are set aside as "m:TO (until tick 0)"'))
    game:load(game:save())
    equal(game:number(spelled("m:TO (until tick 0)"), 1, 1), 2)
  end)
end

test("two components are not renamed into one where an entity would lose a value", function()
  local newer = 'tilth.tile("grass") tilth.component("box", { fields = { n = 0 } }) '
    .. 'tilth.migration("2", { rename = { component = { bag = "box" } } })'
  for spawns, is_refused in pairs({
    ["tilth.spawn({ bag = { n = 1 } }) tilth.spawn({ box = { n = 2 } })"] = false,
    ["tilth.spawn({ bag = { n = 1 }, box = { n = 2 } })"] = true,
  }) do
    local game = snippets.load(
      'for _, it in ipairs({ "bag", "box" }) do tilth.component(it, { fields = { n = 0 } }) end '
        .. ('tilth.action("go", function() %s end)'):format(spawns)
    )
    game:act("go")
    local before = game:hash()
    game:write_mod("m", newer, "", "2.0.0")
    if is_refused then
      contains(failure(game.reload, game), 'both become "m:box"', 'one "n" would be lost')
      equal(game:hash(), before)
    else
      game:reload()
      contains(game:log(), "has migrated")
    end
  end
end)

test("a migration reads what was dropped, and renames the types in timers", function()
  local game =
    snippets.load([[tilth.layer("soil") tilth.tile("clay", { layer = "soil" }) tilth.variable("v")
    tilth.component("k", { fields = { home = { is = "tile" } } }) tilth.event("grow")
    tilth.action("go", function()
      local tile = tilth.map():tile(1, 2)
      tile.soil, tile.level, tilth.variables.v = "clay", 3, 0.5
      tilth.spawn({ k = { home = tile } })
      tilth.after(1, "grow", { into = "m:rock" })
    end)]])
  game:act("go")
  game:write_mod(
    "m",
    [[tilth.tile("grass") tilth.tile("stone") tilth.event("grow")
    tilth.on("grow", function(event) print(event.into) end)
    tilth.migration("2", { rename = { tile = { rock = "stone" } } }, function()
      local tile = tilth.entity(1).k.home
      print(tile.y, tile.soil, tile.level, tilth.variables.v)
    end)]],
    "",
    "2.0.0"
  )
  game:reload()
  game:step()
  equal(game:output(), "2\tm:clay\t3\t0.5\nm:stone")
end)

test("handlers that a migration sets off keep their own names", function()
  local other =
    { "b", 'tilth.field("level") tilth.on("changed", function(event) event.tile.level = 7 end)' }
  local game = play({ { "m", snippets.WORLD }, other })
  game:write_mod(
    "m",
    snippets.WORLD .. 'tilth.migration("2", function() tilth.map():tile(0, 0).type = "rock" end)',
    "",
    "2.0.0"
  )
  game:reload()
  equal(game:number("b:level", 0, 0), 7)
  equal(game:number("m:level", 0, 0), 0)
end)

test("a dormant type can be copied from tile to tile", function()
  local copier = {
    "m",
    BASE
      .. ' tilth.on("tick", function() local t = tilth.map():tile(0, 0) t.south.type = t.type end)',
  }
  local whole, partial = play({ copier, { "extra", EXTRA, '"m"' } }), prepare({ copier })
  whole:act("haunt")
  partial:load(whole:save())
  partial:step()
  equal(partial:type("tilth:type", 0, 1), "extra:shrine")
end)

test("a migration that fails changes nothing", function()
  local game = play({ { "m", ONE } })
  local hash = game:hash()
  for source, words in pairs({
    ['tilth.migration("2", function() tilth.map():fill("wet", 1) error("oops") end)'] = "oops",
    ['tilth.migration("2", { rename = { tile = { mud = "snad" } } })'] = 'did you mean "m:sand"',
    ['tilth.migration("2", function() print(tilth.map():tile(0, 0).never) end)'] = '"m:never"',
    ['tilth.migration("2", { rename = { component_field = { pot = {old="sedes"}}}})'] = '"seeds"?',
    ['tilth.migration("two", print)'] = "takes a version",
  }) do
    game:write_mod("m", source .. "\n" .. ONE, "", "2.0.0")
    contains(failure(game.reload, game), "m/init.lua:1: ", words)
    equal(game:hash(), hash)
  end
end)

-- The mod in saves/keepsake made each of these, and must never be changed to make a test pass.
for file, hash in pairs({
  ["format-1.tilth"] = "fa1fa67b25658d53",
  ["format-2.tilth"] = "88e857e78fbc13c0",
}) do
  test(file .. " opens to the same state", function()
    local saved <close> = assert(io.open(TEST_FOLDER .. "/saves/" .. file, "rb"))
    local game = prepare({ TEST_FOLDER .. "/saves/keepsake" })
    game:load(saved:read("a"))
    equal(game:hash(tonumber(file:match("%d+"))), hash)
    game:step(5)
    equal(game:output(), "all is as it was left")
  end)
end

for format = 1, 2 do
  test(("a recording of format %d plays to the hash that it has"):format(format), function()
    local file <close> =
      assert(io.open(("%s/saves/format-%d.replay"):format(TEST_FOLDER, format), "rb"))
    local bytes = file:read("a")
    local function replay(step)
      local game = prepare({ TEST_FOLDER .. "/saves/ledger" })
      game:set("ledger:step", step)
      game:load(bytes)
      game:step(select(6, game:history()))
      equal(select(4, game:history()), false)
      return game
    end
    equal(replay(nil):view("ledger:total"), "685")
    contains(failure(replay, "2"), "the replay ends with the hash")
  end)
end

test("objects and locals in a save of format 2 are as they were left", function()
  local file <close> = assert(io.open(TEST_FOLDER .. "/saves/format-2-ledger.tilth", "rb"))
  local game = prepare({ TEST_FOLDER .. "/saves/ledger", TEST_FOLDER .. "/saves/pocket" })
  game:load(file:read("a"))
  equal(game:view("pocket:all"), '"12 ticks, 12 coins, the same purse"')
  equal(game:log(), "")
end)
