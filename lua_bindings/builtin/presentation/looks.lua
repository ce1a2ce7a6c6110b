-- How the world looks: tilth.sprite, tilth.effect, and the palette that paint/paint.c reads.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local names = require("builtin.registry.names")
local native = require("native")
local types = require("builtin.simulation.types")
local validate = require("vm.values.validate")

require("builtin.simulation.blueprints")

local looks = {}

local MAX_CORNERS = 32

---@param least integer
---@param most integer
---@return tilth.Validator
local function coordinates(least, most)
  local list = validate.list(validate.number(-16, least == most and 48 or 32))
  return function(value, at)
    local numbers = list(validate.table(value, at), at)
    if #numbers < least or #numbers > most or #numbers % 2 == 1 then
      local wanted = least == most and "x, y, width and height" or "x and y of 3 to 32 corners"
      validate.fail(at, "must list %s", wanted)
    end
    return numbers
  end
end

local stroke_keys = validate.record({
  color = validate.color,
  opacity = validate.number(0, 1),
  box = coordinates(4, 4),
  oval = coordinates(4, 4),
  polygon = coordinates(6, 2 * MAX_CORNERS),
}, { "color" })

---@type tilth.Validator
local function stroke(value, at)
  local given = stroke_keys(value, at)
  if (given.box and 1 or 0) + (given.oval and 1 or 0) + (given.polygon and 1 or 0) ~= 1 then
    validate.fail(at, "needs just one of box, oval and polygon")
  end
  return given
end

---@type tilth.Validator
local function inner_path(value, at)
  local path = "/" .. validate.text(value, at) .. "/"
  if path:find("//", 1, true) or path:find("/../", 1, true) or path:find("[\\:%c]") then
    validate.fail(at, 'must be a path within the mod\'s folder, such as "art/tree.png"')
  end
  return value
end

---@param item tilth.Validator
---@param count integer
---@param wanted string
---@return tilth.Validator
local function tuple(item, count, wanted)
  local list = validate.list(item)
  return function(value, at)
    value = list(validate.table(value, at), at)
    return #value == count and value or validate.fail(at, "must list %s", wanted)
  end
end

local part = tuple(validate.integer(0, 1 << 20), 4, "x, y, width and height, in pixels")
local offset = tuple(validate.number(-1e6, 1e6), 2, "x and y, in tiles")

api.add_declaration({
  name = "sprite",
  is_data = true,
  keys = {
    shapes = validate.list(stroke),
    image = inner_path,
    part = part,
    transparent = validate.color,
    size = tuple(validate.number(0, 1e6), 2, "a width and a height, in tiles"),
    offset = offset,
    frames = validate.list(validate.record({
      image = inner_path,
      part = part,
      shapes = validate.list(stroke),
      seconds = validate.number(0),
    }, { "seconds" })),
    shadow = validate.boolean,
    flip = validate.boolean,
    tint = validate.color,
  },
})

local step_keys = validate.record({
  layer = names.validator(names.LAYER),
  flips = names.validator(names.FIELD),
  entities = validate.text,
  by_y = validate.boolean,
  sprite = names.validator(names.SPRITE),
  repeats = validate.one_of({ "x", "y", "xy" }),
  opacity = validate.number(0, 1),
  tint = validate.color,
  offset = offset,
})

---How a map that is made from a blueprint is drawn.
definitions.kinds.blueprint.keys.look = validate.record({
  background = validate.color,
  order = validate.one_of({ "right-down", "right-up", "left-down", "left-up" }),
  reach = validate.integer(0, 65536),
  layers = validate.list(function(value, at)
    local step = step_keys(value, at)
    if (step.layer and 1 or 0) + (step.entities and 1 or 0) + (step.sprite and 1 or 0) ~= 1 then
      validate.fail(at, "needs just one of layer, entities and sprite")
    end
    return step
  end),
}, { "layers" })

api.add_kind({
  name = "effect",
  required = { "style" },
  keys = {
    style = validate.one_of({ "relief", "fog", "flow", "particles" }),
    field = names.validator(names.FIELD),
    scale = validate.number(1e-6),
    on = names.validator(names.TYPE_OR_GROUP),
    maps = validate.word,
    run = validate.callback,
  },
})

---@param name any
---@param options any
---@param run any
---@return string
function api.functions.effect(name, options, run)
  return definitions.declare_with_function("effect", name, options, run).name
end

---A type of the main layer that has no color gets one from a hash of its name.
---@param tile tilth.Definition
---@return string?
function looks.color_of(tile)
  if tile.spec.color or types.layer_of(tile) ~= "tilth:type" then
    return tile.spec.color
  end
  return ("#%06x"):format((native.digest(tile.name) & 0x7F7F7F) + 0x505050)
end

---Whether fog leaves any of a tile to be seen.
---@param tile tilth.Tile
---@return boolean
function looks.is_explored(tile)
  local fog
  for _, effect in ipairs(definitions.list("effect")) do
    fog = effect.spec.style == "fog" and effect.spec or fog
  end
  return not fog or fog.maps and not tile.map:has_tag(fog.maps) or tile[fog.field] > 0
end

