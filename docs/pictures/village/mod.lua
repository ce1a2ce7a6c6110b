return { name = "village", version = "1.0.0", api = 1, depends = { "city" } }
