local biomes = require("biomes:api")
local city = require("city:api")
local estates = require("api")

tilth.test("each zone of the homestead is taxed once a month", function(t)
  local before = city.balance()
  tilth.skip_days(90)
  t.equal(estates.ledger().tax, -3 * 20 * (1 + 0.75 + 5 + 0.75))
  t.equal(city.balance(), before + estates.ledger().tax)
end)

tilth.test("animals wander in their pen, and stray through a gap in the fence", function(t)
  local pen, sheep = assert(tilth.zones("ranch")()), assert(tilth.entities("follower")())
  local function fence(piece)
    assert(tilth.act("fence", { map = pen.map, x = 7, y = 3, piece = piece }))
  end
  t.equal(estates.is_enclosed(pen), false)
  fence("Gate")
  t.equal(estates.is_enclosed(pen), true)
  assert(tilth.act("assign", { zone = pen, animal = sheep }))
  local visited, count = {}, 0
  for _ = 1, 60 do
    t.step(24)
    assert(pen:covers(sheep.tile))
    count = count + (visited[sheep.tile] and 0 or 1)
    visited[sheep.tile] = true
  end
  assert(count > 6)
  fence("Remove")
  for _ = 1, 2000 do
    t.step(pen:covers(sheep.tile) and 12 or 0)
  end
  t.contains(table.concat(t.alerts()), "strayed")
  local built = assert(estates.zone_of(estates.build("ranch", t.map:tile(0, 0))))
  t.equal(estates.is_enclosed(built), true)
end)

tilth.test("a customer walks in to buy, and the month has a statement", function(t)
  local shop = assert(tilth.zones("shop")())
  assert(tilth.act("leave", { zone = shop, item = "biomes:wood", count = 12 }))
  while not tilth.entities("patron")() do
    t.step(1)
  end
  t.equal({ tilth.entities("patron")().y, shop.shop.sold }, { 11, 0 })
  t.step(99)
  t.equal({ shop.shop.sold, shop.shop.takings }, { 1, 4 })
  tilth.skip_days(30)
  t.contains(table.concat(t.notices()), ("shop %+d"):format(shop.deed.last_income - 100))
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
  t.equal(t.panel("pack")[2], { label = "Berries", cells = { "10", "3" } })
  t.equal(t.goal("profit").done, false)
end)
