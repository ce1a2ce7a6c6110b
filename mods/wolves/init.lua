local regrowth = tilth.setting("regrowth", { default = 10, integer = true, min = 1, max = 100 })
local bare = { field = "wait", from = 0, to = regrowth, color = "#5b4630" }
tilth.tile("meadow", { color = "#4c8a3f", shade = bare })
tilth.field("wait", { integer = true }) -- the ticks until its grass is back
tilth.component("life", { fields = { energy = 0.0 } })

local function animal(name, color, fertility)
  tilth.prototype(name, { color = color, components = { life = {} } })
  tilth.rule(name, { each = name, order = "random" }, function(self)
    local to
    repeat
      to = self.tile.neighbors8[math.random(8)]
    until to.exists
    local prey, energy = name == "wolf" and to:entity("sheep"), self.life.energy - 1
    if prey then
      prey:remove()
      energy = energy + 13
    elseif name == "sheep" and to.wait == 0 then
      to.wait, energy = regrowth, energy + 5
    end
    self.tile, self.life.energy = to, energy
    if energy < (name == "sheep" and 1 or 0) then
      self:remove()
    elseif math.random() < fertility then
      self.life.energy = energy / 2
      tilth.spawn(name, { tile = to, life = { energy = energy / 2 } })
    end
  end)
  tilth.chart(name, { color = color }, function()
    return tilth.count_entities({ prototype = name })
  end)
end
animal("sheep", "#f0ead8", 0.4)
animal("wolf", "#30303c", 0.2)
tilth.rule("regrow", function(tile)
  tile.wait = math.max(tile.wait - 1, 0)
end)

local function setup(map)
  for _, tile in ipairs(map:find("meadow")) do
    tile.wait = math.random(2) == 1 and 0 or math.random(regrowth)
  end
  for index = 1, 1500 do
    local name, most = index <= 1000 and "sheep" or "wolf", index <= 1000 and 10 or 26
    tilth.spawn(name, { tile = map:random_tile(), life = { energy = math.random(most) } })
  end
end
tilth.scenario("pasture", { width = 100, height = 100, fill = "meadow", setup = setup })
