-- The view tilth:data: all that the world holds about a tile, for a modder to read.

local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local native = require("native")

local raw_data = {}

local MAX_ENTITIES, MAX_ITEMS = 16, 8

---@param value any
---@return string
local function as_text(value)
  if math.type(value) == "float" then
    return ("%.9g"):format(value)
  elseif type(value) ~= "table" and getmetatable(value) ~= "list" then
    return display.as_text(value)
  end
  local items = {}
  for index = 1, math.min(#value, MAX_ITEMS) do
    items[index] = as_text(value[index])
  end
  items[#items + 1] = #value > MAX_ITEMS and ("%d more"):format(#value - MAX_ITEMS) or nil
  return "{" .. table.concat(items, ", ") .. "}"
end

---@param holder any a tile, or variables
---@param kind string
---@param per string? of variables
---@return table[]
local function members_of(holder, kind, per)
  local rows = {}
  for _, member in ipairs(definitions.list(kind)) do
    if not per or (member.spec.per or "world") == per then
      rows[#rows + 1] = { name = member.name, text = as_text(holder[member.name]) }
    end
  end
  return rows
end

---@param entity any
---@return table section
function raw_data.entity(entity)
  local rows, parts = {}, { journey = entity.journey, zone = entity.zone }
  for _, component in ipairs(definitions.list("component")) do
    parts[component.name] = entity[component.name]
  end
  for name, part in pairs(parts) do
    local before = #rows
    for key, value in pairs(part) do
      local component = definitions.spaces.component[name]
      local label = component and component.spec.fields[key].label
      rows[#rows + 1] = {
        name = name .. "." .. key .. (label and (" (%s)"):format(label) or ""),
        text = as_text(value),
      }
    end
    rows[#rows + 1] = #rows == before and { name = name, text = "{}" } or nil
  end
  return {
    label = ("Entity %d%s"):format(entity.id, entity.prototype and ", " .. entity.prototype or ""),
    rows = rows,
  }
end

---@param tile any
---@return table[] sections each with a `label` and `rows`; none is empty
function raw_data.tile(tile)
  local sections = {}
  local function add(label, rows)
    sections[#sections + 1] = rows[1] and { label = label, rows = rows } or nil
  end
  for _, find in ipairs({ native.entities, native.zones }) do
    for entity in find({ tile = tile }) do
      sections[#sections + 1] = #sections < MAX_ENTITIES and raw_data.entity(entity) or nil
    end
  end
  add("Layers", members_of(tile, "layer"))
  add("Fields", members_of(tile, "field"))
  add("Properties", members_of(tile, "property"))
  add("The map's variables", members_of(tile.map.variables, "variable", "map"))
  add("The world's variables", members_of(native.world_variables(), "variable", "world"))
  return sections
end

return raw_data
