-- What a tile of the wide world has. Its land is the city's wild land, and its water the city's.

tilth.group("biome")
tilth.layer("biome", { on = "wild", blend = 4 })
tilth.layer("ground", { on = "wild", blend = 1, opacity = 0.8 })
tilth.layer("feature", { opacity = 0.5 })

tilth.property(
  "warmth",
  { layer = "biome", default = 18, description = "In degrees, at sea level." }
)
tilth.property("drag", { layer = "biome", description = "The further ticks that a step takes." })
tilth.property("fertility", { layer = "biome", default = 1, description = "How well crops grow." })
tilth.property("clumping", {
  layer = "feature",
  default = 0.5,
  description = "From 0, for an even scatter, to 1, for thickets and clearings.",
})

tilth.field("elevation", {
  overlay = { max = 120, colors = { "#1d4f5c", "#5f9e5a", "#d8c878", "#a3703f", "#f5f2ee" } },
})
tilth.field("depth", { description = "Of water, from 0 to 1." })
tilth.field("flow", { integer = true, description = "Downstream: 1 to 8, clockwise from north." })

tilth.effect("hills", { style = "relief", field = "elevation", scale = 2.6 })
tilth.effect("current", { style = "flow", field = "flow", on = "city:water" })

tilth.patch("city:water", {
  color = "#5fb0cf",
  shade = { field = "depth", from = 0, to = 1, color = "#23578f" },
})

tilth.tile("river", { layer = "feature" })
tilth.tile("lake", { layer = "feature" })
tilth.tile("shore", { layer = "ground", color = "#b9b27c" })
tilth.tile("snow", { layer = "ground", color = "#ffffff" })

tilth.tile("cliff", {
  description = "Too steep to climb. A road can be cut once it is cleared.",
  groups = { "opaque" },
  color = "#5c5955",
  sprite = "cliff",
  over = "city:wild",
  travel_cost = 0,
})

tilth.tile("trail", {
  description = "A path, which leads to something old.",
  groups = { "trail", "paved" },
  color = "#a98a58",
  joins = "paved",
  thickness = 0.5,
  curb = "#8f7a50",
  over = "city:wild",
  travel_cost = 1.25,
})

tilth.tile("wall", {
  groups = { "opaque" },
  color = "#6d675c",
  sprite = "wall",
  over = "floor",
  travel_cost = 0,
})
tilth.tile("floor", { label = "Old paving", color = "#aaa38f", travel_cost = 1.25 })

tilth.on("changed", { name = "clear_land", from = "wild", maps = "biomes" }, function(event)
  if not event.tile:is("city:water") and not event.tile:is("over_water") then
    event.tile.feature = nil
  end
end)
