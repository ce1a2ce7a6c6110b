-- Tiled's XML and JSON files, both in the shape of the JSON, and the tiles of a layer.

local documents = require("import.documents")
local host = require("host")
local nodes = require("import.nodes")
local sketches = require("import.sketches")

local fail = sketches.fail

local tiled_files = {}

local LAYERS =
  { layer = "tilelayer", objectgroup = "objectgroup", group = "group", imagelayer = "imagelayer" }

-- The list that each of these elements goes in.
local LISTS = {
  tileset = "tilesets",
  object = "objects",
  tile = "tiles",
  chunk = "chunks",
  property = "properties",
  item = "items",
  frame = "animation",
  terrain = "terrains",
  wangset = "wangsets",
  wangcolor = "colors",
  wangcornercolor = "cornercolors",
  wangedgecolor = "edgecolors",
  wangtile = "wangtiles",
  objecttype = "objecttypes",
}

-- What these hold belongs to their parent in JSON.
local WRAPPERS =
  { data = true, properties = true, animation = true, terraintypes = true, wangsets = true }

-- The key for the text within each of these.
local TEXTS = { data = "data", chunk = "data", property = "value", item = "value", text = "text" }

---@param points string? as "0,0 3,4"
---@return table[]
local function points_of(points)
  local list = {}
  for pair in (points or ""):gmatch("%S+") do
    list[#list + 1] = { x = pair:match("^[^,]*"), y = pair:match(",(.*)") }
  end
  return list
end

---@param element table
---@return table
local function from_xml(element)
  local node, pieces, own_tag = {}, {}, element["#tag"]:lower()
  for key, value in pairs(element) do
    node[type(key) == "string" and key:lower() or "#"] = value
  end
  for _, child in ipairs(element) do
    local tag = type(child) == "table" and child["#tag"]:lower()
    local part = tag and from_xml(child) or {}
    local list = tag and (LAYERS[tag] and own_tag ~= "tile" and "layers" or LISTS[tag])
    if not tag then
      pieces[#pieces + 1] = child
    elseif list then
      node[list], part.type = nodes.items(node[list]), LAYERS[tag] or part.type
      table.insert(node[list], part)
    elseif WRAPPERS[tag] then
      for key, value in pairs(part) do
        node[key] = key == "#tag" and node[key] or value
      end
    else
      node[tag] = (tag == "polygon" or tag == "polyline") and points_of(part.points) or part
    end
  end
  if TEXTS[own_tag] and not (node.tiles or node.chunks or node.properties or node.items) then
    node[TEXTS[own_tag]] = node[TEXTS[own_tag]] or table.concat(pieces)
  end
  return node
end

---@param sketch import.Sketch
---@param document table
---@param kind string "map", "tileset" or "template"
---@return table node
function tiled_files.root(sketch, document, kind)
  local node =
    nodes.wrap(sketch, document["#tag"] and from_xml(document) or document, "the " .. kind)
  local found = (document["#tag"] or nodes.text(node.type) or kind):lower()
  if found ~= kind or kind == "map" and not (node.width and (node.layers or node.tilewidth)) then
    local is_tileds = found == "tileset"
      or found == "template"
      or found == "world"
      or found == "map" and kind ~= "map"
    error(
      is_tileds and ("it is a %s of Tiled, and not a %s"):format(found, kind)
        or ("it is %s, and not a %s of Tiled"):format(
          document["#tag"] and ("XML of the kind <%s>"):format(found) or "JSON",
          kind
        ),
      0
    )
  end
  return node
end

---A tileset or template, in the syntax that its name says.
---@param sketch import.Sketch
---@param path string
---@param kind string
---@return table node
function tiled_files.read(sketch, path, kind)
  local syntax = (path:lower():match("%.json$") or path:lower():match("%.ts?j$")) and "JSON"
    or "XML"
  return documents.within(path, function()
    return tiled_files.root(sketch, documents.read(sketch.job, path, syntax), kind)
  end)
end

---@param given any as "#AARRGGBB" or "#RRGGBB", where the sign may be left out
---@return string? color
---@return number opacity
function tiled_files.color(given)
  local digits = (nodes.text(given) or ""):lower():match("^#?(%x*)$")
  if not digits or #digits ~= 0 and #digits ~= 6 and #digits ~= 8 then
    fail("%s is not a color", tostring(given))
  end
  return digits ~= "" and "#" .. digits:sub(-6) or nil,
    #digits == 8 and tonumber(digits:sub(1, 2), 16) / 255 or 1
end

local DIGITS = {}
for value, digit in
  ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)")
do
  DIGITS[digit:byte()] = value - 1
end

---@param encoded string
---@return string
function tiled_files.from_base64(encoded)
  local digits = encoded:gsub("%s+", ""):gsub("==?$", "")
  if digits:find("[^%w+/]") then
    fail("its base64 has %s in it", digits:match("[^%w+/][\128-\191]*"))
  end
  return (
    digits:gsub("..?.?.?", function(group)
      local a, b, c, d = (group .. "AAA"):byte(1, 4)
      return string
        .pack(">I3", DIGITS[a] << 18 | DIGITS[b] << 12 | DIGITS[c] << 6 | DIGITS[d])
        :sub(1, #group - 1)
    end)
  )
end

local UNPACKERS = { zlib = host.inflate, gzip = host.inflate, zstd = host.unpack_zstd }

---@param compression string
---@param bytes string
---@param count integer
---@return string
local function unpacked(compression, bytes, count)
  if compression == "" then
    return bytes
  end
  local unpack = UNPACKERS[compression]
    or fail("its compression is %s; zlib, gzip and zstd are known", compression)
  local result, problem = unpack(bytes, 4 * count)
  return result or error(("its %s data cannot be unpacked: %s"):format(compression, problem), 0)
end

local PACKED = {
  __index = function(known, given)
    local gid = math.tointeger(tonumber(given))
    known[given] = gid and gid >> 32 == 0 and string.pack("<I4", gid)
      or fail(
        "it has %s in place of a tile's number",
        type(given) == "table" and "a list" or tostring(given)
      )
    return known[given]
  end,
}

---@param layer table
---@param chunk table the layer itself, or a part of it
---@param count integer
---@return string gids of four bytes each, with their flips
function tiled_files.gids(layer, chunk, count)
  local packed, list = setmetatable({}, PACKED), {}
  local encoding, compression =
    (nodes.text(layer.encoding) or ""):lower(), (nodes.text(layer.compression) or ""):lower()
  if type(chunk.data) == "table" or chunk.tiles then
    for index, item in ipairs(nodes.items(chunk.tiles or chunk.data)) do
      list[index] = packed[chunk.tiles and (nodes.items(item).gid or 0) or item]
    end
  elseif encoding == "base64" then
    list[1] = unpacked(compression, tiled_files.from_base64(nodes.text(chunk.data) or ""), count)
  elseif encoding == "csv" then
    list[1] = (nodes.text(chunk.data) or ""):match("^[%s,]*(.*)"):gsub("([^%s,]+)[%s,]*", packed)
  elseif encoding ~= "" then
    fail("its encoding is %s; csv and base64 are known", encoding)
  end
  local gids = table.concat(list)
  return #gids == 4 * count and gids
    or fail("it has %g tiles, and its size calls for %d", #gids / 4, count)
end

return tiled_files
