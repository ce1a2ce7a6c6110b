-- The formats other than Tiled's.

local host = require("host")
local importing = require("importing")

local ask, load, refusal = importing.ask, importing.load, importing.refusal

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

test("OpenNefia's map entity is no loss, though it has no components", function()
  local plain = NEFIA:gsub("%- uid: 0.*%- uid: 1", "- uid: 0\n  protoId: Cave\n- uid: 1")
    :gsub(", { type: Hunger }", "")
  local game, report = load("a.yml", plain)
  equal(report, "")
  equal(
    ask(game, "tilth.count_entities('elona_cow'), tilth.entity(2).map_properties"),
    '1, { prototype = "Cave" }'
  )
  for content, words in pairs({
    [NEFIA:gsub("%.é%.", ".é")] = "ragged: row 2",
    [NEFIA:gsub("%.é%.", ".x.")] = '"x" in row 2, column 2',
    [NEFIA:gsub("2,1", "9,1")] = 'the zone "Ranch" has the tile 9, 1',
    [NEFIA:gsub("format: 1", "format: 2")] = 'format is "2"',
    [("["):rep(500)] = "nested too deeply",
    ["on: push"] = "not a blueprint of OpenNefia",
  }) do
    contains(refusal("bad.yml", content), "/bad.yml: ", words)
  end
end)

local COLORS = {
  r = "\255\0\0\255",
  k = "\0\0\0\255",
  g = "\128\128\128\255",
  w = "\255\255\255\255",
  ["."] = "\1\2\3\0",
}

test("a picture's colors are types, and its grays a field", function()
  local game = load("a.png", importing.png("p.png", { "rk.", "kkr" }, COLORS))
  equal(
    ask(game, "map:count('color_ff0000'), map:count('color_000000'), map:tile(2, 0).type"),
    '2, 3, "m:empty"'
  )
  equal(game:color(0, 0), "#ff0000")
  local grays = importing.png("p.png", { "kgw" }, COLORS)
  equal(ask(load("a.png", grays), "map:read('value')"), "{ 0.0, 128.0, 255.0 }")
  equal(ask(load("a.png", grays, "--field", "Height"), "map:sum('height')"), "383.0")
  equal(ask(load("a.png", grays, "--types"), "map:count('color_808080')"), "1")
  load("a.png", importing.png("p.png", { "kww" }, COLORS))
  importing.again("a.png", grays, "--name", "m")
  equal(ask(play({ importing.mod }), "map:count('color_ffffff')"), "1")
  contains(
    refusal("a.png", importing.png("p.png", { "rk" }, COLORS), "--field", "f"),
    "it has colors"
  )
  contains(refusal("a.png", grays:sub(1, -20)), "the picture is damaged")
  contains(
    refusal("a.png", grays:sub(1, 16) .. string.pack(">I4I4", 60000, 60000)),
    "60000 by 60000"
  )
  contains(refusal("a.png", "\255\216\255\224"), "it is a JPEG picture")
end)

local function rows_of(game, letters)
  local text = ask(game, "map.width, table.concat(map:read('type'))")
  local cells = text:match('"(.*)"'):gsub("m:", " "):gsub(" ([%w_]+)", letters)
  return (cells:gsub(("."):rep(tonumber(text:match("%d+"))), "%0/"))
end

test("Golly's runs become cells, whatever the header says", function()
  local letters = { dead = ".", alive = "o", state_2 = "2", state_25 = "p", state_255 = "y" }
  local game, report = load(
    "a.rle",
    "#N Glider\r\n#C It moves.\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2b\r\no$3o! The end.\r\n"
  )
  equal(rows_of(game, letters), ".o./..o/ooo/")
  equal(report, 'not carried over: the rule "B3/S23", which a mod has to state\n')
  contains(game:view("tilth:declarations"), '"label":"Glider"', "It moves.")
  equal(rows_of(load("a.rle", "x=1,y=1\n.A2B2$pAyO"), letters), ".o22/..../py../")
  contains(refusal("a.rle", "x = 1, y = 1\n99999999999999999999o!"), "it can have from 1")
  contains(refusal("a.rle", "x = 1, y = 1\nb?!"), '"?", which is no state')
  contains(refusal("a.rle", "[M2] (golly)\n"), "macrocell")
end)

test("MovingAI's terrains become types", function()
  local map = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"
  local game = load("a.map", map)
  equal(
    rows_of(game, { ground = ".", out_of_bounds = "@", trees = "T", swamp = "S", water = "W" }),
    "..@@/TSW./"
  )
  equal(ask(game, "map:count('passable')"), "4")
  contains(refusal("a.map", (map:gsub("TSW", "TS"))), "row 2 has 3 columns")
  contains(refusal("a.map", (map:gsub("TSW", "TSé"))), '"é" in column 3')
  contains(refusal("a.map", "<map/>"), "it is XML", "--format")
end)

