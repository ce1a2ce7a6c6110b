-- An editor's objects as entities and zones. Each class has a prototype, and a component with the
-- fields of all its objects.

local names = require("import.names")
local sketches = require("import.sketches")

local objects = { MAX_FIELDS = 255 }

---@class import.Field
---@field label string
---@field sort string "number", "boolean", "text", "entity" or "tile"
---@field list boolean?
---@field value any the source's id for an entity, { x, y } for a tile; nil for none
---@field built_in boolean? it gives way to a property of the same name

---@class import.Object
---@field class string
---@field color string|false|nil false for no dot where it has no picture
---@field sprite string? for all of its class
---@field key any the source's id
---@field id string
---@field fields import.Field[]
---@field defaults (fun(): import.Field[])? those of its class
---@field pose table? whose x and y are on the map

local DEFAULTS = { number = 0, boolean = false, text = "" }

local POSE =
  { sprite = "", layer = "", opacity = 1, shape = "", points = { is = "number", list = true } }
for key in ("x y width height degrees flips depth"):gmatch("%S+") do
  POSE[key] = 0
end

---@param sketch import.Sketch
---@param component string
---@param given import.Field[]
---@param links table[] gains the values that are references
---@return table values
local function define_fields(sketch, component, given, links)
  local fields, values = sketch:define("component", component, { fields = {} }).fields, {}
  for _, field in ipairs(given) do
    local sort = field.sort .. (field.list and "_list" or "")
    local name = names.symbol(sketch, "fields of " .. component, field.label, {
      key = (field.built_in and "~" or "") .. sort,
      otherwise = "value",
      most = 64,
      suffix = field.built_in and "of_object" or sort,
    })
    fields[name], values[name] = fields[name] or { label = field.label }, field.value
    if field.list or DEFAULTS[field.sort] == nil then
      fields[name].is, fields[name].list = field.sort, field.list or nil
    else
      fields[name].default, values[name] = DEFAULTS[field.sort], field.value or DEFAULTS[field.sort]
    end
    links[#links + 1] = DEFAULTS[field.sort] == nil and { values, name, field } or nil
  end
  return values
end

---@param sketch import.Sketch
---@param object import.Object
---@param is_zone boolean
---@return table placed
local function place(sketch, object, is_zone)
  local prefix, placed = sketch.job.prefix, { id = object.id, links = {} }
  local wish = { otherwise = "object", suffix = "object", most = 48 }
  local component = prefix .. names.symbol(sketch, "class", object.class, wish)
  local values, pose = define_fields(sketch, component, object.fields, placed.links), {}
  if object.key ~= nil and sketch.ids[object.key] then
    sketches.fail("two objects have the id %s", tostring(object.key))
  end
  for key, value in pairs(object.pose or {}) do
    value = math.type(value) == "float" and tonumber(("%.6f"):format(value)) or value
    pose[key] = value ~= POSE[key] and value or nil
  end
  placed.prototype, sketch.ids[object.key or placed] =
    component .. (is_zone and "__zone" or ""), object.id
  placed.components = {
    [component] = next(values) and values or nil,
    [prefix .. "pose"] = next(pose) and pose or nil,
  }
  sketch:define("component", prefix .. "pose", { fields = POSE })
  if (sketch.job.definitions.prototype or {})[placed.prototype] then
    return placed
  end
  local defaults = {}
  for _, field in ipairs(object.defaults and object.defaults() or {}) do
    defaults[#defaults + 1] = not field.list and DEFAULTS[field.sort] ~= nil and field or nil
  end
  sketch:define("prototype", placed.prototype, {
    label = object.class,
    color = object.color == nil and sketches.color_for(object.class) or object.color or nil,
    sprite = object.sprite,
    parent = is_zone and "tilth:zone" or nil,
    pose = prefix .. "pose",
    components = {
      [component] = define_fields(sketch, component, defaults, {}),
      [prefix .. "pose"] = {},
    },
  })
  return placed
end

---One whose picture reaches onto the map from outside stands on the nearest tile.
---@param sketch import.Sketch
---@param object import.Object
---@param x number
---@param y number
function objects.add_entity(sketch, object, x, y)
  local pose = object.pose or {}
  local radius = ((pose.width or 0) ^ 2 + (pose.height or 0) ^ 2) ^ 0.5 / 2
  local column, row =
    math.min(math.max(x, 0), sketch.width), math.min(math.max(y, 0), sketch.height)
  if math.max(math.abs(column - x), math.abs(row - y)) > radius then
    return sketch:lose("an object of the kind %s, which lies off the map", object.class)
  end
  column, row =
    math.min(math.floor(column), sketch.width - 1), math.min(math.floor(row), sketch.height - 1)
  pose.x, pose.y = pose.x and pose.x - column, pose.y and pose.y - row
  if pose.sprite then
    sketch:reach(radius + math.max(math.abs(column - x), math.abs(row - y)))
  end
  local placed = place(sketch, object, false)
  placed.at, sketch.entities[#sketch.entities + 1] = { column, row }, placed
end

---@param sketch import.Sketch
---@param object import.Object
---@param tiles integer[][] rectangles
function objects.add_zone(sketch, object, tiles)
  local placed = place(sketch, object, true)
  placed.tiles, sketch.zones[#sketch.zones + 1] = tiles[1] and tiles, placed
end

---@param sketch import.Sketch
---@param label string
---@param key string that tells it from others with that label
---@return string id
function objects.zone_id(sketch, label, key)
  local wish = { key = key, otherwise = "zone", most = 64 }
  return names.symbol(sketch, "zones of " .. sketch.name, label, wish)
end

---The properties of a map, or of its layer, are a zone with no tiles.
---@param sketch import.Sketch
---@param fields import.Field[]
---@param layer string? its name
---@param key any that tells it from others of that name
function objects.add_properties(sketch, fields, layer, key)
  if fields[1] then
    fields[#fields + 1] = layer
      and { label = "name", sort = "text", value = layer, built_in = true }
    local id = objects.zone_id(sketch, layer and "layer " .. layer or "map", " " .. tostring(key))
    objects.add_zone(
      sketch,
      { class = layer and "Layer properties" or "Map properties", id = id, fields = fields },
      {}
    )
  end
end

---Makes references point at the ids of entities and zones, once all are placed.
---@param sketch import.Sketch
function objects.link(sketch)
  local function follow(field, value)
    local is_tile = field.sort == "tile"
    local found = is_tile and sketch:contains(value[1], value[2]) and value or sketch.ids[value]
    if not found then
      sketch:lose("a reference in %s, whose target is not on this map", field.label)
    end
    return found
  end
  for _, list in ipairs({ sketch.entities, sketch.zones }) do
    for _, placed in ipairs(list) do
      for _, link in ipairs(placed.links) do
        local values, name, field = table.unpack(link)
        local found = {}
        for _, value in ipairs(field.list and field.value or { field.value }) do
          found[#found + 1] = follow(field, value)
        end
        values[name] = field.list and found or found[1]
      end
      placed.links, placed.components = nil, next(placed.components) and placed.components
    end
  end
end

return objects
