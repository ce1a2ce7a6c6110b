-- The pictures of the tools.

local shapes = require("city:shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

local zone = { box("#8fc4ff", 1, 1, 14, 14), box("#35527a", 2.6, 2.6, 10.8, 10.8) }

for name, list in pairs({
  deed = {
    box("#efe4cf", 2.5, 0.5, 11, 15),
    box("#8a8172", 4.5, 3, 7, 1),
    box("#8a8172", 4.5, 5.6, 7, 1),
    oval("#c9503f", 7.6, 9, 5, 5),
  },
  zoner = { zone, box("#ffffff", 4.5, 7, 7, 2), box("#ffffff", 7, 4.5, 2, 7) },
  unzoner = { zone, box("#ff8a75", 4.5, 7, 7, 2) },
  fencer = {
    box("#a8814c", 0, 6, 16, 1.8),
    box("#a8814c", 0, 11, 16, 1.8),
    polygon("#e0c08a", 2, 15, 2, 3.4, 4, 1, 6, 3.4, 6, 15),
    polygon("#e0c08a", 10, 15, 10, 3.4, 12, 1, 14, 3.4, 14, 15),
  },
}) do
  tilth.patch("tool", name, { icon = shapes.sprite(name .. "_icon", list, false) })
end

tilth.patch("panel", "estates", {
  icon = shapes.sprite("estates_icon", {
    box("#efe4cf", 2, 7, 12, 8.5),
    polygon("#d9893b", 0, 8, 8, 0.5, 16, 8),
    box("#4a2f1c", 6.4, 10, 3.2, 5.5),
  }, false),
})
