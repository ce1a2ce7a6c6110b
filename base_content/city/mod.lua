return {
  name = "city",
  version = "0.2.0",
  api = 1,
  title = "City",
  description = "Grow a city that leaves half the earth alive.",
}
