tilth.tile("air")
tilth.tile("sand")

tilth.rule("fall", { on = "sand" }, function(tile)
  local even = tilth.tick() % 2 == 0
  local first, second = tile.southeast, tile.southwest
  for _, to in ipairs({ tile.south, even and first or second, even and second or first }) do
    if to:is("air") then
      return tile:swap(to)
    end
  end
end)
