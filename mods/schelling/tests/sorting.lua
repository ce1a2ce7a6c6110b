local function count_happy()
  local happy = 0
  for home in tilth.entities("mood") do
    happy = happy + (home.mood.happy and 1 or 0)
  end
  return happy
end

tilth.test("households move to empty lots until they are happy", { scenario = "town" }, function(t)
  t.step(1)
  local at_first = count_happy()
  t.step(30)
  assert(at_first < 6500 and count_happy() > 7800)
  for home in tilth.entities("mood") do
    t.equal(home.tile:count_entities("household"), 1)
  end
end)
