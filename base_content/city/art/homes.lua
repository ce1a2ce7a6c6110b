-- Homes, in three shapes and five colors. A garden shows their wealth.

local parts = require("art.parts")
local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

-- The roof, and the wall.
local COLORS = {
  { "#b0624a", "#eadfc6" },
  { "#66748c", "#e9e6dc" },
  { "#8a6a50", "#d9bd8a" },
  { "#68837a", "#c08468" },
  { "#9a5a56", "#c3d0d6" },
}

---@param x number
---@param y number
---@return city.Shapes
local function chimney(x, y)
  return { box("#7d5444", x, y, 1.6, 2.8), box("#3b3440", x, y, 1.6, 0.7) }
end

---@type (fun(roof: string, wall: string): city.Shapes)[]
local ROOFS = {
  function(roof)
    local light, shaded, dark = shapes.shades(roof)
    return {
      polygon(dark, 1.2, 9.4, 1.2, 2, 14.8, 2, 14.8, 9.4),
      polygon(light, 1.2, 9, 1.2, 2, 5, 4.4),
      polygon(shaded, 1.2, 2, 14.8, 2, 11, 4.4, 5, 4.4),
      polygon(roof, 1.2, 9, 5, 4.4, 11, 4.4, 14.8, 9),
      chimney(10, 0.8),
    }
  end,
  function(roof, wall)
    local light, shaded, dark = shapes.shades(roof)
    return {
      polygon(wall, 2, 10, 8, 5.4, 14, 10),
      polygon(dark, 1.2, 10, 8, 6.2, 14.8, 10, 14.8, 9, 8, 5, 1.2, 9),
      polygon(light, 1.2, 9.4, 1.2, 3.6, 8, 0, 8, 5.6),
      polygon(shaded, 14.8, 9.4, 14.8, 3.6, 8, 0, 8, 5.6),
      oval(parts.GLASS, 7.2, 7.6, 1.6, 1.6),
    }
  end,
  function(roof, wall)
    local light, shaded, dark = shapes.shades(roof)
    return {
      box(dark, 1.2, 1.6, 13.6, 7.9),
      box(shaded, 1.2, 1.6, 13.6, 2.2),
      box(roof, 1.2, 3.8, 13.6, 5.2),
      box(light, 1.2, 3.5, 13.6, 0.7),
      polygon(dark, 8.2, 6.4, 10.6, 4.4, 13, 6.4, 12.6, 8.4, 8.6, 8.4),
      polygon(wall, 9, 6.6, 10.6, 5.3, 12.2, 6.6, 12.2, 8.2, 9, 8.2),
      box(parts.GLASS, 9.9, 6.5, 1.4, 1.4),
      chimney(3, 0.4),
    }
  end,
}

local variants = {}
for index = 1, #COLORS * #ROOFS do
  local roof, wall = table.unpack(COLORS[index % #COLORS + 1])
  variants[index] = { parts.front(wall), ROOFS[index % #ROOFS + 1](roof, wall) }
end

---@param x number
---@param width number
---@return city.Shapes
local function hedge(x, width)
  return { box("#28663c", x, 13.6, width, 2), box("#4f9a52", x, 13.3, width, 1.2) }
end

local hedges = { hedge(1.6, 4.8), hedge(9.6, 4.8) }
local flowers = {}
for index, x in ipairs({ 2, 3.6, 5.1, 10, 11.5, 13 }) do
  flowers[index] = oval(index % 2 == 0 and "#f4ecc8" or "#e88aa4", x, 13.3, 1.1, 1.1)
end
local tree = { oval("#1f5a36", -0.4, 8.6, 3.8, 5.6), oval("#5aa352", -0.1, 8.8, 2.4, 3.2) }

parts.building("residential", variants, {
  {
    sprite = shapes.sprites(
      "garden",
      { {}, hedge(1.6, 4.8), hedges, { hedges, flowers }, { tree, hedges, flowers } },
      false
    ),
    stages = { field = "wealth", max = 4 },
  },
})
