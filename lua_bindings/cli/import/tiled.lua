-- Tiled's maps. The first layer of tiles gives the types, and each further one becomes a layer.

local add_object = require("import.tiled_objects")
local documents = require("import.documents")
local names = require("import.names")
local nodes = require("import.nodes")
local objects = require("import.objects")
local pictures = require("import.pictures")
local projection = require("import.tiled_projection")
local properties = require("import.tiled_properties")
local sketches = require("import.sketches")
local text = require("toolkit.text")
local tiled_files = require("import.tiled_files")
local tilesets = require("import.tiled_tilesets")

local number, whole = nodes.number, nodes.whole

local GID, NO_TILE = 0x0FFFFFFF, "\0\0\0\0"

local ORDERS = { ["right-up"] = true, ["left-down"] = true, ["left-up"] = true }

-- What only the editor has a use for, or what can be told from the rest.
local IDLE = {
  ["the map"] = "version tiledversion nextlayerid nextobjectid compressionlevel editorsettings "
    .. "type parallaxoriginx parallaxoriginy staggeraxis staggerindex hexsidelength skewx "
    .. "skewy",
  ["a layer"] = "id locked color startx starty width height x=0 y=0 parallaxx=1 parallaxy=1 "
    .. "mode=normal imagewidth imageheight encoding compression",
  ["the tileset"] = "version tiledversion tilecount columns imagewidth imageheight backgroundcolor "
    .. "grid transformations editorsettings type",
  ["the template"] = "type",
  ["a tile"] = "probability imagewidth imageheight",
  ["an image"] = "width height format encoding id",
  ["an object"] = "id class type",
  ["a terrain set"] = "tile type",
  ["a terrain"] = "color tile probability",
  ["a terrain's tile"] = "hflip vflip dflip",
  ["a tile's collision layer"] = "id name draworder opacity visible type x y width height color",
  ["a collision shape"] = "id visible",
}

---@class import.Tiled
---@field sketch import.Sketch
---@field map table
---@field width number of a tile, in pixels
---@field height number
---@field is_square boolean its grid is
---@field project import.Projection
---@field classes table<string, table>
---@field tilesets import.Tileset[]
---@field templates table<string, table>
---@field typed table<string, true> the types that have been defined
---@field values integer in the property that is being read
---@field main table? the layer that gives the types
---@field west integer the column of an infinite map that becomes 0
---@field north integer

