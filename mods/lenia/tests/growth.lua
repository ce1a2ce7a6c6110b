tilth.scenario("slide", { width = 64, height = 64, fill = "medium", wrap = true })

tilth.test("a drop spreads, also across the edge", { scenario = "slide" }, function(t)
  t.map:fill("life", 0)
  assert(tilth.act("feed", { x = 0, y = 0 }))
  t.step(200)
  assert(t.map:sum("life", 0, 0, 32, 32) > 100 and t.map:sum("life", 32, 32, 32, 32) > 100)
end)

tilth.test("life dies where it is alone or crowded", { scenario = "slide" }, function(t)
  t.map:fill("life", 0)
  t.map:tile(5, 5).life = 1
  t.step(11)
  t.equal(t.map:sum("life"), 0)
  t.map:fill("life", 1)
  t.step(5)
  assert(math.abs(t.map:tile(5, 5).life - 0.5) < 1e-5)
end)
