-- The tilesets of an LDtk project, and the layers of tiles and of integers in a level.

local documents = require("import.documents")
local names = require("import.names")
local nodes = require("import.nodes")
local objects = require("import.objects")
local pictures = require("import.pictures")
local sketches = require("import.sketches")
local tiled_files = require("import.tiled_files")

local items, number, to_number, whole = nodes.items, nodes.number, nodes.to_number, nodes.whole

local tiles = {}

-- Tiles that lie deeper than this on one cell become entities.
local MAX_STACK = 8

-- From LDtk's bits, 1 for left to right and 2 for top to bottom.
local FLIPS = { [0] = 0, 8, 4, 12 }

---@param level import.Level
---@param uid any
---@return table tileset
local function tileset_of(level, uid)
  if level.tilesets[uid or false] then
    return level.tilesets[uid]
  end
  local sketch, given = level.sketch, level.defs.tilesets[uid or false]
  local node =
    nodes.wrap(sketch, given or sketches.fail("it has no tileset %s", tostring(uid)), "a tileset")
  local label, file = nodes.text(node.identifier) or "Tile", nodes.text(node.relpath)
  local tileset = { label = label, size = number(node, "tilegridsize"), texts = {}, tags = {} }
  local wish =
    { key = ("%s %s %g"):format(sketch.source, nodes.text(uid), level.grid), path = sketch.source }
  tileset.word, level.tilesets[uid] = names.symbol(sketch, "tileset", label, wish), tileset
  if node.embedatlas then
    sketch:lose("the pictures of %s, which are a part of LDtk itself", label)
  elseif file then
    tileset.image = pictures.open(sketch, documents.beside(sketch.path, file))
  end
  for _, entry in ipairs(nodes.list(sketch, node, "customdata", "a tile's data")) do
    tileset.texts[whole(entry, "tileid")] = nodes.text(entry.data)
  end
  for _, tag in ipairs(nodes.list(sketch, node, "enumtags", "a tile's tag")) do
    local name = nodes.text(tag.enumvalueid)
    for _, id in ipairs(items(tag.tileids)) do
      tileset.tags[id] = tileset.tags[id] or {}
      table.insert(tileset.tags[id], name)
    end
  end
  return tileset
end

---@param level import.Level
---@param tileset table
---@param word string
---@param part number[]
---@return string? sprite whose top left is at its tile's
---@return import.Picture? picture
local function sprite_of(level, tileset, word, part)
  local picture, width, height =
    pictures.cut(tileset.image, part), part[3] / level.grid, part[4] / level.grid
  if tileset.image and not picture then
    level.sketch:lose("the picture of a tile of %s, which lies outside its image", tileset.label)
  end
  local name = level.sketch.job.prefix .. word
  return picture and pictures.sprite(
    level.sketch,
    name,
    { picture },
    { 0, height - 1, width, height }
  ),
    picture
end

---@param level import.Level
---@param given any a rectangle of a tileset
---@return string? sprite
---@return number width in pixels
---@return number height
function tiles.sprite(level, given)
  if type(given) ~= "table" then
    return nil, 0, 0
  end
  local node = nodes.wrap(level.sketch, given, "a rectangle of a tileset")
  local tileset = tileset_of(level, node.tilesetuid)
  local part = { whole(node, "x"), whole(node, "y"), whole(node, "w"), whole(node, "h") }
  return (sprite_of(level, tileset, tileset.word .. "__" .. table.concat(part, "_"), part)),
    part[3],
    part[4]
end

