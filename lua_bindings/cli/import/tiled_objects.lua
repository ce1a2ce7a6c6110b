-- Tiled's objects. Points, text and tile objects become entities, and shapes become zones.

local documents = require("import.documents")
local nodes = require("import.nodes")
local objects = require("import.objects")
local outlines = require("import.outlines")
local properties = require("import.tiled_properties")
local tiled_files = require("import.tiled_files")
local tilesets = require("import.tiled_tilesets")

local number = nodes.number

local ROUND_CORNERS = 48

---Where the origin of a tile object lies in it, across and down.
local ANCHORS = { left = 0, right = 1, top = 0, bottom = 1 }

---@param tiled import.Tiled
---@param path string
---@return table template with its `object`, `tilesets` and `own` properties
local function read_template(tiled, path)
  if not tiled.templates[path] then
    local sketch = tiled.sketch
    local root = tiled_files.read(sketch, path, "template")
    local object = nodes.wrap(sketch, root.object or nodes.items(root.objects)[1], "an object")
    tiled.templates[path] = {
      object = object,
      tilesets = documents.within(path, tilesets.read, tiled, root, path),
      own = properties.own(tiled, object),
    }
  end
  return tiled.templates[path]
end

---A rectangle whose corners have these radii.
---@param width number
---@param height number
---@param across number
---@param down number
---@return import.Point[]
local function rounded(width, height, across, down)
  local corners = {}
  for index = 1, across > 0 and ROUND_CORNERS or 4 do
    local angle = 2 * math.pi * (index - 0.5) / (across > 0 and ROUND_CORNERS or 4)
    local cos, sin = math.cos(angle), math.sin(angle)
    corners[index] = {
      x = (cos > 0 and width - across or across) + across * cos,
      y = (sin > 0 and height - down or down) + down * sin,
    }
  end
  return corners
end

---In pixels from the object's origin, before it is turned.
---@param sketch import.Sketch
---@param object table
---@param shape string
---@return import.Point[]
local function corners_of(sketch, object, shape)
  local width, height, corners = number(object, "width", 0), number(object, "height", 0), {}
  local radius = shape == "capsule" and math.min(width, height) / 2 or 0
  for index, given in ipairs(shape:match("^poly") and nodes.items(object[shape]) or {}) do
    local point = nodes.wrap(sketch, given, "a point")
    corners[index] = { x = number(point, "x"), y = number(point, "y") }
  end
  return corners[1] and corners
    or shape == "ellipse" and rounded(width, height, width / 2, height / 2)
    or rounded(width, height, radius, radius)
end

---@alias import.Locate fun(x: number, y: number, upright: boolean?): import.Point

---From an object's own pixels to tiles. A picture stands upright, and a shape lies on the map.
---@param tiled import.Tiled
---@param layer table
---@param object table
---@return import.Locate
local function locator(tiled, layer, object)
  local x, y, degrees =
    number(object, "x", 0), number(object, "y", 0), number(object, "rotation", 0)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  if degrees % 90 == 0 then -- so that a line of the grid stays one
    cos, sin = (cos + 0.5) // 1, (sin + 0.5) // 1
  end
  return function(own_x, own_y, upright)
    local across, down = own_x * cos - own_y * sin, own_x * sin + own_y * cos
    local column, row = tiled.project(
      x + (upright and 0 or across),
      y + (upright and 0 or down),
      layer.offsetx + (upright and across or 0),
      layer.offsety + (upright and down or 0)
    )
    return { x = column - tiled.west, y = row - tiled.north }
  end
end

---@param tiled import.Tiled
---@param object table
---@param tileset import.Tileset
---@param id integer
---@param pose table
---@param locate import.Locate
---@return import.Point middle
local function pose_picture(tiled, object, tileset, id, pose, locate)
  local sprite, picture = tilesets.sprite(tiled, tileset, id)
  local width, height = number(object, "width", 0), number(object, "height", 0)
  width = width > 0 and width or picture and picture.part[3] or tiled.width
  height = height > 0 and height or picture and picture.part[4] or tiled.height
  local alignment = tileset.alignment ~= "unspecified" and tileset.alignment
    or tiled.map.orientation == "isometric" and "bottom"
    or "bottomleft"
  local west = -width * (ANCHORS[alignment:match("left") or alignment:match("right")] or 0.5)
  local north = -height * (ANCHORS[alignment:match("top") or alignment:match("bottom")] or 0.5)
  local middle = locate(west + width / 2, north + height / 2, true)
  if picture then
    local x, y
    x, y, width, height = tilesets.fit(tileset, picture, width, height)
    west, north = west + x, north + y
  end
  pose.sprite, pose.width, pose.height = sprite, width / tiled.width, height / tiled.height
  local corner = tiled.is_square and locate(west, north, true)
    or { x = middle.x - pose.width / 2, y = middle.y - pose.height / 2 }
  pose.x, pose.y = corner.x, corner.y
  return middle
