-- Imports maps that are written here in each of Tiled's forms, and plays what comes of them.

local host = require("host")
local importing = require("importing")

local ask, load, refusal = importing.ask, importing.load, importing.refusal
local shell, write = importing.shell, importing.write

local GIDS = { 1, 2, 0, 3, 0x80000002, 0x60000001 }
local RAW, CSV = string.pack("<" .. ("I4"):rep(6), table.unpack(GIDS)), table.concat(GIDS, ",")

local function tmx(body, attributes)
  return ([[<?xml version="1.0" encoding="UTF-8"?>
<map width="3" height="2" tilewidth="16" tileheight="16" %s>
<tileset firstgid="1" name="land"><tile id="1" type="Deep water"/></tileset>%s</map>]]):format(
    attributes or "",
    body
  )
end

local function layer(attributes, data)
  return ('<layer name="ground" width="3" height="2"><data %s>%s</data></layer>'):format(
    attributes,
    data
  )
end

local PLAIN = tmx(layer('encoding="csv"', CSV))

local function tmj(rest)
  return ([[{ "layers": [{ "type": "tilelayer", "name": "ground", "width": 3, "height": 2, %s }],
    "tilesets": [{ "firstgid": 1, "name": "land", "tiles": [{ "id": 1, "class": "Deep water" }] }],
    "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16 }]]):format(rest)
end

-- A stream with one block that is stored as it is, in the formats of RFC 1950 and RFC 8878.
local function zlib(bytes)
  local low, high = 1, 0
  for at = 1, #bytes do
    low = (low + bytes:byte(at)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x01\x01"
    .. string.pack("<I2I2", #bytes, ~#bytes & 0xFFFF)
    .. bytes
    .. string.pack(">I2I2", high, low)
end

local function zstd(bytes)
  return "\x28\xB5\x2F\xFD\x20" .. string.pack("<BI3", #bytes, #bytes << 3 | 1) .. bytes
end

local function packed(compression, bytes)
  return tmx(
    layer(('encoding="base64" compression="%s"'):format(compression), shell("base64", bytes))
  )
end

test("every encoding, and every way of saving it, gives the same map", function()
  local game = load("a.tmx", PLAIN)
  equal(
    ask(game, 'map:read("type")'),
    '{ "m:land_0", "m:land_1", "m:empty", "m:land_2", "m:land_1", "m:land_0" }'
  )
  equal(ask(game, 'map:read("flips"), map:count("deep_water")'), "{ 0, 0, 0, 0, 8, 6 }, 2")
  write("land.tsx", '<tileset name="land"><tile id="1" class="Deep water"/></tileset>')
  write("land.tsj", '{ "name": "land", "tiles": [{ "id": 1, "type": "Deep water" }] }')
  for _, content in ipairs({
    packed("", RAW),
    packed("zlib", zlib(RAW)),
    packed("GZIP", shell("gzip", RAW)),
    packed("zstd", zstd(RAW)),
    tmx(layer("", (CSV:gsub("(%d+),?", '<tile gid="%1"/>')))),
    tmx("<group><group>" .. layer('encoding="CSV"', "\n" .. CSV .. "\n\n") .. "</group></group>"),
    (PLAIN:gsub("<tileset.*</tileset>", '<tileset firstgid="1" source="land.tsx"/>')),
    (PLAIN:gsub("<tileset.*</tileset>", '<tileset source="./land.tsj" firstgid="1"/>')),
    "\239\187\191\r\n\r\n" .. PLAIN:gsub("\n", "\r\n"),
    tmj('"data": [' .. CSV .. "]"),
    "\239\187\191" .. tmj(
      ('"Encoding": "base64", "compression": "zstd", "data": "%s"'):format(
        shell("base64 -w0", zstd(RAW))
      )
    ),
  }) do
    equal(load(content:find("<") and "b.TMX" or "b.tmj", content):hash(), game:hash())
  end
end)

test("an infinite map is cut to its tiles, with its layers and objects in place", function()
  local game, report = load(
    "a.tmx",
    tmx(
      [[
    <layer name="ground"><data encoding="csv">
      <chunk x="-4" y="-2" width="4" height="2">0,0,0,0, 0,0,1,1</chunk>
      <chunk x="0" y="0" width="4" height="2">2,0,0,0, 0,0,0,0</chunk></data></layer>
    <layer name="Roofs"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">3</chunk></data></layer>
    <group offsetx="16"><objectgroup>
    <object type="Spawn" x="-24" y="-8"><point/></object></objectgroup></group>]],
      'infinite="1"'
    )
  )
  equal(
    ask(
      game,
      "map.width, map.height, map:tile(2, 1).type, map:tile(2, 1).roofs, tilth.entity(1).tile"
    ),
    '3, 2, "m:land_1", "m:roofs__land_2", tile 1, 0 of map 1'
  )
  contains(report, "Tiled's tile -2, -1 is now 0, 0")
end)

test("objects become entities and zones, with their properties", function()
  write(
    "chest.tx",
    [[<template><tileset firstgid="7" source="land.tsx"/><object type="Chest" gid="7" width="16" height="16">
    <properties><property name="gold" type="int" value="5"/>
    <property name="Locked" type="bool" value="true"/></properties></object></template>]]
  )
  write("land.tsx", '<tileset name="land"/>')
  local game, report = load(
    "a.tmx",
    tmx([[<objectgroup>
    <object template="chest.tx" x="32" y="32"><properties><property name="gold" type="int" value="9"/></properties></object>
    <object name="Pen" class="Field" x="0" y="0" width="32" height="16"/>
    <object name="Pen" x="16" y="0" width="32" height="16" rotation="90"/>
    <object x="0" y="0"><polygon points="0,0 44,0 0,30"/></object>
    <object x="8" y="24"><polyline points="0,0 32,0"/></object>
    <object x="0" y="0" width="48" height="32"><ellipse/></object>
    <object x="999" y="0"/><object x="0" y="0"><text>hi</text></object></objectgroup>]])
  )
  equal(
    ask(game, "tilth.entity(1).tile, tilth.entity(1).chest"),
    "tile 2, 1 of map 1, { gold = 9, locked = true }"
  )
  local covered = "local all = '' for zone in tilth.zones() do "
    .. "for _, tile in ipairs(zone:tiles()) do all = all .. tile.y * 3 + tile.x end "
    .. "all = all .. ' ' end return all"
  equal(ask(game, covered), '"01 03 013 345 012345 "')
  contains(report, "lies off the map", "a text object")
end)

test("a whole number in JSON may have a point", function()
  local map = [[{ "width": 2.0, "height": 1.0, "tilewidth": 16.0, "tileheight": 16.0,
    "tilesets": [{ "firstgid": 1.0, "name": "land" }],
    "layers": [{ "type": "tilelayer", "width": 2.0, "height": 1.0, "data": [1.0, 2.0] },
      { "type": "objectgroup",
        "objects": [{ "id": 7.0, "x": 0.0, "y": 0.0, "width": 32.0, "height": 16.0 }] }] }]]
  load("a.tmj", map)
  local with_points = importing.output()
  load("a.tmj", (map:gsub("%.0", "")))
  equal(with_points, importing.output())
  contains(with_points, '"object_7"')
end)

test("an object lands on the tile that Tiled shows it on, in each orientation", function()
  local point = '<object x="%d" y="%d"><point/></object>'
  for _, case in ipairs({
    { 'orientation="staggered"', point:format(160, 112), "2, 6" },
    { 'orientation="staggered"', point:format(140, 96), "1, 5" },
    {
      'orientation="staggered" staggeraxis="x" staggerindex="even"',
      point:format(160, 70),
      "4, 1",
    },
    { 'orientation="hexagonal" hexsidelength="16"', point:format(160, 160), "2, 6" },
    { 'orientation="isometric"', '<object gid="1" x="96" y="96"/>', "2, 2" },
    { 'orientation="isometric"', point:format(80, 112), "3, 2", 64 },
    { "", '<object x="64" y="64" rotation="90"><polyline points="0,0 0,-100"/></object>', "1, 2" },
  }) do
    local source = ([[<map %s width="8" height="8" tilewidth="64" tileheight="32">
      <tileset firstgid="1" name="land"/><objectgroup offsetx="%d">%s</objectgroup></map>]]):format(
      case[1],
      case[4] or 0,
      case[2]
    )
    local place = "tilth.entity(1).tile or tilth.entity(1):tiles()[1]"
    equal(ask(load("a.tmx", source), place), "tile " .. case[3] .. " of map 1")
  end
end)

test("a map with more tiles than the keyboard has letters", function()
  local gids = {}
  for at = 1, 900 do
    gids[at] = at
  end
  local source = tmx(layer('encoding="csv"', table.concat(gids, ","))):gsub(
    'width="3" height="2"',
    'width="30" height="30"'
  )
  equal(ask(load("a.tmx", source), "map:tile(29, 29).type"), '"m:land_899"')
end)

test("a thin shape takes no tile beyond its edge, and round ones leave their corners", function()
  local game = load(
    "a.tmx",
    [[<map width="8" height="8" tilewidth="16" tileheight="16"><objectgroup>
    <object x="0" y="0" width="64" height="4"/><object x="16" y="28" width="4" height="36"/>
    <object x="0" y="0" width="128" height="64"><capsule/></object>
    <object x="-50" y="0" width="16" height="16"/></objectgroup></map>]]
  )
  equal(
    ask(game, "local n = {} for z in tilth.zones() do n[#n + 1] = z.zone.size end return n"),
    "{ 4, 3, 28, 0 }"
  )
end)

local function properties(list)
  return "<properties>"
    .. list:gsub("(%S+):(%S*)=(%S*)", '<property name="%1" type="%2" value="%3"/>')
    .. "</properties>"
end

test("a property comes from the object, else its template, its tile or its class", function()
  write(
    "game.tiled-project",
    [[{ "propertyTypes": [
    { "type": "class", "name": "Stats", "members": [{ "name": "hp", "type": "int", "value": 3 },
      { "name": "foe", "type": "object", "value": 0 }] },
    { "type": "class", "name": "Chest", "color": "#ff102030", "members": [
      { "name": "gold", "type": "int", "value": 1 }, { "name": "lid", "type": "string", "value": "oak" },
      { "name": "stats", "type": "class", "propertyType": "Stats", "value": { "hp": 4 } }] }] }]]
  )
  local tileset = '<tileset name="t"><tile id="0" type="Chest">'
    .. properties("gold:int=5")
    .. "</tile></tileset>"
  write("t.tsx", tileset)
  write(
    "rich.tx",
    '<template><tileset firstgid="3" source="t.tsx"/><object gid="3">'
      .. properties("gold:int=7")
      .. "</object></template>"
  )
  local game, report = load(
    "a.tmx",
    ([[<map width="4" height="1" tilewidth="16" tileheight="16">%s<tileset firstgid="1" source="t.tsx"/>
    <layer name="Floor">%s<data encoding="csv">1,0,0,0</data></layer><objectgroup>
    <object id="1" gid="1" y="16"/><object id="2" gid="1" y="16">%s</object>
    <object id="3" template="rich.tx" y="16"/><object id="4" template="rich.tx" y="16">%s</object>
    <object id="5" class="Chest" visible="0"><properties><property name="stats" type="class" propertytype="Stats">%s</property>
    <property name="loot" type="list"><item value="a"/><item value="b"/></property>
    <property name="mixed" type="list"><item value="a"/><item type="int" value="2"/></property></properties></object>
    </objectgroup></map>]]):format(
      properties("music:file=a.ogg boss:object=2"),
      properties("slippery:bool=true"),
      properties("gold:int=9"),
      properties("gold:int=0"),
      properties("foe:object=1")
    )
  )
  os.remove(importing.folder .. "/game.tiled-project")
  equal(report, "")
  local each =
    "local n = {} for e in tilth.entities('chest') do n[#n + 1] = e.chest.%s end return n"
  equal(ask(game, each:format("gold")), "{ 5, 9, 7, 0, 1 }")
  equal(ask(game, each:format("stats_hp")), "{ 4, 4, 4, 4, 3 }")
  equal(
    ask(
      game,
      "local e = tilth.entity(5) local c = e.chest return c.stats_foe.id, c.lid, c.loot[2], "
        .. "c.mixed_2, e.pose.opacity"
    ),
    '1, "oak", "b", 2, 0'
  )
  equal(
    ask(game, "map:tile(0, 0).gold, tilth.get('tile', 't_0').data.properties.lid"),
    '5.0, "oak"'
  )
  equal(
    ask(
      game,
      "local m = tilth.zones('map_properties')().map_properties return m.music, m.boss.chest.gold"
    ),
    '"a.ogg", 9'
  )
  equal(
    ask(game, "tilth.zones('layer_properties')().layer_properties"),
    '{ name = "Floor", slippery = true }'
  )
  contains(game:view("tilth:declarations"), "#102030")
end)

test("names in any script can be told apart, and keep their labels", function()
  local body = ""
  for index, name in ipairs({
    "Tür",
    "Tur",
    "扉",
    "宝箱",
    "дверь",
    "end",
    "a b",
    "A-B",
    '\\"]]',
  }) do
    local own = ('<property name="%s" type="int" value="%d"/>'):format(
      name:gsub('"', "&quot;"),
      index
    )
    body = body
      .. ('<object class="%s"/><object class="All"><properties>%s</properties></object>'):format(
        name:gsub('"', "&quot;"),
        own
      )
  end
  local game = load("a.tmx", tmx("<objectgroup>" .. body .. "</objectgroup>"))
  equal(ask(game, "#tilth.list('prototype')"), "10")
  equal(ask(game, "local n = 0 for _ in pairs(tilth.entity(2).all) do n = n + 1 end return n"), "9")
  contains(game:view("tilth:declarations"), '"label":"宝箱"', '"label":"Tür"', '"m:tur_')
  contains(game:view("tilth:data", '{"x": 0, "y": 0}'), "(дверь)")
end)

test("no name that Tilth has a use for keeps an import from loading", function()
  local source = (
    '"type"'
    .. host.read_file(TEST_FOLDER .. "/../lua_bindings/bind/tile.c")
    .. host.read_file(TEST_FOLDER .. "/../lua_bindings/bind/entity.c")
  ):gsub('"(%w+)"', '\n  "%1",') .. host
    .read_file(TEST_FOLDER .. "/../lua_bindings/builtin/simulation/types.lua")
    :gsub("\n  (%w+) = validate", '\n  "%1",')
  local objects, layers, list = "", "", ""
  for word in
    (source .. '\n  "pose",\n  "flips",\n  "label",\n  "layer",\n  "over",'):gmatch(
      '\n  "([%w_]+)",'
    )
  do
    objects, list = objects .. ('<object class="%s"/>'):format(word), list .. word .. ":int=1 "
    layers = layers .. layer('encoding="csv"', CSV):gsub("ground", word)
  end
  local game = load(
    "a.tmx",
    (
      tmx(layers .. "<objectgroup>" .. objects .. "</objectgroup>"):gsub(
        'water"/>',
        'water">' .. properties(list) .. "</tile>"
      )
    )
  )
  equal(ask(game, "map:tile(1, 0).color_value, map:tile(1, 0).x"), "1.0, 1")
end)

test("a tile's color is the mean of its pixels, and its terrain and shapes are there", function()
  importing.png(
    "t.png",
    { "bbbbr.", "bbggr." },
    { b = "\0\0\200\255", g = "\0\100\0\255", r = "\240\0\0\255", ["."] = "\9\9\9\0" }
  )
  local game, report = load(
    "a.tmx",
    [[<map width="3" height="1" tilewidth="2" tileheight="2" backgroundcolor="#000064">
    <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/>
    <tile id="0"><objectgroup><object x="1" y="0" width="1" height="2"/></objectgroup></tile>
    <wangsets><wangset name="Coast"><wangcolor name="Sea"/><wangcolor name="Grass"/>
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/></wangset></wangsets>
    </tileset><layer><data encoding="csv">1,2,3</data></layer>
    <layer name="hidden" visible="0"><data encoding="csv">3,3,3</data></layer></map>]]
  )
  equal(report, "")
  equal(
    table.concat({ game:color(0, 0), game:color(1, 0), game:color(2, 0) }),
    "#0000c8#003264#780032"
  )
  equal(
    ask(game, "map:count('sea'), map:count('grass'), tilth.get('tile', 't_1').label"),
    '2, 1, "Sea, Grass"'
  )
  equal(
    ask(game, "tilth.get('tile', 't_0').data.collision"),
    '{ { height = 1, shape = "rectangle", width = 0.5, x = 0.5, y = 0 } }'
  )
end)

local EVERYTHING = [[<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.12.0" class="Level" orientation="orthogonal" renderorder="left-up"
 compressionlevel="5" width="2" height="2" tilewidth="2" tileheight="2" infinite="0" backgroundcolor="#336699"
 parallaxoriginx="3" nextlayerid="9" nextobjectid="9" novelty="yes">
<editorsettings><export target="a.lua" format="lua"/></editorsettings>
<properties><property name="wind" type="float" value="1.5"/></properties>
<tileset firstgid="1" name="t" class="Art" tilewidth="2" tileheight="2" spacing="1" margin="1" tilecount="2"
 columns="2" objectalignment="top" tilerendersize="tile" fillmode="stretch">
<tileoffset x="1" y="2"/><grid orientation="orthogonal"/><transformations hflip="1"/>
<properties><property name="by" value="me"/></properties><image source="u.png" trans="#ff00ff"/>
<tile id="0" type="Grass" probability="0.5"><properties><property name="wet" type="bool" value="true"/></properties>
<objectgroup><object name="top" type="Solid" x="1" y="1" rotation="5"><polygon points="0,0 1,0 0,1"/></object></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="0" duration="250"/></animation></tile>
<wangsets><wangset name="Land" tile="1"><properties><property name="height" value="low"/></properties>
<wangcolor name="Lawn" color="#00ff00"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>
<group name="Group" offsetx="2" offsety="1" opacity="0.5" visible="1" tintcolor="#ffeeee" parallaxx="0.5" class="Deep">
<layer name="a" width="2" height="2" opacity="0.5" locked="1" mode="multiply"><data encoding="csv">1,2,0,1</data></layer>
<imagelayer name="Sky" offsetx="1" repeatx="1" repeaty="1" opacity="0.5"><image source="u.png" trans="#00ff00"/></imagelayer></group>
<objectgroup name="Things" draworder="index" offsety="1" tintcolor="#eeeeee" color="#ff0000" visible="1">
<object id="3" name="Rock" type="Stone" gid="2" x="2" y="2" width="3" height="1" rotation="30" visible="1" opacity="0.5"/>
<object id="5" name="Pen" x="1" y="0" width="2" height="2"><ellipse/>
<properties><property name="gate" type="object" value="3"/></properties></object>
<object id="7" x="0" y="0"><polyline points="0,0 3,1"/></object></objectgroup></map>]]

test("each attribute of a map is used, listed, or means nothing in a game", function()
  importing.png(
    "u.png",
    { ".......", ".ab.ba.", ".aa.bb.", "......." },
    { a = "aaa\255", b = "bbb\255", ["."] = "...\255" }
  )
  local count, report = importing.walk(
    "a.tmx",
    EVERYTHING,
    '(%w+)="()[^"]*()"',
    [[version encoding tiledversion compressionlevel nextlayerid nextobjectid target format infinite
    parallaxoriginx tilecount columns hflip probability tile color locked tilerendersize fillmode orientation
    name=height value=low name=a id=5]]
  )
  assert(count > 100, count)
  equal(
    report:gsub("not carried over: the attribute ", ""),
    [[
"novelty" of the map
"parallaxx" of a layer
"mode" of a layer
"properties" of a terrain set
]]
  )
end)

test("what is wrong is named", function()
  local entities =
    '<!DOCTYPE map [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><map>&b;</map>'
  local huge = (
    '<layer width="2048" height="2048"><data encoding="base64" ' .. 'compression="zlib"/></layer>'
  ):rep(9)
  for content, words in pairs({
    [tmx(layer('encoding="csv"', "1,2"))] = 'the layer "ground": it has 2 tiles',
    [tmx(layer('encoding="csv"', "1,2,3,4,x,6"))] = '"x" in place of a tile',
    [packed("zlib", zlib(RAW .. RAW))] = "another number of tiles",
    [packed("zstd", RAW)] = "zstd data cannot be unpacked",
    [packed("lzma", RAW)] = '"lzma"',
    [PLAIN:gsub('name="land"', 'source="gone.tsx"')] = 'gone.tsx" is missing',
    [PLAIN:gsub('width="3"', 'width="3000000000"')] = "it can have from 1",
    [PLAIN:sub(1, 150)] = "line 3",
    [PLAIN:gsub("Deep", "Tr\232s")] = "line 3: this is not text in UTF-8",
    ["\255\254" .. PLAIN:gsub(".", "%0\0")] = "save the file as UTF-8",
    ['<tileset name="t"/>'] = "a tileset of Tiled, and not a map",
    ["<svg/>"] = "XML of the kind <svg>",
    [tmj('"data": []')] = "it is JSON, and not XML",
    [importing.png("p.png", { "a" }, { a = "aaaa" })] = "it is a PNG picture",
    [tmx(huge)] = "more than 33,554,432 tiles",
    [("<a>"):rep(500)] = "nested more than 200 deep",
    [entities] = "declares entities",
    [""] = "it is empty",
  }) do
    contains(refusal("bad.tmx", content), "/bad.tmx: ", words)
  end
  contains(refusal("bad.tmj", '{ "width": 3,\n}'), "line 2")
  contains(refusal("bad.json", '{ "name": "package" }'), "it is JSON, and not a map of Tiled")
  contains(refusal("t.tsx", "<tileset/>"), "a tileset of Tiled; give a map")
  contains(refusal("a.zip", "PK\3\4"), "it is a zip archive")
  contains(refusal("a.jpg", "\255\216\255"), "it is a JPEG picture", "--format")
  equal(load("a.txt", PLAIN, "--format", "tmx"):hash(), load("a.tmx", PLAIN):hash())
  local circle = '{ "propertyTypes": [{ "name": "A", "members": [{ "name": "a", "type": "class", '
    .. '"propertyType": "A" }] }] }'
  contains(
    refusal("a.tmx", tmx("", 'class="A"'), "--project", write("p.json", circle)),
    "nested more than 16 deep"
  )
end)
