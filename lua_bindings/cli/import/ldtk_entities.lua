-- LDtk's entities and fields. One that can be resized and has no picture becomes a zone.

local nodes = require("import.nodes")
local objects = require("import.objects")
local outlines = require("import.outlines")
local sketches = require("import.sketches")
local text = require("toolkit.text")
local tiled_files = require("import.tiled_files")
local tiles = require("import.ldtk_tiles")

local items, number, to_number = nodes.items, nodes.number, nodes.to_number

local entities = {}

local SORTS =
  { Int = "number", Float = "number", Bool = "boolean", EntityRef = "entity", Point = "tile" }

---@param level import.Level
---@param kind string LDtk's name for its type
---@param value any
---@param side number of a cell of its layer, in tiles
---@return any
local function value_of(level, kind, value, side)
  if kind == "Point" then
    return {
      math.floor(number(items(value), "cx") * side),
      math.floor(number(items(value), "cy") * side),
    }
  elseif kind == "Tile" then
    return tiles.sprite(level, value) or ""
  elseif SORTS[kind] == "number" then
    return to_number(value, "a field's value", 1e300)
  elseif kind == "Bool" then
    return value == true
  end
  return nodes.text(kind == "EntityRef" and items(value).entityIid or value) or ""
end

---A reference to another level cannot point at an entity, so all are kept as ids too if there is
---one.
---@param level import.Level
---@param owner table a level or an entity
---@param side number
---@return import.Field[]
function entities.fields(level, owner, side)
  local fields = {}
  for _, field in ipairs(nodes.list(level.sketch, owner, "fieldinstances", "a field")) do
    local label, kind = nodes.text(field.__identifier) or "", nodes.text(field.__type) or ""
    local inner, values, leaves = kind:match("^Array<(.*)>$"), {}, false
    local given = inner and items(field.__value) or { field.__value }
    for _, index in ipairs(text.keys(given)) do
      values[#values + 1] = value_of(level, inner or kind, given[index], side)
      leaves = leaves or (inner or kind) == "EntityRef" and items(given[index]).levelIid ~= level.id
    end
    local value = inner and values or values[1]
    fields[#fields + 1] =
      { label = label, sort = SORTS[inner or kind] or "text", list = inner ~= nil, value = value }
    fields[#fields + 1] = leaves
        and { label = label .. " iid", sort = "text", list = inner ~= nil, value = value }
      or nil
  end
  return fields
end

---@param level import.Level
---@param definition table of a kind of entity
---@return import.Field[] fields those that have a plain value as their default
local function defaults_of(level, definition)
  local fields = {}
  for _, field in ipairs(items(definition.fielddefs)) do
    local kind = nodes.text(items(field).__type) or "Array"
    local value = items(items(items(field).defaultOverride).params)[1]
    if value ~= nil and not (" Array Point Tile EntityRef "):find(kind:match("^%a*"), 1, true) then
      fields[#fields + 1] = {
        label = nodes.text(field.identifier) or "",
        sort = SORTS[kind] or "text",
        value = kind == "Color" and ("#%06X"):format(nodes.whole({ color = value }, "color"))
          or value_of(level, kind, value, 1),
      }
    end
  end
  return fields
end

---Places an entity's picture in its box, as the editor does.
---@param level import.Level
---@param entity table
---@param definition table
---@param pose table
---@param pivot number[]
local function pose_picture(level, entity, definition, pose, pivot)
  local sprite, width, height = tiles.sprite(level, entity.__tile)
  local mode = definition.tilerendermode
  if not sprite then
    return
  end
  width, height = width / level.grid, height / level.grid
  local scale = mode == "FitInside" and math.min(pose.width / width, pose.height / height)
    or mode == "FullSizeUncropped" and 1
  if scale then
    pose.x, pose.y =
      pose.x + (pose.width - width * scale) * pivot[1],
      pose.y + (pose.height - height * scale) * pivot[2]
    pose.width, pose.height = width * scale, height * scale
  elseif mode ~= "Stretch" and (width ~= pose.width or height ~= pose.height) then
    level.sketch:lose("the way %s of drawing an entity; its picture is stretched", tostring(mode))
  end
  pose.sprite, pose.opacity =
    sprite, pose.opacity * math.min(math.max(number(definition, "tileopacity", 1), 0), 1)
end

---@param level import.Level
---@param layer table
---@param step table how it is drawn
function entities.add(level, layer, step)
  local sketch, definitions = level.sketch, {}
  for index, entity in ipairs(nodes.list(sketch, layer, "entityinstances", "an entity")) do
    local uid, class = nodes.whole(entity, "defuid"), nodes.text(entity.__identifier) or "Entity"
    definitions[uid] = definitions[uid]
      or nodes.wrap(
        sketch,
        level.defs.entities[uid] or sketches.fail("it does not define the entity %s", class),
        "a kind of entity"
      )
    local definition, place, pivot = definitions[uid], items(entity.px), items(entity.__pivot)
    pivot = { to_number(pivot[1] or 0, "a pivot"), to_number(pivot[2] or 0, "a pivot") }
    local width, height =
      number(entity, "width") / level.grid, number(entity, "height") / level.grid
    local x = to_number(place[1], "an entity's x") / level.grid + step.offset[1] - width * pivot[1]
    local y = to_number(place[2], "an entity's y") / level.grid + step.offset[2] - height * pivot[2]
    local iid, tags = nodes.text(entity.iid) or layer.__identifier .. index, {}
    local fields = entities.fields(level, entity, layer.__gridsize / level.grid)
    for _, tag in ipairs(items(entity.__tags)) do
      tags[#tags + 1] = nodes.text(tag)
    end
    fields[#fields + 1] = { label = "iid", sort = "text", value = iid, built_in = true }
    fields[#fields + 1] = tags[1]
      and { label = "tags", sort = "text", list = true, value = tags, built_in = true }
    local object = {
      class = class,
      color = tiled_files.color(definition.color),
      sprite = definition.rendermode == "Tile" and tiles.sprite(level, definition.tilerect) or nil,
      key = iid,
      id = iid:match("^[%x-]+$") and #iid == 36 and "object_" .. iid:gsub("-", "_")
        or objects.zone_id(sketch, "object " .. iid, ""),
      fields = fields,
      defaults = function()
        return defaults_of(level, definition)
      end,
      pose = {
        layer = layer.word,
        x = x,
        y = y,
        width = width,
        height = height,
        opacity = step.opacity > 0 and 1 or 0,
      },
    }
    local is_resizable = definition.resizablex or definition.resizabley
    if is_resizable and not entity.__tile then
      local east, south = x + width, y + height
      local corners =
        { { x = x, y = y }, { x = east, y = y }, { x = east, y = south }, { x = x, y = south } }
      objects.add_zone(sketch, object, outlines.fill(sketch, corners))
    else
      pose_picture(level, entity, definition, object.pose, pivot)
      object.pose.depth = object.pose.sprite and index
      objects.add_entity(sketch, object, x + width / 2, y + height / 2)
    end
  end
  sketch:draw({ entities = layer.word, opacity = step.opacity })
end

return entities
