-- Applies the edits of a live blueprint to the maps that were made from it. The state keeps a copy
-- of the blueprint as it was last drawn, so only what its author changed is written, and the
-- results of play stay.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local grids = require("builtin.simulation.grids")
local messages = require("vm.messages")
local native = require("native")
local placements = require("builtin.simulation.placements")
local zones = require("builtin.simulation.zones")

local live = {}

local ORIGIN = "tilth:placed_by"

function live.declare()
  definitions.declare("component", "placed_by", { fields = { map = { is = "map" }, id = "" } })
end

---@param layout tilth.Layout
---@return string
local function encode(layout)
  return (native.encode({ sources = layout.sources, placements = layout.placements }))
end

---@param name string the blueprint's
---@param layout tilth.Layout
---@param map any that was just made from it
---@param made table<string, any>
function live.remember(name, layout, map, made)
  for id, entity in pairs(made) do
    entity[ORIGIN] = { map = map, id = id }
  end
  if not native.get_blob("tilth:blueprint " .. name) then
    native.set_blob("tilth:blueprint " .. name, encode(layout), true)
  end
end

---@param list tilth.Grid[]
---@return table<string, table<integer, any>> values by member, and then by y << 16 | x
local function cells_of(list)
  local cells = {}
  grids.each_run(list, function(member, value, x, y, length)
    local values = cells[member] or {}
    cells[member] = values
    for at = y << 16 | x, (y << 16 | x) + length - 1 do
      values[at] = value
    end
  end)
  return cells
end

