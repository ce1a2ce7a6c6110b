-- tilth.prototype, and the functions that make and find entities.

local components = require("api.components")
local data = require("values.data")
local definitions = require("registry.definitions")
local messages = require("runtime.messages")
local names = require("registry.names")
local native = require("native")
local noun = require("api.noun")
local shapes = require("values.shapes")

local prototypes = {}

noun.declared({
  name = "prototype",
  keys = {
    parent = names.shape(names.PROTOTYPE),
    color = shapes.color,
    sprite = names.shape(names.SPRITE),
    pose = names.shape(names.COMPONENT),
    components = shapes.dictionary(names.shape(names.COMPONENT), function(value, at)
      return value and data.copy(shapes.table(value, at))
    end),
  },
})

noun.functions.spawn = native.spawn
noun.functions.entity = native.find_entity
noun.functions.entities = native.entities
noun.functions.count_entities = native.count_entities

---@param prototype tilth.Definition
---@return tilth.Definition[] line from the first ancestor down to the prototype itself
local function line_of(prototype)
  local line, seen, trail = { prototype }, { [prototype] = true }, prototype.name
  while line[1].spec.parent do
    local parent = definitions.spaces.prototype[line[1].spec.parent]
    trail = trail .. " -> " .. parent.name
    if seen[parent] then
      messages.fail_at(line[1].origins.parent.place, "parents go in a circle: %s", trail)
    end
    seen[parent] = true
    table.insert(line, 1, parent)
  end
  return line
end

---@param prototype tilth.Definition?
---@param ancestor string
---@return boolean
function prototypes.descends(prototype, ancestor)
  for _, other in ipairs(prototype and line_of(prototype) or {}) do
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
  for _, ancestor in ipairs(line_of(prototype)) do
    value = ancestor.spec[key] or value
  end
  return value
end

---@param component string
---@param prototype string?
---@return string
function prototypes.explain_misfit(component, prototype)
  return ('the component "%s" goes only on "%s", and not on %s'):format(
    component,
    table.concat(definitions.spaces.component[component].spec.on, '" or "'),
    prototype and '"' .. prototype .. '"' or "an entity with no prototype"
  )
end

---@param line tilth.Definition[]
---@param restricted table<integer, boolean>
---@return table parts as api/entity.c takes them
local function resolve(line, restricted)
  local starts_with, may_have, ancestors = {}, {}, {}
  for _, ancestor in ipairs(line) do
    ancestors[native.name_id(ancestor.name)] = true
    for _, component in ipairs(definitions.list("component")) do
      for _, name in ipairs(component.spec.on or {}) do
        if name == ancestor.name then
          may_have[native.name_id(component.name)] = true
        end
      end
    end
    for name, given in pairs(ancestor.spec.components or {}) do
      local id, at = native.name_id(name), shapes.within(ancestor.origins.components, name)
      if given and restricted[id] and not may_have[id] then
        messages.fail_at(at.place, "%s", prototypes.explain_misfit(name, ancestor.name))
      end
      starts_with[id] = given and (starts_with[id] or {}) or nil
      for key, value in pairs(given and components.check_values(name, given, at) or {}) do
        starts_with[id][key] = value
      end
    end
  end
  return { starts_with, may_have, ancestors }
end

function prototypes.install()
  local all = { [0] = {} }
  for _, component in ipairs(definitions.list("component")) do
    all[0][native.name_id(component.name)] = (component.spec.on or {})[1] and true or nil
  end
  for _, prototype in ipairs(definitions.list("prototype")) do
    native.fresh_budget()
    all[native.name_id(prototype.name)] = resolve(line_of(prototype), all[0])
  end
  native.set_prototypes(all)
end

return prototypes
