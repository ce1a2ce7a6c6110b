-- The view tilth:declarations: all that the mods have declared for a host to show, as plain data.

local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local loader = require("loader.loader")
local looks = require("builtin.presentation.looks")
local prototypes = require("builtin.simulation.prototypes")
local settings = require("builtin.registry.settings")
local types = require("builtin.simulation.types")

---@param kind string
---@param describe fun(definition: tilth.Definition, spec: table): table
---@return table[]
local function described(kind, describe)
  local list = {}
  for index, definition in ipairs(definitions.list(kind)) do
    local entry = describe(definition, definition.spec)
    entry.name, entry.label, entry.description =
      definition.name, definitions.label(definition), definition.spec.description
    list[index] = entry
  end
  return list
end

---@param mod tilth.Mod
---@return string?
local function first_scenario(mod)
  for _, scenario in ipairs(definitions.list("scenario")) do
    if scenario.mod == mod then
      return scenario.name
    end
  end
end

---@param sprite tilth.Definition
---@param spec table
---@return table
local function describe_sprite(sprite, spec)
  local function path(image, key)
    return image and sprite.origins[key].scope[1].folder .. "/" .. image
  end
  local image, frames = path(spec.image, "image"), {}
  for index, frame in ipairs(spec.frames or {}) do
    frames[index] = {
      image = path(frame.image, "frames") or image,
      part = frame.part or not frame.image and spec.part or nil,
      shapes = frame.shapes,
      seconds = frame.seconds,
    }
  end
  return {
    shapes = spec.shapes,
    image = image,
    part = spec.part,
    transparent = spec.transparent,
    size = spec.size,
    offset = spec.offset,
    frames = frames[1] and frames,
    shadow = spec.shadow ~= false,
    flip = spec.flip,
    tint = spec.tint,
  }
end

---@return table[]
local function map_looks()
  local list = {}
  for _, blueprint in ipairs(definitions.list("blueprint")) do
    local look = data.copy(blueprint.spec.look)
    if look then
      list[#list + 1], look.maps = look, blueprint.name
    end
  end
  return list
end

---@return table[] scenarios in the order declared, but each followed by its `next`
local function list_scenarios()
  local all = described("scenario", function(_, spec)
    return { width = spec.width, height = spec.height, next = spec.next }
  end)
  local list, waiting = {}, {}
  for _, entry in ipairs(all) do
    waiting[entry.name] = entry
  end
  for _, first in ipairs(all) do
    local entry = waiting[first.name]
    while entry do
      list[#list + 1], waiting[entry.name] = entry, nil
      entry = waiting[entry.next]
    end
  end
  return list
end

---@param scenario string? the one that this game began as
---@return table
return function(scenario)
  local mods = {}
  for index, mod in ipairs(loader.mods) do
    mods[index] = {
      name = mod.name,
      version = mod.version,
      title = mod.title,
      description = mod.description,
      folder = mod.folder,
    }
  end
  return {
    scenario = scenario,
    mods = mods,
    overlays = display.overlays,
    scenarios = list_scenarios(),
    settings = described("setting", function(setting, spec)
      return {
        value = settings.values[setting.name],
        default = spec.default,
        min = spec.min,
        max = spec.max,
        integer = spec.integer,
        choices = spec.choices,
      }
    end),
    fields = described("field", function(_, spec)
      return { integer = spec.integer == true }
    end),
    types = described("tile", function(tile, spec)
      return {
        layer = types.layer_of(tile),
        color = looks.color_of(tile),
        groups = spec.groups or {},
        soft = spec.soft,
        shade = spec.shade,
        sprite = spec.sprite,
        stages = spec.stages,
        details = spec.details,
        icon = spec.icon,
        curb = spec.curb,
        line = spec.line,
        joins = spec.joins,
        thickness = spec.joins and (spec.thickness or 0.8),
        over = spec.over,
        opacity = spec.opacity,
      }
    end),
    layers = described("layer", function(_, spec)
      return { on = spec.on, opacity = spec.opacity }
    end),
    prototypes = described("prototype", function(prototype)
      return {
        color = prototypes.inherited(prototype, "color"),
        sprite = prototypes.inherited(prototype, "sprite"),
        pose = prototypes.inherited(prototype, "pose"),
      }
    end),
    sprites = described("sprite", describe_sprite),
    looks = map_looks(),
    effects = described("effect", function(_, spec)
      return {
        style = spec.style,
        field = spec.field,
        scale = spec.scale or 1,
        on = spec.on,
        maps = spec.maps,
      }
    end),
    panels = described("panel", function(_, spec)
      return { key = spec.key, maps = spec.maps, icon = spec.icon }
    end),
    sounds = described("sound", function(_, spec)
      return { notes = spec.notes, plays_on = spec.plays_on }
    end),
    charts = described("chart", function(_, spec)
      return { color = spec.color }
    end),
    views = described("view", function()
      return {}
    end),
    tests = described("test", function(test, spec)
      return {
        place = test.at.place,
        scenario = spec.scenario or first_scenario(test.mod),
        seed = spec.seed,
        settings = spec.settings,
      }
    end),
    drawn = looks.members(),
    vehicles = described("vehicle", function(_, spec)
      return { color = spec.color or "#ffffff", size = spec.size or 0.4, sprite = spec.sprite }
    end),
    tools = described("tool", function(tool, spec)
      return {
        action = spec.action,
        args = spec.args,
        key = spec.key,
        color = spec.color,
        icon = spec.icon,
        choose = spec.choose,
        drag = spec.drag or "trail",
        anchor = spec.anchor,
        maps = spec.maps,
        choices = display.choices_of(tool),
      }
    end),
  }
end
