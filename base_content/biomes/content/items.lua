local kinds = require("kinds")
local pictures = require("content.item_pictures")

---@param name string
---@param options table
local function item(name, options)
  options.sprite = pictures[name]
  kinds.item(name, options)
end

item("wood", { value = 2, from = { tree = 3, small_tree = 1, dead_tree = 1, vines = 1 } })
item("hay", { from = { grass = 1 } })
item("posy", { value = 2, from = { flowers = 1 } })
item("berries", { value = 3, from = { bush = 2 }, groups = "food" })
item("mushroom", { value = 4, from = { mushrooms = 2 }, groups = "food" })
item("stone", { value = 2, from = { rock = 2, ore_vein = 2, cave = 3 } })
item("iron_ore", { value = 10, from = { ore_vein = 2 } })
item("gem", { value = 60, from = { cave = 1 }, groups = { "exhibit" } })
item("cactus_fruit", { value = 5, from = { cactus = 1 }, groups = "food" })
item(
  "rose",
  { label = "Desert rose", value = 35, from = { desert_rose = 1 }, groups = { "exhibit" } }
)
item("reed", { value = 2, from = { reeds = 2, vines = 1 } })
item("marsh_herb", { value = 30, from = { herb = 1 } })

item("wool", { value = 9 })
item("milk", { value = 7, groups = "food" })
item("egg", { value = 3, groups = "food" })

for name, value in pairs({
  idol = 150,
  mosaic = 120,
  crown = 300,
  scroll = 100,
  fossil = 90,
  bell = 180,
}) do
  item(name, { value = value, groups = { "exhibit" } })
end

item(
  "cloak",
  { value = 20, made_of = { hay = 6, posy = 1 }, description = "A cloak keeps off heat and sand." }
)
item(
  "coat",
  { value = 25, made_of = { hay = 8, wood = 2 }, description = "A coat keeps off the cold." }
)
item("mask", {
  value = 25,
  made_of = { mushroom = 2, wood = 2 },
  description = "A mask keeps off poison and stings.",
})
item("staff", {
  value = 15,
  made_of = { wood = 4, stone = 2 },
  description = "A staff keeps off fierce creatures.",
})
