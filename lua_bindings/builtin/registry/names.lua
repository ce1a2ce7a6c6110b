-- Resolves names. A short name is looked up in the mod itself, then in its direct dependencies,
-- then in theirs. Groups are plain words that all mods share.

local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")
local validate = require("vm.values.validate")

---A set of definitions in which a name is looked up.
---@class tilth.NameClass
---@field noun string what messages call it
---@field space string
---@field test (fun(definition: tilth.Definition): any)?
---@field groups boolean? groups are accepted too
---@field disabled boolean? disabled definitions are accepted too
---@field also string[]? further words to suggest
---@field otherwise tilth.NameClass? what the name may be instead
---@field known table? what `names.need` has found, by both mods of the scope and then the name

local names = {
  ---@type table<string, table<string, boolean>> the full names of each group's types
  groups = {},
  ---Whether the definitions are final, so that a name keeps its meaning.
  are_final = false,
}

---@param kind string
---@param space string?
---@return tilth.NameClass
function names.class(kind, space)
  return {
    noun = kind,
    space = space or kind,
    test = function(definition)
      return definition.kind.name == kind
    end,
  }
end

names.FIELD = names.class("field", "member")
names.LAYER = names.class("layer", "member")
names.PROPERTY = names.class("property", "member")
names.EVENT = names.class("event")
names.RAISED_EVENT = {
  noun = "event that a mod can raise",
  space = "event",
  test = function(definition)
    return definition.mod ~= loader.engine
  end,
}
names.TIMED_EVENT = {
  noun = "event that a timer can raise",
  space = "event",
  test = function(definition)
    return definition.mod ~= loader.engine and not definition.spec.cancelable
  end,
}
names.PROTOTYPE = names.class("prototype")
names.VEHICLE = names.class("vehicle")
names.RULE = names.class("rule")
names.REGION = names.class("region")
names.SPRITE = names.class("sprite")
names.COMPONENT = names.class("component")
-- The built-in keys of an entity, which no component may be named.
names.COMPONENT.also = data.keys(native.ENTITY_KEYS)
names.ENTITY_KIND =
  { noun = "component or prototype", space = "component", otherwise = names.PROTOTYPE }
names.TYPE = { noun = "type", space = "tile" }
names.TYPE_OR_GROUP = { noun = "type or group", space = "tile", groups = true }

-- The built-in keys of a tile. A field may be named as one only if it is newer than 0.1.0.
names.TILE_KEYS = { "type", table.unpack(data.keys(native.TILE_KEYS)) }
table.sort(names.TILE_KEYS)

names.MEMBER = {
  noun = "field, property or layer",
  space = "member",
  also = names.TILE_KEYS,
  test = function(definition)
    return definition.kind.name ~= "variable"
  end,
}

---@param noun string
---@param per string
---@return tilth.NameClass
local function variable_class(noun, per)
  return {
    noun = noun,
    space = "member",
    test = function(definition)
      return definition.kind.name == "variable" and (definition.spec.per or "world") == per
    end,
  }
end

names.QUANTITY = {
  noun = "field or property",
  space = "member",
  test = function(definition)
    return definition.kind.name == "field" or definition.kind.name == "property"
  end,
}

names.WORLD_VARIABLE = variable_class("variable of the world", "world")
names.MAP_VARIABLE = variable_class("variable of a map", "map")

---@param class tilth.NameClass
---@param full_name string
---@return tilth.Definition?
local function get(class, full_name)
  local definition = definitions.spaces[class.space][full_name]
  if definition and (class.disabled or not definition.disabled) then
    return (not class.test or class.test(definition)) and definition or nil
  end
  return class.otherwise and get(class.otherwise, full_name)
end

local NONE = {}

