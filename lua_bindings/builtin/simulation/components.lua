-- tilth.component.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local components = {}

---Each type of field, with the validator for a value that a definition gives it. It is false for
---references, since nothing exists to refer to while mods load.
---@type table<string, tilth.Validator|false>
local VALUE_TYPES = {
  number = validate.number(-0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023),
  integer = validate.integer(),
  boolean = validate.boolean,
  text = validate.text,
  type = names.validator(names.TYPE),
  entity = false,
  map = false,
  tile = false,
}

local TYPE_OF_DEFAULT = { number = "number", boolean = "boolean", string = "text" }

api.add_declaration({
  name = "component",
  keys = {
    on = validate.list(names.validator(names.PROTOTYPE)),
    fields = validate.dictionary(
      validate.word,
      validate.short_for("default", {
        is = validate.one_of(data.keys(VALUE_TYPES)),
        default = validate.plain,
        list = validate.boolean,
        label = validate.text,
      })
    ),
  },
})

---@param field table
---@param at tilth.Origin
---@return string
local function value_type_of(field, at)
  return field.is
    or TYPE_OF_DEFAULT[type(field.default)]
    or validate.fail(at, 'needs a default or a sort, as in { is = "entity", list = true }')
end

---Returns the validator for a value that a definition gives a field.
---@param field table
---@param at tilth.Origin
---@param references table<string, tilth.Validator>? validators for references, such as "entity"
---@return tilth.Validator
local function validator_of(field, at, references)
  local item = VALUE_TYPES[value_type_of(field, at)]
    or (references or {})[field.is]
    or function(_, within)
      validate.fail(within, "cannot be given while mods load, when there is no %s yet", field.is)
    end
  return field.list and validate.list(item) or item
end

---Checks the values that a prototype gives a component.
---@param name string
---@param values any
---@param at tilth.Origin
---@param references table<string, tilth.Validator>? how a blueprint gives an "entity" and a "tile"
---@return table
function components.check_values(name, values, at, references)
  local fields, checked = definitions.spaces.component[name].spec.fields or {}, {}
  for key, value in pairs(validate.table(values, at)) do
    if not fields[key] then
      validate.reject_key(at, key, data.keys(fields))
    end
    checked[key] = validator_of(fields[key], at, references)(value, validate.within(at, key))
  end
  return checked
end

---Whether a field is a number that reads as an integer while it is whole.
---@param field table
---@return boolean
local function is_whole(field)
  return not field.is and math.type(field.default) == "integer"
end

---@param component tilth.Definition
---@return table[]
local function fields_of(component)
  local list = {}
  for name, field in pairs(component.spec.fields or {}) do
    local at, default = validate.within(component.origins.fields, name), field.default
    if field.list and default ~= nil then
      validate.fail(at, "is a list, which starts empty; a prototype can give it items")
    elseif default ~= nil then
      default = validator_of(field, at)(default, at)
    end
    if type(default) == "string" and #default > native.LIMITS.name then
      validate.fail(at, "has a default of over 255 bytes; a prototype can give it longer text")
    end
    local code =
      native.FIELD_TYPES[is_whole(field) and "integer_or_float" or value_type_of(field, at)]
    list[#list + 1] = { name = name, type = code, list = field.list, default = default }
  end
  return list
end

function components.install()
  for _, component in ipairs(definitions.list("component")) do
    local word = component.name:match("[^:]*$")
    if native.NEWER_ENTITY_KEYS[word] then
      native.ENTITY_KEYS[word] = true
    elseif native.ENTITY_KEYS[word] then
      validate.fail(component.at, 'needs another name, since every entity already has "%s"', word)
    end
    api.define_in_core(component, native.define_component, fields_of(component))
  end
end

---@param name string
---@return string[]
local function field_names(name)
  local component = definitions.spaces.component[name]
  return data.keys(component and component.spec.fields or {})
end

---@param name string
---@param key any
---@return tilth.FieldForm? form
---@return string? problem
function components.form_of(name, key)
  local component = definitions.spaces.component[name]
  local field = component and (component.spec.fields or {})[key]
  if field then
    return {
      type = value_type_of(field, component.at),
      list = field.list,
      is_whole = is_whole(field),
    }
  end
  local hint = messages.suggest(key, field_names(name))
  return nil, ('the component "%s" has no field %s%s'):format(name, messages.show(key), hint)
end

---@param name string
---@param key any
function components.reject_field(name, key)
  messages.fail("%s", select(2, components.form_of(name, key)))
end

---Implements pairs for a component: its fields by name, leaving out references that are nil.
---@param name string
---@param accessor any
---@return function, table, any
local function each_field(name, accessor)
  local values = {}
  for _, key in ipairs(field_names(name)) do
    values[key] = accessor[key]
  end
  return pairs(values)
end

native.set_callbacks({ each_field = each_field })

return components
