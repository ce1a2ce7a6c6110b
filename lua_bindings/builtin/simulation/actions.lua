-- tilth.action and tilth.act.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local actions = { CLASS = names.class("action") }

---Makes the validator for each type of argument, from the rest of its declaration.
---@type table<string, fun(argument: table): tilth.Validator>
local VALUE_TYPES = {
  integer = function(argument)
    return validate.integer(argument.min, argument.max)
  end,
  number = function(argument)
    return validate.number(argument.min, argument.max)
  end,
  boolean = function()
    return validate.boolean
  end,
  text = function(argument)
    return argument.choices and validate.one_of(argument.choices) or validate.text
  end,
  data = function()
    return validate.plain
  end,
  entity = function()
    return function(value, at)
      local id = native.handle_kind(value) == "entity" and value.id or validate.integer()(value, at)
      return native.find_entity(id) or validate.fail(at, "names an entity that does not exist")
    end
  end,
  type = function(argument)
    return function(value, at)
      local name = names.validator(names.TYPE)(value, at)
      for _, group in ipairs(argument.group or {}) do
        if names.groups[group][name] then
          return name
        end
      end
      if argument.group then
        local groups = table.concat(argument.group, '" or "')
        validate.fail(at, 'must be in the group "%s", and "%s" is not', groups, name)
      end
      return name
    end
  end,
}

---@type tilth.Validator
local function group(value, at)
  if not names.groups[validate.word(value, at)] then
    validate.fail(at, "names no group%s", messages.suggest(value, data.keys(names.groups)))
  end
  return value
end

api.add_declaration_with_function({
  name = "action",
  keys = {
    tile = validate.boolean,
    check = validate.callback,
    args = validate.dictionary(
      validate.word,
      validate.short_for("is", {
        is = validate.one_of(data.keys(VALUE_TYPES)),
        min = validate.number(),
        max = validate.number(),
        choices = validate.list(validate.text),
        group = validate.list(group),
        default = validate.plain,
        optional = validate.boolean,
      })
    ),
  },
})

---@type tilth.Validator
local function map_validator(value, at)
  local id = native.handle_kind(value) == "map" and value.id or validate.integer()(value, at)
  return native.find_map(id) or validate.fail(at, "names a map that does not exist")
end

---@type table<string, { validator: tilth.Validator, defaults: table }> by action
local signatures = {}

---@param action tilth.Definition
local function prepare(action)
  local keys, required, defaults = {}, {}, {}
  for name, argument in pairs(action.spec.args or {}) do
    local at = validate.within(action.origins.args, name)
    validate.require_keys(argument, { "is" }, at)
    keys[name] = VALUE_TYPES[argument.is](argument)
    if argument.default ~= nil then
      defaults[name] = keys[name](argument.default, validate.within(at, "default"))
    elseif not argument.optional then
      required[#required + 1] = name
    end
  end
  if action.spec.tile then
    if keys.x or keys.y or keys.map or keys.tile then
      validate.fail(
        action.origins.args,
        "cannot have x, y, map or tile, which `tile = true` provides"
      )
    end
    keys.x, keys.y, keys.map = validate.integer(), validate.integer(), map_validator
    table.move({ "x", "y" }, 1, 2, #required + 1, required)
  end
  signatures[action.name] = { validator = validate.record(keys, required), defaults = defaults }
end

function actions.install()
  for _, action in ipairs(definitions.list("action")) do
    prepare(action)
  end
end

---@param action tilth.Definition
---@param given any
---@param scope tilth.Scope
---@return table
local function read_arguments(action, given, scope)
  local signature, at =
    signatures[action.name], { subject = action.at.subject, path = "", scope = scope }
  local args = signature.validator(given == nil and {} or given, at)
  for name, default in pairs(signature.defaults) do
    if args[name] == nil then
      args[name] = data.copy(default)
    end
  end
  if action.spec.tile then
    args.map = args.map or map_validator(1, validate.within(at, "map"))
    local map = args.map
    if args.x < 0 or args.y < 0 or args.x >= map.width or args.y >= map.height then
      messages.fail_at(
        nil,
        "tile %d, %d is off the %dx%d map",
        args.x,
        args.y,
        map.width,
        map.height
      )
    end
    args.tile = map:tile(args.x, args.y)
  end
  return args
end

---@param reason any
---@return string
local function as_reason(reason)
  return reason == nil and "that cannot be done" or tostring(reason)
end

---A check that returns nothing allows the action; one that returns nil or false refuses it.
---@param ... any
---@return any allowed
---@return any reason
local function verdict(...)
  if select("#", ...) == 0 then
    return true, nil
  end
  return ...
end

---@param action tilth.Definition
---@param given any
---@param scope tilth.Scope
---@return table? args nil if the action declines
---@return string? reason
function actions.check(action, given, scope)
  local valid, args = pcall(read_arguments, action, given, scope)
  if not valid then
    return nil, args --[[@as string]]
  elseif action.spec.check then
    local allowed, reason = api.call_as_mod(false, action, function()
      return verdict(action.spec.check(args))
    end)
    if not allowed then
      return nil, as_reason(reason)
    end
  end
  return args
end

---Runs an action in a transaction: if it declines or fails, all that it did is undone.
---@param action tilth.Definition
---@param args table as actions.check gave them
---@param convert function? for the result; its failure is the action's
---@return boolean done
---@return any result or the reason why not
function actions.run(action, args, convert)
  return native.transaction(true, action.mod.name, action.at.subject, function()
    local result, more = action.spec.run(args)
    if result == false or result == nil and more ~= nil then
      return false, as_reason(more)
    elseif result == true then
      result = more
    end
    return true, convert and convert(result) or result
  end)
end

---@param name any
---@param given any
---@return boolean done
---@return any result or the reason why not
function api.functions.act(name, given)
  native.need_access(true, "tilth.act")
  local action, scope = names.need(actions.CLASS, name), names.scope()
  scope[#scope + 1] = action.mod
  local args, reason = actions.check(action, given, scope)
  if not args then
    return false, reason
  end
  local done, result = actions.run(action, args)
  if result == nil then
    return done
  end
  return done, result
end

return actions