function looks.install()
  for _, effect in ipairs(definitions.list("effect")) do
    validate.require_keys(
      effect.spec,
      { effect.spec.style == "particles" and "run" or "field" },
      effect.at
    )
  end
  for _, sprite in ipairs(definitions.list("sprite")) do
    if not sprite.spec.shapes and not sprite.spec.image and not sprite.spec.frames then
      validate.fail(sprite.at, "needs shapes or an image")
    end
  end
  for _, tile in ipairs(definitions.list("tile")) do
    if (tile.spec.curb or tile.spec.line) and not tile.spec.joins then
      validate.fail(tile.at, "needs joins, since a curb and a line are those of its strip")
    end
    types.need_layer(tile.origins.over, tile.spec.over, types.layer_of(tile))
  end
end

---A ramp is a gradient: a list of colors as numbers. If it has a `member`, a tile's color runs
---through them as that field goes from `from` to `to`.
---@param colors string[]
---@param member string?
---@param from number?
---@param to number?
---@return table
function looks.ramp(colors, member, from, to)
  local result = { member = member and native.name_id(member), from = from, to = to }
  for index, color in ipairs(colors) do
    result[index] = tonumber(color:sub(2), 16)
  end
  return result
end

---@param name string? a type or group
---@return table<integer, boolean>? by id
local function id_set(name)
  local set = {}
  for _, tile in ipairs(types.members(name)) do
    set[native.name_id(tile.name)] = true
  end
  return name and set
end

---@param tile tilth.Definition
---@return table ramp with `under`: the type to paint when only ground is wanted, or 0 for none
local function look_of(tile)
  local spec, color = tile.spec, looks.color_of(tile)
  local shade = color and spec.shade
  local ramp = shade and looks.ramp({ color, shade.color }, shade.field, shade.from, shade.to)
    or looks.ramp({ color })
  ramp.opacity = spec.opacity
  if spec.over or spec.sprite and not spec.soft and types.layer_of(tile) ~= "tilth:type" then
    ramp.under = spec.over and native.name_id(spec.over) or 0
  end
  return ramp
end

---@type table[], table[]
local layers, reliefs

local function build_palette()
  local by_name = {}
  layers, reliefs = {}, {}
  local list = definitions.list("layer")
  -- Layers that color the ground are painted before those that stand on it.
  table.sort(list, function(a, b)
    return (a.spec.on or a.name == "tilth:type") and not (b.spec.on or b.name == "tilth:type")
  end)
  for index, layer in ipairs(list) do
    local spec = layer.spec
    layers[index] = {
      member = native.name_id(layer.name),
      on = id_set(spec.on),
      blend = spec.blend,
      opacity = spec.opacity,
    }
    by_name[layer.name] = layers[index]
    layers[index].name, layers[index].types = layer.name, {}
  end
  for _, tile in ipairs(definitions.list("tile")) do
    local layer = by_name[types.layer_of(tile)]
    layer.types[native.name_id(tile.name)] = look_of(tile)
  end
  for _, effect in ipairs(definitions.list("effect")) do
    local spec = effect.spec
    reliefs[#reliefs + 1] = spec.style == "relief"
        and {
          member = native.name_id(spec.field),
          scale = spec.scale,
          on = id_set(spec.on),
          tag = spec.maps and native.name_id(spec.maps),
        }
      or nil
  end
end

---The layers that a look lists, in its order, and then the others.
---@param look table
---@return table[]
local function palette_for(look)
  local claimed = {}
  local list, by_name = { background = look.background and looks.ramp({ look.background })[1] }, {}
  for _, layer in ipairs(layers) do
    by_name[layer.name] = layer
  end
  for _, step in ipairs(look.layers) do
    local layer = by_name[step.layer]
    claimed[step.layer or ""] = true
    list[#list + 1] = layer
      and setmetatable(
        { opacity = (step.opacity or 1) * (layer.opacity or 1) },
        { __index = layer }
      )
  end
  for _, layer in ipairs(layers) do
    list[#list + 1] = not claimed[layer.name] and layer or nil
  end
  return list
end

---@type table<string, table[]> by blueprint
local palettes = {}

---@param map_id integer
---@return table[] layers bottom first, each with a ramp under each id in its `types`
---@return table[] reliefs
local function palette(map_id)
  if not layers then
    build_palette()
  end
  local map = native.find_map(map_id)
  for _, blueprint in ipairs(definitions.list("blueprint")) do
    local look = blueprint.spec.look
    if look and map and map:has_tag(blueprint.name) then
      palettes[blueprint.name] = palettes[blueprint.name] or palette_for(look)
      return palettes[blueprint.name], reliefs
    end
  end
  return layers, reliefs
end

---The fields and layers that the look of a tile depends on.
---@return string[]
function looks.members()
  local used, list = {}, {}
  for _, definition in ipairs(definitions.list()) do
    local spec, kind = definition.spec, definition.kind.name
    if kind == "layer" then
      used[definition.name] = true
    elseif kind == "effect" and spec.field then
      used[spec.field] = true
    elseif kind == "tile" then
      used[(spec.shade or {}).field or "tilth:type"] = true
      for _, choice in ipairs({ spec, table.unpack(spec.details or {}) }) do
        used[(choice.stages or {}).field or "tilth:type"] = true
      end
    end
  end
  for name in pairs(used) do
    list[#list + 1] = name
  end
  return list
end

native.set_callbacks({ palette = palette })

return looks