---@param level import.Level
---@param layer table
---@param step table how it is drawn
function tiles.add_integers(level, layer, step)
  local sketch, cells, known, groups = level.sketch, {}, {}, {}
  local columns, side = whole(layer, "__cwid"), layer.__gridsize / level.grid
  local target = sketch:layer(layer ~= level.main and layer.__identifier or nil)
  sketch:spend(sketch.width * sketch.height)
  for _, group in
    ipairs(nodes.list(sketch, layer.definition, "intgridvaluesgroups", "a group of values"))
  do
    groups[group.uid or false] = nodes.text(group.identifier)
  end
  local prefix = layer == level.main and layer.word .. "__" or ""
  for _, value in ipairs(nodes.list(sketch, layer.definition, "intgridvalues", "a value")) do
    local index, label, labels = whole(value, "value"), nodes.text(value.identifier), {}
    labels[#labels + 1] = label
    labels[#labels + 1] = groups[value.groupuid or 0]
    local word = names.symbol(
      sketch,
      "values of " .. layer.word,
      label or ("value " .. index),
      { key = tostring(index) }
    )
    known[index] = sketch:type(target, prefix .. word, {
      label = label or ("%s %d"):format(layer.__identifier, index),
      color = tiled_files.color(value.color),
      groups = sketch:groups(labels),
      data = { value = index },
    })
  end
  local values = items(layer.intgridcsv)
  for at = 0, sketch.width * sketch.height - 1 do
    local value = values[at // sketch.width // side * columns + at % sketch.width // side + 1]
    cells[at] = value
        and value ~= 0
        and string.pack("<i4", to_number(value, "a value of a grid") // 1)
      or nil
  end
  sketch:add_grid(target, sketch:join(cells, "\0\0\0\0"), function(cell)
    local value = string.unpack("<i4", cell)
    return known[value]
      or value ~= 0 and sketches.fail(
        "the layer %s has the value %d, which it does not define",
        layer.__identifier,
        value
      )
      or nil
  end)
  step.layer = target.name
  sketch:draw(step)
end

---@param level import.Level
---@param tileset table
---@param target import.Layer
---@param id integer
---@param part number[]
---@return string type
local function type_of(level, tileset, target, id, part)
  local word, tags = ("%s_%d"):format(tileset.word, id), tileset.tags[id] or {}
  local sprite, picture = sprite_of(level, tileset, word, part)
  local name, options = level.sketch:type(target, word, {
    label = tags[1] and table.concat(tags, ", ") or ("%s %d"):format(tileset.label, id),
    groups = level.sketch:groups(tags),
    sprite = sprite,
    data = tileset.texts[id] and { text = tileset.texts[id] },
  })
  if picture then
    pictures.color(options, picture, (tileset.size / level.grid) ^ 2)
  end
  return name
end

---Rules can lay several tiles on a cell, so a layer becomes as many as it needs. A tile that is off
---the grid or faded becomes an entity.
---@param level import.Level
---@param layer table
---@param list table[]
---@param step table how it is drawn
function tiles.add_tiles(level, layer, list, step)
  local sketch, stacks, depths, parts = level.sketch, { {} }, {}, {}
  local tileset, has_loose = tileset_of(level, layer.__tilesetdefuid), false
  for index, tile in ipairs(list) do
    local place, from = items(items(tile).px), items(items(tile).src)
    local x, y =
      to_number(place[1], "a tile's x") / level.grid, to_number(place[2], "a tile's y") / level.grid
    local id, flips, alpha =
      math.abs(whole(tile, "t")), FLIPS[tile.f or 0] or 0, number(tile, "a", 1)
    parts[id] = parts[id]
      or { to_number(from[1], "src"), to_number(from[2], "src"), tileset.size, tileset.size }
    local at = x % 1 == 0
      and y % 1 == 0
      and sketch:contains(x, y)
      and math.tointeger(y * sketch.width + x)
    local depth = (depths[at] or 0) + 1
    if at and alpha == 1 and depth <= MAX_STACK then
      stacks[depth], depths[at] = stacks[depth] or {}, depth
      stacks[depth][at] = string.pack("<I8", id << 4 | flips | 1)
    else
      local size, sprite =
        tileset.size / level.grid,
        sprite_of(level, tileset, ("%s_%d"):format(tileset.word, id), parts[id])
      local pose = {
        sprite = sprite,
        layer = layer.word,
        x = x,
        y = y,
        width = size,
        height = size,
        flips = flips,
      }
      pose.opacity, pose.depth, has_loose = alpha, index, true
      local object = {
        class = "Loose tile",
        color = false,
        id = ("%s__%d"):format(layer.word, index),
        fields = {},
        pose = pose,
      }
      objects.add_entity(sketch, object, x + size / 2, y + size / 2)
    end
  end
  for depth, cells in ipairs(stacks) do
    local label = layer.__type == "IntGrid" and layer.__identifier .. " tiles" or layer.__identifier
    local is_main = layer == level.main and layer.__type ~= "IntGrid" and depth == 1
    local target = sketch:layer(not is_main and label or nil, depth)
    sketch:spend(sketch.width * sketch.height)
    local flips = sketch:add_grid(target, sketch:join(cells, ("\0"):rep(8)), function(cell)
      local code = string.unpack("<I8", cell)
      return code ~= 0 and type_of(level, tileset, target, code >> 4, parts[code >> 4]) or nil,
        code & 14
    end)
    sketch:draw({
      layer = target.name,
      flips = flips,
      opacity = step.opacity,
      offset = step.offset,
    })
  end
  if has_loose then
    sketch:draw({ entities = layer.word, opacity = step.opacity, offset = step.offset })
  end
end

return tiles
