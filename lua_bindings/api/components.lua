-- tilth.component.

local data = require("values.data")
local definitions = require("registry.definitions")
local messages = require("runtime.messages")
local names = require("registry.names")
local native = require("native")
local noun = require("api.noun")
local shapes = require("values.shapes")

local components = {}

---Each sort's number in api/component.c, and the shape of a value that a definition can give it.
---@type table<string, { code: integer, shape: tilth.Shape? }>
local SORTS = {
  number = { code = 0, shape = shapes.number(-0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023) },
  integer = { code = 1, shape = shapes.integer() },
  boolean = { code = 2, shape = shapes.boolean },
  text = { code = 3, shape = shapes.text },
  type = { code = 4, shape = names.shape(names.TYPE) },
  entity = { code = 5 },
  map = { code = 6 },
  tile = { code = 7 },
}
local WHOLE_OR_NOT = 8

local SORT_OF_DEFAULT = { number = "number", boolean = "boolean", string = "text" }

noun.declared({
  name = "component",
  keys = {
    on = shapes.list(names.shape(names.PROTOTYPE)),
    fields = shapes.dictionary(
      shapes.word,
      shapes.short_for("default", {
        is = shapes.one_of(data.keys(SORTS)),
        default = shapes.plain,
        list = shapes.boolean,
        label = shapes.text,
      })
    ),
  },
})

---@param field table
---@param at tilth.At
---@return string
local function sort_of(field, at)
  return field.is
    or SORT_OF_DEFAULT[type(field.default)]
    or shapes.fail(at, 'needs a default or a sort, as in { is = "entity", list = true }')
end

---The shape of a value that a definition gives a field.
---@param field table
---@param at tilth.At
---@param references table<string, tilth.Shape>? for the sorts that have no shape of their own
---@return tilth.Shape
local function shape_of(field, at, references)
  local item = SORTS[sort_of(field, at)].shape
    or (references or {})[field.is]
    or function(_, within)
      shapes.fail(within, "cannot be given while mods load, when there is no %s yet", field.is)
    end
  return field.list and shapes.list(item) or item
end

---Checks the values that a prototype gives a component.
---@param name string
---@param values any
---@param at tilth.At
---@param references table<string, tilth.Shape>? how a blueprint gives an "entity" and a "tile"
---@return table
function components.check_values(name, values, at, references)
  local fields, checked = definitions.spaces.component[name].spec.fields or {}, {}
  for key, value in pairs(shapes.table(values, at)) do
    if not fields[key] then
      shapes.refuse_key(at, key, data.keys(fields))
    end
    checked[key] = shape_of(fields[key], at, references)(value, shapes.within(at, key))
  end
  return checked
end

---@param component tilth.Definition
---@return table[]
local function fields_of(component)
  local list = {}
  for name, field in pairs(component.spec.fields or {}) do
    local at, default = shapes.within(component.origins.fields, name), field.default
    if field.list and default ~= nil then
      shapes.fail(at, "is a list, which starts empty; a prototype can give it items")
    elseif default ~= nil then
      default = shape_of(field, at)(default, at)
    end
    if type(default) == "string" and #default > 255 then
      shapes.fail(at, "has a default of over 255 bytes; a prototype can give it longer text")
    end
    local whole = not field.is and math.type(default) == "integer"
    local sort = whole and WHOLE_OR_NOT or SORTS[sort_of(field, at)].code
    list[#list + 1] = { name = name, sort = sort, list = field.list, default = default }
  end
  return list
end

function components.install()
  for _, component in ipairs(definitions.list("component")) do
    for _, word in ipairs(names.COMPONENT.also) do
      if component.name:match("[^:]*$") == word then
        shapes.fail(component.at, 'needs another name, since every entity already has "%s"', word)
      end
    end
    noun.define(component, native.define_component, fields_of(component))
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
function components.refuse_field(name, key)
  local hint = messages.suggest(key, field_names(name))
  messages.fail('the component "%s" has no field %s%s', name, messages.show(key), hint)
end

---What pairs gives for a component: its fields by name, without references to nothing.
---@param name string
---@param view any
---@return function, table, any
function components.each_field(name, view)
  local values = {}
  for _, key in ipairs(field_names(name)) do
    values[key] = view[key]
  end
  return pairs(values)
end

return components
