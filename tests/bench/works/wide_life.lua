-- Bosco's rule.
tilth.tile("dead")
tilth.tile("alive")

tilth.rule("generation", function(tile)
  local count = tile:count("alive", { radius = 5 })
  if tile:is("alive") then
    tile.type = count >= 33 and count <= 57 and "alive" or "dead"
  elseif count >= 34 and count <= 45 then
    tile.type = "alive"
  end
end)
