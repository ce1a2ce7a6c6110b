-- OpenNefia's map blueprints, of format 1.

local documents = require("import.documents")
local names = require("import.names")
local nodes = require("import.nodes")
local objects = require("import.objects")
local outlines = require("import.outlines")
local sketches = require("import.sketches")

local fail, text_of = sketches.fail, nodes.text

-- Those of a component that is reported as a whole are not listed again.
local IDLE = { ["a Spatial"] = "type", ["a MapGenZones"] = "type", ["a Map"] = "type" }

---@param value any as "4, 2"
---@param what string
---@return integer x
---@return integer y
local function place_of(value, what)
  local x, y = (type(value) == "string" and value or ""):match(
    "^%s*%(?%s*(%-?%d+)%s*,%s*(%-?%d+)%s*%)?%s*$"
  )
  if not x or #x > 9 or #y > 9 then
    fail(
      "the place of %s is %s, and not two whole numbers such as 4, 2",
      what,
      type(value) == "string" and value or "missing"
    )
  end
  return assert(math.tointeger(x)), assert(math.tointeger(y))
end

---@param sketch import.Sketch
---@param document table
local function read_grid(sketch, document)
  local rows, ground, legend = {}, sketch:layer(), document.tilemap
  if type(document.grid) ~= "string" or type(legend) ~= "table" then
    fail("it needs a grid and a tilemap")
  end
  for line in document.grid:gmatch("[^\r\n]+") do
    rows[#rows + 1] = legend[" "] and line or line:find("%S") and line:match("%S.*"):match("^.*%S")
  end
  sketch:set_size(utf8.len(rows[1] or "") or 0, #rows)
  for y, row in ipairs(rows) do
    local x, length = 0, utf8.len(row)
    if length ~= sketch.width then
      fail("the grid is ragged: row %d has %d columns, and row 1 has %d", y, length, sketch.width)
    end
    rows[y] = row:gsub(utf8.charpattern, function(letter)
      x = x + 1
      if type(legend[letter]) ~= "string" then
        fail("the grid has %s in row %d, column %d, which is not in the tilemap", letter, y, x)
      end
      return string.pack("I3", utf8.codepoint(letter))
    end)
  end
  sketch:add_grid(ground, table.concat(rows), function(cell)
    local label = legend[utf8.char((string.unpack("I3", cell)))]
    return (sketch:type(ground, sketch:type_word(label), { label = label }))
  end)
end

---@param sketch import.Sketch
---@param component table
local function read_zones(sketch, component)
  for _, zone in ipairs(nodes.list(sketch, component, "zones", "a zone")) do
    local id, tiles = text_of(zone.zoneid) or ("zone_%d"):format(#sketch.zones + 1), {}
    for _, tile in ipairs(nodes.items(zone.tiles)) do
      local x, y = place_of(tile, id)
      if not sketch:contains(x, y) then
        local format = "the zone %s has the tile %d, %d, which is off the %d by %d map"
        fail(format, id, x, y, sketch.width, sketch.height)
      end
      tiles[y * sketch.width + x] = true
    end
    local wish = { insists = #id <= 64 and id:match("^[%w_]+$") ~= nil, otherwise = "zone" }
    objects.add_zone(sketch, {
      class = text_of(zone.protoid) or "Area",
      key = "zone " .. id,
      id = names.symbol(sketch, "zones of " .. sketch.name, id, wish),
      fields = {},
    }, outlines.rectangles(sketch, tiles))
  end
end

---@param sketch import.Sketch
---@param entity table
---@return table<string, table> components those that have a meaning here, by type
local function read_components(sketch, entity)
  local found = {}
  for _, given in ipairs(nodes.items(entity.components)) do
    local kind = text_of(nodes.items(given).type or nodes.items(given).Type) or ""
    local known = ({ spatial = "Spatial", mapgenzones = "MapGenZones", map = "Map" })[kind:lower()]
    if known then
      found[known] = nodes.wrap(sketch, given, "a " .. known)
    else
      sketch:lose("the component %s", kind)
    end
  end
  return found
end

---The map itself is the entity with a Map; or else a parent that has no place of its own; or else
---0.
---@param entities table[]
---@param components table[]
---@return string? uid
local function find_map(entities, components)
  local parents, found = { ["0"] = true }, nil
  for index = 1, #entities do
    parents[(components[index].Spatial or {}).parent or "0"] = true
  end
  for index, entity in ipairs(entities) do
    if components[index].Map then
      return entity.uid
    end
    found = found
      or parents[entity.uid] and not (components[index].Spatial or {}).parent and entity.uid
  end
  return found or nil
end

---@param job import.Job
---@param path string
return function(job, path)
  local sketch = sketches.create(job, path)
  local document = nodes.wrap(sketch, documents.read(job, path, "YAML"), "the blueprint")
  local meta = nodes.wrap(sketch, document.meta, "its meta")
  if not meta.format and not document.grid then
    fail("it is YAML, and not a blueprint of OpenNefia")
  elseif tonumber(meta.format) ~= 1 then
    fail("its meta.format is %s, and only 1 can be read", text_of(meta.format) or "missing")
  end
  sketch.label = text_of(meta.name) or sketch.label
  sketch.description = text_of(meta.author) and "By " .. meta.author
  read_grid(sketch, document)
  local entities, components = nodes.list(sketch, document, "entities", "an entity"), {}
  for index, entity in ipairs(entities) do
    components[index] = read_components(sketch, entity)
  end
  local map_id = find_map(entities, components)
  for index, entity in ipairs(entities) do
    local class, spatial = text_of(entity.protoid), components[index].Spatial or {}
    local position, parent = spatial.pos, spatial.parent
    local uid = text_of(entity.uid) or ("n" .. index)
    if uid == map_id then
      objects.add_properties(
        sketch,
        { class and { label = "prototype", sort = "text", value = class } }
      )
    elseif not components[index].Spatial or parent and map_id and parent ~= map_id then
      sketch:lose(
        "an entity of the kind %s, which is inside another or has no place",
        class or "Entity"
      )
    else
      local x, y = place_of(position or "0, 0", class or "Entity")
      local id = objects.zone_id(sketch, "object " .. uid, "entity")
      objects.add_entity(
        sketch,
        { class = class or "Entity", key = uid, id = id, fields = {} },
        x + 0.5,
        y + 0.5
      )
    end
    if components[index].MapGenZones then
      read_zones(sketch, components[index].MapGenZones)
    end
  end
  nodes.report(sketch, IDLE)
end
