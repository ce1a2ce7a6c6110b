-- The explorer takes what a feature gives, which uses it up.

local kinds = require("kinds")
local pack = require("pack")
local walking = require("walking")

---@param tile tilth.Tile
---@return table<string, integer>
local function yield_of(tile)
  local items = {}
  for _, item in ipairs(kinds.all.item) do
    items[item.name] = item.from[tile.feature]
  end
  return items
end

tilth.action("gather", {
  tile = true,
  check = function(args)
    if not next(yield_of(args.tile)) then
      return false, "there is nothing to gather there"
    end
    return walking.can_reach(args.tile)
  end,
}, function(args)
  if not walking.is_at_hand(args.tile) then
    return walking.go(args.tile, "biomes:gather")
  end
  local items = yield_of(args.tile)
  for item, amount in pairs(items) do
    pack.add(item, amount)
  end
  args.tile.feature = nil
  tilth.play("city:rustling", args.tile)
  tilth.notify("Gathered " .. pack.describe(items), args.tile)
end)

tilth.tool("gatherer", {
  label = "Gather",
  description = "Click a tree, rock or plant, and the explorer goes to take what it gives.",
  key = "g",
  maps = "biomes",
  action = "gather",
  drag = "none",
})

tilth.readout("tile_yield", { label = "Gives", where = "inspector" }, function(tile)
  local items = yield_of(tile)
  return next(items) and pack.describe(items)
end)
