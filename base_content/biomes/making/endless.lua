-- Rivers and roads for a map with the tag "endless". Each is a function of the place alone, so they
-- are the same in whatever order the land is made.

local noise = tilth.noise

local endless = {}

local MAPS, RIVER_SPAN, ROAD_SPACING = "endless", 380, 240

---A river runs where this is 0.
---@param x number
---@param y number
---@return number
local function watershed(x, y)
  x, y = 0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x
  return noise(x / RIVER_SPAN, y / RIVER_SPAN, 80) + 0.07 * noise(x / 47, y / 47, 81)
end

-- Clockwise from north, by the signs of the way east and south.
local FLOWS = { { 8, 1, 2 }, { 7, 0, 3 }, { 6, 5, 4 } }

---@param part number of a direction of length 1
---@return integer from 1 to 3
local function third(part)
  return part < -0.38 and 1 or part > 0.38 and 3 or 2
end

-- A river has worn its valley down to the level of the sea, so it never runs uphill.
tilth.rule("wear_valleys", { when = "generated", maps = MAPS, before = "furnish" }, function(tile)
  local x, y = tile.x, tile.y
  local across = (watershed(x + 4, y) - watershed(x - 4, y)) / 8
  local down = (watershed(x, y + 4) - watershed(x, y - 4)) / 8
  local slope = math.sqrt(across * across + down * down) + 1e-6
  local bank = math.abs(watershed(x, y)) / slope - (2 + 1.6 * noise(x / 300, y / 300, 82))
  if bank < 0 and tile.elevation >= 0 then
    tile.flow = FLOWS[third(across / slope)][third(-down / slope)]
  end
  tile.elevation = math.min(tile.elevation, bank < 0 and bank or bank * (0.3 + 0.05 * bank))
end)

---Whether a place is on one of the roads that run in one direction.
---@param across integer
---@param along integer
---@param channel integer
---@return boolean
local function is_on_road(across, along, channel)
  local which, offset = across // ROAD_SPACING, across % ROAD_SPACING - ROAD_SPACING // 2
  local function course(at)
    return math.floor(
      80 * noise(at / 210, 3.7 * which + 0.5, channel)
        + 9 * noise(at / 37, 1.3 * which, channel + 1)
    )
  end
  -- It covers the step to its next row too, since traffic moves along rows and columns.
  local here, ahead = course(along), course(along + 1)
  return offset >= math.min(here, ahead) and offset <= math.max(here, ahead)
end

tilth.rule(
  "lay_endless_roads",
  { when = "generated", maps = MAPS, after = "furnish" },
  function(tile)
    if tile.flow > 0 then
      tile.feature = "river"
    end
    if is_on_road(tile.x, tile.y, 83) or is_on_road(tile.y, tile.x, 85) then
      if tile:is("city:water") then
        tile.type = "bridge"
      else
        tile.type, tile.feature = "road", nil
      end
    end
  end
)

---The way from a tile to the next road to the east.
---@param from tilth.Tile
---@return tilth.Tile[]
function endless.lane(from)
  local route = { from }
  for x = from.x + 1, math.min(from.x + 2 * ROAD_SPACING, from.map.width - 1) do
    if route[#route]:is("paved") then
      break
    end
    route[#route + 1] = from.map:tile(x, from.y)
  end
  return route
end

return endless
