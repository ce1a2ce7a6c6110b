-- Tiled's tilesets. A tile becomes a sprite, and a type in each layer that it is used in.

local documents = require("import.documents")
local host = require("host")
local names = require("import.names")
local nodes = require("import.nodes")
local pictures = require("import.pictures")
local properties = require("import.tiled_properties")
local sketches = require("import.sketches")
local text = require("toolkit.text")
local tiled_files = require("import.tiled_files")

local number, whole = nodes.number, nodes.whole

local tilesets = {}

local MAX_FLOAT = 3.4e38

---@class import.Tile
---@field class string?
---@field own import.Properties
---@field data table what else there is to know of it
---@field image table? see tilesets.image_of
---@field part number[]?
---@field frames number[][]? the id and the seconds of each

---@class import.Tileset
---@field first integer
---@field label string
---@field word string
---@field width number of a tile, in pixels
---@field height number
---@field offset number[]
---@field alignment string
---@field fills_grid boolean
---@field keeps_aspect boolean
---@field margin number
---@field spacing number
---@field image table?
---@field data table?
---@field tiles table<integer, import.Tile>

---@param sketch import.Sketch
---@param node table that may have an image
---@param file string that holds it
---@return { path: string, bytes: string?, transparent: string? }?
function tilesets.image_of(sketch, node, file)
  local image = type(node.image) == "table" and nodes.wrap(sketch, node.image, "an image")
  local path, embedded =
    nodes.text(image and image.source or node.image), image and nodes.text(image.data)
  local transparent = tiled_files.color(image and image.trans or node.transparentcolor)
  return (path or embedded)
      and {
        path = path and documents.beside(file, path) or "embedded",
        bytes = embedded and tiled_files.from_base64(embedded) or nil,
        transparent = transparent,
      }
    or nil
end

---@param sketch import.Sketch
---@param image table?
---@return import.Image?
function tilesets.open(sketch, image)
  if image and not image.tried then
    image.tried, image.opened = true, pictures.open(sketch, image.path, image.bytes)
  end
  return image and image.opened
end

---@param set import.Properties
---@return table?
local function plain(set)
  return next(set) and properties.plain({ sort = "class", value = set }) or nil
end

---The shapes of the collision editor, in tiles from the top left of the tile's picture.
---@param tiled import.Tiled
---@param group any
---@return table[]?
local function collision_of(tiled, group)
  local sketch, shapes = tiled.sketch, {}
  local node = nodes.wrap(sketch, group, "a tile's collision layer")
  for index, object in ipairs(nodes.list(sketch, node, "objects", "a collision shape")) do
    local class, points = nodes.text(object.class) or nodes.text(object.type), {}
    for _, point in
      ipairs(nodes.list(sketch, object, object.polygon and "polygon" or "polyline", "a point"))
    do
      table.move(
        { number(point, "x") / tiled.width, number(point, "y") / tiled.height },
        1,
        2,
        #points + 1,
        points
      )
    end
    shapes[index] = {
      shape = tilesets.shape_of(object),
      name = nodes.text(object.name),
      class = class,
      x = number(object, "x", 0) / tiled.width,
      y = number(object, "y", 0) / tiled.height,
      width = number(object, "width", 0) / tiled.width,
      height = number(object, "height", 0) / tiled.height,
      degrees = number(object, "rotation", 0) ~= 0 and number(object, "rotation") or nil,
      points = points[1] and points,
      properties = plain(properties.inherit(tiled, class, properties.own(tiled, object))),
    }
  end
  return shapes[1] and shapes
end

---@param object table
---@return string
function tilesets.shape_of(object)
  local found = "rectangle"
  for _, shape in ipairs({ "ellipse", "capsule", "point", "polygon", "polyline" }) do
    found = object[shape] and shape or found
  end
  return found
end

