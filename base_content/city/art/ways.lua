-- Roads, and what else lies on the land.

local icons = require("art.icons")
local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

local ASPHALT = { curb = "#bfbdb4", line = "#ece6cc", thickness = 0.86 }

tilth.patch("tile", "road", ASPHALT)
tilth.patch("tile", "road", { icon = shapes.sprite("road", icons.road, false) })

tilth.patch("tile", "bridge", {
  curb = "#4f3828",
  line = "#d9c49a",
  thickness = 0.86,
  icon = shapes.sprite("bridge", {
    box("#3f7fb5", 3, 0, 10, 16),
    box("#4f3828", 0, 3, 16, 10),
    box("#8a6a48", 0, 4.4, 16, 7.2),
    box("#d9c49a", 2, 7.5, 4, 1),
    box("#d9c49a", 10, 7.5, 4, 1),
  }, false),
})

local mound = {
  oval("#5f5c58", -0.6, -0.2, 17.6, 17.6),
  oval("#a39a88", -0.8, -0.8, 17.6, 17.6),
  oval("#4a9d5f", 0.2, 0.2, 15.6, 15.6),
  oval("#66b066", 1.6, 1.2, 10, 9),
  oval("#28663c", 2.5, 3, 5, 4.4),
  oval("#4f9a52", 2.8, 3, 3.4, 2.8),
  oval("#28663c", 8.5, 8.5, 5, 4.4),
  oval("#4f9a52", 8.8, 8.5, 3.4, 2.8),
}
tilth.patch("tile", "crossing", ASPHALT)
tilth.patch("tile", "crossing", {
  sprite = shapes.sprite("crossing", mound),
  icon = shapes.sprite("crossing_icon", { icons.road, shapes.moved(mound, 0.7, 2.4, 2.4) }, false),
})

tilth.patch("tile", "highway", {
  sprite = shapes.sprite("highway", { polygon("#f0c850", 8, 6.6, 9.4, 8, 8, 9.4, 6.6, 8) }, false),
})

local rocks = {}
for index, skew in ipairs({ 0, 2, -1.5, 1 }) do
  local x = index % 2 == 0 and 1 or 10
  rocks[index] = {
    polygon("#6d6a70", 1, 14, 3 - skew, 5, 8 + skew, 1 + index, 13, 6 + skew, 15, 14),
    polygon("#948d80", 1, 14, 3 - skew, 5, 8 + skew, 1 + index, 10, 9, 9, 14),
    polygon("#c2baa8", 2, 11, 3 - skew, 5, 8 + skew, 1 + index, 6.5, 8),
    polygon("#b0703c", x, 15, x + 1, 11.6, x + 4, 11, x + 5, 15),
  }
end
tilth.patch("tile", "outcrop", { sprite = shapes.sprites("outcrop", rocks) })