local LDTK = [[{ "__header__": { "app": "LDtk" }, "jsonVersion": "1.5.3", "nextUid": 9, "defs": {
"layers": [{ "uid": 1, "parallaxFactorX": 0.5, "intGridValuesGroups": [{ "uid": 3, "identifier": "Solid" }],
  "intGridValues": [{ "value": 1, "identifier": "Wall", "color": "#804020", "groupUid": 3 }] }],
"entities": [{ "uid": 4, "color": "#00ff00", "renderMode": "Tile", "tileRenderMode": "FitInside", "tileOpacity": 0.5,
  "tileRect": { "tilesetUid": 6, "x": 0, "y": 0, "w": 2, "h": 2 },
  "fieldDefs": [{ "identifier": "uses", "__type": "Int", "defaultOverride": { "params": [3] } }] }, { "uid": 5, "color": "#0000ff", "resizableX": true }],
"tilesets": [{ "uid": 6, "identifier": "Art", "relPath": "t.png", "tileGridSize": 2,
  "customData": [{ "tileId": 1, "data": "cracked" }], "enumTags": [{ "enumValueId": "Stone", "tileIds": [1] }] }] },
"levels": [{ "identifier": "Cave", "iid": "a", "worldX": 0, "worldY": 4, "worldDepth": 2, "pxWid": 6, "pxHei": 4,
  "__bgColor": "#102030", "bgRelPath": "t.png", "__bgPos": { "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 4, 2] },
  "__neighbours": [{ "levelIid": "b", "dir": "e" }],
  "fieldInstances": [{ "__identifier": "music", "__type": "String", "__value": "drip" }],
  "layerInstances": [
  { "__identifier": "Things", "__type": "Entities", "__gridSize": 2, "__opacity": 0.5, "entityInstances": [
    { "__identifier": "Lever", "iid": "l", "defUid": 4, "px": [3, 4], "__pivot": [0.5, 1], "width": 2, "height": 3,
      "__tags": ["useful"], "__tile": { "tilesetUid": 6, "x": 1, "y": 0, "w": 2, "h": 2 }, "fieldInstances": [
      { "__identifier": "opens", "__type": "Array<EntityRef>", "__value": [{ "entityIid": "g", "levelIid": "a" }] },
      { "__identifier": "far", "__type": "EntityRef", "__value": { "entityIid": "y", "levelIid": "b" } },
      { "__identifier": "goal", "__type": "Point", "__value": { "cx": 2, "cy": 1 } },
      { "__identifier": "uses", "__type": "Int", "__value": null },
      { "__identifier": "on", "__type": "Bool", "__value": true }] },
    { "__identifier": "Gate", "iid": "g", "defUid": 5, "px": [0, 0], "width": 4, "height": 2 }] },
  { "__identifier": "Land", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 2, "__cWid": 3, "visible": true,
    "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 2, "__tilesetDefUid": 6, "intGridCsv": [1, 0, 0, 0, 1, 1], "autoLayerTiles": [
    { "px": [0, 0], "src": [0, 0], "t": 0, "f": 0 }, { "px": [0, 0], "src": [2, 0], "t": 1, "f": 2 },
    { "px": [1, 1], "src": [0, 0], "t": 0, "f": 0, "a": 0.5 }] }] },
{ "identifier": "Hall", "iid": "b", "externalRelPath": "hall.ldtkl" }] }]]

local HALL = '{ "pxWid": 2, "pxHei": 2, "layerInstances": [] }'

test("each level of LDtk is a map, with its stacks of tiles, entities and references", function()
  importing.png("t.png", { "rrww", "rrww" }, COLORS)
  importing.write("hall.ldtkl", HALL)
  importing.clear()
  local report = importing.again("a.ldtk", LDTK)
  local game = play({ importing.mod, scenario = "m:cave" })
  equal(
    ask(game, "tilth.list('scenario'), map:count('wall'), map:count('solid')"),
    '{ "m:cave", "m:hall" }, 3, 3'
  )
  equal(
    ask(
      game,
      "local t = map:tile(0, 0) return t.land_tiles, t.land_tiles_2, t.land_tiles_2__flips, "
        .. "t:is('stone')"
    ),
    '"m:land_tiles__art_0", "m:land_tiles_2__art_1", 4, true'
  )
  equal(game:color(0, 0) .. game:color(2, 1), "#ffffff#102030")
  equal(
    ask(
      game,
      "local e = tilth.entities('lever')() local l = e.lever return e.tile, "
        .. "l.opens[1].zone.size, l.goal, l.far, l.far_iid, l.uses"
    ),
    'tile 1, 1 of map 1, 2, tile 2, 1 of map 1, nil, "y", 0'
  )
  equal(
    ask(
      game,
      "local m = tilth.zones('map_properties')().map_properties return m.music, m.neighbors[1]"
    ),
    '"drip", "hall"'
  )
  equal(
    report:gsub("cave: not carried over: ", ""),
    [[
the attribute "parallaxfactorx" of a kind of layer
a reference in "far", whose target is not on this map
]]
  )
  equal(ask(game, "tilth.spawn('lever').lever.uses"), "3")
  report =
    importing.again("a.ldtk", (LDTK:gsub(',\n{ "identifier": "Hall.-}', ""):gsub("Cave", "Pit")))
  contains(report, 'the map "hall" is removed')
  contains(report, '"Pit" keeps the name "cave"')
  equal(ask(play({ importing.mod }), "tilth.list('scenario')"), '{ "m:cave" }')
  assert(not host.exists(importing.mod .. "/imported/hall.lua"))
  contains(refusal("hall.ldtkl", HALL), "one level of an LDtk project")
end)

test("each attribute of a project is used, listed, or means nothing in a game", function()
  local count = importing.walk(
    "a.ldtk",
    LDTK,
    '"([%w_]+)": [["]*()[%w_.#<>]+()',
    "app nextUid jsonVersion __type=String levelIid=b height=3 src=0"
  )
  assert(count > 110)
end)
