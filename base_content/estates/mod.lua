return {
  name = "estates",
  version = "0.2.0",
  api = 1,
  title = "Estates",
  description = "Deeds, buildings to walk into, zones to draw, and the taxes on them.",
  depends = { "city >= 0.1", "biomes >= 0.1" },
}
