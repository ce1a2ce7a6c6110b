-- The farm at the center of a world: a house, fields and a pen, north of its open yard.

local kinds = require("kinds")
local shapes = require("city:shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

tilth.tile("farmhouse", {
  description = "The explorer's home.",
  groups = { "farmstead", "opaque" },
  color = "#b5523c",
  over = "city:wild",
  travel_cost = 0,
  sprite = shapes.sprite("farmhouse", {
    box("#efe4cf", -3, 4, 22, 12),
    polygon("#b5523c", -5, 6, 0, -6, 16, -6, 21, 6),
    polygon("#cf7358", -5, 6, 0, -6, 8, -6, 5, 6),
    box("#7d5444", 12, -9, 2.6, 5),
    box("#4a2f1c", 6, 9, 4, 7),
    box("#7fb2d6", -0.5, 9, 3.4, 3.4),
    box("#7fb2d6", 13, 9, 3.4, 3.4),
  }),
})

local stalks = {}
for index = 0, 5 do
  stalks[index + 1] = oval("#e0bf52", 1.6 + 5 * (index % 3), 1 + 8 * (index // 3), 2.6, 6)
end
tilth.tile("furrows", {
  label = "Field",
  groups = { "farmstead" },
  color = "#7d5c3a",
  sprite = shapes.sprite("furrows", stalks, false),
})

for name, cost in pairs({ hurdle = 0, hurdle_gate = 1 }) do
  tilth.tile(name, {
    label = cost == 0 and "Fence" or "Gate",
    groups = { "farmstead", "hurdles", cost > 0 and "gate" or nil },
    color = cost == 0 and "#c9a36b" or "#8a6a3c",
    joins = "hurdles",
    thickness = 0.22,
    over = "city:wild",
    travel_cost = cost,
  })
end

-- Its last row is two north of the farm's own tile, which lies below the middle.
local PLAN = {
  "fffff...#####",
  "fffff...#s.h#",
  "........#.s.#",
  "fffff...##g##",
  "fffff.H......",
}
local TYPES = { f = "furrows", H = "farmhouse", ["#"] = "hurdle", g = "hurdle_gate" }
local ANIMALS = { s = "biomes:sheep", h = "biomes:hen" }

---@param farm tilth.Tile
return function(farm)
  for row, text in ipairs(PLAN) do
    for column, mark in text:gmatch("()(.)") do
      local x, y = farm.x + column - 7, farm.y + row - #PLAN - 2
      local tile = farm.map:contains(x, y) and farm.map:tile(x, y)
      if tile and tile:is("wild") then
        tile.type, tile.feature = TYPES[mark] or "wild", nil
        if ANIMALS[mark] and kinds.named.creature[ANIMALS[mark]] then
          tilth.spawn(ANIMALS[mark], { tile = tile })
        end
      end
    end
  end
end
