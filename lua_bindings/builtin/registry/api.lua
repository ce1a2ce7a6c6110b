-- What the modules of the Lua API use to add kinds of definition and functions to the `tilth`
-- table, and to pass their definitions to the core.

local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local api = {
  ---@type table<string, function> the functions of `tilth`
  functions = {},
  ---How many ordinary budgets a scenario's setup, an "init" handler, a migration or a test gets.
  SETUP_BUDGETS = 10,
}

---Adds a kind of definition. Every kind can have a label and a description.
---@param kind tilth.Kind
function api.add_kind(kind)
  kind.keys.label, kind.keys.description = validate.text, validate.text
  definitions.add_kind(kind)
end

---Adds a kind, and the function tilth.<kind>(name, options) that declares one.
---@param kind tilth.Kind
function api.add_declaration(kind)
  api.add_kind(kind)
  api.functions[kind.name] = function(name, options)
    local definition = definitions.declare(kind.name, name, options)
    for _, word in ipairs(kind.space == "member" and names.TILE_KEYS or {}) do
      local is_taken = definition.mod.name ~= "tilth" and not native.NEWER_TILE_KEYS[word]
      if is_taken and definition.name == definition.mod.name .. ":" .. word then
        validate.fail(definition.at, 'needs another name, since every tile already has "%s"', word)
      end
    end
    return definition.name
  end
end

---Adds a kind, and the function tilth.<kind>(name, options, function) that declares one.
---@param kind tilth.Kind
function api.add_declaration_with_function(kind)
  kind.keys.run, kind.required = validate.callback, { "run" }
  api.add_kind(kind)
  api.functions[kind.name] = function(name, options, run)
    return definitions.declare_with_function(kind.name, name, options, run).name
  end
end

---Passes a definition to the core. An error is reported at the line that declared it.
---@param definition tilth.Definition
---@param define function
---@param options table
---@return any result of `define`
function api.define_in_core(definition, define, options)
  native.reset_budget(1, definition.at.place)
  local made, result = pcall(define, definition.name, options)
  if not made then
    messages.fail_at(definition.at.place, "%s", result)
  end
  return result
end

---Runs a function of a definition, as the mod that declared it.
---@param writes boolean
---@param definition tilth.Definition
---@param run function
---@param argument any
---@return any, any
function api.call_as_mod(writes, definition, run, argument)
  return native.call(writes, definition.mod.name, definition.at.subject, run, argument)
end

---Finds a definition by a name from the host. An unknown one is the host's error.
---@param kind string
---@param name string
---@return tilth.Definition
function api.find_for_host(kind, name)
  local full_name, found = names.find(names.class(kind), name, {})
  if not full_name then
    native.fail_host(found --[[@as string]])
  end
  return found --[[@as tilth.Definition]]
end

---The definitions of a kind that mods made.
---@param kind string
---@return tilth.Definition[]
function api.declared_by_mods(kind)
  local list = {}
  for _, definition in ipairs(definitions.list(kind)) do
    list[#list + 1] = definition.mod.name ~= "tilth" and definition or nil
  end
  return list
end

return api
