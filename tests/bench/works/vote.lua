-- A tile goes against the majority of a square, so that the map never comes to rest.
return function(radius)
  tilth.tile("dead")
  tilth.tile("alive")
  tilth.rule("vote", function(tile)
    local is_many = tile:count("alive", { radius = radius }) > 2 * radius * (radius + 1)
    tile.type = is_many and "dead" or "alive"
  end)
end
