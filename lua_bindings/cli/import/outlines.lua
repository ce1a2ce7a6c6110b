-- The tiles that a shape covers, as rectangles. Its points are in tiles.

local text = require("toolkit.text")

local outlines = {}

---@alias import.Point { x: number, y: number }

-- A step of the work here, in the time of a layer's tiles.
local COST = 8

---Adds a run of tiles, as part of the rectangle above it if that is as wide.
---@param list integer[][] with the last rectangle of each column under the column's negative
---@param x integer
---@param y integer
---@param length integer
local function add_run(list, x, y, length)
  local above = list[-x]
  if above and above[3] == length and above[2] + above[4] == y then
    above[4] = above[4] + 1
  elseif length > 0 then
    list[#list + 1] = { x, y, length, 1 }
    list[-x] = list[#list]
  end
end

---@param sketch import.Sketch
---@param tiles table<integer, boolean> by place, row after row from 0
---@return integer[][]
function outlines.rectangles(sketch, tiles)
  local list, length = {}, 0
  for _, at in ipairs(text.keys(tiles)) do
    length = length + 1
    if not tiles[at + 1] or (at + 1) % sketch.width == 0 then
      add_run(list, at % sketch.width - length + 1, at // sketch.width, length)
      length = 0
    end
  end
  return table.move(list, 1, #list, 1, {})
end

---Those that a line passes over.
---@param sketch import.Sketch
---@param points import.Point[]
---@return integer[][]
function outlines.trace(sketch, points)
  local tiles = {}
  for index, to in ipairs(points) do
    local from = points[index - 1] or to
    local steps = math.ceil(4 * (math.abs(to.x - from.x) + math.abs(to.y - from.y))) + 1
    sketch:spend(steps * COST)
    for step = 0, steps do
      local x, y =
        math.floor(from.x + (to.x - from.x) * step / steps),
        math.floor(from.y + (to.y - from.y) * step / steps)
      if sketch:contains(x, y) then
        tiles[y * sketch.width + x] = true
      end
    end
  end
  return outlines.rectangles(sketch, tiles)
end

---The outline, drawn in by a hair, so that an edge on a line of the grid takes no tile beyond it.
---@param points import.Point[]
---@return import.Point[]
local function inner_outline(points)
  local x, y, inner = 0, 0, {}
  for _, point in ipairs(points) do
    x, y = x + point.x / #points, y + point.y / #points
  end
  for index = 1, #points + 1 do
    local point = points[index] or points[1]
    inner[index] = { x = point.x + (x - point.x) * 1e-6, y = point.y + (y - point.y) * 1e-6 }
  end
  return inner
end

---Those whose middles lie within a polygon; or, if it is too thin for any, those that it touches.
---@param sketch import.Sketch
---@param points import.Point[]
---@return integer[][]
function outlines.fill(sketch, points)
  local north, south, list = sketch.height + 0.0, 0.0, {}
  for _, point in ipairs(points) do
    north, south = math.min(north, point.y), math.max(south, point.y)
  end
  north, south = math.max(north, 0), math.min(south, sketch.height - 1)
  sketch:spend(math.max(south - north, 0) * #points * COST / 4)
  for y = math.floor(north), south do
    local crossings, middle = {}, y + 0.5
    for index, to in ipairs(points) do
      local from = points[index - 1] or points[#points]
      if (from.y > middle) ~= (to.y > middle) then
        crossings[#crossings + 1] = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y)
      end
    end
    table.sort(crossings)
    for index = 2, #crossings, 2 do
      local west = math.max(math.ceil(crossings[index - 1] - 0.5), 0)
      add_run(list, west, y, math.min(math.ceil(crossings[index] - 0.5), sketch.width) - west)
    end
  end
  return list[1] and table.move(list, 1, #list, 1, {})
    or outlines.trace(sketch, inner_outline(points))
end

return outlines
