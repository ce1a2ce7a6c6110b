return {
  name = "colony",
  version = "1.0.0",
  api = 1,
  title = "Colony",
  description = "Rooms, power, lamps and walking, each declared once. It needs no other mod.",
}
