-- What all buildings have: a gray lot, a front, and windows that light up as they fill.

local shapes = require("shapes")

local box = shapes.box

local parts = { GLASS = "#39455a", LIT = "#ffe08a" }

local INK = "#454a5c"
local WINDOWS = { 2.9, 11.5, 5.1, 9.3 }

-- No tile has this type; it is only drawn under buildings.
tilth.tile("lot", { color = "#b4b4b2" })

---@param count integer
---@param color string
---@return tilth.SpriteShape[]
local function windows(count, color)
  local list = {}
  for index = 1, count do
    list[index] = box(color, WINDOWS[index], 10.6, 1.6, 2)
  end
  return list
end

---The wall from y = 8 to 14, with a door and dark windows.
---@param wall string
---@return city.Shapes
function parts.front(wall)
  local _, shaded, dark = shapes.shades(wall)
  return {
    box(INK, 1.6, 8, 12.8, 6.4),
    box(wall, 2, 8, 12, 6),
    box(shaded, 2, 8, 12, 2),
    box(dark, 7.2, 10.6, 1.6, 3.4),
    windows(#WINDOWS, parts.GLASS),
  }
end

---A flat roof with a parapet.
---@param color string
---@param top number
---@param bottom number
---@return city.Shapes
function parts.flat_roof(color, top, bottom)
  local light, shaded = shapes.shades(color)
  return {
    box(INK, 1.3, top - 0.4, 13.4, bottom - top + 0.8),
    box(light, 1.7, top, 12.6, bottom - top),
    box(shaded, 2.5, top + 0.7, 11, bottom - top - 1.4),
    box(color, 3.1, top + 1.3, 10.4, bottom - top - 2),
  }
end

---Rows of windows on a wall of several floors.
---@param wall string
---@param top number
---@param glass string
---@param width number of a window; 2.6 makes bands
---@return city.Shapes
function parts.floors(wall, top, glass, width)
  local list = {
    box(INK, 1.6, top, 12.8, 9.6 - top),
    box(wall, 2, top, 12, 9.6 - top),
    box(select(2, shapes.shades(wall)), 12.6, top, 1.4, 9.6 - top),
  }
  for y = top + 0.9, 8, 2.7 do
    for column = 0, 3 do
      local is_lit = (column * 3 + math.floor(y * 5)) % 7 == 0
      list[#list + 1] =
        box(is_lit and parts.LIT or glass, 4.1 + 2.6 * column - width / 2, y, width, 1.6)
    end
  end
  return list
end

local lights = {}
for count = 0, #WINDOWS do
  lights[count + 1] = windows(count, parts.LIT)
end
lights = shapes.sprites("lights", lights, false)

---Gives a type its pictures.
---@param name string of the type
---@param variants city.Shapes[]
---@param details table[]? as tilth.tile takes them
function parts.building(name, variants, details)
  local tile = tilth.get("tile", name)
  local is_home = tile.rooms > 0
  local stages = {
    field = is_home and "residents" or "occupied_jobs",
    max = math.max(is_home and tile.rooms or tile.job_capacity, 1),
  }
  tilth.patch("tile", name, {
    over = "lot",
    sprite = shapes.sprites(name, variants),
    details = { { sprite = lights, stages = stages }, table.unpack(details or {}) },
  })
end

return parts
