-- Reading and changing any definition: tilth.list, get, patch, replace and disable.
-- Each takes a name, after a kind where the name alone would be ambiguous.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local kinds = require("builtin.registry.kinds")
local loader = require("loader.loader")
local merging = require("builtin.registry.merging")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")

local patching = {
  ---The metatable of what tilth.get returns for a type.
  TILE_CLASS = {
    __metatable = false,
    __index = function(spec, key)
      local property = type(key) == "string" and names.try(names.PROPERTY, key, names.scope())
      return property and (rawget(spec, property.name) or merging.preview(property).default or 0)
        or nil
    end,
  },
}

---@param kind any
---@return tilth.NameClass
local function class_of(kind)
  kind = kinds.full_name(
    kind,
    { place = native.where(), subject = "a kind of definition", path = "", scope = names.scope() }
  )
  local class = names.class(kind, definitions.kinds[kind].space)
  class.disabled = loader.owner ~= nil
  return class
end

---@param definition tilth.Definition
---@param values table
---@return boolean
local function has_keys(definition, values)
  for key in pairs(values) do
    if
      not pcall(
        merging.find_key,
        definition.kind,
        key,
        { subject = "", path = "", scope = names.scope() }
      )
    then
      return false
    end
  end
  return true
end

---@param name string
local function refuse_unknown(name)
  local valid = {}
  for _, definition in ipairs(definitions.list()) do
    valid[#valid + 1] = definition.name
    if definition.name == name or definition.name:match("[^:]*$") == name then
      names.need(class_of(definition.kind.name), name)
    end
  end
  local prefix = name:match("^([^:]+):")
  if prefix and prefix ~= "tilth" and not loader.by_name[prefix] then
    messages.fail('nothing is named "%s": no mod "%s" is loaded; is it in depends?', name, prefix)
  elseif
    prefix
    and loader.owner
    and prefix ~= loader.owner.name
    and not loader.owner.reaches[prefix]
  then
    messages.fail(
      'mod "%s" uses "%s", but does not depend on "%s"; add that to depends in its mod.lua',
      loader.owner.name,
      name,
      prefix
    )
  end
  messages.fail("nothing is named %s%s", messages.show(name), messages.suggest(name, valid))
end

---@param name any
---@param values any the changes, if any, whose keys may tell which kind is meant
---@return tilth.Definition
local function find_of_any_kind(name, values)
  if type(name) ~= "string" then
    messages.fail("the name of a definition must be text, not %s", messages.show(name))
  end
  local found, fitting = {}, {}
  for kind in pairs(definitions.kinds) do
    local definition, problem = names.try(class_of(kind), name, names.scope())
    if problem then
      messages.fail("%s", problem)
    end
    found[#found + 1] = definition
    fitting[#fitting + 1] = definition
        and type(values) == "table"
        and has_keys(definition, values)
        and definition
      or nil
  end
  if #found == 0 then
    refuse_unknown(name)
  elseif #found > 1 and #fitting ~= 1 then
    messages.fail(
      '"%s" could be %s or %s; give the kind first, as in ("%s", "%s")',
      name,
      found[1].at.subject,
      found[2].at.subject,
      found[1].kind.name,
      name
    )
  end
  return #found == 1 and found[1] or fitting[1]
end

---@param first any
---@param second any
---@param third any
---@return tilth.Definition
---@return any values
local function find(first, second, third)
  if type(second) == "string" then
    return names.need(class_of(first), second), third
  end
  return find_of_any_kind(first, second), second
end

---@param call string
---@param ... any
---@return tilth.Definition
---@return any values
local function find_to_change(call, ...)
  definitions.owner(call)
  local definition, values = find(...)
  if definition.mod == loader.engine and definition.kind.name ~= "setting" then
    messages.fail("%s is the engine's own, and cannot be changed", definition.at.subject)
  end
  return definition, type(values) == "function" and { run = values } or values
end

---@param kind any
---@return string[]
function api.functions.list(kind)
  local list = {}
  for index, definition in ipairs(api.declared_by_mods(class_of(kind).noun)) do
    list[index] = definition.name
  end
  return list
end

---A copy of the values. A type's properties are under their full names, and answer to short ones;
---those that it does not set give their defaults.
---@param ... any
---@return table
function api.functions.get(...)
  local definition = find(...)
  -- A mod builds on its own kinds in "define", so it must be given checked values there.
  if definition.kind.refresh and definitions.in_define_event then
    native.uncounted(merging.finish, definition, true)
    return data.copy(definition.spec)
  end
  local spec = loader.owner and native.uncounted(merging.preview, definition)
    or data.copy(definition.spec)
  if definition.kind.name ~= "tile" then
    return spec
  end
  return native.set_class(spec, patching.TILE_CLASS)
end

---@param ... any
function api.functions.patch(...)
  local definition, values = find_to_change("patch", ...)
  table.insert(definition.changes, definitions.change(definition.at.subject, values))
end

---@param ... any
function api.functions.replace(...)
  local definition, values = find_to_change("replace", ...)
  local change = definitions.change(definition.at.subject, values)
  change.replaces = true
  table.insert(definition.changes, change)
end

---@param ... any
function api.functions.disable(...)
  local definition = find_to_change("disable", ...)
  if definition.kind.name == "kind" then
    messages.fail("a kind cannot be disabled; disable each of tilth.list(%q)", definition.name)
  elseif definition.kind.name == "setting" then
    messages.fail(
      "a setting cannot be disabled, since its mod has its value already; patch its default"
    )
  end
  definitions.disable(definition)
end

return patching
