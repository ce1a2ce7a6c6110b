-- tilth.prototype, and the functions that make and find entities.

local api = require("builtin.registry.api")
local components = require("builtin.simulation.components")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local prototypes = {}

api.add_declaration({
  name = "prototype",
  keys = {
    parent = names.validator(names.PROTOTYPE),
    color = validate.color,
    sprite = validate.one_or_list(names.validator(names.SPRITE)),
    pose = names.validator(names.COMPONENT),
    components = validate.dictionary(names.validator(names.COMPONENT), function(value, at)
      return value and data.copy(validate.table(value, at))
    end),
  },
})

api.functions.spawn = native.spawn
api.functions.entity = native.find_entity
api.functions.entities = native.entities
api.functions.count_entities = native.count_entities

---@param prototype tilth.Definition
---@return tilth.Definition[] lineage from the first ancestor down to the prototype itself
local function lineage_of(prototype)
  local lineage, seen, trail = { prototype }, { [prototype] = true }, prototype.name
  while lineage[1].spec.parent do
    local parent = definitions.spaces.prototype[lineage[1].spec.parent]
    trail = trail .. " -> " .. parent.name
    if seen[parent] then
      messages.fail_at(lineage[1].origins.parent.place, "parents go in a circle: %s", trail)
    end
    seen[parent] = true
    table.insert(lineage, 1, parent)
  end
  return lineage
end

---@param prototype tilth.Definition?
---@param ancestor string
---@return boolean
function prototypes.descends(prototype, ancestor)
  for _, other in ipairs(prototype and lineage_of(prototype) or {}) do
    if other.name == ancestor then
      return true
    end
  end
  return false
end

---The value of a key that the prototype, or else its nearest ancestor, has.
---@param prototype tilth.Definition
---@param key string
---@return any
function prototypes.inherited(prototype, key)
  local value
  for _, ancestor in ipairs(lineage_of(prototype)) do
    value = ancestor.spec[key] or value
  end
  return value
end

---Raises for a component on a prototype that its `on` does not list.
---@param component string
---@param prototype string?
---@param place string?
local function reject_component(component, prototype, place)
  messages.fail_at(
    place or native.where(),
    'the component "%s" goes only on "%s", and not on %s',
    component,
    table.concat(definitions.spaces.component[component].spec.on, '" or "'),
    prototype and '"' .. prototype .. '"' or "an entity with no prototype"
  )
end

---@param lineage tilth.Definition[]
---@param restricted table<integer, boolean>
---@return table parts as bind/entity.c takes them
local function resolve(lineage, restricted)
  local starts_with, may_have = {}, {}
  for _, ancestor in ipairs(lineage) do
    for _, component in ipairs(definitions.list("component")) do
      for _, name in ipairs(component.spec.on or {}) do
        if name == ancestor.name then
          may_have[native.name_id(component.name)] = true
        end
      end
    end
    for name, given in pairs(ancestor.spec.components or {}) do
      local id, at = native.name_id(name), validate.within(ancestor.origins.components, name)
      if given and restricted[id] and not may_have[id] then
        reject_component(name, ancestor.name, at.place)
      end
      starts_with[id] = given and (starts_with[id] or {}) or nil
      for key, value in pairs(given and components.check_values(name, given, at) or {}) do
        starts_with[id][key] = value
      end
    end
  end
  local PARTS = native.PROTOTYPE_PARTS
  return {
    [PARTS.starts_with] = starts_with,
    [PARTS.may_have] = may_have,
  }
end

---@type table<integer, table> as bind/entity.c takes it
local all = { [0] = {} }

---@param name string? nil for an entity with no prototype
---@return table<string, table> values of each component that it starts with
---@return fun(component: string): boolean may_have
function prototypes.contents_of(name)
  local PARTS, parts, initial = native.PROTOTYPE_PARTS, name and all[native.name_id(name)] or {}, {}
  for _, component in ipairs(definitions.list("component")) do
    initial[component.name] = (parts[PARTS.starts_with] or {})[native.name_id(component.name)]
  end
  return initial,
    function(component)
      local id = native.name_id(component)
      return not all[0][id] or (parts[PARTS.may_have] or {})[id] == true
    end
end

function prototypes.install()
  for _, component in ipairs(definitions.list("component")) do
    all[0][native.name_id(component.name)] = (component.spec.on or {})[1] and true or nil
  end
  for _, prototype in ipairs(definitions.list("prototype")) do
    native.reset_budget()
    all[native.name_id(prototype.name)] = resolve(lineage_of(prototype), all[0])
    if prototype.spec.parent then
      api.define_in_core(prototype, native.define_parent, { parent = prototype.spec.parent })
    end
  end
  native.set_prototypes(all)
end

native.set_callbacks({ reject_component = reject_component })

return prototypes
