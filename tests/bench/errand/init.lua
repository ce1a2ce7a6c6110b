-- Actions that write ten values, of every kind of state, and then give up.

tilth.field("mark")
tilth.variable("spent")
tilth.component("parcel", { fields = { weight = 0 } })
tilth.event("due")

local tries = 0

tilth.on("init", function()
  tilth.storage.records = {}
end)

local function write_ten()
  local tile = tilth.map():tile(10, 10)
  tile.mark, tile.east.mark, tile.south.mark = 1, 2, 3
  tilth.variables.spent = math.random(100)
  tilth.spawn({ tile = tile, parcel = { weight = 1 } })
  tilth.after(5, "due")
  tilth.storage.last, tilth.storage.records[1] = "try", { id = 0 }
  tries = tries + 1
end

tilth.action("refuse", function()
  write_ten()
  return false, "no room"
end)

tilth.action("fail", function()
  write_ten()
  error("no room")
end)

tilth.action("hoard", function()
  for id = 1, 200000 do
    tilth.storage.records[id] = { id = id }
  end
end)

tilth.on("tick", function(event)
  tilth.storage.records[2] = { id = event.tick }
end)

if tilth.mods.city then
  tilth.scenario("small", {
    width = 20,
    height = 12,
    fill = "wild",
    setup = function(map)
      map:fill("type", "road", 2, 5, 16, 1)
      map:fill("type", "residential", 2, 4, 8, 1)
      map:fill("type", "commercial", 11, 4, 3, 1)
      map:fill("type", "industrial", 14, 6, 4, 1)
    end,
  })
end
