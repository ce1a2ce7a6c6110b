local marked = { field = "trail", from = 0, to = 20, color = "#b78cff" }
tilth.tile("soil", { color = "#241d1a", shade = marked })
tilth.tile("nest", { color = "#c9793a" })
tilth.tile("food", { color = "#6fd06a" })
tilth.field("trail", { diffusion = 0.03 })
tilth.field("home") -- rises toward the nest
tilth.variable("stored", { integer = true })
tilth.component("ant", { fields = { laden = false, way = 1 } })
tilth.prototype("worker", { color = "#f4efe6", components = { ant = {} } })

tilth.rule("forage", { each = "ant" }, function(self)
  local ant, tile = self.ant, self.tile
  if tile:is(ant.laden and "nest" or "food") then
    tilth.variables.stored = tilth.variables.stored + (ant.laden and 1 or 0)
    tile.type, ant.laden = ant.laden and "nest" or "soil", not ant.laden
  end
  if ant.laden then
    tile.trail = tile.trail + 12
    self.tile = tile:uphill("home", 8) or tile
    return
  end
  local way, best = ant.way + math.random(-1, 1), 0.05
  for turn = -1, 1 do -- Of the three tiles ahead, take the most marked that leads away.
    local ahead = tile.neighbors8[(ant.way + turn - 1) % 8 + 1]
    if ahead.trail > best and ahead.home < tile.home then
      way, best = ant.way + turn, ahead.trail
    end
  end
  local to = tile.neighbors8[(way - 1) % 8 + 1]
  self.tile, ant.way = to.exists and to or tile, (to.exists and way or way + 4) % 8
end)
tilth.rule("fade", function(tile)
  tile.trail = tile.trail > 0.01 and tile.trail * 0.96 or 0
end)
tilth.rule("dig", { when = "generated" }, function(tile)
  tile.home = -math.sqrt((tile.x - 64) ^ 2 + (tile.y - 40) ^ 2)
  local is_food = tile.home < -20 and tilth.noise(tile.x / 12, tile.y / 12) > 0.28
  tile.type = tile.home > -3 and "nest" or is_food and "food" or "soil"
end)

local function setup(map)
  for _ = 1, 250 do
    tilth.spawn("worker", { tile = map:tile(64, 40), ant = { way = math.random(8) } })
  end
end
tilth.scenario("hill", { width = 128, height = 80, fill = "soil", setup = setup })
tilth.chart("stored", function()
  return tilth.variables.stored
end)
