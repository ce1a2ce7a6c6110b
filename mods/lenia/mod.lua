return {
  name = "lenia",
  version = "1.0.0",
  api = 1,
  title = "Lenia",
  description = "Bert Chan's smooth kind of Life, on a map that wraps. It needs no other mod.",
}
