-- Builds each mod's globals, and its `tilth` table from the functions in api.functions.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local loader = require("loader.loader")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local patching = require("builtin.registry.patching")
local rules = require("builtin.simulation.rules")
local sandbox = require("vm.sandbox.globals")
local settings = require("builtin.registry.settings")

require("builtin.presentation.display")
require("builtin.presentation.goals")
require("builtin.presentation.panels")
require("builtin.presentation.looks")
require("builtin.presentation.sounds")
require("builtin.registry.migrations")
require("builtin.simulation.actions")
require("builtin.simulation.calendar")
require("builtin.simulation.events")
require("builtin.simulation.maps")
require("builtin.simulation.prototypes")
require("builtin.simulation.vehicles")
require("builtin.tests")

local tilth = {
  ---@type table<string, table> each mod's tilth.storage, by name; missing mods have theirs too
  storages = {},
}

api.functions.setting = settings.declare

---@return integer
function api.functions.tick()
  native.need_access(false, "tilth.tick")
  return (native.info())
end

---@return integer
function api.functions.seed()
  native.need_access(false, "tilth.seed")
  return (select(2, native.info()))
end

-- A C function keeps its caller's frame even in a tail call, so errors can name that line.
---@type table<string, any>
local shared = {
  variables = native.world_variables(),
  noise = native.noise,
  host = require("builtin.simulation.host"),
}
for name, run in pairs(api.functions) do
  shared[name] = native.wrap(run)
  rules.specials[shared[name]] = name
end

shared.settings = setmetatable({}, {
  __metatable = false,
  __index = function(_, name)
    return settings.values[names.need(settings.CLASS, name).name]
  end,
  __newindex = function()
    messages.fail("a setting is fixed once it loads; patch its default, or use a tilth.variable")
  end,
})

local print = native.wrap(messages.print)

rules.specials[shared.variables] = "variables"
rules.specials[shared.settings], rules.specials[print] = "settings", "print"
rules.specials[shared.noise] = "noise"

---@param name string
---@return table own
---@return table class
local function create_table(name)
  local own = { mods = {} }
  for key, value in pairs(shared) do
    own[key] = value
  end
  for _, mod in ipairs(loader.mods) do
    own.mods[mod.name] = mod.version
  end
  local function index(_, key)
    if key ~= "storage" then
      local hint = messages.suggest(key, { "storage", table.unpack(data.keys(own)) })
      messages.fail("there is no tilth.%s%s", key, hint)
    end
    native.need_access(false, "tilth.storage")
    return tilth.storages[name]
  end
  local class = {
    __metatable = false,
    -- Goes through a table, since an __index function here would slow down the keys that exist.
    __index = setmetatable({}, { __index = index }),
    __newindex = function(_, key, value)
      if key ~= "storage" or type(value) ~= "table" or native.is_named(value) then
        messages.fail(
          "tilth.%s cannot be set to %s; share functions through require, "
            .. "and keep state in the table tilth.storage",
          key,
          messages.show(value)
        )
      end
      native.need_access(true, "replacing tilth.storage")
      tilth.storages[name] = value
    end,
  }
  return native.set_class(own, class), class
end

---@type table<table, table<any, true>> by each mod's globals, its `declared`
local declared = {}

local GLOBALS = {
  __metatable = false,
  __newindex = function(globals, name, value)
    if loader.owner then
      declared[globals][name] = true
    elseif not declared[globals][name] then
      messages.fail(
        '"%s" would be a new global; write local, or use tilth.storage, '
          .. "or give it a value at the top of a file",
        name
      )
    end
    rawset(globals, name, value)
  end,
}

---@param mod tilth.Mod
function tilth.create_globals(mod)
  local globals = sandbox.create(mod.name)
  local own, class = create_table(mod.name)
  mod.declared = {}
  globals.tilth, globals.print, declared[globals] = own, print, mod.declared
  globals.require = native.wrap(function(name)
    return loader.require(mod, name)
  end)
  rules.specials[globals.tilth], rules.specials[globals.math.random] = "tilth", "random"
  mod.provided = { ["<globals>"] = GLOBALS, ["<tilth>"] = class, ["<tile>"] = patching.TILE_CLASS }
  for name, value in unordered_next, globals do
    mod.provided[name], mod.declared[name] = value, true
    for key, item in unordered_next, name ~= "_G" and type(value) == "table" and value or {} do
      mod.provided[name .. "." .. key] = item
    end
  end
  mod.globals = native.set_class(globals, GLOBALS)
end

return tilth