---@param a string
---@param b string?
---@return string
local function multiply(a, b)
  local product = "#"
  for at = 2, 6, 2 do
    local part = tonumber(a:sub(at, at + 1), 16) * tonumber((b or "#ffffff"):sub(at, at + 1), 16)
    product = ("%s%02x"):format(product, part // 255)
  end
  return product
end

---Groups pass on their offsets, opacity and tint.
---@param sketch import.Sketch
---@param owner table
---@param outer table
---@param layers table[]
---@return table[]
local function flatten(sketch, owner, outer, layers)
  for _, layer in ipairs(nodes.list(sketch, owner, "layers", "a layer")) do
    local tint, alpha = tiled_files.color(layer.tintcolor)
    local opacity = math.min(math.max(number(layer, "opacity", 1), 0), 1) * alpha * outer.opacity
    layer.type, layer.name = (nodes.text(layer.type) or ""):lower(), nodes.text(layer.name) or ""
    layer.offsetx = number(layer, "offsetx", 0) + outer.offsetx
    layer.offsety = number(layer, "offsety", 0) + outer.offsety
    layer.opacity, layer.tint =
      nodes.flag(layer.visible, true) and opacity or 0, multiply(outer.tint, tint)
    layers[#layers + 1] = layer
    flatten(sketch, layer, layer, layers)
  end
  return layers
end

---Tells layers with one name apart, by the order in which they were made.
---@param layers table[]
local function rank(layers)
  local by_age, counts = {}, {}
  for index, layer in ipairs(layers) do
    by_age[index], layer.age = layer, whole(layer, "id", 0) * #layers + index
  end
  table.sort(by_age, function(a, b)
    return a.age < b.age
  end)
  for _, layer in ipairs(by_age) do
    local key = layer.type .. " " .. layer.name
    counts[key] = (counts[key] or 0) + 1
    layer.rank = counts[key]
    layer.identity = layer.id and tostring(whole(layer, "id")) or key .. layer.rank
  end
end

---Gives each layer of tiles its `parts`, all of which are counted before any is unpacked.
---@param tiled import.Tiled
---@param layers table[]
local function read_parts(tiled, layers)
  local sketch, map = tiled.sketch, tiled.map
  for _, layer in ipairs(layers) do
    local is_chunked = layer.chunks
      or map.infinite
        and not nodes.items(layer.data)[1]
        and not (nodes.text(layer.data) or ""):find("%S")
    layer.parts = layer.type ~= "tilelayer" and {}
      or is_chunked and nodes.list(sketch, layer, "chunks", "a chunk")
      or { layer }
    for _, part in ipairs(layer.parts) do
      part.x, part.y = whole(part, "x", 0), whole(part, "y", 0)
      part.width, part.height = whole(part, "width", map.width), whole(part, "height", map.height)
      if
        part.width < 0
        or part.height < 0
        or part.width * 1.0 * part.height > sketches.MAX_TILES
      then
        local format = "the layer %s is %d by %d tiles; it can have up to 4,194,304"
        sketches.fail(format, layer.name, part.width, part.height)
      end
      sketch:spend(part.width * part.height)
    end
  end
  for _, layer in ipairs(layers) do
    for _, part in ipairs(layer.parts) do
      part.gids = documents.within(
        "the layer " .. text.quote(layer.name),
        tiled_files.gids,
        layer,
        part,
        part.width * part.height
      )
    end
  end
end

---@param layer table
---@param visit fun(x: integer, y: integer, cell: string) for each tile that is not empty
local function each_tile(layer, visit)
  for _, part in ipairs(layer.parts) do
    local at = part.gids:find("[^\0]")
    while at do
      local index = (at - 1) // 4
      visit(
        part.x + index % part.width,
        part.y + index // part.width,
        part.gids:sub(4 * index + 1, 4 * index + 4)
      )
      at = part.gids:find("[^\0]", 4 * index + 5)
    end
  end
end

---An infinite map is cut down to its tiles. It never shrinks, so that erasing moves nothing.
---@param tiled import.Tiled
---@param layers table[]
local function measure(tiled, layers)
  local box = nil
  for _, layer in ipairs(layers) do
    for _, part in ipairs(layer.parts) do
      for row = 0, part.width > 0 and part.height - 1 or -1 do
        local gids = part.gids:sub(4 * row * part.width + 1, 4 * (row + 1) * part.width)
        local first, y = gids:find("[^\0]"), part.y + row
        if first then
          local west, east = part.x + (first - 1) // 4, part.x + (#gids:match("^.*[^\0]") - 1) // 4
          box = box or { west, y, east, y }
          box[1], box[2], box[3], box[4] =
            math.min(box[1], west), math.min(box[2], y), math.max(box[3], east), math.max(box[4], y)
        end
      end
    end
  end
  box = box or { 0, 0, tiled.map.width - 1, tiled.map.height - 1 }
  local before = nodes.items(tiled.sketch.choices.box)
  for side, farther in ipairs({ math.min, math.min, math.max, math.max }) do
    box[side] = farther(box[side], math.tointeger(before[side]) or box[side])
  end
  tiled.west, tiled.north, tiled.sketch.choices.box = box[1], box[2], box
  tiled.sketch:set_size(box[3] - box[1] + 1, box[4] - box[2] + 1)
  if box[1] ~= 0 or box[2] ~= 0 then
    tiled.sketch:lose("the origin: Tiled's tile %d, %d is now 0, 0", box[1], box[2])
  end
end

---@param tiled import.Tiled
---@param layer table
---@return string cells for the whole map
local function cells_of(tiled, layer)
  local sketch, first, tiles = tiled.sketch, layer.parts[1] or {}, {}
  local is_whole = first.width == sketch.width and first.height == sketch.height
  if is_whole and first.x == tiled.west and first.y == tiled.north and not layer.parts[2] then
    return first.gids
  end
  sketch:spend(sketch.width * sketch.height)
  each_tile(layer, function(x, y, cell)
    if not sketch:contains(x - tiled.west, y - tiled.north) then
      return sketch:lose("a tile of the layer %s, which lies off the map", layer.name)
    end
    tiles[(y - tiled.north) * sketch.width + x - tiled.west] = cell
  end)
  return sketch:join(tiles, NO_TILE)
end

local ADD = {}

function ADD.tilelayer(tiled, layer, step)
  local sketch = tiled.sketch
  local target = sketch:layer(layer ~= tiled.main and layer.name or nil, layer.rank)
  step.layer = target.name
  step.flips = sketch:add_grid(target, cells_of(tiled, layer), function(cell)
    local gid = string.unpack("<I4", cell)
    if gid & GID ~= 0 then
      return tilesets.type(tiled, target, tilesets.find(tiled.tilesets, gid & GID)), gid >> 28
    end
  end)
  step.offset = tiled.is_square and step.offset or nil
  sketch:draw(step)
end

function ADD.objectgroup(tiled, layer, step)
  local sketch, wish = tiled.sketch, { key = layer.rank, otherwise = "objects" }
  layer.word, layer.by_y =
    names.symbol(sketch, "layers of " .. sketch.name, layer.name, wish), layer.draworder ~= "index"
  for index, object in ipairs(nodes.list(sketch, layer, "objects", "an object")) do
    add_object(tiled, layer, object, index)
  end
  step.entities, step.by_y, step.offset = layer.word, layer.by_y or nil, nil
  sketch:draw(step)
end

function ADD.imagelayer(tiled, layer, step)
  local sketch = tiled.sketch
  local given, x, y =
    tilesets.image_of(sketch, layer, sketch.path), number(layer, "x", 0), number(layer, "y", 0)
  local repeats = (nodes.flag(layer.repeatx, false) and "x" or "")
    .. (nodes.flag(layer.repeaty, false) and "y" or "")
  if given and not tiled.is_square then
    return sketch:lose("the image layer %s", layer.name)
  end
  local picture = pictures.cut(tilesets.open(sketch, given), nil, given and given.transparent)
  if picture then
    local wish, reach = { key = "image " .. layer.rank, otherwise = "image" }, sketch.look.reach
    local name = sketch.name
      .. "__"
      .. names.symbol(sketch, "layers of " .. sketch.name, layer.name, wish)
    local width, height = picture.part[3] / tiled.width, picture.part[4] / tiled.height
    step.sprite, step.repeats =
      pictures.sprite(sketch, name, { picture }, { 0, height - 1, width, height }),
      repeats ~= "" and repeats or nil
    step.offset = {
      step.offset[1] + x / tiled.width - tiled.west,
      step.offset[2] + y / tiled.height - tiled.north,
    }
    sketch.look.reach = reach
  end
  if step.sprite then
    sketch:draw(step)
  end
end

function ADD.group() end

---@param tiled import.Tiled
---@param node table the map or a layer
---@param name string?
local function add_properties(tiled, node, name)
  local class = nodes.text(node.class)
  local fields = properties.fields(properties.inherit(tiled, class, properties.own(tiled, node)))
  fields[#fields + 1] = class and { label = "class", sort = "text", value = class, built_in = true }
  objects.add_properties(tiled.sketch, fields, name, name and node.type .. node.rank)
end

---Once a layer has given the types it goes on doing so, wherever it is moved or whatever it is
---called.
---@param sketch import.Sketch
---@param layers table[]
---@return table? layer
local function choose_main(sketch, layers)
  local main = nil
  for _, layer in ipairs(layers) do
    local was_chosen = layer.identity == sketch.choices.layer
    main = layer.type == "tilelayer" and (was_chosen or not main) and layer or main
  end
  sketch.choices.layer = main and main.identity
  return main
end

---A tile with a class or properties is there for the mod to place, even if no map has it.
---@param tiled import.Tiled
local function add_marked_tiles(tiled)
  for _, tileset in ipairs(tiled.tilesets) do
    for _, id in ipairs(text.keys(tileset.tiles)) do
      if id >= 0 and (tileset.tiles[id].class or next(tileset.tiles[id].own)) then
        tilesets.type(tiled, tiled.sketch:layer(), tileset, id)
      end
    end
  end
end

---@param job import.Job
---@param path string
---@param document table
return function(job, path, document)
  local sketch = sketches.create(job, path)
  local map = tiled_files.root(sketch, document, "map")
  map.width, map.height, map.infinite =
    whole(map, "width"), whole(map, "height"), nodes.flag(map.infinite, false)
  map.orientation = (nodes.text(map.orientation) or "orthogonal"):lower()
  local tiled =
    { sketch = sketch, map = map, templates = {}, typed = {}, values = 0, west = 0, north = 0 }
  tiled.width, tiled.height, tiled.project =
    number(map, "tilewidth"), number(map, "tileheight"), projection(map)
  tiled.is_square, tiled.classes = map.orientation == "orthogonal", properties.classes(job, path)
  sketch.look = {
    layers = {},
    background = tiled_files.color(map.backgroundcolor),
    order = ORDERS[map.renderorder] and map.renderorder or nil,
  }
  if not map.infinite then
    sketch:set_size(map.width, map.height)
  end
  local layers = flatten(
    sketch,
    map,
    { offsetx = 0, offsety = 0, opacity = 1, tint = "#ffffff" },
    {}
  )
  rank(layers)
  read_parts(tiled, layers)
  if map.infinite then
    measure(tiled, layers)
  end
  if not tiled.is_square then
    sketch:lose("the orientation %s; its tiles are colors in a square grid", map.orientation)
  elseif tiled.width ~= tiled.height then
    sketch:lose(
      "the shape of its tiles, %g by %g; they are drawn square",
      tiled.width,
      tiled.height
    )
  end
  tiled.tilesets, tiled.main = tilesets.read(tiled, map, path), choose_main(sketch, layers)
  if not tiled.main then
    sketch:draw({ layer = "type" })
  end
  for _, layer in ipairs(layers) do
    local offset = { layer.offsetx / tiled.width, layer.offsety / tiled.height }
    if ADD[layer.type] then
      ADD[layer.type](tiled, layer, { opacity = layer.opacity, tint = layer.tint, offset = offset })
    else
      sketch:lose("the layer %s, of the type %s", layer.name, layer.type)
    end
  end
  add_properties(tiled, map)
  for _, layer in ipairs(layers) do
    add_properties(tiled, layer, layer.name)
  end
  add_marked_tiles(tiled)
  nodes.report(sketch, IDLE)
end