---@param old tilth.Grid[]
---@param new tilth.Grid[]
---@return { [1]: string, [2]: any, [3]: integer }[] changes each a member, its value and the place
local function compare_grids(old, new)
  local before, after, changes = cells_of(old), cells_of(new), {}
  for _, member in ipairs(definitions.list()) do
    local name, kind, places = member.name, member.kind.name, {}
    local was, now = before[name] or {}, after[name] or {}
    if kind == "layer" or kind == "field" then
      for at, value in unordered_next, now do
        places[#places + 1] = was[at] ~= value and at or nil
      end
      for at in unordered_next, name ~= "tilth:type" and was or {} do
        places[#places + 1] = now[at] == nil and at or nil
      end
    end
    table.sort(places)
    for _, at in ipairs(places) do
      changes[#changes + 1] =
        { name, now[at] or member.spec.default or kind == "field" and 0 or nil, at }
    end
  end
  return changes
end

---@param a any
---@param b any
---@return boolean
local function differ(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a ~= b
  end
  for key, value in unordered_next, a do
    if differ(value, b[key]) then
      return true
    end
  end
  return #data.keys(a) ~= #data.keys(b)
end

---Writes the fields that were edited. One that is no longer given goes back to its default.
---@param entity any
---@param old table<string, table> values by component
---@param new table<string, table>
---@param value_of fun(field: table, given: any): any
local function write_fields(entity, old, new, value_of)
  for _, values in ipairs({ old, new }) do
    for name in pairs(values) do
      local component = definitions.spaces.component[name]
      for key, field in pairs(component and component.spec.fields or {}) do
        local given = (new[name] or {})[key]
        if differ((old[name] or {})[key], given) and (values == new or not new[name]) then
          if not entity[name] then
            entity[name] = {}
          end
          entity[name][key] = value_of(field, given)
        end
      end
    end
  end
end

local ZEROS = { number = 0, integer = 0, boolean = false, text = "" }

---@param field table
---@param given any
---@return any
local function or_default(field, given)
  if given ~= nil then
    return given
  elseif field.default ~= nil then
    return field.default
  end
  return field.list and {} or ZEROS[field.is]
end

---@param map any
---@param entity any?
---@param old tilth.Placement?
---@param new tilth.Placement
---@return any? entity the same one, if it could be kept
local function update_one(map, entity, old, new)
  if not entity or not old or old.prototype ~= new.prototype or old.is_zone ~= new.is_zone then
    if entity then
      entity:remove()
    end
    entity = placements.create(map, new, 0, 0)[1]
    if entity then
      entity[ORIGIN] = { map = map, id = new.id }
    end
    return entity
  elseif differ(old.places, new.places) and new.is_zone then
    zones.reshape(entity, { map = map, remove = old.places, add = new.places })
  elseif differ(old.places, new.places) and new.places[1] then
    entity.tile = map:tile(new.places[1][1], new.places[1][2])
  end
  write_fields(entity, old.components, new.components, or_default)
  return entity
end

---@param map any
---@param old tilth.Placement[]
---@param new tilth.Placement[]
---@return integer count of those that were added, changed or removed
local function update_placements(map, old, new)
  local before, after, entities, fresh, count = {}, {}, {}, {}, 0
  for entity in native.entities(ORIGIN) do
    entities[entity[ORIGIN].id] = entity[ORIGIN].map == map and entity
      or entities[entity[ORIGIN].id]
  end
  for _, placement in ipairs(old) do
    before[placement.id] = placement
  end
  for _, placement in ipairs(new) do
    local id, entity = assert(placement.id), entities[placement.id]
    after[id] = placement
    if differ(before[id], placement) then
      entities[id], count = update_one(map, entity, before[id], placement), count + 1
      fresh[id] = entities[id] ~= entity
    end
  end
  for _, placement in ipairs(old) do
    if not after[placement.id] and entities[placement.id] then
      entities[placement.id]:remove()
      entities[placement.id], count = nil, count + 1
    end
  end
  local find = {}
  function find.entity(id)
    return entities[id]
  end
  function find.tile(place)
    return map:tile(place[1], place[2])
  end
  local function follow(field, link)
    return placements.follow(field, link, find)
  end
  for _, placement in ipairs(new) do
    local id = placement.id
    local links = not fresh[id] and before[id] and before[id].links or {}
    -- A reference to an entity that was made anew counts as edited.
    for _, fields in pairs(links) do
      for key, link in pairs(fields) do
        for _, target in ipairs(type(link) == "table" and link or { link }) do
          fields[key] = not fresh[target] and fields[key]
        end
      end
    end
    if entities[id] then
      write_fields(entities[id], links, placement.links, follow)
    end
  end
  return count
end

---@param blueprint tilth.Definition
---@param layout tilth.Layout
---@param kept string as it was last drawn
local function update_maps(blueprint, layout, kept)
  local old_grids = {}
  for index, source in ipairs(native.decode(kept).sources) do
    old_grids[index] = grids.read(source.grid, source.legend, blueprint.at)
  end
  local changes = compare_grids(old_grids, layout.grids)
  for _, map in ipairs(api.functions.maps()) do
    local is_copy = map.exists and map:has_tag(blueprint.name)
    -- Nothing says on which side a blueprint grew, so its edits could land on the wrong tiles.
    local is_resized = layout.width ~= old_grids[1].width or layout.height ~= old_grids[1].height
    if is_copy and (is_resized or map.width ~= layout.width or map.height ~= layout.height) then
      local format = 'map %d stays as it is until a new game: the blueprint "%s" is now %dx%d'
      messages.warn(format, map.id, blueprint.name, layout.width, layout.height)
    elseif is_copy then
      native.reset_budget(api.SETUP_BUDGETS)
      local count = api.call_as_mod(true, blueprint, function()
        for _, change in ipairs(changes) do
          map:fill(change[1], change[2], change[3] & 0xFFFF, change[3] >> 16, 1, 1)
        end
        return update_placements(map, native.decode(kept).placements, layout.placements)
      end)
      local format = 'map %d follows the blueprint "%s": values of tiles changed: %d; entities: %d'
      messages.notice(format, map.id, blueprint.name, #changes, count)
    end
  end
end

---Updates a blueprint's maps, after a load or a reload.
---@param blueprint tilth.Definition
---@param layout tilth.Layout
function live.update(blueprint, layout)
  native.suspend_budget()
  local key = "tilth:blueprint " .. blueprint.name
  local kept = native.get_blob(key)
  local now = kept and encode(layout)
  if now ~= kept then
    native.set_blob(key, now, true)
    update_maps(blueprint, layout, kept --[[@as string]])
  end
  native.reset_budget()
end

return live
