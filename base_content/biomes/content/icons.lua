-- The pictures of the explorer's tools, and of the ground in each biome.

local shapes = require("city:shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

for name, list in pairs({
  walker = {
    polygon("#a5703f", 3, 0, 10, 0, 10, 8, 15.6, 10.6, 16, 14, 3, 14),
    box("#d9a868", 3, 0, 7, 2.4),
    box("#4a3626", 2.6, 13.4, 13.4, 2.2),
  },
  gatherer = {
    oval("#d8453c", 2.6, 3, 5.6, 5.6),
    oval("#86c060", 7.4, 2, 6, 6),
    polygon("#c9964f", 0.5, 6.6, 15.5, 6.6, 13, 15, 3, 15),
    box("#8a5f30", 1.6, 9.6, 12.8, 1.4),
  },
  tamer = {
    oval("#e8c89a", 3.6, 7.4, 8.8, 7.6),
    oval("#e8c89a", 0, 4.6, 3.4, 4.4),
    oval("#e8c89a", 3.8, 1, 3.6, 4.8),
    oval("#e8c89a", 8.6, 1, 3.6, 4.8),
    oval("#e8c89a", 12.6, 4.6, 3.4, 4.4),
  },
}) do
  tilth.patch("tool", name, { icon = shapes.sprite(name, list, false) })
end

tilth.patch("panel", "pack", {
  icon = shapes.sprite("pack", {
    oval("#5f7f48", 2, 0.5, 12, 9),
    box("#5f7f48", 2, 5, 12, 10.5),
    box("#86a860", 2, 4, 12, 4),
    box("#3f5a34", 4.5, 10, 7, 4),
    box("#e8b838", 7, 6.6, 2, 2.6),
  }, false),
})

---Blades of grass and patches of shade, which take on the color under them.
---@param variant integer
---@return city.Shapes
local function undergrowth(variant)
  local list = {}
  for index = 1, 4 do
    local x, y =
      1 + (variant * 5 + index * index * 3) % 13, 3 + (variant * variant * 3 + index * 7) % 12
    local color = index % 2 == 0 and "#fff4a8" or "#0f3a30"
    list[index] = {
      { color = color, opacity = 0.05, oval = { x - 2.5, y - 2, 5 + index, 3 + index / 2 } },
      {
        color = color,
        opacity = 0.22,
        polygon = {
          x - 1,
          y,
          x - 1.5,
          y - 2,
          x - 0.2,
          y - 0.8,
          x + 0.2,
          y - 2.8,
          x + 0.7,
          y - 0.8,
          x + 1.7,
          y - 1.8,
          x + 1,
          y,
        },
      },
    }
  end
  return list
end

local variants = {}
for variant = 1, 8 do
  variants[variant] = undergrowth(variant)
end
variants = shapes.sprites("undergrowth", variants, false)

for _, biome in ipairs({ "grassland", "forest", "swamp" }) do
  tilth.patch("tile", biome, { sprite = variants, soft = true })
end
