-- Pure diffusion, on a map that stays awake.

tilth.tile("water")
tilth.field("dye", { diffusion = 0.2 })

tilth.rule("stir", { when = "generated" }, function(tile)
  tile.dye = 100 * tile:random() + tile.x
end)

tilth.scenario("wide", { width = 2048, height = 2048, fill = "water" })
