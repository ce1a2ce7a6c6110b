-- What the benchmarks of the wide world do in it.

local biomes = require("biomes:api")
local city = require("city:api")

local function explorer()
  return assert(biomes.explorer())
end

tilth.action("found_town", function()
  city.lay_out_town(tilth.map(), explorer().x - 28, explorer().y - 18, 57, 37)
  tilth.map():fill("feature", nil, explorer().x - 28, explorer().y - 18, 57, 37)
end)

tilth.action("lift_fog", function()
  tilth.map():fill("explored", 4)
end)

-- Paves the next stretch, so that nothing is in the way.
tilth.action("pave_ahead", { args = { tiles = "integer" } }, function(args)
  tilth.map():fill("type", "road", explorer().x + 1, explorer().y, args.tiles, 1)
  explorer().explorer.home = nil
end)

tilth.view("x", function()
  return explorer().x
end)

tilth.view("y", function()
  return explorer().y
end)
