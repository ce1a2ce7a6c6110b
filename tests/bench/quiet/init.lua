-- A map on which nothing is edited. Its rule reads derived values, or stored ones in their place.

tilth.setting("derived", { default = true })
tilth.setting("side", { default = 1024, integer = true })
local is_derived, side = tilth.settings.derived, tilth.settings.side

tilth.property("glow")
tilth.tile("floor")
tilth.tile("lamp", { glow = 1 })
tilth.field("far", { distance = is_derived and { to = "lamp" } or nil })
tilth.field("lit", { light = is_derived and { from = "glow", radius = 8 } or nil })
tilth.field("size")
tilth.field("total")
if is_derived then
  tilth.region("room", { of = { "floor", "lamp" } })
end

tilth.rule("read", function(tile)
  tile.total = tile.far + tile.lit + (is_derived and tile:region("room") or tile).size
end)

tilth.scenario("hall", {
  width = side,
  height = side,
  fill = "floor",
  setup = function(map)
    for _ = 1, side do
      map:random_tile().type = "lamp"
    end
  end,
})