end

---@param tiled import.Tiled
---@param object table
---@param made import.Object
---@param shape string
---@param locate import.Locate
local function add_shape(tiled, object, made, shape, locate)
  local sketch, points = tiled.sketch, {}
  local corners = corners_of(sketch, object, shape)
  for index, corner in ipairs(corners) do
    corners[index] = locate(corner.x, corner.y)
    points[2 * index - 1], points[2 * index] = corners[index].x, corners[index].y
  end
  local tiles = (shape == "polyline" and outlines.trace or outlines.fill)(sketch, corners)
  if not tiles[1] then
    sketch:lose("the tiles of a shape of the kind %s, which lies off the map", made.class)
  end
  made.pose.shape, made.pose.points = shape, shape:match("^poly") and points
  objects.add_zone(sketch, made, tiles)
end

---@param tiled import.Tiled
---@param layer table with its `word`, and what its groups pass on
---@param own table the object's node
---@param index integer its place in the layer
return function(tiled, layer, own, index)
  local sketch, object = tiled.sketch, own
  local template = nodes.text(own.template)
    and read_template(tiled, documents.beside(sketch.path, own.template))
  if template then
    object = setmetatable({}, {
      __index = function(_, key)
        local inherited = template.object[key]
        if own[key] == nil then
          return inherited
        end
        return own[key]
      end,
    })
  end
  local gid, tileset, id = nodes.whole(object, "gid", 0), nil, 0
  if gid & 0x0FFFFFFF ~= 0 then
    tileset, id = tilesets.find(
      template and not own.gid and template.tilesets or tiled.tilesets,
      gid & 0x0FFFFFFF
    )
  end
  local tile, name = tileset and tileset.tiles[id] or {}, nodes.text(object.name)
  local class = nodes.text(own.class) or nodes.text(own.type)
  class = class or nodes.text(object.class) or nodes.text(object.type) or tile.class
  local fields = properties.fields(
    properties.inherit(
      tiled,
      class,
      tile.own or {},
      template and template.own or {},
      properties.own(tiled, own)
    )
  )
  local shape, locate = tilesets.shape_of(object), locator(tiled, layer, object)
  local width, height = number(object, "width", 0), number(object, "height", 0)
  local is_zone = not tileset
    and not object.text
    and shape ~= "point"
    and (shape:match("^poly") or width + height > 0)
  local key, at = nodes.whole(own, "id", 0) > 0 and nodes.whole(own, "id") or nil, locate(0, 0)
  local suffix = key and tostring(key) or ("n%d"):format(#sketch.entities + #sketch.zones + 1)
  local is_hidden = not nodes.flag(object.visible, true) or layer.opacity == 0
  local made = {
    class = class or is_zone and "Area" or "Object",
    color = properties.color_of(tiled, class),
    key = key,
    id = "object_" .. suffix,
    defaults = function()
      return properties.fields(properties.inherit(tiled, class))
    end,
    fields = fields,
    pose = {
      layer = layer.word,
      x = at.x,
      y = at.y,
      width = width / tiled.width,
      height = height / tiled.height,
      degrees = number(object, "rotation", 0),
      opacity = is_hidden and 0 or math.min(math.max(number(object, "opacity", 1), 0), 1),
    },
  }
  fields[#fields + 1] = name and { label = "name", sort = "text", value = name, built_in = true }
  if is_zone then
    return add_shape(tiled, object, made, shape, locate)
  elseif object.text then
    local words = nodes.text(nodes.items(object.text).text) or ""
    fields[#fields + 1] = { label = "text", sort = "text", value = words, built_in = true }
    sketch:lose("the lettering of a text object, whose words are kept")
  elseif tileset then
    local origin = at.y
    at = pose_picture(tiled, object, tileset, id, made.pose, locate)
    made.pose.flips = gid >> 28 & 14
    local row = math.min(math.max(math.floor(at.y), 0), sketch.height - 1)
    made.pose.depth = layer.by_y and origin - row or index
    if tile.data and next(tile.data) then
      tilesets.type(tiled, sketch:layer(), tileset, id)
    end
  end
  objects.add_entity(sketch, made, at.x, at.y)
end
