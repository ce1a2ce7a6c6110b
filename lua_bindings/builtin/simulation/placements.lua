-- The entities and zones of blueprints.

local components = require("builtin.simulation.components")
local definitions = require("builtin.registry.definitions")
local grids = require("builtin.simulation.grids")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")
local zones = require("builtin.simulation.zones")

local placements = {}

---@class tilth.Placement
---@field id string?
---@field prototype string
---@field is_zone boolean?
---@field places integer[][] rectangles
---@field components table<string, table> the values that need no map
---@field links table<string, table> the values that are ids and places, by component

---@param more table<string, tilth.Validator>
---@param required string[]
---@return tilth.Validator
local function placed(more, required)
  more.id, more.prototype, more.mark =
    validate.word, names.validator(names.PROTOTYPE), grids.character
  more.components = validate.dictionary(names.validator(names.COMPONENT), validate.table)
  return validate.list(validate.record(more, required))
end

placements.entities = placed({ at = zones.rectangle }, { "prototype" })
placements.zones = placed({ tiles = validate.list(zones.rectangle) }, { "id", "prototype" })

---@param item table
---@param grid tilth.Grid
---@param at tilth.Origin
---@return integer[][]
local function places_of(item, grid, at)
  local given, places = item.tiles or { item.at }, {}
  local within = validate.within(at, item.tiles and "tiles" or "at")
  zones.check_within(given, grid.width, grid.height, within)
  if item.mark and not grid.runs[item.mark] then
    validate.fail(validate.within(at, "mark"), "is nowhere in the grid")
  end
  for index, run in ipairs(grid.runs[item.mark] or {}) do
    local x, y, length = grids.unpack(run)
    places[index] = { x, y, length, 1 }
  end
  return table.move(given, 1, #given, #places + 1, places)
end

---@param item table
---@param placement tilth.Placement
---@param references table<string, tilth.Validator>
---@param at tilth.Origin
local function take_components(item, placement, references, at)
  for name, given in pairs(item.components or {}) do
    local within = validate.within(validate.within(at, "components"), name)
    local values, fields =
      components.check_values(name, given, within, references),
      definitions.spaces.component[name].spec.fields
    for key, value in pairs(values) do
      if references[fields[key].is] then
        placement.links[name] = placement.links[name] or {}
        placement.links[name][key], values[key] = value, nil
      end
    end
    placement.components[name] = values
  end
end

---@param blueprint tilth.Definition
---@param grid tilth.Grid
---@return tilth.Placement[] entities and then zones
function placements.read(blueprint, grid)
  local list, seen, items = {}, {}, {}
  for _, key in ipairs({ "entities", "zones" }) do
    for index, item in ipairs(blueprint.spec[key] or {}) do
      local at, is_zone = validate.within(blueprint.origins[key], index), key == "zones"
      local places = places_of(item, grid, at)
      if item.id and seen[item.id] then
        validate.fail(at, 'has the id "%s", as %s does', item.id, seen[item.id])
      elseif is_zone then
        zones.check_prototype(item.prototype, validate.within(at, "prototype"))
      elseif not places[1] then
        validate.fail(at, 'needs "at" or a mark')
      elseif item.id and (places[2] or places[1][3] * places[1][4] > 1) then
        validate.fail(at, "has an id, so it must stand on just one tile")
      elseif not item.id and blueprint.spec.live then
        validate.fail(at, "needs an id, by which a live blueprint finds it again")
      end
      seen[item.id or false], items[#items + 1] = validate.path(at), { item, at }
      list[#list + 1] = {
        id = item.id,
        prototype = item.prototype,
        is_zone = is_zone,
        places = places,
        components = {},
        links = {},
      }
    end
  end
  local references = {}
  function references.entity(id, at)
    return id and seen[id] and id
      or validate.fail(at, "must be the id of one of its entities or zones")
  end
  function references.tile(place, at)
    place = zones.rectangle(place, at)
    zones.check_within({ place }, grid.width, grid.height, at)
    return place
  end
  for index, placement in ipairs(list) do
    take_components(items[index][1], placement, references, items[index][2])
  end
  return list
end

---Creates a placement's zone or entities, without their links to others.
---@param map any
---@param placement tilth.Placement
---@param x integer of the blueprint's corner
---@param y integer
---@return any[] made a zone, or an entity for each tile
function placements.create(map, placement, x, y)
  local tiles, made = {}, {}
  for index, part in ipairs(placement.places) do
    tiles[index] = { x + part[1], y + part[2], part[3], part[4] }
  end
  if placement.is_zone then
    local options = { tiles = tiles, components = placement.components }
    return { zones.create(map, placement.prototype, options) }
  end
  for _, part in ipairs(tiles) do
    for at = 0, part[3] * part[4] - 1 do
      made[#made + 1] = native.spawn(placement.prototype, placement.components)
      made[#made].tile = map:tile(part[1] + at % part[3], part[2] + at // part[3])
    end
  end
  return made
end

---Resolves a link (an id, a place, or a list of either) to the value that its field will hold.
---@param field table
---@param link any
---@param find { entity: (fun(id: string): any), tile: (fun(place: integer[]): any) }
---@return any
function placements.follow(field, link, find)
  if not field.list then
    return link and find[field.is](link)
  end
  local list = {}
  for _, item in ipairs(link or {}) do
    list[#list + 1] = find[field.is](item)
  end
  return list
end

---@param map any
---@param list tilth.Placement[]
---@param x integer of the blueprint's corner
---@param y integer
---@return table<string, any> those that have an id
function placements.draw(map, list, x, y)
  local made, by_id, find = {}, {}, {}
  for index, placement in ipairs(list) do
    made[index] = placements.create(map, placement, x, y)
    if placement.id then
      by_id[placement.id] = made[index][1]
    end
  end
  function find.entity(id)
    return by_id[id]
  end
  function find.tile(place)
    return map:tile(x + place[1], y + place[2])
  end
  for index, placement in ipairs(list) do
    for name, links in pairs(placement.links) do
      for key, link in pairs(links) do
        local field = definitions.spaces.component[name].spec.fields[key]
        for _, entity in ipairs(made[index]) do
          entity[name][key] = placements.follow(field, link, find)
        end
      end
    end
  end
  return by_id
end

return placements
