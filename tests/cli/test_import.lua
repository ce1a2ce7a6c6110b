-- Imports maps that are written here in each of Tiled's forms, and plays what comes of them.

local host = require("host")
local main = require("toolkit.main")

local folder = scratch_folder()

local function write(name, content)
  local file <close> = assert(io.open(folder .. "/" .. name, "wb"))
  file:write(content)
  return folder .. "/" .. name
end

local function shell(command, input)
  local pipe <close> = assert(io.popen(("%s <'%s'"):format(command, write("input", input))))
  return pipe:read("a")
end

-- Gives the status, and what went to standard error.
-- luacheck: push ignore 122
local function import(name, content, ...)
  local stderr, stdout, lines = io.stderr, print, {}
  io.stderr, _G.print =
    {
      write = function(_, ...)
        lines[#lines + 1] = table.concat({ ... })
      end,
    }, function() end
  local status = main("import", { write(name, content), "-o", folder .. "/m", "--name", "m", ... })
  io.stderr, _G.print = stderr, stdout
  return status, table.concat(lines)
end

-- luacheck: pop

local function load(name, content)
  local status, report = import(name, content, "--force")
  assert(status == 0, report)
  return play({ folder .. "/m" }), report
end

local function refusal(name, content)
  local status, report = import(name, content, "--force")
  equal(status, 1)
  return report
end

local function ask(game, code)
  return (
    host.read_json(select(2, assert(game:act("tilth:console", ('{"code": %q}'):format(code)))))
  )
end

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
    '{ "m:m_land_0", "m:m_deep_water", "m:m_empty", "m:m_land_2", "m:m_deep_water", "m:m_land_0" }'
  )
  equal(ask(game, 'map:read("m_flips")'), "{ 0, 0, 0, 0, 8, 6 }")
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
    "\255\254" .. PLAIN:gsub("UTF%-8", "UTF-16"):gsub(".", "%0\0"),
    tmj('"data": [' .. CSV .. "]"),
    "\239\187\191" .. tmj(
      ('"Encoding": "base64", "compression": "zstd", "data": "%s"'):format(
        shell("base64 -w0", zstd(RAW))
      )
    ),
  }) do
    equal(load("b.map", content):hash(), game:hash())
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
    <imagelayer name="sky"/>
    <group offsetx="16"><objectgroup>
    <object type="Spawn" x="-24" y="-8"><point/></object></objectgroup></group>]],
      'infinite="1"'
    )
  )
  equal(
    ask(
      game,
      "map.width, map.height, map:tile(2, 1).type, map:tile(2, 1).m_roofs, tilth.entity(1).tile"
    ),
    '3, 2, "m:m_deep_water", "m:m_roofs_land_2", tile 1, 0 of map 1'
  )
  contains(report, "Tiled's tile -2, -1 is now 0, 0", 'the image layer "sky"')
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
    ask(game, "tilth.entity(1).tile, tilth.entity(1).m_chest"),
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
  local with_points = host.read_file(folder .. "/m/init.lua")
  load("a.tmj", (map:gsub("%.0", "")))
  equal(with_points, (host.read_file(folder .. "/m/init.lua")))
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

local NEFIA = [[
meta: { format: 1 }
grid: |
  ..#
  .é.
tilemap:
  .: Elona.Grass
  '#': Elona.Wall
  é: "\"]=]) os.exit() --\n\\"
entities:
- uid: 0
  components:
  - type: Map
  - type: MapGenZones
    zones:
    - zoneId: Ranch
      protoId: MyMod.ZoneRanch
      tiles:
      - 0, 1
      - 2,1
- uid: 1
  protoId: Elona.Cow
  components: [{ type: Spatial, pos: "1,0", parent: 0 }, { type: Hunger }]
]]

test("a blueprint of OpenNefia keeps its zones and entities, and its names stay text", function()
  local game, report = load("a.yml", NEFIA)
  equal(
    ask(
      game,
      "tilth.entity(1).tile, tilth.entity(2):tiles(), tilth.get('blueprint', 'm').zones[1].id"
    ),
    'tile 1, 0 of map 1, { tile 0, 1 of map 1, tile 2, 1 of map 1 }, "Ranch"'
  )
  equal(
    host.read_json(game:view("tilth:inspect", '{"x": 1, "y": 1}')).label,
    '"]=]) os.exit() --\n\\'
  )
  contains(report, 'the component "Hunger"')
  equal(
    load("b.yml", "\239\187\191\r\n" .. NEFIA:gsub("\n", "\r\n"):gsub("protoId", "ProtoID")):hash(),
    game:hash()
  )
end)

test("a map with more stacks of tiles than the keyboard has letters", function()
  local gids = {}
  for at = 1, 900 do
    gids[at] = at
  end
  local source = tmx(layer('encoding="csv"', table.concat(gids, ","))):gsub(
    'width="3" height="2"',
    'width="30" height="30"'
  )
  equal(ask(load("a.tmx", source), "map:tile(29, 29).type"), '"m:m_land_899"')
end)

test("what is wrong is named, and nothing is written over unasked", function()
  for content, words in pairs({
    [tmx(layer('encoding="csv"', "1,2"))] = 'the layer "ground": it has 2 tiles',
    [tmx(layer('encoding="csv"', "1,2,3,4,x,6"))] = 'tile number 5 is "x"',
    [packed("zlib", zlib(RAW .. RAW))] = "another number of tiles",
    [packed("zstd", RAW)] = "zstd data cannot be unpacked",
    [packed("lzma", RAW)] = '"lzma"',
    [PLAIN:gsub('name="land"', 'source="gone.tsx"')] = 'gone.tsx" is missing',
    [PLAIN:gsub('width="3"', 'width="3000000000"')] = "it can have from 1",
    [PLAIN:sub(1, 150)] = "line 3",
    ['<tileset name="t"/>'] = '"tileset"',
    ['{ "width": 3,\n}'] = "line 2",
    ['// A note\n{\n"width": 3 }'] = "read as YAML",
    [NEFIA:gsub("%.é%.", ".é")] = "ragged: row 2",
    [NEFIA:gsub("%.é%.", ".x.")] = '"x" in row 2, column 2',
    [NEFIA:gsub("2,1", "9,1")] = 'the zone "Ranch" has the tile 9, 1',
    [NEFIA:gsub("format: 1", "format: 2")] = 'format is "2"',
    [("["):rep(500)] = "nested too deeply",
    [""] = "it is empty",
  }) do
    contains(refusal("bad", content), "/bad: ", words)
  end
  local game = load("a.tmx", PLAIN)
  contains(select(2, import("a.yml", NEFIA)), "exists already")
  game:reload()
  equal(ask(game, "map:count('m_deep_water')"), "2")
end)
