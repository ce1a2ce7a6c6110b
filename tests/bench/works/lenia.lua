local RADIUS = 13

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
tilth.rule("grow", function(tile)
  local off = (tile:sum("life", { weights = weights }) / total - 0.15) / 0.045
  local growth = 2 * math.max(1 - off * off, 0) ^ 4 - 1
  tile.life = math.min(math.max(tile.life + 0.1 * growth, 0), 1)
end)
