-- LDtk's projects. Each level is a map, whose types are its lowest layer of integers.

local documents = require("import.documents")
local entities = require("import.ldtk_entities")
local names = require("import.names")
local nodes = require("import.nodes")
local objects = require("import.objects")
local pictures = require("import.pictures")
local sketches = require("import.sketches")
local tiled_files = require("import.tiled_files")
local tiles = require("import.ldtk_tiles")

local items, number, to_number = nodes.items, nodes.number, nodes.to_number

-- What only the editor has a use for, or what it has already worked into the rest.
local IDLE = {
  ["the project"] = "__header__ iid jsonversion appbuildid nextuid identifierstyle toc "
    .. "worldlayout worldgridwidth worldgridheight defaultlevelwidth defaultlevelheight "
    .. "defaultpivotx defaultpivoty defaultentitywidth defaultentityheight bgcolor "
    .. "defaultlevelbgcolor minifyjson externallevels exporttiled simplifiedexport "
    .. "imageexportmode exportlevelbg exportpng pngfilepattern backuponsave backuplimit "
    .. "backuprelpath levelnamepattern tutorialdesc customcommands flags dummyworldiid "
    .. "defaultgridsize",
  ["a world"] = "iid worldlayout worldgridwidth worldgridheight defaultlevelwidth "
    .. "defaultlevelheight",
  ["its definitions"] = "enums externalenums levelfields",
  ["a level"] = "__header__ identifier iid externalrelpath uid bgcolor useautoidentifier bgpos "
    .. "bgpivotx bgpivoty __smartcolor",
  ["a layer"] = "__cwid __chei __tilesetdefuid __tilesetrelpath iid levelid pxoffsetx pxoffsety "
    .. "optionalrules seed overridetilesetuid",
  ["a kind of layer"] = "__type identifier type uid doc uicolor gridsize guidegridwid "
    .. "guidegridhei displayopacity inactiveopacity hideinlist hidefieldswheninactive "
    .. "canselectwheninactive renderinworldview pxoffsetx pxoffsety parallaxfactorx=0 "
    .. "parallaxfactory=0 parallaxscaling requiredtags excludedtags "
    .. "autotileskilledbyotherlayeruid uifiltertags useasyncrender autorulegroups "
    .. "autosourcelayerdefuid autotilesetdefuid tilesetdefuid tilepivotx=0 tilepivoty=0 "
    .. "biomefielduid",
  ["a value"] = "tile",
  ["a group of values"] = "color",
  ["a tileset"] = "__cwid __chei uid relpath pxwid pxhei spacing padding tags tagssourceenumuid "
    .. "savedselections cachedpixeldata",
  ["an entity"] = "__grid __smartcolor __worldx __worldy",
  ["a kind of entity"] = "identifier uid tags exporttotoc allowoutofbounds doc width height "
    .. "resizabley minwidth maxwidth minheight maxheight keepaspectratio tileopacity "
    .. "fillopacity lineopacity hollow showname tilesetid tileid tilerendermode tilerect "
    .. "uitilerect ninesliceborders maxcount limitscope limitbehavior pivotx pivoty fielddefs",
  ["a field"] = "__tile defuid realeditorvalues",
  ["a neighbor"] = "leveluid",
}

---@class import.Level
---@field sketch import.Sketch
---@field id string
---@field defs table<string, table<any, table>> the project's layers, entities and tilesets, by uid
---@field tilesets table<any, table> those that have been read
---@field grid number the side of a tile, in pixels
---@field main table? the layer that gives the types

