-- Loads the mods, and hands their definitions to the core.

local actions = require("builtin.simulation.actions")
local baseline = require("session.save.baseline")
local blueprints = require("builtin.simulation.blueprints")
local calendar = require("builtin.simulation.calendar")
local components = require("builtin.simulation.components")
local definitions = require("builtin.registry.definitions")
local dependencies = require("loader.dependencies")
local derived = require("builtin.simulation.derived")
local display = require("builtin.presentation.display")
local events = require("builtin.simulation.events")
local fields = require("builtin.simulation.fields")
local lint = require("builtin.lint")
local live = require("builtin.simulation.live_blueprints")
local loader = require("loader.loader")
local locals = require("session.save.locals")
local looks = require("builtin.presentation.looks")
local maps = require("builtin.simulation.maps")
local merging = require("builtin.registry.merging")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local outbox = require("builtin.simulation.outbox")
local prototypes = require("builtin.simulation.prototypes")
local rules = require("builtin.simulation.rules")
local settings = require("builtin.registry.settings")
local tilth = require("builtin.tilth")
local types = require("builtin.simulation.types")
local vehicles = require("builtin.simulation.vehicles")

local loading = {}

local function declare_built_ins()
  definitions.declare("layer", "type")
  definitions.declare("prototype", "zone")
  for _, name in ipairs({ "tick", "changed", "define", "init", "enter", "blocked", "arrived" }) do
    definitions.declare("event", name)
  end
  for _, period in ipairs(calendar.PERIODS) do
    definitions.declare("event", period[1])
  end
  calendar.declare()
  live.declare()
end

---@param mod tilth.Mod
local function run_mod(mod)
  if not native.read_file(mod.folder .. "/init.lua") then
    messages.fail_at(nil, 'mod "%s" has no init.lua in %s', mod.name, mod.folder)
  end
  native.reset_budget()
  loader.run_as(mod, loader.require, mod, "init")
end

---Groups are known only from the types, so those come first.
local function merge_all()
  for _, tile in ipairs(definitions.list("tile")) do
    native.reset_budget(1, tile.at.place)
    native.uncounted(merging.finish, tile)
  end
  types.gather_groups()
  for _, definition in ipairs(definitions.list()) do
    if definition.kind.name ~= "tile" then
      native.reset_budget(1, definition.at.place)
      if definition.kind.name == "blueprint" then
        native.suspend_budget() -- it is data alone, and may be large
      end
      native.uncounted(merging.finish, definition)
    end
  end
end

---@param folders string[]
---@param bundled string
---@return table? patches the settings to start over with, if that is needed
function loading.run_mods(folders, bundled)
  loader.use(dependencies.resolve(folders, bundled))
  loader.run_as(loader.engine, declare_built_ins)
  for _, mod in ipairs(loader.mods) do
    tilth.create_globals(mod)
  end
  for index, mod in ipairs(loader.mods) do
    native.progress("Loading " .. mod.name, (index - 1) / #loader.mods)
    run_mod(mod)
  end
  events.announce_define()
  merge_all()
  local patches = settings.review()
  if settings.problem then
    native.fail_host(settings.problem)
  end
  return patches
end

---Runs at the end of each tick, and of each action that the host asked for.
function loading.finish_call()
  calendar.pass_owed_days()
  native.drop_payloads()
  outbox.trim_all()
end

function loading.listen()
  native.listen("tilth:tick", { label = "tilth:calendar" }, calendar.tick)
  events.listen()
  native.listen("tilth:tick", { label = "tilth:upkeep" }, loading.finish_call)
end

function loading.install()
  names.are_final = true
  local modules = {
    types,
    fields,
    derived,
    components,
    prototypes,
    blueprints,
    maps,
    vehicles,
    events,
    actions,
    display,
    looks,
    rules,
  }
  for _, module in ipairs(modules) do
    native.reset_budget()
    module.install()
  end
  native.suspend_budget()
  loading.listen()
  lint.check(loader.texts)
  baseline.seal()
  if baseline.has_iterator then
    locals.warn_of_iterators()
  end
  rules.guard_captures()
  native.reset_budget()
end

return loading