---@param given any a list, or one in text with commas
---@return table indexes with false for none
local function indexes_of(given)
  local list = {}
  for item in ((nodes.text(given) or "") .. ","):gmatch("([^,]*),") do
    list[#list + 1] = tonumber(item) or false
  end
  return type(given) == "table" and given or list
end

---Gives each tile the names of its terrains, clockwise from its top edge.
---@param sketch import.Sketch
---@param node table the tileset
---@param tile_at fun(id: integer): import.Tile
local function read_wang_sets(sketch, node, tile_at)
  local function names_in(set, key)
    local list = {}
    for index, color in ipairs(nodes.list(sketch, set, key, "a terrain")) do
      list[index] = nodes.text(color.name) or ""
    end
    return list
  end
  for _, set in ipairs(nodes.list(sketch, node, "wangsets", "a terrain set")) do
    local colors, label = names_in(set, "colors"), nodes.text(set.name) or ""
    local older = { names_in(set, "cornercolors"), names_in(set, "edgecolors") }
    for _, wang in ipairs(nodes.list(sketch, set, "wangtiles", "a terrain's tile")) do
      local tile, parts, indexes = tile_at(whole(wang, "tileid")), {}, indexes_of(wang.wangid)
      local digits = not indexes[2] and math.tointeger(indexes[1])
      for at = 1, 8 do
        local index = digits and digits >> 4 * (at - 1) & 15 or indexes[at]
        parts[at] = colors[index] or older[at % 2 + 1][index] or ""
      end
      tile.data.terrain = tile.data.terrain or {}
      tile.data.terrain[label] = parts
    end
  end
end

---@param tiled import.Tiled
---@param node table a tile
---@param tile import.Tile
---@param file string
---@param terrains table[] as Tiled had them before 1.5
local function read_tile(tiled, node, tile, file, terrains)
  local sketch, frames, corners = tiled.sketch, {}, node.terrain and indexes_of(node.terrain)
  tile.class, tile.own =
    nodes.text(node.class) or nodes.text(node.type), properties.own(tiled, node)
  tile.image, tile.data.collision =
    tilesets.image_of(sketch, node, file), collision_of(tiled, node.objectgroup)
  tile.part = {
    number(node, "x", 0),
    number(node, "y", 0),
    number(node, "width", 0),
    number(node, "height", 0),
  }
  for index, frame in ipairs(nodes.list(sketch, node, "animation", "a frame")) do
    frames[index] = { whole(frame, "tileid"), math.max(whole(frame, "duration", 0), 0) / 1000 }
  end
  tile.frames = frames[1] and frames
  for at, corner in ipairs(corners and { 0, 2, 0, 4, 0, 3, 0, 1 } or {}) do
    local terrain = terrains[(tonumber(corners[corner]) or -1) + 1]
    tile.data.terrain = tile.data.terrain or { terrains = {} }
    tile.data.terrain.terrains[at] = terrain and nodes.text(terrain.name) or ""
  end
end

---@param tiled import.Tiled
---@param node table
---@param file string
---@return table<integer, import.Tile>
local function read_tiles(tiled, node, file)
  local sketch, tiles = tiled.sketch, {}
  local function tile_at(id)
    tiles[id] = tiles[id] or { own = {}, data = {} }
    return tiles[id]
  end
  local terrains = nodes.list(sketch, node, "terrains", "a terrain")
  for _, terrain in ipairs(terrains) do
    local _ = terrain.name
  end
  -- Before Tiled 1.2, JSON had tiles by their ids, and their properties apart.
  for _, key in ipairs(text.keys(nodes.items(node.tiles))) do
    local tile = nodes.wrap(sketch, node.tiles[key], "a tile")
    read_tile(
      tiled,
      tile,
      tile_at(whole(tile, "id", type(key) == "string" and tonumber(key) or 0)),
      file,
      terrains
    )
  end
  local types = nodes.items(node.tilepropertytypes)
  for key, given in pairs(nodes.items(node.tileproperties)) do
    tile_at(whole({ id = key }, "id")).own = properties.own(tiled, {}, given, types[key])
  end
  read_wang_sets(sketch, node, tile_at)
  return tiles
end

---Two tilesets are one if they are the same file, or are embedded with all the same in them.
---@param tiled import.Tiled
---@param tileset import.Tileset
---@param file string? of its own
---@return import.Wish
local function identify(tiled, tileset, file)
  local job, parts = tiled.sketch.job, {}
  local function source_of(image)
    return image
      and (image.bytes and host.checksum(image.bytes) or sketches.relative(job, image.path))
  end
  for _, id in ipairs(text.keys(file and {} or tileset.tiles)) do
    local tile = tileset.tiles[id]
    parts[#parts + 1] = text.json({
      id,
      tile.class or "",
      plain(tile.own) or {},
      tile.data,
      tile.frames or {},
      source_of(tile.image) or "",
    })
  end
  local path = file and sketches.relative(job, file)
    or tileset.image and not tileset.image.bytes and source_of(tileset.image)
    or nil
  local layout =
    text.json({ tileset.width, tileset.height, tileset.margin, tileset.spacing, tileset.offset })
  local contents = file and "" or host.checksum(layout .. table.concat(parts))
  local grid = ("%gx%g%s"):format(tiled.width, tiled.height, tiled.is_square and "" or " slanted")
  return {
    key = ("%s %s %s"):format(path or "", grid, contents),
    path = path --[[@as string?]],
    otherwise = "tileset",
  }
