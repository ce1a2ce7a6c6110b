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
  equal(ask(game, homes), '"object_2m:spawn__zone", "object_1m:spawn__zone"')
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

local function numbered(...)
  local id = 0
  return (
    tmx(...):gsub("<layer ", function()
      id = id + 1
      return ('<layer id="%d" '):format(id)
    end)
  )
end

test("a renamed layer goes on giving the types, and a renamed shape is the same zone", function()
  local area = '<object id="2" name="Green" width="16" height="16"/>'
  importing.clear()
  again("a.tmx", numbered("Ground=1,2,1 Roofs=0,0,3", area))
  local game = play({ mod })
  ask(game, "tilth.storage.lawn = tilth.entity(1)")
  local edited = numbered("Floor=1,2,1 Tops=0,0,3", (area:gsub("Green", "Park"))):gsub(
    "<layer ",
    '<layer id="9" name="Under"><data encoding="csv">4,4,4</data></layer>%0',
    1
  )
  equal(again("a.tmx", edited), 'note: "a": the layer or property "roofs" is gone from it\n')
  game:reload()
  equal(ask(game, "map:tile(1, 0).type, tilth.storage.lawn.area.name"), '"m:land_1", "Park"')
  assert(not game:log():find("made once"), game:log())
end)

test("a map keeps its name and its project, and gives them up when its Lua is deleted", function()
  local types = importing.write(
    "types.xml",
    '<objecttypes><objecttype name="Duck"><property name="speed" type="float" default="2.5"/>'
      .. "</objecttype></objecttypes>"
  )
  local map = tmx("Ground=1,1,1", '<object id="1" class="Duck"/>')
  importing.clear()
  again("z.tmx", map, "--name", "pond", "--project", types)
  equal(again("z.tmx", map), "")
  again("a.tmx", map:gsub("Duck", "Cat") .. "")
  local speeds =
    "tilth.list('scenario'), tilth.entity(1).duck.speed, tilth.spawn('duck').duck.speed"
  equal(ask(play({ mod }), speeds), '{ "m:pond", "m:a" }, 2.5, 2.5')
  contains(again("b.tmx", map, "--name", "a"), '"a" from ../b.tmx replaces the one from ../a.tmx')
  contains(again("a.tmx", map), '"a" is taken by the map from ../b.tmx')
  contains(again("z.tmx", map, "--name", "lake"), 'the map "pond" is removed')
  os.remove(mod .. "/imported/lake.lua")
  os.remove(mod .. "/imported/a.lua")
  again("z.tmx", map)
  contains(ask(play({ mod }), "#tilth.list('scenario'), tilth.list('scenario')[2]"), '2, "m:z"')
end)

test("an edit to a tileset reaches every map that uses it", function()
  local function gold(value)
    local tile = '<tile id="0" class="Water"><properties><property name="gold" type="int" '
    importing.write(
      "ore.tsx",
      ('<tileset name="ore">%svalue="%d"/></properties></tile></tileset>'):format(tile, value)
    )
  end
  local first = tmx("Ground=1,1,1"):gsub("land", "ore")
  importing.clear()
  gold(3)
  again("a.tmx", first)
  again("b.tmx", (tmx("Ground=1,1,1 Tops=1,1,1"):gsub("land", "ore")))
  again("w.map", "type octile\nheight 1\nwidth 2\nmap\n.W\n")
  gold(9)
  again("a.tmx", first)
  local code = "map:tile(0, 0).tops__gold, map:tile(0, 0):is('water')"
  equal(ask(play({ mod, scenario = "m:b" }), code), "9.0, true")
  importing.write("ore.tsx", '<tileset name="ore"/>')
  again("a.tmx", first)
  equal(ask(play({ mod }), "map:tile(0, 0):is('water')"), "false")
end)

test("a name that has to change is reported", function()
  local function duck(kind, value)
    local format = '<object id="1" class="Duck"><properties><property name="hp" type="%s" '
      .. 'value="%s"/></properties></object>'
    return tmx("Ground=1,1,1", format:format(kind, value))
  end
  importing.clear()
  again("a.tmx", duck("int", 5))
  again("b.tmx", duck("int", 5))
  contains(again("a.tmx", duck("string", "lots")), '"a": the field "hp" is now "hp_text"')
end)

test("erasing moves nothing on an infinite map, and a game keeps out of one that grows", function()
  local function infinite(tiles)
    local chunk = '<chunk x="0" y="0" width="4" height="1">' .. tiles .. "</chunk>"
    return (tmx("Ground=X"):gsub("X", chunk):gsub("<map ", '<map infinite="1" '))
  end
  importing.clear()
  again("a.tmx", infinite("0,1,2,3"))
  local game, types = play({ mod }), "map:tile(1, 0).type, map:tile(2, 0).type"
  again("a.tmx", infinite("0,0,2,1"))
  game:reload()
  equal(ask(game, types), '"m:land_1", "m:land_0"')
  again("a.tmx", infinite("4,3,2,1"))
  game:reload()
  equal(ask(game, types), '"m:land_1", "m:land_0"')
  contains(game:log(), "map 1 stays as it is")
end)
