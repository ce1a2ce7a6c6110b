-- The view tilth:reasons: why a tile has its region, distance or light.

local definitions = require("builtin.registry.definitions")
local derived = require("builtin.simulation.derived")
local names = require("builtin.registry.names")
local native = require("native")

local MOST_ROWS = 30

---@param tile tilth.Tile
---@return string
local function place(tile)
  return ("%d, %d"):format(tile.x, tile.y)
end

---Lets the API take the group that was made of a list.
---@param name string?
---@return string?
local function nameable(name)
  if name and not definitions.spaces.tile[name] then
    names.groups[name] = names.groups[name] or {}
  end
  return name
end

---@param tile tilth.Tile
---@param definition tilth.Definition
---@return string summary
---@return string[][] rows
local function of_region(tile, definition)
  local region, counts, rows = tile:region(definition.name), {}, {}
  if not region then
    local wanted = table.concat(definition.spec.of, " or ")
    return ("none, since the tile is not %s"):format(wanted), {}
  end
  local tiles, is_seen = region:tiles(), {}
  for _, own in ipairs(tiles) do
    for _, near in ipairs(own.neighbors8) do
      local is_beside = derived.options[definition].moves == 8 or near.x == own.x or near.y == own.y
      if is_beside and near.exists and not is_seen[near] and not near:region(definition.name) then
        is_seen[near], counts[near.type or "nothing"] =
          true, (counts[near.type or "nothing"] or 0) + 1
      end
    end
  end
  for name, count in pairs(counts) do
    rows[#rows + 1] = { tostring(count), name, "around it" }
  end
  local format = "region %d, which starts at %s, has %d tiles, and %s the edge of the map"
  local edge = region.touches_edge and "touches" or "does not touch"
  return format:format(region.id, place(tiles[1]), region.size, edge), rows
end

---@param tile tilth.Tile
---@param field tilth.Definition
---@return string summary
---@return string[][] rows
local function of_distance(tile, field)
  local name, rows, at = field.name, {}, tile
  while at:downhill(name) do
    local to = assert(at:downhill(name))
    rows[#rows + 1] = { ("%+.6g"):format(at[name] - to[name]), "into " .. place(to), to.type or "" }
    at = to
  end
  local options = derived.options[field]
  local goal = at == tile
    and tile.map:nearest({ from = tile, is = nameable(options.to), having = options.having })
  if goal and goal ~= tile and options.cost and goal[options.cost] == 0 then
    rows[1] = { "barred", "into " .. place(goal), "the nearest target has a cost of 0" }
  end
  local summary = tile[name] == 0 and "0, since it is a target itself"
    or at == tile and ("%.7g, its max, since no way to a target is that cheap"):format(tile[name])
    or ("%.7g, the cost of %d steps to %s"):format(tile[name], #rows, place(at))
  return summary, rows
end

---@param tile tilth.Tile
---@param field tilth.Definition
---@return string summary
---@return string[][] rows
local function of_light(tile, field)
  local options, rows, is_listed = derived.options[field], {}, {}
  local radius, offsets = options.radius, {}
  for dy = -(radius // 1), radius do
    for dx = -(radius // 1), radius do
      offsets[#offsets + 1] = { dx, dy, math.sqrt(dx * dx + dy * dy) }
    end
  end
  table.sort(offsets, function(a, b)
    return a[3] < b[3]
  end)
  for _, offset in ipairs(offsets) do
    local source, distance = tile:at(offset[1], offset[2]), offset[3]
    if
      distance < radius
      and source.exists
      and not is_listed[source]
      and source[options.from] ~= 0
    then
      local is_seen = tile.map:sees(tile, source, { blocks = nameable(options.blocks) })
      rows[#rows + 1], is_listed[source] =
        {
          is_seen and ("%+.6g"):format(source[options.from] * (1 - distance / radius)) or "hidden",
          "from " .. place(source),
          ("%.6g at a distance of %.3g"):format(source[options.from], distance),
        }, true
    end
  end
  return ("%.7g, from the sources within %.6g"):format(tile[field.name], radius), rows
end

---@param name any
---@param tile tilth.Tile
---@return table reasons empty for what is not derived
return function(name, tile)
  local full_name = names.find(names.FIELD, name, {})
  local definition = definitions.spaces.member[full_name]
  if not derived.options[definition] then
    definition = definitions.spaces.region[names.find(names.REGION, name, {})]
  end
  local options = derived.options[definition]
  if not options then
    return {}
  end
  native.suspend_budget()
  local summary, rows = (options.of and of_region or options.from and of_light or of_distance)(
    tile,
    definition
  )
  if not tile.map:is_generated(tile.x, tile.y) then
    summary, rows = "not derived, since that land is not generated", {}
  elseif #rows > MOST_ROWS then
    rows = table.move(
      rows,
      1,
      MOST_ROWS,
      1,
      { [MOST_ROWS + 1] = { "", ("and %d more"):format(#rows - MOST_ROWS) } }
    )
  end
  return { name = definition.name, summary = summary, rows = rows[1] and rows }
end
