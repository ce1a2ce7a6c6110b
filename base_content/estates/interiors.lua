-- What buildings are made of inside, and the things that stand there.

local shapes = require("city:shapes")

local box, polygon, sprite = shapes.box, shapes.polygon, shapes.sprite

tilth.tile("boards", { label = "Floor", color = "#b08a5c", travel_cost = 1 })
tilth.tile("soil", { color = "#6d4f34", soft = true, travel_cost = 1 })
tilth.tile("fence", {
  color = "#c9a36b",
  joins = "fence",
  thickness = 0.22,
  groups = { "fence" },
  over = "city:wild",
  travel_cost = 0,
})
tilth.tile("gate", {
  description = "People pass, and animals do not.",
  color = "#a8814c",
  joins = "fence",
  thickness = 0.22,
  groups = { "fence", "gate" },
  over = "city:wild",
  travel_cost = 1,
})
tilth.tile("masonry", {
  label = "Wall",
  groups = { "opaque" },
  color = "#6d675c",
  sprite = "biomes:wall",
  over = "boards",
  travel_cost = 0,
})

sprite("door", { box("#4a2f1c", 1, 2, 14, 12), polygon("#ffe08a", 4, 5, 12, 5, 8, 12) }, false)
sprite("stairs", {
  box("#4a3f36", 1, 1, 14, 14),
  box("#a39a8a", 2, 2, 12, 3),
  box("#8a8172", 2, 6, 12, 3),
  box("#6d6558", 2, 10, 12, 3),
}, false)
sprite("register", {
  box("#6b4222", 1, 7, 14, 8),
  box("#96622f", 1, 5, 14, 4),
  box("#d9b64a", 4, 0, 8, 7),
  box("#fff7dc", 5, 1, 6, 2),
})
sprite("crate", {
  box("#8a5f30", 2.5, 6, 11, 8.5),
  box("#c9964f", 2.5, 3, 11, 4.5),
  box("#5f3f1e", 7.3, 3, 1.4, 11.5),
})

local interiors = {}

---The picture of a building from outside.
---@param name string
---@param color string of its roof
---@return string
function interiors.facade(name, color)
  return sprite(name, {
    box("#efe4cf", 0, 6, 16, 10),
    polygon(color, -2, 7.5, 3, -3, 13, -3, 18, 7.5),
    { color = "#ffffff", opacity = 0.25, polygon = { -2, 7.5, 3, -3, 8, -3, 5, 7.5 } },
    box("#4a2f1c", 6, 9.5, 4, 6.5),
    box("#7fb2d6", 1.5, 9.5, 3, 3),
    box("#7fb2d6", 11.5, 9.5, 3, 3),
  })
end

---A blueprint of one room or yard, with a door in the south and a zone over most of it.
---@param prototype string of the zone
---@param width integer of the zone
---@param height integer
---@param ground string the type of its tiles
---@return tilth.BlueprintOptions
function interiors.room(prototype, width, height, ground)
  local indoors, side = ground == "estates:boards", ("#"):rep((width + 3) // 2)
  local floor, row = "#" .. ("."):rep(width + 2) .. "#\n", "#." .. ("z"):rep(width) .. ".#\n"
  local open = indoors and ground or "city:wild"
  return {
    grid = ("#"):rep(width + 4)
      .. "\n"
      .. floor
      .. row:rep(height)
      .. floor
      .. side
      .. "D"
      .. ("#"):rep(width + 3 - #side),
    legend = {
      ["#"] = indoors and "estates:masonry" or "estates:fence",
      ["."] = open,
      D = indoors and ground or "estates:gate",
      z = ground,
    },
    entities = { { prototype = "estates:door", mark = "D" } },
    zones = { { id = "main", prototype = prototype, mark = "z" } },
  }
end

return interiors
