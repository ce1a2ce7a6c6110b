-- The keys and methods of entities and components in an entity rule, and spawning. land.lua says
-- what a method gives.

local calls = require("compiler.entity.calls")
local code = require("compiler.entity.code")
local land = require("compiler.entity.land")
local lists = require("compiler.entity.lists")
local messages = require("vm.messages")
local names = require("compiler.entity.names")
local native = require("native")
local values = require("compiler.values")

local kind_of = values.kind

---@class tilth.FieldForm
---@field type string
---@field list boolean?
---@field is_whole boolean a whole number reads as an integer

local SORTS = { tile = code.TILE, entity = code.ENTITY, map = code.MAP }

-- What a known value of a field must be in Lua.
local LUA_TYPES = { number = "number", integer = "number", boolean = "boolean", text = "string" }

---@param job tilth.Job
---@param component string
---@param key any
---@return tilth.FieldForm
local function field_of(job, component, key)
  if kind_of(key) then
    job:refuse("the name of a component's field must be known when the rule loads")
  end
  local field, problem = job.vocabulary.field(component, key)
  return field or job:refuse("%s", problem)
end

---@param job tilth.Job
---@param path tilth.Path
---@param own tilth.Symbol
---@param name string of the component
---@param key any
---@param value any
---@param skips_nil boolean
local function set_field(job, path, own, name, key, value, skips_nil)
  local field = field_of(job, name, key)
  if field.type == "type" and value ~= nil then
    value = names.full(job, path, "TYPE", value)
  elseif not kind_of(value) and type(value) ~= (LUA_TYPES[field.type] or "nil") then
    job:mistake(
      '"%s" holds %s, not %s',
      key,
      field.type == "text" and "text" or field.type .. " values",
      messages.show(value)
    )
  end
  code.run(
    job,
    path,
    "SET_FIELD",
    { name = name, second = key, integer = skips_nil and 1 or 0 },
    own,
    value
  )
end

---@param own tilth.Symbol
---@return string
local function name_of(own)
  return unordered_next(own.sort).name
end

---A list in a component, which ordinary Lua reads and writes.
---@param job tilth.Job
---@param own tilth.Symbol
---@param key string
---@param field tilth.FieldForm
---@return tilth.Symbol
local function list_in(job, own, key, field)
  local entity, name =
    own.entity or job:refuse("use this list through its entity, as in entity.component.list"),
    name_of(own)
  return values.symbol("object", {
    get = function(path, index)
      return (
        calls.evaluate(
          job,
          path,
          { SORTS[field.type] or {} },
          "%s[%s][%s][%s]",
          entity,
          name,
          key,
          index
        )
      )
    end,
    set = function(path, index, value)
      calls.perform(job, path, "%s[%s][%s][%s] = %s", entity, name, key, index, value)
    end,
    length = function(path)
      return (calls.evaluate(job, path, { {} }, "#%s[%s][%s]", entity, name, key))
    end,
    assign = function(path, value)
      calls.perform(job, path, "%s[%s][%s] = %s", entity, name, key, value)
    end,
  })
end

---@type tilth.Class
local component = {
  methods = {},
  results = {},
  get = function(job, path, own, key)
    local field = field_of(job, name_of(own), key)
    if field.list then
      return list_in(job, own, key, field)
    end
    return code.give(job, path, "FIELD", {
      name = name_of(own),
      second = key,
      integer = field.is_whole and 1 or 0,
      sort = SORTS[field.type],
      is_number = LUA_TYPES[field.type] == "number",
      is_full_name = field.type == "type",
    }, own)
  end,
  set = function(job, path, own, key, value)
    local field = field_of(job, name_of(own), key)
    if field.list then
      return list_in(job, own, key, field).assign(path, value)
    end
    set_field(job, path, own, name_of(own), key, value, false)
  end,
}

---Whether instructions can give an entity a component with these values.
---@param job tilth.Job
---@param name string
---@param items table?
---@return boolean
local function is_plain(job, name, items)
  for key, value in pairs(items or {}) do
    if field_of(job, name, key).list or type(value) == "string" and #value > native.LIMITS.name then
      return false
    end
  end
  return items ~= nil
end

---@param job tilth.Job
---@param path tilth.Path
---@param own tilth.Symbol
---@param name string
---@param ... table values, of which the later replace the earlier
local function attach(job, path, own, name, ...)
  local attached = code.give(job, path, "ATTACH", { name = name }, own)
  for index, items in ipairs({ ... }) do
    for key, value in pairs(items) do
      local later = (select(index + 1, ...) or {})[key]
      if later == nil or kind_of(later) and not later.is_certain then
        set_field(job, path, attached, name, key, value, true)
      end
    end
  end
end

