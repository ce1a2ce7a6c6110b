return {
  name = "ants",
  version = "1.0.0",
  api = 1,
  title = "Ants",
  description = "Ants that lay and follow trails, as an entity rule. It needs no other mod.",
}
