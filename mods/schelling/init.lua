local wanted = tilth.setting("wanted", {
  default = 8,
  integer = true,
  min = 0,
  max = 24,
  description = "How many of its own group a household wants within two tiles.",
})

tilth.tile("lot", { color = "#20242c" })
tilth.component("mood", { fields = { happy = false } })
tilth.prototype("household", { components = { mood = {} } })
tilth.prototype("red", { parent = "household", color = "#e4654f" })
tilth.prototype("blue", { parent = "household", color = "#58a6e8" })

-- The count includes the household itself.
tilth.rule("settle", { each = "mood", order = "random" }, function(home)
  local happy = home.tile:count_entities(home.prototype, { radius = 2 }) > wanted
  home.mood.happy = happy
  if not happy then
    home.tile = home.map:random_tile({ empty = true })
  end
end)

local function setup(map)
  for index = 1, 8000 do
    tilth.spawn(index % 2 == 0 and "red" or "blue", { tile = map:random_tile({ empty = true }) })
  end
end
tilth.scenario("town", { width = 100, height = 100, fill = "lot", setup = setup })

tilth.chart("happy_share", function()
  local happy = 0
  for home in tilth.entities("mood") do
    happy = happy + (home.mood.happy and 1 or 0)
  end
  return happy / math.max(tilth.count_entities("mood"), 1)
end)
