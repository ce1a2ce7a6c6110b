-- Finishes a map that the generators have laid out, and puts the explorer on it.

local city = require("city:api")
local build_farmstead = require("making.farmstead")
local endless = require("making.endless")
local explorer = require("explorer")
local layout = require("making.layout")
local make_waters = require("making.waters")
local roads = require("making.roads")
local structures = require("making.structures")
local weather = require("weather")

local YARD, FIRST_SIGHT, SEARCH_STEP, SEARCH_RINGS = 4, 24, 17, 60

---Grassland near the middle; failing that any land, or else the middle itself.
---@param map tilth.Map
---@return tilth.Tile
local function find_farm(map)
  local middle, land = map:tile(map.width // 2, map.height // 2), nil
  for ring = 0, SEARCH_RINGS do
    for turn = 0, 8 * ring do
      local angle = turn / math.max(ring, 1) * math.pi / 4
      local x = middle.x + math.floor(ring * SEARCH_STEP * math.cos(angle))
      local y = middle.y + math.floor(ring * SEARCH_STEP * math.sin(angle))
      local tile = map:contains(x, y) and map:tile(x, y)
      if tile and tile:is("wild") and tile.elevation > 4 then
        if tile.biome == "biomes:grassland" and tile:count("grassland", 8) == 8 then
          return tile
        end
        land = land or tile
      end
    end
  end
  return land or middle
end

---@param farm tilth.Tile
local function clear_yard(farm)
  for y = farm.y - YARD, farm.y + YARD do
    for x = farm.x - YARD, farm.x + YARD do
      if farm.map:contains(x, y) and farm.map:tile(x, y):is("wild") then
        farm.map:tile(x, y).feature = nil
      end
    end
  end
end

tilth.on("chunk_reached", { name = "place_structure" }, function(event)
  if event.map.lazy then
    structures.place_in_chunk(event.map, event.area)
  end
end)

---@param map tilth.Map with the tag "biomes", and "by_plan" or "by_climate"
---@param money integer? to begin with; by default the setting
---@return tilth.Tile farm
return function(map, money)
  if map.lazy then
    structures.check_sizes(explorer.CHUNK, explorer.CHUNK, "a chunk")
  else
    structures.check_sizes(map.width, map.height, "the map")
  end
  local farm = map:has_tag("by_plan") and map:tile(layout.FARM, layout.FARM) or find_farm(map)
  local gate = roads.gate(farm)
  if not map.lazy then
    tilth.progress("Filling lakes and rivers", 0.3)
    make_waters(map, farm)
  end
  build_farmstead(farm)
  if not map.lazy then
    tilth.progress("Laying roads", 0.6)
    roads.build(map, farm, structures.scatter(map, farm))
  elseif map:has_tag("endless") then
    roads.lay(endless.lane(gate))
  end
  if map:has_tag("roads") then
    city.lay_highway(map, gate.x, gate.y, 1, 1)
  end
  clear_yard(farm)
  weather.change(map)
  explorer.place(farm)
  explorer.reveal(farm, FIRST_SIGHT)
  if tilth.settings.starting_money > 0 then
    city.grant(money or tilth.settings.starting_money)
  end
  return farm
end
