-- tilth.kind: a kind of definition that a mod adds, such as a recipe or a creature. Its definitions
-- are checked, listed, patched and disabled like the built-in ones.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local merging = require("builtin.registry.merging")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local kinds = {}

---Makes the validator for each type of value, from the rest of its key's declaration.
---@type table<string, fun(key: table): tilth.Validator>
local VALUE_TYPES = {
  integer = function(key)
    return validate.integer(key.min, key.max)
  end,
  number = function(key)
    return validate.number(key.min, key.max)
  end,
  text = function(key)
    return key.choices and validate.one_of(key.choices) or validate.text
  end,
}
for value_type, validator in pairs({
  boolean = validate.boolean,
  color = validate.color,
  data = validate.plain,
  ["function"] = validate.callback,
}) do
  VALUE_TYPES[value_type] = function()
    return validator
  end
end

local KIND = names.class("kind")

---@param name any
---@return boolean
local function is_reserved(name)
  return definitions.kinds[name] ~= nil and not definitions.kinds[name].is_common_word
end

---@param name any one of the engine's, or a mod's by its short or full name
---@param at tilth.Origin
---@param others string[]? further words to accept
---@return string
function kinds.full_name(name, at, others)
  local declared = type(name) == "string"
    and not is_reserved(name)
    and names.try(KIND, name, assert(at.scope))
  if declared or definitions.kinds[name] then
    return declared and declared.name or name
  end
  local valid = data.keys(definitions.kinds)
  table.move(others or {}, 1, #(others or {}), #valid + 1, valid)
  return validate.one_of(valid)(name, at)
end

---@type tilth.Validator
local function value_type_validator(value, at)
  return VALUE_TYPES[value] and value or kinds.full_name(value, at, data.keys(VALUE_TYPES))
end

api.add_kind({
  name = "kind",
  required = { "keys" },
  keys = {
    keys = validate.dictionary(
      validate.word,
      validate.short_for("is", {
        is = value_type_validator,
        by = value_type_validator,
        list = validate.boolean,
        min = validate.number(),
        max = validate.number(),
        choices = validate.list(validate.text),
        default = validate.plain,
        optional = validate.boolean,
      })
    ),
  },
})

---@param key table
---@param at tilth.Origin of its declaration
---@return tilth.Validator
local function validator_of(key, at)
  validate.require_keys(key, { "is" }, at)
  local function of_value_type(value_type)
    return VALUE_TYPES[value_type] and VALUE_TYPES[value_type](key)
      or names.validator(names.class(value_type, definitions.kinds[value_type].space))
  end
  local validator = key.list and validate.list(of_value_type(key.is)) or of_value_type(key.is)
  return key.by and validate.dictionary(of_value_type(key.by), validator) or validator
end

---Rebuilds the kind's keys from its declaration, to which other mods may have added some.
---@param kind tilth.Kind
---@param declared tilth.Definition
local function refresh(kind, declared)
  merging.finish(declared, true)
  kind.required, kind.defaults = {}, {}
  for name, key in pairs(declared.spec.keys) do
    local at = validate.within(declared.origins.keys, name)
    kind.keys[name] = validator_of(key, at)
    if key.default ~= nil then
      kind.defaults[name] = kind.keys[name](key.default, validate.within(at, "default"))
    elseif not key.optional then
      kind.required[#kind.required + 1] = name
    end
  end
end

---@param name any
---@param options any
---@return fun(name: string, options: table?): string declare
function api.functions.kind(name, options)
  local declared = definitions.declare("kind", name, options)
  if is_reserved(name) or VALUE_TYPES[name] then
    messages.fail('a kind cannot be named "%s", which is a word of the engine', name)
  end
  local kind, changes = { name = declared.name, keys = {} }, 0
  function kind.refresh()
    if changes ~= #declared.changes then
      refresh(kind, declared)
      changes = #declared.changes
    end
  end
  api.add_kind(kind)
  return native.wrap(function(word, values)
    return definitions.declare(kind.name, word, values).name
  end)
end

return kinds
