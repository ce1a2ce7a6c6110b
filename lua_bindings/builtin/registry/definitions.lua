-- Every definition, as a list of changes: the declaration, then each patch. They are merged and
-- checked only when asked for, so a mod may use a name before it declares it.

local data = require("vm.values.data")
local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")
local validate = require("vm.values.validate")

---The mods in which a short name is looked up, in order.
---@class tilth.Scope
---@field [integer] tilth.Mod
---@field is_trial boolean? no error will be shown, so none need be explained

---@class tilth.Kind
---@field is_common_word? boolean a mod may name a kind of its own so, and then means that one
---@field name string
---@field space string? its namespace, which other kinds may share; by default its name
---@field keys table<string, tilth.Validator>
---@field required string[]?
---@field other_key (fun(key: any, at: tilth.Origin): string, tilth.Validator)? for unlisted keys
---@field is_overridden (fun(key: any, at: tilth.Origin): any)? whether `other_key` takes it
---@field is_data boolean? its values hold no function
---@field defaults table?
---@field refresh fun()? for a kind from tilth.kind: brings `keys` up to date

---@class tilth.Change
---@field values table
---@field mod tilth.Mod
---@field at tilth.Origin
---@field replaces boolean? what came before is dropped

---@class tilth.Definition
---@field kind tilth.Kind
---@field name string
---@field mod tilth.Mod
---@field at tilth.Origin of the declaration
---@field changes tilth.Change[]
---@field disabled string? the place that disabled it
---@field has_code boolean? its values hold a function; known once loading is over
---@field spec table the merged values, once loading is over
---@field origins table<string, tilth.Origin> where each of them was last set

local definitions = {
  ---@type table<string, tilth.Kind>
  kinds = {},
  ---@type table<string, table<string, tilth.Definition>> by space, then by full name
  spaces = {},
  ---@type tilth.Definition[] in the order declared, the disabled ones too
  all = {},
  ---Whether the handlers of "define" are running.
  in_define_event = false,
}

local all = definitions.all

---@type table<string, tilth.Definition[]>
local by_kind = {}

---@param kind tilth.Kind
function definitions.add_kind(kind)
  kind.space = kind.space or kind.name
  definitions.kinds[kind.name], by_kind[kind.name] = kind, by_kind[kind.name] or {}
  definitions.spaces[kind.space] = definitions.spaces[kind.space] or {}
end

---The mod that a declaration made now belongs to.
---@param call string
---@return tilth.Mod
function definitions.owner(call)
  if not loader.owner then
    messages.fail("tilth.%s can only be called while mods load", call)
  end
  return loader.owner
end

---@param subject string
---@param values any
---@return tilth.Change
function definitions.change(subject, values)
  local mod = assert(loader.owner)
  local at = {
    place = native.where(mod.name),
    subject = subject,
    path = "",
    scope = { mod, loader.calling_mod() },
  }
  return { values = native.uncharged(data.copy, validate.table(values, at)), mod = mod, at = at }
end

---@param kind_name string
---@param name any a word, which becomes "mod:word"
---@param values table?
---@return tilth.Definition
local function declare(kind_name, name, values)
  local kind, mod = definitions.kinds[kind_name], definitions.owner(kind_name)
  if type(name) == "string" and name:sub(1, #mod.name + 1) == mod.name .. ":" then
    name = name:sub(#mod.name + 2)
  elseif type(name) == "string" and name:find(":", 1, true) then
    messages.fail(
      'mod "%s" cannot declare "%s"; tilth.patch changes what another mod declared',
      mod.name,
      name
    )
  end
  validate.word(
    name,
    { place = native.where(mod.name), subject = "the name of a " .. kind_name, path = "" }
  )
  name = mod.name .. ":" .. name
  local subject = ('%s "%s"'):format(kind_name:match("[^:]*$"), name)
  local change = definitions.change(subject, values == nil and {} or values)
  local twin = definitions.spaces[kind.space][name]
  if twin then
    messages.fail_at(
      change.at.place,
      "%s is already declared at %s",
      twin.at.subject,
      twin.at.place
    )
  end
  local definition = {
    kind = kind,
    name = name,
    mod = mod,
    at = change.at,
    changes = { change },
    spec = {},
    origins = {},
  }
  definitions.spaces[kind.space][name] = definition
  all[#all + 1] = definition
  table.insert(by_kind[kind_name], definition)
  return definition
end

---@param kind_name string
---@param name any
---@param values table?
---@return tilth.Definition
function definitions.declare(kind_name, name, values)
  return (native.uncounted(declare, kind_name, name, values))
end

---Declares something that has a function, given after its options or in their place.
---@param kind_name string
---@param name any
---@param options any
---@param run any
---@return tilth.Definition
function definitions.declare_with_function(kind_name, name, options, run)
  if type(options) == "function" and run == nil then
    options, run = {}, options
  end
  local definition = definitions.declare(kind_name, name, options)
  local values = definition.changes[1].values
  values.run = run == nil and values.run or run
  return definition
end

local any_is_disabled = false

---@param definition tilth.Definition
function definitions.disable(definition)
  definition.disabled, any_is_disabled = native.where(), true
end

---In the order declared, without those that are disabled.
---@param kind_name string?
---@return tilth.Definition[]
function definitions.list(kind_name)
  local declared, list = kind_name and (by_kind[kind_name] or {}) or all, {}
  if not any_is_disabled then
    return table.move(declared, 1, #declared, 1, list)
  end
  for _, definition in ipairs(declared) do
    list[#list + 1] = not definition.disabled and definition or nil
  end
  return list
end

---The label that a host shows: the declared one, or else the short name in words.
---@param definition tilth.Definition
---@return string
function definitions.label(definition)
  local words = definition.name:match("[^:]*$"):gsub("_", " ")
  return definition.spec.label or (words:gsub("^%l", string.upper))
end

return definitions
