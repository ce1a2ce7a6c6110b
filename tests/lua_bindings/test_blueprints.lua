-- Blueprints with several grids and references, and live ones.

local host = require("host")
local text = require("toolkit.text")

local function source(grid, entities, zones)
  return ([[
    tilth.tile("a") tilth.tile("b") tilth.tile("c") tilth.layer("top") tilth.tile("hat", { layer = "top" })
    tilth.field("wet", { default = 2 })
    tilth.component("pet", { fields = { age = 1, friend = { is = "entity" }, walk = { is = "tile", list = true } } })
    tilth.prototype("cat", { components = { pet = {} } }) tilth.prototype("dog", { parent = "cat" })
    tilth.blueprint("yard", { live = true, grid = %q, legend = { a = "a", b = "b", H = "a" },
      layers = { { grid = %q, legend = { a = {}, b = {}, H = { top = "hat", wet = 5 } } } },
      entities = { %s }, zones = { %s } })
    tilth.scenario("yard", { blueprint = "yard", setup = function(_, made) tilth.storage.made = made end })
  ]]):format(grid, grid, entities or "", zones or "")
end

local function ask(game, code)
  return (host.read_json(select(2, assert(game:act("tilth:console", text.json({ code = code }))))))
end

local function pet(id, prototype, x, values)
  return ("{ id = %q, prototype = %q, at = { %d, 0 }, components = { pet = { %s } } },"):format(
    id,
    prototype,
    x,
    values or ""
  )
end

local TILES = "local t = {} for x = 0, map.width - 1 do local c = map:tile(x, 0) t[x + 1] = "
  .. "c.type:sub(3) .. (c.top and '^' or '') .. math.floor(c.wet) end return table.concat(t, "
  .. "' ')"

test("further grids are laid over the first, and ids become entities", function()
  local game = play({
    {
      "m",
      source(
        "aHb",
        pet("tom", "cat", 0, 'friend = "rex", walk = { { 2, 0 } }') .. pet("rex", "dog", 1)
      ),
    },
  })
  equal(ask(game, TILES), '"a2 a^5 b2"')
  equal(
    ask(game, "local m = tilth.storage.made return m.tom.pet.friend == m.rex, m.tom.pet.walk[1].x"),
    "true, 2"
  )
  ask(game, "tilth.add_map({ width = 9, height = 2, fill = 'c' }):stamp('yard', 4, 1)")
  equal(
    ask(game, "local e = tilth.entity(3) return e.pet.friend.id, e.pet.walk[1]"),
    "4, tile 6, 1 of map 2"
  )
end)

test("a wrong reference, id or size is refused", function()
  for text_of_mod, words in pairs({
    [source("a", pet("tom", "cat", 0, 'friend = "nobody"'))] = "must be the id of one of its "
      .. "entities",
    [source("a", pet("tom", "cat", 0, "walk = { { 5, 0 } }"))] = "not within the 1x1 map",
    [source("a", pet("tom", "cat", 0) .. pet("tom", "cat", 0))] = 'has the id "tom"',
    [source("a", '{ prototype = "cat", mark = "a" }')] = "needs an id",
    [source("aa", '{ id = "all", prototype = "cat", mark = "a" }')] = "just one tile",
    [source("a"):gsub('{ { grid = "a"', '{ { grid = "aa"')] = "must be 1x1",
  }) do
    contains(failure(play, { { "m", text_of_mod } }), "m/init.lua:5", words)
  end
end)

local PEN = '{ id = "pen", prototype = "tilth:zone", tiles = { { %d, 0, 2, 1 } } }'

local BEFORE = source(
  "aHaa",
  pet("tom", "cat", 0, 'age = 5, friend = "rex"')
    .. pet("rex", "cat", 1)
    .. pet("old", "cat", 2)
    .. pet("same", "cat", 2),
  PEN:format(0)
)
local AFTER = source(
  "baHa",
  pet("new", "cat", 3, 'friend = "tom"')
    .. pet("tom", "cat", 1, 'friend = "rex"')
    .. pet("rex", "dog", 1)
    .. pet("same", "cat", 2),
  PEN:format(2)
)

local function played()
  local game = play({ { "m", BEFORE } })
  ask(
    game,
    "local m = tilth.storage.made map:tile(3, 0).type = 'c' m.same.pet.age = 9 m.same.tile = "
      .. "map:tile(0, 0)"
  )
  ask(game, "tilth.add_map({ blueprint = 'yard' })")
  game:step()
  return game
end

test("an edit reaches each map of a live blueprint, and what play has changed stays", function()
  local game = played()
  game:write_mod("m", AFTER)
  game:reload()
  equal(ask(game, TILES), '"b2 a2 a^5 c2"')
  equal(ask(game, "local map = tilth.map(2) " .. TILES), '"b2 a2 a^5 a2"')
  equal(
    ask(
      game,
      "local m = tilth.storage.made return m.tom.x, m.tom.pet.age, m.tom.pet.friend.prototype, "
        .. "m.old.exists"
    ),
    '1, 1, "m:dog", false'
  )
  equal(
    ask(
      game,
      "local m = tilth.storage.made return m.same.x, m.same.pet.age, m.pen.zone.x, m.pen.zone.size"
    ),
    "0, 9, 2, 2"
  )
  equal(
    ask(game, "tilth.entities({ tile = map:tile(3, 0) })().pet.friend == tilth.storage.made.tom"),
    "true"
  )
  contains(game:log(), 'map 2 follows the blueprint "m:yard"')
end)

test("a save follows the edit as a reload does, and only once", function()
  local reloaded, loaded = played(), prepare({ { "m", AFTER } })
  loaded:load(reloaded:save())
  reloaded:write_mod("m", AFTER)
  reloaded:reload()
  equal(loaded:hash(), reloaded:hash())
  ask(loaded, "map:tile(0, 0).type = 'c'")
  local hash = loaded:hash()
  loaded:load(loaded:save())
  equal(loaded:hash(), hash)
end)

test("a map is left as it is when its blueprint changes size", function()
  local game = play({ { "m", source("aa") } })
  game:write_mod("m", source("abbb", pet("far", "cat", 3), PEN:format(1)))
  game:reload()
  equal(ask(game, TILES .. ", tilth.count_entities('pet')"), '"a2 a2", 0')
  contains(game:log(), 'map 1 stays as it is until a new game: the blueprint "m:yard" is now 4x1')
  game:write_mod("m", source("bbbb"))
  game:reload()
  equal(ask(game, TILES), '"a2 a2"')
end)

test("a mod's own property wins over a type's newer keys", function()
  local game = play({
    {
      "m",
      'tilth.property("opacity") tilth.tile("t", { opacity = 7 }) tilth.scenario("s", { width '
        .. '= 1, height = 1, fill = "t" })',
    },
  })
  equal(ask(game, "map:tile(0, 0).opacity"), "7.0")
end)
