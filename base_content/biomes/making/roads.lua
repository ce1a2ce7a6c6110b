-- Roads from the farm to each biome, and trails from the roads to each structure.

local kinds = require("kinds")

local noise = tilth.noise

local roads = {}

-- In tiles. A search within a reach is quicker, so it is tried first.
local SAMPLE_SPACING, USUAL_TRAIL = 20, 128

-- Only in use while a world is made.
tilth.field("going")

-- Roads wind around slopes, lakes and ruins, and cross rivers by the shortest way.
tilth.rule("survey", { when = "applied" }, function(tile)
  local across = tile.east.elevation - tile.west.elevation
  local down = tile.south.elevation - tile.north.elevation
  local wander = 1 + 1.9 * noise(tile.x / 23, tile.y / 23, 70) + noise(tile.x / 9, tile.y / 9, 71)
  local obstacle = tile:is("lake") and 60 or tile:is("river") and 14 or tile:is("cliff") and 30 or 0
  local cost = 1 + 2.5 * wander * wander + 0.3 * (across * across + down * down) + obstacle
  cost = cost + (tile:is("floor") and 300 or 0)
  tile.going = tile:is({ "wall", "farmstead" }) and 0 or cost + (tile:is("shore") and 3 or 0)
end)

---@param tile tilth.Tile
---@param surface string
local function pave(tile, surface)
  if tile:is("city:water") then
    tile.type = "bridge"
  elseif tile:is("wild") or tile:is("cliff") then
    tile.type, tile.feature = surface, nil
  end
  tile.going = 1
end

---Fills in a corner of each diagonal step, since traffic moves along rows and columns.
---@param route tilth.Tile[]?
---@param surface string
local function lay(route, surface)
  for index, tile in ipairs(route or {}) do
    local last = assert(route)[index - 1]
    if last and last.x ~= tile.x and last.y ~= tile.y then
      local first, second = tile.map:tile(last.x, tile.y), tile.map:tile(tile.x, last.y)
      pave(first.going <= second.going and first or second, surface)
    end
    pave(tile, surface)
  end
end

---For each biome on the map, a tile of wild land that lies deep in it and is not the farm.
---@param map tilth.Map
---@param farm tilth.Tile
---@return table<string, tilth.Tile>
local function find_heartlands(map, farm)
  local columns, samples, best, scores = map.width // SAMPLE_SPACING, {}, {}, {}
  for at = 0, columns * (map.height // SAMPLE_SPACING) - 1 do
    local x, y = at % columns * SAMPLE_SPACING, at // columns * SAMPLE_SPACING
    local tile = map:tile(x + SAMPLE_SPACING // 2, y + SAMPLE_SPACING // 2)
    samples[at + 1] = { tile = tile, biome = tile.biome }
  end
  for at, sample in ipairs(samples) do
    local score, column = math.random(), (at - 1) % columns
    for dx = math.max(-3, -column), math.min(3, columns - 1 - column) do
      for near = at + dx - 3 * columns, at + dx + 3 * columns, columns do
        score = score + (samples[near] and samples[near].biome == sample.biome and 1 or 0)
      end
    end
    if score > (scores[sample.biome] or 0) and sample.tile:is("wild") and sample.tile ~= farm then
      best[sample.biome], scores[sample.biome] = sample.tile, score
    end
  end
  return best
end

---Where the roads meet. The farm's own tile stays free to build on.
---@param farm tilth.Tile
---@return tilth.Tile
function roads.gate(farm)
  return farm.map:contains(farm.x, farm.y + 3) and farm.map:tile(farm.x, farm.y + 3) or farm
end

---@param route tilth.Tile[]
function roads.lay(route)
  lay(route, "road")
  for _, tile in ipairs(route) do
    tile.going = 0
  end
end

---@param map tilth.Map
---@param farm tilth.Tile
---@param hearts tilth.Tile[] of the structures
function roads.build(map, farm, hearts)
  local gate = roads.gate(farm)
  map:apply("survey")
  map:fill(
    "going",
    40,
    math.max(farm.x - 2, 0),
    math.max(farm.y - 2, 0),
    math.min(5, map.width - farm.x),
    math.min(5, map.height - farm.y)
  )
  pave(gate, "road")
  local heartlands = find_heartlands(map, farm)
  for _, biome in ipairs(kinds.all.biome) do
    local goal = heartlands[biome.name]
    lay(goal and map:path({ from = goal, to = gate, cost = "going", moves = 8 }), "road")
  end
  for _, heart in ipairs(hearts) do
    local search = { from = heart, is = "paved", cost = "going", moves = 8, reach = USUAL_TRAIL }
    local goal = map:nearest(search)
    search.reach = goal and USUAL_TRAIL or nil
    search.to, search.is = goal or map:nearest(search), nil
    lay(search.to and map:path(search), "trail")
  end
  map:fill("going", 0)
end

return roads
