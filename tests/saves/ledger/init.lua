-- The recordings beside this folder were made with this mod, which must never change.

local step = tilth.setting("step", 1)

tilth.tile("grass")
tilth.field("wet", { diffusion = 0.1 })
tilth.scenario("plot", { width = 9, height = 7, fill = "grass" })

tilth.action("water", { tile = true }, function(args)
  args.tile.wet = math.random(100)
  tilth.storage[args.tile] = { tick = tilth.tick() }
end)

tilth.on("tick", function()
  tilth.storage.total = (tilth.storage.total or 0) + step * math.random(10)
end)

tilth.view("total", function()
  return tilth.storage.total
end)
