local RADIUS = 13

-- A soft ring: a tile feels most those at half the radius.
local weights, total = {}, 0
for y = 1, 2 * RADIUS + 1 do
  weights[y] = {}
  for x = 1, 2 * RADIUS + 1 do
    local r = math.sqrt((x - RADIUS - 1) ^ 2 + (y - RADIUS - 1) ^ 2) / RADIUS
    weights[y][x] = r < 1 and (4 * r * (1 - r)) ^ 4 or 0
    total = total + weights[y][x]
  end
end

tilth.field("life")
local glow = { field = "life", from = 0, to = 1, color = "#8ff5c8" }
tilth.tile("medium", { color = "#101826", shade = glow })

-- Life grows where the ring is filled to about 0.15, and fades elsewhere.
tilth.rule("grow", function(tile)
  local off = (tile:sum("life", { weights = weights }) / total - 0.15) / 0.05
  local growth = 2 * math.max(1 - off * off, 0) ^ 4 - 1
  tile.life = math.min(math.max(tile.life + 0.1 * growth, 0), 1)
end)

tilth.rule("scatter", { when = "generated" }, function(tile)
  tile.life = tilth.noise(tile.x / 30, tile.y / 30) > 0.25 and 0.7 * tile:random() or 0
end)

tilth.action("feed", { tile = true }, function(args)
  for _ = 1, 1500 do
    local near = args.tile:at(math.random(-20, 20), math.random(-20, 20))
    if near.exists then
      near.life = math.random()
    end
  end
end)
tilth.tool("dropper", { key = "p", action = "feed", description = "Click to drop life." })
tilth.scenario("dish", { width = 256, height = 160, fill = "medium", wrap = true })
