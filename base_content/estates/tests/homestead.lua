local biomes = require("biomes:api")
local city = require("city:api")
local estates = require("api")

tilth.test("each zone of the homestead is taxed once a month", function(t)
  local before = city.balance()
  tilth.skip_days(90)
  t.equal(estates.ledger().tax, -3 * 20 * (1 + 0.75 + 5 + 0.75))
  t.equal(city.balance(), before + estates.ledger().tax)
end)

tilth.test("a pen is closed until its fence has a gap", function(t)
  local pen = tilth.zones({ component = "ranch" })()
  local fence = pen.zone.map:tile(0, 4)
  t.equal(estates.is_enclosed(pen), true)
  fence.type = "wild"
  t.equal(estates.is_enclosed(pen), false)
  fence.type = "gate"
  t.equal(estates.is_enclosed(pen), true)
  local built = assert(estates.zone_of(estates.build("ranch", t.map:tile(0, 0))))
  t.equal(estates.is_enclosed(built), true)
end)

tilth.test("the shop sells what is left in it, and nothing more", function(t)
  local shop = tilth.zones({ component = "shop" })()
  assert(tilth.act("leave", { zone = shop, item = "biomes:wood", count = 12 }))
  tilth.skip_days(90)
  t.equal({ shop.shop.sold, biomes.pack.count("biomes:wood") }, { 12, 0 })
  t.equal(estates.ledger().sales, shop.shop.takings)
end)

tilth.test(
  "a mod stocks a new building within its room, and by the names of real items",
  function(t)
    local zone = assert(estates.zone_of(estates.build("storage", t.map:tile(0, 0))))
    local room = estates.room(zone)
    t.equal(estates.put(zone, "wood", 3), 3)
    t.equal(estates.put(zone, "biomes:wood", 100000), room - 3)
    t.equal(estates.take(zone, "wood", 2), 2)
    t.equal(estates.contents(zone), { ["biomes:wood"] = room - 2 })
    t.equal(estates.take(zone, "wood", 200000), room - 2)
    t.equal(estates.contents(zone), {})
    t.contains(select(2, pcall(estates.put, zone, "nonsense", 1)), 'no item named "nonsense"')
    t.contains(select(2, pcall(biomes.pack.add, "biomes:wod", 1)), 'no item named "biomes:wod"')
    t.contains(select(2, pcall(estates.put, zone, "wood", -1)), "whole number from 0")
  end
)

tilth.test("a test sees panels and goals as the player would", function(t)
  t.equal(t.panel("pack")[1], { label = "Berries", text = tostring(biomes.pack.count("berries")) })
  t.equal(t.goal("profit").done, false)
end)