---@param level import.Level
---@param node table
local function add_background(level, node)
  local sketch, file = level.sketch, nodes.text(node.bgrelpath)
  local place = nodes.wrap(sketch, node.__bgpos, "a background")
  local corner, scale, crop = items(place.topleftpx), items(place.scale), items(place.croprect)
  local image = file and pictures.open(sketch, documents.beside(sketch.path, file))
  if not image or not crop[4] then
    return
  end
  local x, y = to_number(crop[1], "cropRect"), to_number(crop[2], "cropRect")
  local width, height =
    math.min(to_number(crop[3], "cropRect"), image.width - x),
    math.min(to_number(crop[4], "cropRect"), image.height - y)
  local picture, reach = pictures.cut(image, { x, y, width, height }), sketch.look.reach
  width, height =
    width * math.abs(to_number(scale[1], "scale")) / level.grid,
    height * math.abs(to_number(scale[2], "scale")) / level.grid
  local sprite = picture
    and pictures.sprite(
      sketch,
      sketch.name .. "__background",
      { picture },
      { 0, height - 1, width, height }
    )
  sketch.look.reach = reach
  if sprite then
    local offset = {
      to_number(corner[1], "topLeftPx") / level.grid,
      to_number(corner[2], "topLeftPx") / level.grid,
    }
    sketch:draw({ sprite = sprite, offset = offset })
  end
end

