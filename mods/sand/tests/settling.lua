tilth.scenario("tank", { width = 20, height = 16, fill = "air" })

tilth.test("water finds its level, and oil floats on it", { scenario = "tank" }, function(t)
  t.map:fill("type", "water", 0, 0, 6, 10)
  t.map:fill("type", "oil", 0, 10, 5, 4)
  t.step(3000)
  t.equal(t.map:count("water", 0, 13, 20, 3), 60)
  t.equal(t.map:count("oil", 0, 12, 20, 1), 20)
end)

tilth.test("sand makes a heap under water", { scenario = "tank" }, function(t)
  t.map:fill("type", "water", 0, 10, 20, 6)
  t.map:fill("type", "sand", 7, 0, 6, 6)
  t.step(300)
  t.equal({ t.map:count("sand", 0, 10, 20, 6), t.map:count("water") }, { 36, 120 })
  assert(t.map:count("sand", 0, 0, 20, 14) > 0)
end)

tilth.test("fire burns oil away", { scenario = "tank" }, function(t)
  t.map:fill("type", "oil", 0, 10, 20, 6)
  for x = 8, 12 do -- one spark can die out
    assert(tilth.act("paint", { x = x, y = 15, with = "fire" }))
  end
  t.step(400)
  assert(t.map:count("oil") < 10)
end)
