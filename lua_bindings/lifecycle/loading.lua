-- Loads the mods, and hands their definitions to the core.

local actions = require("api.actions")
local blueprints = require("api.blueprints")
local calendar = require("api.calendar")
local captures = require("compiler.captures")
local components = require("api.components")
local definitions = require("registry.definitions")
local display = require("api.display")
local events = require("api.events")
local fields = require("api.fields")
local image = require("lifecycle.image")
local interface = require("api.interface")
local live = require("api.live_blueprints")
local loader = require("packages.loader")
local locals = require("lifecycle.locals")
local looks = require("api.looks")
local maps = require("api.maps")
local merging = require("registry.merging")
local messages = require("runtime.messages")
local mistakes = require("api.mistakes")
local native = require("native")
local order = require("packages.order")
local prototypes = require("api.prototypes")
local rules = require("api.rules")
local settings = require("registry.settings")
local tilth = require("api.tilth")
local types = require("api.types")
local vehicles = require("api.vehicles")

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
  native.fresh_budget()
  loader.as(mod, loader.require, mod, "init")
end

---Groups are known only from the types, so those come first.
local function merge_all()
  for _, tile in ipairs(definitions.list("tile")) do
    native.fresh_budget(1, tile.at.place)
    merging.finish(tile)
  end
  types.gather_groups()
  for _, definition in ipairs(definitions.list()) do
    if definition.kind.name ~= "tile" then
      native.fresh_budget(1, definition.at.place)
      if definition.kind.name == "blueprint" then
        native.lift_budget() -- it is data alone, and may be large
      end
      merging.finish(definition)
    end
  end
end

---@param folders string[]
---@param bundled string
---@return table? patches the settings to start over with, if that is needed
function loading.run_mods(folders, bundled)
  loader.use(order.resolve(folders, bundled))
  loader.as(loader.engine, declare_built_ins)
  for _, mod in ipairs(loader.mods) do
    tilth.equip(mod)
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

---Ends a tick, or an action of the host's.
function loading.upkeep()
  calendar.settle()
  native.drop_payloads()
  interface.trim_notices()
end

function loading.install()
  native.listen("tilth:tick", { label = "tilth:calendar" }, calendar.tick)
  local nouns = {
    types,
    fields,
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
  for _, noun in ipairs(nouns) do
    native.fresh_budget()
    noun.install()
  end
  native.listen("tilth:tick", { label = "tilth:upkeep" }, loading.upkeep)
  native.lift_budget()
  mistakes.check()
  if image.seal() then
    locals.warn_of_iterators()
  end
  captures.guard(rules.captures)
  native.fresh_budget()
end

return loading
