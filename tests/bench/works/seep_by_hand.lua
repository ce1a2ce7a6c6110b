-- The same flow as seep.lua, with each tile working out both halves.
tilth.field("water")

tilth.rule("seep", function(tile)
  local gain = 0
  for _, other in ipairs(tile.neighbors) do
    gain = gain + (other.water - tile.water) / 8
  end
  tile.water = tile.water + gain
end)
