tilth.property("weight", { default = 9 }) -- of stone, and of what lies off the map
tilth.tile("air", { color = "#1b1f2a", weight = 1, groups = { "fluid", "paint" } })
tilth.tile("fire", { color = "#ff8a2b", weight = 0, groups = { "fluid", "paint" } })
tilth.tile("oil", { color = "#7a5230", weight = 2, groups = { "fluid", "paint" } })
tilth.tile("water", { color = "#3f7fd0", weight = 3, groups = { "fluid", "paint" } })
tilth.tile("sand", { color = "#e0c072", weight = 4, groups = "paint" })
tilth.tile("stone", { color = "#6f7480", groups = "paint" })
tilth.field("westward", { carried = true }) -- a grain keeps its way until it is stopped

tilth.rule("fall", { on = { "sand", "fluid" } }, function(tile)
  local west = tile.westward > 0
  local side, slope = west and tile.west or tile.east, west and tile.southwest or tile.southeast
  for _, to in ipairs({ tile.south, slope, tile:is("fluid") and side or tile }) do
    if to.weight < tile.weight then
      return tile:swap(to)
    end
  end
  tile.westward = tile:random() < 0.5 and 1 or 0
end)
tilth.rule("burn", function(tile)
  if tile:is("oil") and tile:count("fire", 8) > 0 and tile:random() < 0.3 then
    tile.type = "fire"
  elseif tile:is("fire") and tile:random() < 0.08 then
    tile.type = "air"
  end
end)

local paint = { tile = true, args = { with = { is = "type", group = "paint" } } }
tilth.action("paint", paint, function(args)
  args.tile.type = args.with
end)
tilth.tool("brush", { key = "p", action = "paint", choose = "with", drag = "area" })
local function setup(map)
  map:fill("type", "stone", 8, 32, 28, 2)
  map:fill("type", "sand", 14, 2, 16, 20)
  map:fill("type", "water", 44, 2, 24, 24)
  map:fill("type", "oil", 76, 2, 14, 24)
end
tilth.scenario("box", { width = 96, height = 60, fill = "air", setup = setup })
