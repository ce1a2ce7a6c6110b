-- What stands at the heart of a structure.

local shapes = require("city:shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

local LIT, SHADED = "#e4dcc6", "#a0977f"

---@param name string
---@param list table[] its shapes
local function monument(name, list)
  tilth.tile(name, {
    description = "The first to walk here finds what it holds.",
    color = "#ffd23f",
    sprite = shapes.sprite(name, list),
    over = "floor",
    travel_cost = 1,
  })
end

monument(
  "cache",
  { box("#6b4222", 3, 7, 10, 7), box("#96622f", 3, 5, 10, 4), box("#ffd23f", 7, 7.5, 2, 3) }
)
monument("tower", {
  polygon(SHADED, 1, 16, 3, -8, 13, -8, 15, 16),
  polygon(LIT, 1, 16, 3, -8, 8, -8, 8, 16),
  polygon("#a8432f", 0, -7, 8, -16, 16, -7),
  box("#33303d", 6.5, -4, 3, 4),
  box("#33303d", 6, 10, 4, 6),
})
monument("pillar", {
  box(SHADED, 2, 12, 12, 4),
  polygon(SHADED, 4.5, 13, 6, -12, 8, -16, 10, -12, 11.5, 13),
  polygon(LIT, 4.5, 13, 6, -12, 8, -16, 8, 13),
})
monument("statue", {
  box(SHADED, 1, 11, 14, 5),
  polygon("#5fa392", 4, 11, 4.5, -6, 11.5, -6, 12, 11),
  polygon("#5fa392", 10, -5, 14, -14, 16, -13, 12, -2),
  oval("#86c4b2", 5, -12, 6, 7),
})
monument("great_tree", {
  polygon("#5a3d26", 2, 16, 6, 10, 5, -2, 11, -2, 10, 10, 14, 16),
  oval("#a8642a", -7, -15, 30, 20),
  oval("#d9932f", -5, -16, 22, 15),
  oval("#f2c14e", -1, -14, 10, 6),
})
