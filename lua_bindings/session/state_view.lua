-- The view tilth:state, for tools that compare two games.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local inspect = require("vm.values.inspect")
local loader = require("loader.loader")
local native = require("native")
local raw_data = require("builtin.presentation.views.raw_data")
local tilth = require("builtin.tilth")
local views = require("builtin.presentation.views.views")

---@param value any
---@return string
local function exact(value)
  local text = inspect(value)
  return math.type(value) == "float" and tonumber(text) ~= value and ("%.17g"):format(value)
    or utf8.len(text) and text
    or (text:gsub("[\128-\255]", "?"))
end

---@param value any
---@param path string
---@param state table
---@param seen table
local function flatten(value, path, state, seen)
  if native.is_named(value) then
    state.values[path] = native.class_name(value)
    return
  elseif type(value) ~= "table" or seen[value] then
    state.values[path] = seen[value] and "the same table as " .. seen[value] or exact(value)
    return
  end
  seen[value] = path
  local class = native.class_of(value)
  state.values[path] = class and "an object of " .. native.class_name(class) or "a table"
  local entries = {}
  for key, item in unordered_next, value do
    entries[key] = item
  end
  for key, item in pairs(entries) do
    flatten(item, data.path(path, key), state, seen)
  end
end

---Lists all the state except timers and tiles, which a host reads faster itself.
views.BUILT_IN["tilth:state"] = function()
  local state = { values = { ["the date"] = inspect(api.functions.date()) }, maps = {} }
  local seen = {}
  native.suspend_budget()
  for _, mod in ipairs(loader.mods) do
    local position = native.stream_position(mod.name)
    flatten(tilth.storages[mod.name], mod.name .. "'s tilth.storage", state, seen)
    state.values["the count of random numbers drawn by " .. mod.name] = position ~= 0
        and tostring(position)
      or nil
  end
  for index, map in ipairs(api.functions.maps()) do
    state.maps[index] = map.id
    state.values[("the size of map %d"):format(map.id)] = ("%d by %d, with %d tiles"):format(
      map.width,
      map.height,
      map.size
    )
  end
  for _, variable in ipairs(definitions.list("variable")) do
    for _, map in ipairs(variable.spec.per == "map" and api.functions.maps() or { false }) do
      local name = map and ("%s of map %d"):format(variable.name, map.id) or variable.name
      state.values["the variable " .. name] =
        exact((map and map.variables or native.world_variables())[variable.name])
    end
  end
  for entity in native.entities() do
    state.values[("the place of entity %d"):format(entity.id)] = tostring(entity.tile or "nowhere")
    for _, row in ipairs(raw_data.entity(entity).rows) do
      state.values[("%s of entity %d"):format(row.name, entity.id)] = row.text
    end
  end
  return state
end
