return {
  name = "sand",
  version = "1.0.0",
  api = 1,
  title = "Falling sand",
  description = "Sand, water, oil and fire, which move by swapping tiles. It needs no other mod.",
}
