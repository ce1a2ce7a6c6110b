tilth.property("effort", { default = 1 })
tilth.tile("grass")
tilth.tile("water", { effort = 0 })
tilth.field("heat")
tilth.component("wool", { fields = { length = 3 } })
tilth.prototype("sheep", { components = { wool = {} } })
tilth.vehicle("hooves", { speed = 0.5, cost = "effort" })
tilth.event("bleat")
tilth.action("dig", { tile = true }, function(args)
  if args.tile:is("water") then
    return false, "it is too wet"
  end
  args.tile.type = "water"
end)
tilth.scenario("meadow", { width = 8, height = 8, fill = "grass" })
