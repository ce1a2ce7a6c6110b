-- How each item looks where it lies: one of a few forms, in its own color, on a pallet.

local shapes = require("city:shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

---@type table<string, fun(color: string, light: string, shaded: string, dark: string): city.Shapes>
local FORMS = {
  heap = function(color, light, shaded)
    return {
      oval(shaded, 2.5, 7, 6, 6),
      oval(shaded, 7.5, 7, 6, 6),
      oval(color, 5, 3, 6, 6),
      oval(color, 2.8, 7, 4.6, 4.6),
      oval(light, 6, 3.8, 2.4, 2.2),
    }
  end,
  logs = function(color, light, _, dark)
    return {
      box(dark, 2, 9, 12, 4),
      box(color, 3, 5, 10, 4),
      oval(light, 1, 9, 4, 4),
      oval(light, 2, 5, 4, 4),
    }
  end,
  sheaf = function(color, light, _, dark)
    return {
      polygon(color, 2.5, 2, 13.5, 2, 9.5, 8, 12, 13, 4, 13, 6.5, 8),
      polygon(light, 2.5, 2, 7, 2, 7.5, 8),
      box(dark, 6, 7.4, 4, 1.4),
    }
  end,
  jar = function(color, light, shaded)
    return { oval(shaded, 3.5, 4.4, 9, 9), oval(color, 3.5, 4.4, 7.4, 8), box(light, 6, 1.4, 4, 4) }
  end,
  cloth = function(color, light, _, dark)
    return {
      polygon(color, 6, 2, 10, 2, 14.4, 6.6, 12, 8, 12, 13, 4, 13, 4, 8, 1.6, 6.6),
      polygon(light, 6, 2, 10, 2, 8, 5.4),
      box(dark, 7.6, 5.4, 0.8, 7.6),
    }
  end,
  jewel = function(color, light, shaded)
    return {
      polygon(shaded, 2.5, 6, 5.4, 2.4, 10.6, 2.4, 13.5, 6, 8, 13),
      polygon(color, 2.5, 6, 10, 6, 8, 13),
      polygon(light, 2.5, 6, 5.4, 2.4, 9, 2.4, 10, 6),
    }
  end,
  tablet = function(color, light, _, dark)
    return {
      box(color, 3.5, 2, 9, 11),
      box(light, 3.5, 2, 9, 1.4),
      oval(dark, 5.5, 5, 5, 5),
      oval(color, 7, 6.4, 3, 3),
    }
  end,
}

local pictures = {}

for form, colors in pairs({
  heap = {
    berries = "#a8386c",
    mushroom = "#c8a078",
    stone = "#908e8c",
    iron_ore = "#b0703c",
    cactus_fruit = "#e06848",
    wool = "#e8e8ec",
    egg = "#ecd8b0",
  },
  logs = { wood = "#96683c", scroll = "#e4d8b4", staff = "#6d5a48" },
  sheaf = {
    hay = "#d8bc58",
    posy = "#e088b0",
    reed = "#94a858",
    marsh_herb = "#3fa078",
    rose = "#d8403c",
  },
  jar = { milk = "#f0f0ec", idol = "#4fa88c", bell = "#c8903c" },
  cloth = { cloak = "#c8a868", coat = "#5878b0", mask = "#88a070" },
  jewel = { gem = "#48b8e0", crown = "#f0c030" },
  tablet = { mosaic = "#4878b8", fossil = "#b8b0a0" },
}) do
  for name, color in pairs(colors) do
    pictures[name] = shapes.sprite("item_" .. name, {
      box("#5f3f1e", 1.5, 12, 13, 3),
      box("#c9964f", 1.5, 11, 13, 2.6),
      FORMS[form](color, shapes.shades(color)),
    })
  end
end

return pictures
