-- tilth.blueprint: a map drawn in characters, with its entities and zones.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local grids = require("builtin.simulation.grids")
local live = require("builtin.simulation.live_blueprints")
local names = require("builtin.registry.names")
local native = require("native")
local placements = require("builtin.simulation.placements")
local validate = require("vm.values.validate")
local zones = require("builtin.simulation.zones")

local blueprints = { CLASS = names.class("blueprint") }

api.add_declaration({
  name = "blueprint",
  required = { "grid", "legend" },
  keys = {
    grid = validate.text,
    legend = grids.legend,
    layers = validate.list(
      validate.record({ grid = validate.text, legend = grids.legend }, { "grid", "legend" })
    ),
    entities = placements.entities,
    zones = placements.zones,
    live = validate.boolean,
  },
})

---@class tilth.Layout
---@field width integer
---@field height integer
---@field sources { grid: string, legend: table }[]
---@field grids tilth.Grid[] read from those
---@field placements tilth.Placement[]

---@type table<string, tilth.Layout> by blueprint
local layouts = {}

---@param blueprint tilth.Definition
---@return tilth.Layout
local function prepare(blueprint)
  local spec, origins, list = blueprint.spec, blueprint.origins, {}
  local sources = { { grid = spec.grid, legend = spec.legend }, table.unpack(spec.layers or {}) }
  for index, source in ipairs(sources) do
    local layer = index > 1 and validate.within(origins.layers, index - 1)
    local at = layer and validate.within(layer, "grid") or origins.grid
    list[index] = grids.read(source.grid, source.legend, at)
    grids.check_layers(source.legend, layer and validate.within(layer, "legend") or origins.legend)
    if list[index].width ~= list[1].width or list[index].height ~= list[1].height then
      validate.fail(at, "must be %dx%d, as the first grid is", list[1].width, list[1].height)
    end
  end
  return {
    width = list[1].width,
    height = list[1].height,
    sources = sources,
    grids = list,
    placements = placements.read(blueprint, list[1]),
  }
end

function blueprints.install()
  native.suspend_budget()
  for _, blueprint in ipairs(definitions.list("blueprint")) do
    layouts[blueprint.name] = prepare(blueprint)
  end
end

---@param name string in full
---@return integer width
---@return integer height
function blueprints.size(name)
  return layouts[name].width, layouts[name].height
end

---The type in a blueprint's northwest corner, if there is one.
---@param name string in full
---@return string?
function blueprints.fill(name)
  local grid = layouts[name].grids[1]
  for mark, runs in pairs(grid.runs) do
    local x, y = grids.unpack(runs[1])
    if x == 0 and y == 0 then
      return grid.legend[mark]["tilth:type"] --[[@as string?]]
    end
  end
end

---@param map any
---@param name string in full
---@param west integer
---@param north integer
---@return table<string, any> made its zones and entities, by id
local function draw(map, name, west, north)
  local fill = map.fill
  grids.each_run(layouts[name].grids, function(member, value, x, y, length)
    fill(map, member, value, west + x, north + y, length, 1)
  end)
  return placements.draw(map, layouts[name].placements, west, north)
end

---The tags of a map made from a blueprint. They include its name if it has a look or is live.
---@param name string in full
---@param given string[]?
---@return string[]?
function blueprints.tags(name, given)
  local spec = definitions.spaces.blueprint[name].spec
  return (spec.look or spec.live) and { name, table.unpack(given or {}) } or given
end

---@param name string in full
---@return boolean?
function blueprints.is_live(name)
  return definitions.spaces.blueprint[name].spec.live
end

---@param map any that is made from it
---@param name string in full
---@return table<string, any> made its zones and entities, by id
function blueprints.begin(map, name)
  local made = draw(map, name, 0, 0)
  if blueprints.is_live(name) then
    live.remember(name, layouts[name], map, made)
  end
  return made
end

function blueprints.update_maps()
  for _, blueprint in ipairs(definitions.list("blueprint")) do
    if blueprint.spec.live then
      live.update(blueprint, layouts[blueprint.name])
    end
  end
end

---map:stamp
---@param map any
---@param name any
---@param x any
---@param y any
---@return table<string, any> zones by id
local function stamp(map, name, x, y)
  local blueprint = names.need(blueprints.CLASS, name)
  local at = { place = native.where(), subject = blueprint.at.subject, path = "" }
  x, y = table.unpack(zones.rectangle({ x or 0, y or 0 }, at))
  local width, height = blueprints.size(blueprint.name)
  if x < 0 or y < 0 or x + width > map.width or y + height > map.height then
    validate.fail(
      at,
      "is %dx%d, and at %d, %d is not within the %dx%d map",
      width,
      height,
      x,
      y,
      map.width,
      map.height
    )
  end
  return draw(map, blueprint.name, x, y)
end

native.set_callbacks({ stamp_blueprint = stamp })

return blueprints
