return {
  name = "wolves",
  version = "1.0.0",
  api = 1,
  title = "Wolves and sheep",
  description = "Wolves, sheep and grass, as entity rules. It needs no other mod.",
}