---A level's fields, and its place among the others.
---@param level import.Level
---@param node table
---@param world string?
---@param by_id table<string, import.Sketch>
local function add_properties(level, node, world, by_id)
  local fields, maps, sides = entities.fields(level, node, 1), {}, {}
  local function add(label, sort, value)
    local list = type(value) == "table"
    fields[#fields + 1] = value
      and { label = label, sort = sort, value = value, list = list, built_in = true }
  end
  for _, neighbor in ipairs(nodes.list(level.sketch, node, "__neighbours", "a neighbor")) do
    local other, side = by_id[neighbor.leveliid or false], nodes.text(neighbor.dir) or ""
    maps[#maps + 1], sides[#sides + 1] = other and other.name, other and side
  end
  add("iid", "text", level.id)
  add("world", "text", world)
  add("world_x", "number", nodes.whole(node, "worldx", 0) / level.grid)
  add("world_y", "number", nodes.whole(node, "worldy", 0) / level.grid)
  add("world_depth", "number", number(node, "worlddepth", 0))
  add("neighbors", "text", maps)
  add("neighbor_sides", "text", sides)
  objects.add_properties(level.sketch, fields)
end

---Reads the layers, bottom first. The finest grid of tiles among them is the map's.
---@param level import.Level
---@param node table
---@return table[] layers
local function read_layers(level, node)
  local sketch, layers, finest = level.sketch, {}, {}
  local given = nodes.list(sketch, node, "layerinstances", "a layer")
  for index = #given, 1, -1 do
    local layer = given[index]
    layer.__identifier, layer.__gridsize =
      nodes.text(layer.__identifier) or "Layer", number(layer, "__gridsize")
    layer.definition =
      nodes.wrap(sketch, level.defs.layers[layer.layerdefuid or false], "a kind of layer")
    layer.word = names.symbol(sketch, "level layer", layer.__identifier, { otherwise = "layer" })
    if layer.__gridsize < 1 or layers[layer.word] then
      sketches.fail("the layer %s is there twice, or has cells of no size", layer.__identifier)
    end
    local has_tiles = layer.__type ~= "Entities"
    layers[#layers + 1], layers[layer.word] = layer, true
    finest[has_tiles] = math.min(finest[has_tiles] or math.huge, layer.__gridsize)
    local standing = layer.layerdefuid and layer.layerdefuid == sketch.choices.layer and 3
      or layer.__type == "IntGrid" and 2
      or 1
    if has_tiles and standing > (level.main and level.main.standing or 0) then
      level.main, layer.standing = layer, standing
    end
  end
  level.grid, sketch.choices =
    finest[true] or finest[false] or 16,
    { layer = level.main and nodes.whole(level.main, "layerdefuid", -1) }
  return layers
end

---@param level import.Level
---@param layer table
local function add_layer(level, layer)
  local opacity = nodes.flag(layer.visible, true)
      and math.min(math.max(number(layer, "__opacity", 1), 0), 1)
    or 0
  local offset = {
    number(layer, "__pxtotaloffsetx", 0) / level.grid,
    number(layer, "__pxtotaloffsety", 0) / level.grid,
  }
  local automatic, by_hand = items(layer.autolayertiles), items(layer.gridtiles)
  local has_tiles = layer.__tilesetdefuid ~= nil and layer.__type ~= "Entities"
  if layer.__type == "Entities" then
    entities.add(level, layer, { opacity = opacity, offset = offset })
  elseif layer.__type == "IntGrid" then
    tiles.add_integers(level, layer, { opacity = has_tiles and 0 or opacity, offset = offset })
  elseif not has_tiles and (automatic[1] or by_hand[1]) then
    level.sketch:lose("the tiles of the layer %s, which has no tileset", layer.__identifier)
  end
  if has_tiles then
    tiles.add_tiles(
      level,
      layer,
      layer.__type == "Tiles" and by_hand or automatic,
      { opacity = opacity, offset = offset }
    )
  end
end

---@param level import.Level
---@param given table
---@param world string?
---@param by_id table<string, import.Sketch>
local function read_level(level, given, world, by_id)
  local sketch, file = level.sketch, nodes.text(given.externalRelPath)
  if file and not given.layerInstances then
    file = documents.beside(sketch.path, file)
    given = documents.within(file, documents.read, sketch.job, file, "JSON")
  end
  local node = nodes.wrap(sketch, given, "a level")
  local layers = read_layers(level, node)
  sketch:set_size(
    math.ceil(number(node, "pxwid") / level.grid),
    math.ceil(number(node, "pxhei") / level.grid)
  )
  if #layers * sketch.width * sketch.height > 1 << 25 then
    sketch:spend(math.huge)
  end
  sketch.look = { layers = {}, background = tiled_files.color(node.__bgcolor) }
  add_background(level, node)
  for _, layer in ipairs(layers) do
    add_layer(level, layer)
  end
  add_properties(level, node, world, by_id)
end

---@param job import.Job
---@param path string
---@param document table
return function(job, path, document)
  if document.layerInstances then
    error("it is one level of an LDtk project; give the .ldtk file", 0)
  elseif (tonumber(tostring(document.jsonVersion):match("^%d+")) or 0) < 1 then
    sketches.fail(
      "it is of LDtk %s; open it in 1.0 or later, and save it",
      tostring(document.jsonVersion)
    )
  end
  -- What the levels share is reported with the first.
  local shared, found, by_id, defs, tiles_in_all = { nodes = {} }, {}, {}, {}, 0
  local project = nodes.wrap(shared, document, "the project")
  local definitions = nodes.wrap(shared, project.defs, "its definitions")
  for _, kind in ipairs({ "layers", "entities", "tilesets" }) do
    defs[kind] = {}
    for _, definition in ipairs(items(definitions[kind])) do
      defs[kind][items(definition).uid or true] = definition
    end
  end
  local worlds = nodes.list(shared, project, "worlds", "a world")
  for _, world in ipairs(table.move(worlds, 1, #worlds, 2, { project })) do
    for _, given in ipairs(items(world.levels)) do
      local id = nodes.text(items(given).iid) or sketches.fail("a level has no iid")
      by_id[id] =
        sketches.create(job, path, { id = id, label = nodes.text(given.identifier) or "Level" })
      found[#found + 1] = {
        { sketch = by_id[id], id = id, defs = defs, tilesets = {} },
        given,
        nodes.text(world.identifier),
      }
    end
  end
  local first = found[1] or error("it has no levels", 0)
  first[1].sketch.nodes = shared.nodes
  for _, entry in ipairs(found) do
    local sketch = entry[1].sketch
    -- The limit is for the file as a whole.
    sketch:spend(tiles_in_all)
    documents.within("the level " .. sketch.label, read_level, entry[1], entry[2], entry[3], by_id)
    nodes.report(sketch, IDLE)
    tiles_in_all = sketch.cells
  end
end
