-- Short ways to write the shapes of a sprite, as require("city:shapes").

local shapes = {}

---@param color string
---@param ... number x, y, width and height
---@return tilth.SpriteShape
function shapes.box(color, ...)
  return { color = color, box = { ... } }
end

---@param color string
---@param ... number x, y, width and height
---@return tilth.SpriteShape
function shapes.oval(color, ...)
  return { color = color, oval = { ... } }
end

---@param color string
---@param ... number x and y of each corner
---@return tilth.SpriteShape
function shapes.polygon(color, ...)
  return { color = color, polygon = { ... } }
end

---@alias city.Shapes (tilth.SpriteShape|city.Shapes)[] a list within it stands for its shapes

---@param list city.Shapes
---@param into tilth.SpriteShape[]?
---@return tilth.SpriteShape[]
function shapes.flatten(list, into)
  into = into or {}
  for _, item in ipairs(list) do
    if item.color then
      into[#into + 1] = item
    else
      shapes.flatten(item, into)
    end
  end
  return into
end

---Scales shapes about the tile's corner, and then moves them.
---@param list city.Shapes
---@param scale number
---@param dx number
---@param dy number
---@return tilth.SpriteShape[]
function shapes.moved(list, scale, dx, dy)
  local moved = {}
  for index, shape in ipairs(shapes.flatten(list)) do
    local form, numbers = shape.box and "box" or shape.oval and "oval" or "polygon", {}
    for at, number in ipairs(shape[form]) do
      local is_size = at > 2 and form ~= "polygon"
      numbers[at] = number * scale + (is_size and 0 or at % 2 == 1 and dx or dy)
    end
    moved[index] = { color = shape.color, opacity = shape.opacity, [form] = numbers }
  end
  return moved
end

---@param from string
---@param to integer
---@param share number
---@return string
local function mix(from, to, share)
  local start, mixed = tonumber(from:sub(2), 16), 0
  for shift = 0, 16, 8 do
    local part = start >> shift & 255
    mixed = mixed | math.floor(part + ((to >> shift & 255) - part) * share) << shift
  end
  return ("#%06x"):format(mixed)
end

---The shades of a material. Its highlight is yellower, and its shadows are bluer.
---@param color string as "#rrggbb"
---@return string light
---@return string shaded
---@return string dark
function shapes.shades(color)
  return mix(color, 0xFFF4C8, 0.3), mix(color, 0x1C2448, 0.22), mix(color, 0x1C2448, 0.48)
end

---Declares a sprite.
---@param name string
---@param list city.Shapes
---@param shadow boolean? true by default
---@return string full_name
function shapes.sprite(name, list, shadow)
  return tilth.sprite(name, { shapes = shapes.flatten(list), shadow = shadow })
end

---Declares a sprite for each list, named NAME_1 and so on.
---@param name string
---@param lists city.Shapes[]
---@param shadow boolean?
---@return string[] full_names
function shapes.sprites(name, lists, shadow)
  local names = {}
  for index, list in ipairs(lists) do
    names[index] = shapes.sprite(("%s_%d"):format(name, index), list, shadow)
  end
  return names
end

---Declares the sprite of a vehicle, seen from above and heading east.
---@param name string
---@param color string
---@param size number its width, in tiles
---@param cargo string? the color of a box behind its cab
---@return string full_name
function shapes.vehicle(name, color, size, cargo)
  local light, shaded, dark = shapes.shades(color)
  local box, scale = shapes.box, size * 22 / 16
  return shapes.sprite(
    name,
    shapes.moved({
      box("#1c2028", -0.5, 3.4, 17, 9.2),
      box(shaded, 0, 4, 16, 8),
      box(color, 0.6, 4, 15, 7),
      box("#27364a", cargo and 12.6 or 2.6, 4.8, cargo and 2 or 9.6, 6.4),
      cargo and { box(dark, 0, 3.4, 11.6, 9.2), box(cargo, 0.4, 3.8, 10.6, 7.8) }
        or box(light, 4.4, 4.8, 5, 6.4),
    }, scale, 8 - 8 * scale, 8 - 8 * scale),
    false
  )
end

return shapes
