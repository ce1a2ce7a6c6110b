return {
  name = "schelling",
  version = "1.0.0",
  api = 1,
  title = "Schelling",
  description = "Schelling's model of segregation, as an entity rule. It needs no other mod.",
}
