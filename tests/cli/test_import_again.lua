-- Importing every day: again after an edit, many maps into one mod, and into a running game.

local host = require("host")
local importing = require("importing")

local again, ask, mod = importing.again, importing.ask, importing.mod

importing.write("land.tsx", '<tileset name="land"/>')

local function tmx(layers, objects)
  local body = layers:gsub("(%w+)=(%S+)", '<layer name="%1"><data encoding="csv">%2</data></layer>')
  return ([[<map width="3" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="land.tsx"/>%s<objectgroup>%s</objectgroup></map>]]):format(
    body,
    objects or ""
  )
end

local function names_in(game)
  return ask(game, "tilth.list('layer'), tilth.list('tile'), tilth.list('prototype')")
end

test("an edit renames nothing, whatever it adds or moves", function()
  local area = '<object id="2" class="spawn" name="Home" x="0" y="0" width="16" height="16"/>'
  importing.clear()
  again("r.tmx", tmx("Ground=2,2,3 Roof=0,1,0", area))
  local before = names_in(play({ mod }))
  local more = '<object id="4" class="spawn"/><object id="5" class="Spawn"/>'
    .. area:gsub('id="2"', 'id="1"'):gsub('x="0"', 'x="32"')
  again("r.tmx", tmx("Cellar=4,4,4 roof=1,1,1 Ground=1,2,3 Roof=0,1,0", more .. area))
  local game = play({ mod })
  for name in before:gmatch('"[^"]*"') do
    contains(names_in(game), name)
  end
  equal(
    ask(game, "map:read('type'), map:read('roof')"),
    '{ "m:land_0", "m:land_1", "m:land_2" }, { false, "m:roof__land_0", false }'
  )
  local homes = "local n = {} for z in tilth.zones() do "
    .. "n[z.zone.x] = z.placed_by.id .. z.prototype end "
    .. "return n[0], n[2]"
  equal(ask(game, homes), '"homem:spawn__zone", "home_1m:spawn__zone"')
end)

test("maps share their types, whether they come together or one by one", function()
  local paths = {}
  importing.clear()
  for index = 1, 12 do
    paths[index] = importing.write(
      ("map%d.tmx"):format(index),
      tmx(("Ground=1,2,%d Roof=0,1,0"):format(index % 3 + 1))
    )
    equal(importing.run(paths[index]), 0)
  end
  local one_by_one = importing.output()
  importing.clear()
  equal(importing.run(table.unpack(paths)), 0)
  equal(importing.output(), one_by_one)
  equal(
    ask(play({ mod }), "#tilth.list('scenario'), #tilth.list('tile'), #tilth.list('layer')"),
    "12, 4, 1"
  )
end)

test("another tileset or map of the same name takes nothing from the first", function()
  importing.clear()
  again("a.tmx", tmx("Ground=1,1,1"))
  host.make_folder(importing.folder .. "/other")
  importing.write("other/land.tsx", '<tileset name="land"><tile id="0" class="Lava"/></tileset>')
  again("other/a.tmx", tmx("Ground=1,1,1"))
  equal(
    ask(
      play({ mod, scenario = "m:a" }),
      "#tilth.list('scenario'), map:tile(0, 0).type, map:count('lava')"
    ),
    '2, "m:land_0", 0'
  )
end)

test("what was written by hand is never touched", function()
  importing.clear()
  again("a.tmx", tmx("Ground=1,1,1"))
  local mine = 'require("imported") tilth.patch("tile", "land_0", { color = "#123456" })'
  importing.write("m/init.lua", mine)
  again("a.tmx", tmx("Ground=1,2,2"), "--force")
  equal(host.read_file(mod .. "/init.lua"), mine)
  equal(play({ mod }):color(0, 0), "#123456")
  importing.write("m/imported/a.lua", (host.read_file(mod .. "/imported/a.lua"):gsub("\n", "\r\n")))
  again("a.tmx", tmx("Ground=2,2,2"))
  importing.write("m/imported/a.lua", "-- mine")
  contains(
    select(2, importing.run(importing.write("a.tmx", tmx("Ground=3,3,3")))),
    "a.lua has been edited"
  )
  importing.write("m/imported/ledger.json", "<<<<<<< HEAD")
  contains(select(2, importing.run(importing.folder .. "/a.tmx")), "ledger.json is damaged")
  equal(host.read_file(mod .. "/imported/a.lua"), "-- mine")
end)

test("two files for a mod to require have names of their own", function()
  importing.clear()
  again("a.tmx", tmx("Ground=1,1,1"))
  again("b.tmx", tmx("Ground=1,1,1", "<object/>"), "-o", mod .. "/maps/b.lua")
  again("c.tmx", tmx("Ground=1,1,1", "<object/>"), "-o", mod .. "/c.lua")
  importing.write("m/init.lua", 'print(require("maps.b"), require("c"))')
  local game = play({ mod })
  equal(game:output(), "m:b\tm:c")
  equal(ask(game, "tilth.list('tile')"), '{ "m:b_land_0", "m:c_land_0" }')
  contains(
    select(2, importing.run(importing.folder .. "/a.tmx", "-o", mod .. "/c.lua")),
    "holds another map"
  )
  contains(
    select(2, importing.run(importing.folder .. "/a.tmx", "-o", mod .. "/init.lua")),
    "exists already"
  )
end)

test("a running game follows an import", function()
  importing.clear()
  again("a.tmx", tmx("Ground=1,1,1", '<object id="1" class="Cat" x="8"/>'))
  local game = play({ mod })
  ask(game, "tilth.storage.cat = tilth.entity(1)")
  again("a.tmx", tmx("Ground=1,2,1 Roof=0,0,3", '<object id="1" class="Cat" x="40"/>'))
  game:reload()
  equal(
    ask(game, "map:tile(1, 0).type, map:tile(2, 0).roof, tilth.storage.cat.x"),
    '"m:land_1", "m:roof__land_2", 2'
  )
end)
