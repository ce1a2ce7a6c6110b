tilth.field("water")

tilth.rule("seep", function(tile)
  for _, to in ipairs(tile.neighbors) do
    tile:give(to, "water", tile.water / 8)
  end
end)
