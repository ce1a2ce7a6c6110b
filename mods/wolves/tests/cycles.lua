tilth.scenario("field", { width = 1, height = 2, fill = "meadow" })

tilth.test("a wolf eats the sheep that it meets", { scenario = "field" }, function(t)
  local sheep = tilth.spawn("sheep", { tile = t.map:tile(0, 0), life = { energy = 1 } })
  local wolf = tilth.spawn("wolf", { tile = t.map:tile(0, 0), life = { energy = 1 } })
  t.step(1)
  t.equal({ sheep.exists, wolf.exists, t.map:tile(0, 1).wait }, { false, true, 9 })
end)

tilth.test("wolves and sheep live on together", { scenario = "pasture" }, function(t)
  t.step(100)
  assert(tilth.count_entities({ prototype = "sheep" }) > 100)
  assert(tilth.count_entities({ prototype = "wolf" }) > 100)
end)
