tilth.test("ants bring food home, and lose none", { scenario = "hill" }, function(t)
  local food, laden = t.map:count("food"), 0
  t.step(400)
  for worker in tilth.entities("ant") do
    laden = laden + (worker.ant.laden and 1 or 0)
  end
  assert(tilth.variables.stored > 200)
  t.equal(t.map:count("food") + laden + tilth.variables.stored, food)
end)
