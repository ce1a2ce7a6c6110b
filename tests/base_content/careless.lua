-- Players who pay no heed to what the game tells them. Each spends all that it has and can borrow.

-- Builds on each tile in turn what `choose` gives for it, a row in a drag, and then starts over.
local function cover(choose)
  return function(screen)
    local _, _, width, height = screen.game:area(1)
    local west, north = math.max(width // 2 - 20, 0), math.max(height // 2 - 10, 0)
    while true do
      for y = north, math.min(north + 20, height - 1) do
        for x = west, math.min(west + 40, width - 1) do
          local kind = choose(x, y)
          if kind then
            screen:act("city:build", { x = x, y = y, type = "city:" .. kind })
          end
        end
        screen:act("city:borrow", {})
        screen:wait()
      end
    end
  end
end

local function along_streets(kind)
  return cover(function(x, y)
    return (y % 3 == 2 or x == 2) and "road" or kind
  end)
end

return {
  ["rows with no roads"] = cover(function(x, y)
    return y % 3 == 0 and (x % 4 == 0 and "industrial" or "residential") or nil
  end),
  ["paving everything"] = cover(function()
    return "road"
  end),
  ["only homes"] = along_streets("residential"),
  ["only schools"] = along_streets("school"),
  ["doing nothing"] = function() end,
}
