-- Resolves the names that mods pass to C, such as "heat" in `tile.heat`. It is here and not in the
-- registry because old names stay valid in a migration, and those of a save's missing mods do too.

local components = require("builtin.simulation.components")
local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local migrate = require("session.migrate")
local names = require("builtin.registry.names")
local native = require("native")

---@type table<integer, tilth.NameClass> by tb_name_class
local CLASSES = {}
for key, code in pairs(native.NAME_CLASSES) do
  CLASSES[code] = names[key]
end

---Whatever type a tile reads as can be written and asked about, even one of a missing mod.
---@param class tilth.NameClass
---@param name any
---@return boolean
local function is_dormant(class, name)
  local mod = type(name) == "string" and name:match("^([^:]+):")
  return class.space == "tile" and metadata.current.mods[mod] ~= nil and not loader.by_name[mod]
end

---@param code integer
---@param name any
---@return string full_name
---@return boolean cacheable whether the same file always means this by that name
---@return boolean is_property
---@return boolean is_cancelable
---@return boolean is_integer
local function resolve_name(code, name)
  local class = CLASSES[code]
  local full_name, found = names.find(class, name, { loader.calling_mod() }, true)
  local cacheable = full_name ~= nil
  if not full_name then
    full_name, found = names.find(class, name, names.scope())
  end
  local current = migrate.current_name(class, name)
  local declared = definitions.spaces[class.space][current]
  if current and (declared or not full_name) then
    full_name, found, cacheable = current, declared, true
  end
  if not full_name and is_dormant(class, name) then
    full_name, found, cacheable = name, nil, true
  elseif not full_name then
    messages.fail("%s", found)
  end
  ---@cast full_name string
  if type(found) ~= "table" then
    return full_name, cacheable, false, false, false
  end
  local spec, is_property = found.spec, found.kind.name == "property"
  return full_name, cacheable, is_property, spec.cancelable == true, spec.integer == true
end

---A key that is none of a component's fields is an error, except in a migration.
---@param component string
---@param key any
---@return string?
local function resolve_field(component, key)
  return migrate.current_field(component, key) or components.reject_field(component, key)
end

---@param key string a newer key of a tile or an entity
---@param is_of_entity boolean?
---@return function? method nil if the running mod has a member or component of that name
local function newer_method(key, is_of_entity)
  local class = is_of_entity and names.COMPONENT or names.MEMBER
  local own = names.find(class, key, { loader.calling_mod() }, true)
    or names.find(class, key, names.scope(), true)
    or migrate.current_name(class, key)
  return not own and (is_of_entity and native.NEWER_ENTITY_KEYS or native.NEWER_TILE_KEYS)[key]
    or nil
end

native.set_callbacks({
  resolve_name = resolve_name,
  resolve_field = resolve_field,
  newer_method = newer_method,
})
