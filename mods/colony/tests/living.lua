tilth.test("a room is warm until its wall is broken", { scenario = "camp" }, function(t)
  t.step(200)
  t.equal({ t.map:tile(12, 12).warmth, t.map:tile(22, 12).warmth }, { 22, -10 })
  assert(tilth.act("build", { x = 8, y = 12, what = "ground" }))
  t.step(1)
  t.equal(t.map:tile(12, 12).warmth, -10)
end)

tilth.test(
  "lamps go out past a cut, and all of them under too much load",
  { scenario = "camp" },
  function(t)
    assert(tilth.act("wire", { x = 30, y = 9 }))
    t.step(1)
    assert(t.map:tile(14, 10).lit > 0 and t.map:tile(37, 10).lit == 0)
    t.map:fill("type", "heater", 5, 9, 2, 1)
    t.step(1)
    t.equal(t.map:sum("lit"), 0)
  end
)

tilth.test("colonists eat, and come home", { scenario = "camp" }, function(t)
  local at_home = 0
  t.step(400)
  for colonist in tilth.entities("needs") do
    at_home = at_home + (colonist.tile.warmth > 15 and 1 or 0)
  end
  assert(tilth.variables.meals >= 24 and at_home >= 4)
end)
