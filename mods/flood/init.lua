-- Water runs downhill as gifts from tile to tile. In whole drops, not one is ever lost.

local DROPS = 1000 -- in a unit of elevation

local poured = tilth.setting("poured", {
  default = 200 * DROPS,
  integer = true,
  min = 1,
  max = 1000 * DROPS,
  description = "The drops that one click pours.",
})

tilth.field("drops", {
  label = "Floodwater",
  integer = true,
  overlay = { max = DROPS, colors = { "#23301f", "#5fb0cf", "#1b3f8f" } },
})
tilth.layer("flooding", { opacity = 0.8 })
tilth.tile("floodwater", {
  layer = "flooding",
  color = "#8cc6dc",
  shade = { field = "drops", from = 0, to = DROPS, color = "#2b62a0" },
})

-- Each neighbor gets a fifth of the fall in level, and at most a fifth of what is here.
tilth.rule("run_downhill", function(tile)
  for _, to in ipairs(tile.neighbors) do
    local fall = (tile.elevation - to.elevation) * DROPS + (tile.drops - to.drops)
    tile:give(to, "drops", math.min(math.max(fall, 0), tile.drops) // 5)
  end
  tile.flooding = tile.drops >= 20 and "floodwater" or nil
end)

tilth.action("pour", {
  tile = true,
  check = function(args)
    return args.tile.drops + poured <= 1 << 30, "wait for that to run off"
  end,
}, function(args)
  args.tile.drops = args.tile.drops + poured
end)

tilth.tool("bucket", { label = "Pour", key = "p", action = "pour", color = "#5fb0cf" })

tilth.readout("floodwater", function(map)
  return map:sum("drops")
end)