end

---@param tiled import.Tiled
---@param entry table as a map or a template lists it
---@param owner string the file that does
---@return import.Tileset
local function read_tileset(tiled, entry, owner)
  local sketch, node = tiled.sketch, entry
  local file = nodes.text(entry.source) and documents.beside(owner, entry.source)
  if file and documents.bytes(sketch.job, file) then
    node = tiled_files.read(sketch, file, "tileset")
  elseif file and sketch.options.no_tilesets then
    sketch:lose("the tileset %s, which is missing", file)
    node = { name = names.valid((file:match("[^/]*$"):gsub("%.[^.]*$", ""))) }
  elseif file then
    local remedy = "put that there, or give --no-tilesets to go on with numbers for its tiles"
    sketches.fail("its tileset %s is missing; " .. remedy, file)
  end
  local offset, class = nodes.wrap(sketch, node.tileoffset, "a tile offset"), nodes.text(node.class)
  local tileset = {
    first = whole(entry, "firstgid"),
    label = nodes.text(node.name) or "Tile",
    width = number(node, "tilewidth", tiled.width),
    height = number(node, "tileheight", tiled.height),
    margin = number(node, "margin", 0),
    spacing = number(node, "spacing", 0),
    offset = { number(offset, "x", 0), number(offset, "y", 0) },
    alignment = (nodes.text(node.objectalignment) or "unspecified"):lower(),
    fills_grid = node.tilerendersize == "grid",
    keeps_aspect = node.fillmode == "preserve-aspect-fit",
    image = tilesets.image_of(sketch, node, file or owner),
    tiles = read_tiles(tiled, node, file or owner),
    data = {
      class = class,
      properties = plain(properties.inherit(tiled, class, properties.own(tiled, node))),
    },
  }
  tileset.word = names.symbol(sketch, "tileset", tileset.label, identify(tiled, tileset, file))
  return tileset
end

---@param tiled import.Tiled
---@param owner table a map or a template
---@param file string
---@return import.Tileset[] by their first gid
function tilesets.read(tiled, owner, file)
  local list = {}
  owner.tilesets = type(owner.tileset) == "table" and { owner.tileset } or owner.tilesets
  for index, entry in ipairs(nodes.list(tiled.sketch, owner, "tilesets", "the tileset")) do
    list[index] = read_tileset(tiled, entry, file)
  end
  table.sort(list, function(a, b)
    return a.first < b.first
  end)
  return list
end

---@param list import.Tileset[]
---@param gid integer without its flips
---@return import.Tileset
---@return integer id
function tilesets.find(list, gid)
  for index = #list, 1, -1 do
    if list[index].first <= gid then
      return list[index], gid - list[index].first
    end
  end
  return sketches.fail("the tile %d is in none of its tilesets", gid), 0
end

