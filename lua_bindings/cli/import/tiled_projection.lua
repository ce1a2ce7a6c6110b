-- From Tiled's pixels to tiles, for each orientation of a map.

local number = require("import.nodes").number

---Takes an object's place and then a distance on the screen. Those differ only in an isometric map.
---@alias import.Projection fun(x: number, y: number, across: number, down: number): number, number

---Lines of tiles overlap, and every other is shifted by half a tile. Each tile is taken to be the
---rectangle around its middle that leaves no gaps.
---@param map table
---@param width number
---@param height number
---@return import.Projection
local function staggered(map, width, height)
  local by_columns, shifted = map.staggeraxis == "x", map.staggerindex == "even" and 0 or 1
  local thickness, length = by_columns and width or height, by_columns and height or width
  local side = map.orientation == "hexagonal" and number(map, "hexsidelength", 0) or 0
  local pitch = (thickness + math.max(side, 0)) / 2
  return function(x, y, across, down)
    local line = ((by_columns and x + across or y + down) - (thickness - pitch) / 2) / pitch
    local along = (by_columns and y + down or x + across) / length
      - (line // 1 % 2 == shifted and 0.5 or 0)
    return by_columns and line or along, by_columns and along or line
  end
end

---@param map table
---@return import.Projection
return function(map)
  local width, height = number(map, "tilewidth"), number(map, "tileheight")
  if width < 1 or height < 1 then
    error(("its tiles are %g by %g pixels"):format(width, height), 0)
  elseif map.orientation == "staggered" or map.orientation == "hexagonal" then
    return staggered(map, width, height)
  end
  return function(x, y, across, down)
    if map.orientation == "isometric" then
      return (x + down) / height + across / width, (y + down) / height - across / width
    end
    return (x + across) / width, (y + down) / height
  end
end