---Gives or takes a component, by a value that is one of several tables, or nil or false.
---@param job tilth.Job
---@param path tilth.Path
---@param own tilth.Symbol
---@param name string
---@param value tilth.Symbol
---@param keeps boolean nil changes nothing
local function attach_varying(job, path, own, name, value, keeps)
  local ends, items = {}, {}
  if keeps then
    ends[1], path.block = code.finish(job, path, "IF_EQUAL", nil, value, nil)
  end
  local present, absent = code.finish(job, path, "IF", nil, value)
  path.block = present
  for key in pairs(assert(lists.possible_keys(job, path, value))) do
    items[key] = lists.get(job, path, value, key)
  end
  attach(job, path, own, name, items)
  table.move({ path.block, absent }, 1, 2, #ends + 1, ends)
  path.block = absent
  code.run(job, path, "DETACH", { name = name }, own)
  path.block = code.add_block(job)
  for _, block in ipairs(ends) do
    block.last = { code = "JUMP", target = path.block }
  end
end

-- Entities --------------------------------------------------------------------------------------

---@type tilth.Class
local entity = {
  methods = { emit = land.tile.methods.emit },
  results = {
    travel = {},
    hold = {},
    stop = {},
    emit = {},
    covers = { {} },
    tiles = { items = code.TILE },
  },
  contested = function(job, key)
    return native.NEWER_ENTITY_KEYS[key] and job.vocabulary.knows("COMPONENT", key, job.file)
  end,
  get = error,
  set = error,
}

local KEYS = {
  id = "ID",
  exists = "EXISTS",
  prototype = "PROTOTYPE",
  tile = "TILE",
  map = "MAP",
  x = "X",
  y = "Y",
}

function entity.get(job, path, own, key)
  if KEYS[key] then
    return code.give(
      job,
      path,
      KEYS[key],
      { sort = SORTS[key], is_full_name = key == "prototype" },
      own
    )
  elseif key == "journey" or key == "zone" then
    local has = calls.evaluate(job, path, { {} }, "%s[%s] and true", own, key)
    has.part = { entity = own, key = key }
    return has
  elseif key == "reshape" then
    job:refuse("a rule cannot reshape a zone; emit an event, and do that in the handler")
  end
  local name, definition = job:resolve("COMPONENT", key)
  local found =
    code.give(job, path, "COMPONENT", { name = name, sort = { [definition] = "component" } }, own)
  found.entity = own
  return found
end

function entity.set(job, path, own, key, value)
  if key == "tile" then
    return code.run(job, path, "PLACE", nil, own, value)
  elseif native.ENTITY_KEYS[key] and not entity.contested(job, key) then
    job:refuse("entity.%s cannot be written; set entity.tile to move it", key)
  end
  local name, items = job:resolve("COMPONENT", key), lists.items_of(job, path, value)
  local fits_all = select(2, job.vocabulary.prototype(nil))(name)
  if not value then
    code.run(job, path, "DETACH", { name = name }, own)
  elseif fits_all and is_plain(job, name, items) then
    attach(job, path, own, name, items)
  elseif fits_all and is_plain(job, name, lists.possible_keys(job, path, value)) then
    attach_varying(job, path, own, name, value, false)
  else
    calls.perform(job, path, "%s[%s] = %s", own, name, value)
  end
end

function entity.methods.is(job, path, own, name, extra)
  if type(extra) == "string" then
    job:refuse("is takes one name, so join two tests with or")
  end
  return { code.give(job, path, "DESCENDS", nil, own, names.full(job, path, "PROTOTYPE", name)) }
end

function entity.methods.remove(job, path, own)
  code.run(job, path, "REMOVE", nil, own)
  return {}
end

---tilth.spawn, as a method gives it.
---@param job tilth.Job
---@param path tilth.Path
---@param prototype any
---@param given any
---@return any[]?
local function spawn(job, path, prototype, given)
  if lists.items_of(job, path, prototype) then
    prototype, given = nil, prototype
  end
  local options, added = given == nil and {} or lists.items_of(job, path, given), {}
  if kind_of(prototype) or not options then
    return nil
  end
  local name = prototype ~= nil and job:resolve("PROTOTYPE", prototype) or nil
  local varying, initial, may_have = {}, job.vocabulary.prototype(name)
  for key, value in pairs(options) do
    local own = key ~= "tile" and job:resolve("COMPONENT", key)
    if own then
      added[own] = lists.items_of(job, path, value)
      local keys = lists.possible_keys(job, path, value)
      varying[own] = keys and value
      if not (is_plain(job, own, added[own] or keys) and may_have(own)) then
        return nil
      end
    end
  end
  for own, items in pairs(initial) do
    if not is_plain(job, own, items) then
      return nil
    end
    added[own] = added[own] or {}
  end
  local made = code.give(job, path, "SPAWN", { name = name, sort = code.ENTITY })
  for own, items in pairs(added) do
    attach(job, path, made, own, initial[own] or {}, items)
  end
  for own, value in pairs(varying) do
    attach_varying(job, path, made, own, value, true)
  end
  if options.tile ~= nil then
    code.run(job, path, "PLACE", nil, made, options.tile)
  end
  return { made }
end

return { entity = entity, component = component, spawn = spawn }