---@param class tilth.NameClass
---@param word string
---@param mod tilth.Mod
---@return tilth.Definition[]
local function candidates(class, word, mod)
  local found = { get(class, mod.name .. ":" .. word) }
  for tier = 1, 2 do
    for name in unordered_next, found[1] and NONE or tier == 1 and mod.direct or mod.reaches do
      found[#found + 1] = get(class, name .. ":" .. word)
    end
  end
  if found[2] then
    table.sort(found, function(a, b)
      return a.mod.name < b.mod.name
    end)
  end
  found[1] = found[1] or get(class, "tilth:" .. word)
  return found
end

---@param definition tilth.Definition
---@param mod tilth.Mod
---@return string
local function undeclared(definition, mod)
  local format = 'mod "%s" uses "%s", but does not depend on "%s"; '
    .. "add that to depends in its mod.lua"
  return format:format(mod.name, definition.name, definition.mod.name)
end

---@param holder table
---@param key any
---@return table inner made if need be
local function below(holder, key)
  key = key or false
  local inner = holder[key] or {}
  holder[key] = inner
  return inner
end

---@param mod tilth.Mod
---@param text string of one of its files
---@return string names between spaces: the full ones in quotes, of mods that it does not depend on
function names.undeclared_in(mod, text)
  local found = { "" }
  for _, other in ipairs(loader.mods) do
    local prefix = other ~= mod and not mod.reaches[other.name] and other.name .. ":"
    local at = prefix and text:find(prefix, 2, true)
    while at do
      found[#found + 1] = select(2, text:match("^([\"'])([%w_:]+)%1", at - 1))
      at = text:find(prefix --[[@as string]], at + 1, true)
    end
  end
  return table.concat(found, " ") .. " "
end

---@type table<tilth.Mod, string[]> the same for each of a mod's files, once it is needed
local quoted = {}

---A mod may get any full name from a tile, a list or a caller. But if its source spells the name
---out, it must declare the dependency.
---@param definition tilth.Definition
---@param mod tilth.Mod
---@return boolean
local function may_use(definition, mod)
  local other = definition.mod.name
  if other == mod.name or other == "tilth" or mod.reaches[other] then
    return true
  end
  local found, wanted = below(quoted, mod), " " .. definition.name .. " "
  for index, text in ipairs(mod.texts) do
    found[index] = found[index] or names.undeclared_in(mod, text)
    if found[index]:find(wanted, 1, true) then
      return false
    end
  end
  return true
end

---@param class tilth.NameClass
---@param name string
---@param mod tilth.Mod?
---@return string
local function explain_unknown(class, name, mod)
  local valid = class.groups and data.keys(names.groups) or {}
  for full_name, definition in pairs(definitions.spaces[class.space]) do
    local is_meant = full_name == name or full_name:match("[^:]*$") == name
    if is_meant and definition.disabled then
      return ("%s was disabled at %s"):format(definition.at.subject, definition.disabled)
    elseif is_meant and not get(class, full_name) then
      return ("%s is no %s"):format(definition.at.subject, class.noun)
    elseif is_meant and mod then
      return undeclared(definition, mod)
    end
    valid[#valid + 1] = get(class, full_name) and full_name
  end
  for full_name in pairs(class.otherwise and definitions.spaces[class.otherwise.space] or {}) do
    valid[#valid + 1] = full_name
  end
  for _, word in ipairs(class.also or {}) do
    valid[#valid + 1] = word ~= name and word or nil
  end
  local prefix = name:match("^([^:]+):")
  local hint = messages.suggest(name, valid)
  if class == names.COMPONENT and mod and names.find(names.PROTOTYPE, name, { mod }) then
    hint = ('; it is a prototype, which a query takes as { prototype = "%s" }'):format(name)
  elseif prefix and prefix ~= "tilth" and not loader.by_name[prefix] then
    hint = (': no mod "%s" is loaded; is it in depends?'):format(prefix)
      .. (hint:match("^; did.*") or "")
  elseif mod then
    for _, space in ipairs({ "region", "prototype", "member" }) do
      local other = space ~= class.space and definitions.spaces[space][mod.name .. ":" .. name]
      hint = other and ('; "%s" is a %s'):format(other.name, other.kind.name) or hint
    end
  end
  return ("there is no %s %s%s"):format(class.noun, messages.show(name), hint)
end

---@param class tilth.NameClass
---@param name string
---@param scope tilth.Scope
---@return tilth.Definition? definition
---@return string? problem nil too, if the name is simply unknown
local function look_up(class, name, scope)
  if name:find(":", 1, true) then
    local definition = get(class, name)
    if definition and scope[1] and not may_use(definition, scope[1]) then
      return nil, undeclared(definition, scope[1])
    end
    return definition
  end
  for _, mod in ipairs(#scope > 0 and scope or { loader.engine }) do
    local found = candidates(class, name, mod)
    if #found > 1 then
      return nil,
        ('"%s" could be "%s" or "%s"; write the full name'):format(
          name,
          found[1].name,
          found[2].name
        )
    elseif found[1] then
      return found[1]
    end
  end
end

---Like `find`, but says nothing of a name that is unknown.
names.try = look_up

---If a mod has no type in a group, the word means its own type of that name. So another mod can add
---a group without breaking it.
---@param group table<string, boolean>
---@param mod tilth.Mod
---@return boolean
local function has_member_of(group, mod)
  for member in pairs(group) do
    if member:match("^[^:]*") == mod.name then
      return true
    end
  end
  return false
end

---@param class tilth.NameClass
---@param name any
---@param scope tilth.Scope empty for the host, to which every mod is a dependency
---@param is_quiet boolean? no problem is given for an unknown name, which is slow to explain
---@return string? full_name or a group's word
---@return tilth.Definition|string|nil found the definition, nil for a group, or the problem
function names.find(class, name, scope, is_quiet)
  if type(name) ~= "string" then
    local hint = class.groups and type(name) == "table" and "; for several types, give them a group"
    return nil,
      ("the name of a %s must be text, not %s%s"):format(
        class.noun,
        messages.show(name),
        hint or ""
      )
  end
  local definition, problem = look_up(class, name, scope)
  local group = class.groups and names.groups[name]
  if group and definition and not group[definition.name] then
    if definition.mod == scope[1] and not has_member_of(group, definition.mod) then
      return definition.name, definition
    end
    return nil,
      ('"%s" could be the group or the type "%s"; write the type\'s full name'):format(
        name,
        definition.name
      )
  elseif group then
    return name
  elseif definition then
    return definition.name, definition
  end
  return nil, problem or not is_quiet and explain_unknown(class, name, scope[1]) or nil
end

---Every name that means something of a class, with its full name. Groups are left out.
---@param class tilth.NameClass
---@param scope tilth.Scope
---@return table<string, string>
function names.spellings(class, scope)
  local spellings = {}
  for _, own in ipairs({ class, class.otherwise }) do
    for full_name in pairs(definitions.spaces[own.space]) do
      local word = full_name:match("[^:]*$")
      local meant = not (class.groups and names.groups[word]) and look_up(class, word, scope)
      spellings[full_name], spellings[word] =
        get(class, full_name) and full_name, meant and meant.name or nil
    end
  end
  return spellings
end

---The scope of the code that is running: its own mod, then the mod that it runs for.
---@return tilth.Scope
function names.scope()
  local scope = { loader.calling_mod() }
  scope[#scope + 1] = loader.owner or loader.running()
  return scope
end

---@param class tilth.NameClass
---@param name any
---@return tilth.Definition
function names.need(class, name)
  local known = names.are_final
    and below(below(below(class, "known"), native.calling_mod()), native.running())
  if known and known[name] then
    return known[name]
  end
  local full_name, found = names.find(class, name, names.scope())
  if not full_name then
    messages.fail("%s", found)
  elseif known then
    known[name] = found
  end
  return found --[[@as tilth.Definition]]
end

---Returns a validator that turns a name of this class into its full name.
---@param class tilth.NameClass
---@return tilth.Validator
function names.validator(class)
  return function(value, at)
    local full_name, found =
      names.find(class, value, at.scope or {}, at.scope and at.scope.is_trial)
    if not full_name then
      validate.fail(at, "is not valid: %s", found)
    end
    return full_name
  end
end

return names
