-- Sound inputs, from which the fuzzers start.

local seeds = {}

seeds.manifests = {
  '{ name = "m", version = "1.0.0", api = 1 }',
  '{ name = "m", version = "0.2.10", api = 1, title = "M", description = "Text", depends = { "other >= 0.1, < 2", "? absent" } }',
}

seeds.blueprints = {
  [[{ grid = "..#\n.é.", legend = { ["."] = "grass", ["#"] = "rock", ["é"] = { type = "water", cover = "moss", a = 1.5, whole = 2 } } }]],
  [[{ grid = "\n  pp.\n  .c.\n", legend = { ["."] = "grass", p = "rock", c = "water" },
  entities = { { prototype = "cow", at = { 0, 1 }, components = { herd = { size = 3, names = { "a", "b" } } } }, { prototype = "cow", mark = "c" } },
  zones = { { id = "pen", prototype = "pen", mark = "p", tiles = { { 2, 1 }, { 0, 0, 2, 2 } }, components = { herd = { kind = "rock" } } } } }]],
}

seeds.actions = {
  'city:build {"x": 5, "y": 6, "map": 1, "type": "city:road"}',
  'm:all {"x": 1, "y": 2, "whole": 3, "number": 0.5, "flag": true, "text": "b", "type": "city:wild", "entity": 1, "data": {"a": [1, {"b": null}], "é": "\\u00e9"}}',
  'tilth:inspect {"x": 4, "y": 4, "map": 1}',
  'tilth:data {"x": 4, "y": 4}',
  'tilth:panels {"x": 1, "y": 1, "opened": "m:none"}',
  'tilth:preview {"tool": "city:builder", "args": {"x": 1, "y": 1, "type": "city:road"}, "width": 2, "height": 3}',
  'tilth:totals {"names": ["city:heat", "city:wild"]}',
  'tilth:origins {"name": "city:wild"}',
  'tilth:goals {"map": 1}',
  'tilth:texts {"mod": "city"}',
}

local function sample(test_file, name)
  local source =
    require("host").read_file(("%s/cli/test_import_%s.lua"):format(TEST_FOLDER, test_file))
  return assert(source:match("local " .. name .. " =%s*%[%[(.-[>}])%]%]\n"))
end

local TILED =
  [[<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="%d">
<properties><property name="wind" type="float" value="1.5"/></properties>
<tileset firstgid="1" name="land" tilecount="4"><tile id="1" type="Deep water"/></tileset>
%s
</map>]]

seeds.importers = {
  "#N Glider\n#CXRLE Pos=1,2\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o2$.A2pB!",
  "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n",
  -- The fullest samples are those of the tests.
  sample("tiled", "EVERYTHING"),
  (sample("formats", "LDTK"):gsub(',\n{ "identifier": "Hall.-}', "")),
  TILED:format(
    0,
    [[<layer name="ground" width="3" height="2"><data encoding="csv">1,2,0,3,2147483650,1</data></layer>
<layer name="b" width="3" height="2"><data encoding="base64">AQAAAAIAAAAAAAAAAwAAAAEAAAABAAAA</data></layer>
<group offsetx="16"><objectgroup name="things">
<object id="1" name="Pen" class="Field" x="0" y="0" width="32" height="16" rotation="0"/>
<object id="2" type="Chest" gid="2" x="16" y="16" width="16" height="16"><properties><property name="gold" type="int" value="9"/></properties></object>
<object x="0" y="0"><polygon points="0,0 24,0 0,30"/></object>
<object x="8" y="24"><polyline points="0,0 12,0"/></object>
<object x="0" y="0" width="28" height="32"><ellipse/></object>
</objectgroup></group>]]
  ),
  TILED:format(
    1,
    [[<layer name="ground"><data encoding="csv">
<chunk x="-4" y="-2" width="2" height="2">0,0,1,1</chunk>
<chunk x="0" y="0" width="1" height="2">2,3</chunk></data></layer>]]
  ),
  [[{ "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
"tilesets": [{ "firstgid": 1, "name": "land", "tiles": [{ "id": 1, "class": "Water" }] }],
"layers": [{ "type": "tilelayer", "name": "ground", "width": 3, "height": 2, "data": [1, 2, 0, 3, 2, 1] },
{ "type": "group", "layers": [{ "type": "objectgroup", "objects": [
{ "name": "a", "type": "Sign", "x": 8, "y": 8, "point": true, "properties": [{ "name": "text", "type": "string", "value": "hi" }] },
{ "x": 0, "y": 0, "polygon": [{ "x": 0, "y": 0 }, { "x": 40, "y": 0 }, { "x": 0, "y": 30 }] }] }] }] }]],
  [[
meta: { format: 1 }
grid: |
  ..#
  .é.
tilemap: { .: Grass, "#": Wall, é: Tree }
entities:
- uid: 0
  components:
  - type: MapGenZones
    zones:
    - { zoneId: Pen, protoId: Ranch, tiles: ["0, 1", "2,1"] }
- uid: 1
  protoId: Cow
  components: [{ type: Spatial, pos: "1,0", parent: 0 }]
]],
}

-- The last of these is a store, which mutate.ops builds on. Names count as in_core.c defines them.
local function op(code, a, b, name, direction, value)
  return string.pack("BBBBBB", code, a, b, 0, name, direction or 5)
    .. string.pack("<f", value or 0):sub(3)
end
local START = op(2, 0, 0, 0, 5, 1) .. op(4, 0, 0, 7, 6) .. op(1, 0, 0, 0, 5, 3) .. op(4, 0, 0, 8, 0)
seeds.ops = {
  START .. op(12, 1, 2, 0) .. op(36, 0, 4, 9),
  START .. op(4, 0, 0, 1, 9) .. op(10, 4, 0, 13) .. op(29, 1, 5, 0) .. op(37, 6, 0, 15) .. op(
    36,
    6,
    4,
    1
  ) .. op(36, 0, 5, 8),
}

-- SELF, TILE and INTEGER fill three registers, and then END.
seeds.programs =
  { "\69\0\0\0\0\0\0\0" .. "\76\16\0\0\0\0\0\0" .. "\3\32\0\0\0\0\0\2" .. "\31\0\0\0\0\0\0\0" }

-- Each is a list of a kind, a name and its options.
seeds.declarations = {
  [[{ { "region", "room", { of = { "grass", "soft" }, moves = 8, overlay = { label = "Rooms" } } },
  { "field", "far", { distance = { to = "rock", having = "a", cost = "weight", moves = 8, max = 40 } } } }]],
  [[{ { "field", "lit", { light = { from = "a", radius = 12, blocks = "rock" }, overlay = { label = "Light" } } },
  { "field", "dye", { carried = true, integer = true } }, { "variable", "v", { integer = true, default = 3, per = "map" } },
  { "scenario", "z", { width = 40, height = 35, fill = "water", wrap = "x", chunk_side = 7 } } }]],
  [[{ { "sprite", "s", { flip = true, tint = "#abc", offset = { 0.5, 0 }, frames = { { seconds = 0.5, shapes = {
  { color = "#123456", oval = { 1, 2, 8, 9 } }, { color = "#fff", opacity = 0.5, polygon = { 0, 0, 16, 0, 8, 16 } } } } } } },
  { "tile", "hut", { sprite = "s", icon = "s", joins = "soft", curb = "#777", details = { { sprite = "s", stages = { field = "a", max = 3 } } } } },
  { "sound", "beep", { plays_on = "goal", notes = { { pitch = 440, to = 220, seconds = 0.1, wave = "noise" } } } } }]],
}

return seeds
