-- tilth.action and tilth.act.

local data = require("values.data")
local definitions = require("registry.definitions")
local messages = require("runtime.messages")
local names = require("registry.names")
local native = require("native")
local noun = require("api.noun")
local shapes = require("values.shapes")

local actions = { CLASS = names.class("action") }

---The shape of each sort of argument, given the rest of its declaration.
---@type table<string, fun(argument: table): tilth.Shape>
local SORTS = {
  integer = function(argument)
    return shapes.integer(argument.min, argument.max)
  end,
  number = function(argument)
    return shapes.number(argument.min, argument.max)
  end,
  boolean = function()
    return shapes.boolean
  end,
  text = function(argument)
    return argument.choices and shapes.one_of(argument.choices) or shapes.text
  end,
  data = function()
    return shapes.plain
  end,
  entity = function()
    return function(value, at)
      local id = native.handle_kind(value) == "entity" and value.id or shapes.integer()(value, at)
      return native.find_entity(id) or shapes.fail(at, "names an entity that does not exist")
    end
  end,
  type = function(argument)
    return function(value, at)
      local name = names.shape(names.TYPE)(value, at)
      for _, group in ipairs(argument.group or {}) do
        if names.groups[group][name] then
          return name
        end
      end
      if argument.group then
        local groups = table.concat(argument.group, '" or "')
        shapes.fail(at, 'must be in the group "%s", and "%s" is not', groups, name)
      end
      return name
    end
  end,
}

---@type tilth.Shape
local function group(value, at)
  if not names.groups[shapes.word(value, at)] then
    shapes.fail(at, "names no group%s", messages.suggest(value, data.keys(names.groups)))
  end
  return value
end

noun.declared_with_function({
  name = "action",
  keys = {
    tile = shapes.boolean,
    check = shapes.callback,
    args = shapes.dictionary(
      shapes.word,
      shapes.short_for("is", {
        is = shapes.one_of(data.keys(SORTS)),
        min = shapes.number(),
        max = shapes.number(),
        choices = shapes.list(shapes.text),
        group = shapes.list(group),
        default = shapes.plain,
        optional = shapes.boolean,
      })
    ),
  },
})

---@type tilth.Shape
local function map_shape(value, at)
  local id = native.handle_kind(value) == "map" and value.id or shapes.integer()(value, at)
  return native.find_map(id) or shapes.fail(at, "names a map that does not exist")
end

---@type table<string, { shape: tilth.Shape, defaults: table }> by action
local signatures = {}

---@param action tilth.Definition
local function prepare(action)
  local keys, required, defaults = {}, {}, {}
  for name, argument in pairs(action.spec.args or {}) do
    local at = shapes.within(action.origins.args, name)
    shapes.require_keys(argument, { "is" }, at)
    keys[name] = SORTS[argument.is](argument)
    if argument.default ~= nil then
      defaults[name] = keys[name](argument.default, shapes.within(at, "default"))
    elseif not argument.optional then
      required[#required + 1] = name
    end
  end
  if action.spec.tile then
    if keys.x or keys.y or keys.map or keys.tile then
      shapes.fail(
        action.origins.args,
        "cannot have x, y, map or tile, which `tile = true` provides"
      )
    end
    keys.x, keys.y, keys.map = shapes.integer(), shapes.integer(), map_shape
    table.move({ "x", "y" }, 1, 2, #required + 1, required)
  end
  signatures[action.name] = { shape = shapes.record(keys, required), defaults = defaults }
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
  local args = signature.shape(given == nil and {} or given, at)
  for name, default in pairs(signature.defaults) do
    if args[name] == nil then
      args[name] = data.copy(default)
    end
  end
  if action.spec.tile then
    args.map = args.map or map_shape(1, shapes.within(at, "map"))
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

---A check that gives nothing has no objection; one that gives nil or false has.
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
    local allowed, reason = noun.call(false, action, function()
      return verdict(action.spec.check(args))
    end)
    if not allowed then
      return nil, as_reason(reason)
    end
  end
  return args
end

---If it declines or fails, all that it did is undone.
---@param action tilth.Definition
---@param args table as actions.check gave them
---@param convert function? for the result; its failure is the action's
---@return boolean done
---@return any result or the reason why not
function actions.run(action, args, convert)
  return native.attempt(true, action.mod.name, action.at.subject, function()
    local result, more = action.spec.run(args)
    if result == false then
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
function noun.functions.act(name, given)
  native.need(true, "tilth.act")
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