---@param sketch import.Sketch
---@param tileset import.Tileset
---@param id integer
---@return import.Picture?
function tilesets.picture(sketch, tileset, id)
  local tile = tileset.tiles[id] or {}
  local given = tile.image or tileset.image
  local image, part =
    tilesets.open(sketch, given), tile.image and tile.part[3] > 0 and tile.part or nil
  if image and not tile.image then
    local across, down = tileset.width + tileset.spacing, tileset.height + tileset.spacing
    local columns =
      math.max((image.width - tileset.margin + tileset.spacing) // math.max(across, 1), 1)
    part = {
      tileset.margin + id % columns * across,
      tileset.margin + id // columns * down,
      tileset.width,
      tileset.height,
    }
  end
  local picture = pictures.cut(image, part, given and given.transparent)
  if image and not picture then
    sketch:lose("the picture of a tile of %s, which lies outside its image", tileset.label)
  end
  return picture
end

---Where a picture is drawn in a box of some size: its offset and size, in pixels.
---@param tileset import.Tileset
---@param picture import.Picture
---@param width number
---@param height number
---@return number x
---@return number y
---@return number width
---@return number height
function tilesets.fit(tileset, picture, width, height)
  local across, down = width / picture.part[3], height / picture.part[4]
  if tileset.keeps_aspect then
    across, down = math.min(across, down), math.min(across, down)
  end
  local fitted_width, fitted_height = picture.part[3] * across, picture.part[4] * down
  return tileset.offset[1] * across + (width - fitted_width) / 2,
    tileset.offset[2] * down + (height - fitted_height) / 2,
    fitted_width,
    fitted_height
end

---@param tiled import.Tiled
---@param tileset import.Tileset
---@param id integer
---@return string? sprite
---@return import.Picture? picture
---@return number? area that it covers, in tiles
function tilesets.sprite(tiled, tileset, id)
  local sketch, frames = tiled.sketch, {}
  for _, frame in ipairs((tileset.tiles[id] or {}).frames or { { id } }) do
    local picture = tilesets.picture(sketch, tileset, frame[1])
    if picture then
      frames[#frames + 1], picture.seconds = picture, frame[2]
    end
  end
  if not frames[1] then
    return nil
  end
  local width, height =
    tileset.fills_grid and tiled.width or frames[1].part[3],
    tileset.fills_grid and tiled.height or frames[1].part[4]
  local x, y, fitted_width, fitted_height = tilesets.fit(tileset, frames[1], width, height)
  local box = {
    x / tiled.width,
    (y + fitted_height - height) / tiled.height,
    fitted_width / tiled.width,
    fitted_height / tiled.height,
  }
  local name = ("%s%s_%d"):format(sketch.job.prefix, tileset.word, id)
  return pictures.sprite(sketch, name, frames, box), frames[1], box[3] * box[4]
end

---@param tile table
---@return string[] labels its class, and then its terrains
local function labels_of(tile)
  local labels, seen = { tile.class }, { [tile.class or ""] = true, [""] = true }
  for _, set in ipairs(text.keys(tile.data.terrain or {})) do
    for _, label in ipairs(tile.data.terrain[set]) do
      labels[#labels + 1], seen[label] = not seen[label] and label or nil, true
    end
  end
  return labels
end

---@param tiled import.Tiled
---@param layer import.Layer
---@param tileset import.Tileset
---@param id integer
---@return string name
function tilesets.type(tiled, layer, tileset, id)
  local sketch, tile = tiled.sketch, tileset.tiles[id] or { own = {}, data = {} }
  local word = ("%s_%d"):format(tileset.word, id)
  if tiled.typed[layer.prefix .. word] then
    return layer.prefix .. word
  end
  local all, labels = properties.inherit(tiled, tile.class, tile.own), labels_of(tile)
  local data = {
    class = tile.class,
    properties = plain(all),
    collision = tile.data.collision,
    terrain = tile.data.terrain,
    tileset = next(tileset.data) and tileset.data,
  }
  local name, options = sketch:type(layer, word, {
    label = tile.class
      or labels[1] and table.concat(labels, ", ")
      or ("%s %d"):format(tileset.label, id),
    groups = sketch:groups(labels),
    data = next(data) and data,
  })
  for _, field in ipairs(properties.fields(all)) do
    local value = field.sort == "boolean" and (field.value and 1 or 0)
      or field.sort == "number" and field.value
    if not field.list and value and math.abs(value) < MAX_FLOAT then
      local wish = { key = "property", otherwise = "value", suffix = "value" }
      local property = layer.prefix .. names.symbol(sketch, "member", field.label, wish)
      sketch:define("property", property, { label = field.label, layer = options.layer })
      options[property] = value
    end
  end
  local sprite, picture, area = tilesets.sprite(tiled, tileset, id)
  options.sprite, tiled.typed[name] = tiled.is_square and sprite or nil, true
  if picture then
    pictures.color(options, picture, tiled.is_square and area or 4)
  end
  return name
end

return tilesets
