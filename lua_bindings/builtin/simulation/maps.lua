-- tilth.scenario, and the functions that make and find maps.

local api = require("builtin.registry.api")
local blueprints = require("builtin.simulation.blueprints")
local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local types = require("builtin.simulation.types")
local validate = require("vm.values.validate")

local maps = {}

local REQUIRED = { "width", "height", "fill" }

---@return table<string, tilth.Validator>
local function map_keys()
  local side = validate.integer(1, 0x7FFFFFFF)
  return {
    width = side,
    height = side,
    fill = names.validator(names.TYPE),
    chunk_side = validate.integer(1, native.LIMITS.chunk_side),
    lazy = validate.boolean,
    wrap = function(value, at)
      if type(value) ~= "boolean" and value ~= "x" and value ~= "y" then
        validate.fail(at, 'must be true, false, "x" or "y", not %s', messages.show(value))
      end
      return value
    end,
    blueprint = names.validator(blueprints.CLASS),
    tags = validate.list(validate.word),
  }
end

local scenario_keys = map_keys()
scenario_keys.setup = validate.callback
scenario_keys.next = names.validator(names.class("scenario"))
api.add_declaration({ name = "scenario", keys = scenario_keys })

local map_options = validate.record(map_keys())

---Fills in the size, fill and tags of a map from its blueprint.
---@param spec table
---@param at tilth.Origin
local function complete(spec, at)
  if spec.blueprint then
    local width, height = blueprints.size(spec.blueprint)
    spec.width, spec.height = spec.width or width, spec.height or height
    spec.fill = spec.fill or blueprints.fill(spec.blueprint)
    spec.tags = blueprints.tags(spec.blueprint, spec.tags)
    if spec.width < width or spec.height < height then
      validate.fail(at, "is smaller than its blueprint of %dx%d", width, height)
    elseif (spec.width > width or spec.height > height) and blueprints.is_live(spec.blueprint) then
      validate.fail(at, "must have the size of its live blueprint, %dx%d", width, height)
    end
  end
  validate.require_keys(spec, REQUIRED, at)
end

function maps.install()
  for _, scenario in ipairs(definitions.list("scenario")) do
    complete(scenario.spec, scenario.at)
  end
end

---@param spec table
---@param at tilth.Origin
---@return any map
local function create(spec, at)
  types.need_layer(validate.within(at, "fill"), spec.fill, "tilth:type")
  return native.create_map(spec)
end

---@param map any
---@param spec table
---@return table<string, any> zones
local function draw(map, spec)
  return spec.blueprint and blueprints.begin(map, spec.blueprint) or {}
end

---@param options any
---@return any map
---@return table<string, any>? zones of its blueprint, by id
function api.functions.add_map(options)
  native.need_access(true, "tilth.add_map")
  local at = { place = native.where(), subject = "the new map", path = "", scope = names.scope() }
  local spec = map_options(options, at)
  complete(spec, at)
  local map = create(spec, at)
  if spec.blueprint then
    return map, draw(map, spec)
  end
  return map
end

---The map that goals, charts and views are about: the oldest that has not been removed.
---@return any? map
function maps.main()
  for id = 1, select(3, native.info()) do
    local map = native.find_map(id)
    if map then
      return map
    end
  end
end

---@param id any
---@return any? map
function api.functions.map(id)
  native.need_access(false, "tilth.map")
  if id ~= nil then
    return native.find_map(
      validate.integer()(id, { place = native.where(), subject = "a map's id", path = "" })
    )
  end
  return native.find_map(1)
    or messages.fail("there is no first map: no scenario made one, or it was removed")
end

---@return any[] maps
function api.functions.maps()
  native.need_access(false, "tilth.maps")
  local list = {}
  for id = 1, select(3, native.info()) do
    list[#list + 1] = native.find_map(id)
  end
  return list
end

---The first scenario of the last mod asked for that has any; else of the last of their dependencies
---that has any; else the first of all.
---@return tilth.Definition?
local function default_scenario()
  local scenarios = definitions.list("scenario")
  local any_requested, fallback
  for index = #loader.mods, 1, -1 do
    local mod = loader.mods[index]
    any_requested = any_requested or mod.requested
    for _, scenario in ipairs(any_requested and scenarios or {}) do
      if scenario.mod == mod and mod.requested then
        return scenario
      end
      fallback = fallback or scenario.mod == mod and scenario
    end
  end
  return fallback or scenarios[1]
end

---@param name string?
---@param initialize fun() called once the first map is there, and before anything is drawn on it
---@return string? full_name nil if there is none to start
function maps.start_scenario(name, initialize)
  local scenario = name and api.find_for_host("scenario", name) or default_scenario()
  if not scenario then
    initialize()
    return nil
  end
  local made, map = pcall(create, scenario.spec, { subject = scenario.at.subject, path = "" })
  if not made then
    messages.fail_at(scenario.at.place, "%s", map)
  end
  initialize()
  native.reset_budget(api.SETUP_BUDGETS)
  local zones = scenario.spec.blueprint
    and api.call_as_mod(true, scenario, function()
      return draw(map, scenario.spec)
    end)
  if scenario.spec.setup then
    api.call_as_mod(true, scenario, zones and function()
      scenario.spec.setup(map, zones)
    end or scenario.spec.setup, map)
  end
  return scenario.name
end

return maps
