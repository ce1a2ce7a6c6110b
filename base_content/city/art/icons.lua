-- Small pictures, each on a whole tile: of goods, of tools, and of what can be wrong.

local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

local INK, RED, WHITE = "#2c3040", "#e0402f", "#fffaf0"

local icons = {}

icons.ore = {
  polygon("#5a4650", 0, 15, 3, 7, 8, 2, 13, 7, 16, 15),
  polygon("#b0703c", 1, 14, 3.6, 7, 8, 2.6, 9, 9, 7, 14),
  polygon("#e0a860", 4, 8, 8, 2.6, 7, 8),
}
icons.goods = {
  box("#7a5430", 1, 3, 14, 12),
  box("#d9a45c", 1, 6, 13, 8),
  box("#f0cc8a", 1, 2, 13, 4),
  box("#3f7fb5", 6, 2, 3, 12),
}
icons.road = {
  box("#bfbdb4", 0, 2, 16, 12),
  box("#5c5e66", 0, 3.6, 16, 8.8),
  box("#ece6cc", 1.5, 7.3, 5, 1.4),
  box("#ece6cc", 9.5, 7.3, 5, 1.4),
}
icons.flame = {
  polygon(RED, 8, 0, 14, 8, 13.6, 13, 8, 16, 2.4, 13, 2, 7, 5, 8.4),
  polygon("#ffc040", 8.4, 7, 11, 12, 8, 15, 5, 12.4),
}
icons.dead_leaf = {
  polygon("#96621f", 1, 15, 2, 7, 7, 2, 15, 1, 14, 9, 9, 14),
  polygon("#4a2410", 0, 15, 11, 4.4, 11.6, 5, 1, 16),
}
icons.cross = { box(RED, 5.4, 1, 5.2, 14), box(RED, 1, 5.4, 14, 5.2) }
icons.case = { box(INK, 5, 1, 6, 4), box("#8a5a34", 0.5, 4, 15, 10.5), box(INK, 0.5, 8, 15, 1.4) }
icons.cap = { box(INK, 4, 7, 8, 6), polygon("#3f5578", 0, 6, 8, 2, 16, 6, 8, 10) }
icons.person = { oval(INK, 4.6, 0, 6.8, 6.8), polygon("#3f5578", 1.5, 15, 3, 8, 13, 8, 14.5, 15) }

icons.hammer = {
  polygon("#b98550", 1, 13.4, 9.6, 4.6, 11.6, 6.6, 3, 15.4),
  polygon("#8f9aac", 5, 3, 8.4, 0, 16, 7.6, 12.8, 10.8),
  polygon("#d8dee6", 5, 3, 8.4, 0, 16, 7.6, 14.8, 8.8, 8.2, 2.4, 6, 4),
}
icons.sapling = {
  oval("#7a5436", 2, 12, 12, 4),
  box("#3f8f4c", 7.3, 6, 1.4, 8),
  polygon("#4fae58", 8, 9, 2.6, 8.4, 0, 3, 5.6, 3.6),
  polygon("#86d070", 8, 7, 10, 1.4, 16, 0, 14, 6),
}
icons.coins = {
  oval("#a87818", 0, 8, 11, 7),
  oval("#e8b838", 0, 6.4, 11, 6.4),
  oval("#a87818", 5, 1, 11, 11.6),
  oval("#ffd860", 5, 1, 10.2, 10.6),
  box("#c8901c", 9.3, 3.4, 1.6, 6),
}

---@param color string
---@return city.Shapes
function icons.flag(color)
  return { box("#d8d2c4", 3, 1, 1.5, 15), polygon(color, 4.5, 1, 15, 4.6, 4.5, 8.6) }
end

---Declares a picture in a bubble over the corner of a tile.
---@param name string
---@param picture city.Shapes
---@param color string of its rim
---@return string full_name
function icons.badge(name, picture, color)
  return shapes.sprite(
    name,
    shapes.moved({
      oval(INK, 7.5, -3.3, 9.2, 9.2),
      polygon(color, 8.6, 3, 11, 4.8, 7.8, 6.2),
      oval(color, 7.8, -3, 8.6, 8.6),
      oval(WHITE, 8.8, -2, 6.6, 6.6),
      shapes.moved(picture, 0.31, 9.6, -1.2),
    }, 1, -0.6, 2.4),
    false
  )
end

return icons
