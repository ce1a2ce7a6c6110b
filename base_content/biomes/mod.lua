return {
  name = "biomes",
  version = "0.2.0",
  api = 1,
  title = "Biomes",
  description = "A wide world of biomes, rivers, ruins and weather, with an explorer to walk it.",
  depends = { "city >= 0.1" },
}
