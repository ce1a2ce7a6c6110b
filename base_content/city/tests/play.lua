-- The budget, roads, upper floors and wildlife.

local city = require("api")

local VALLEY, ELK_RUN = { scenario = "valley" }, { scenario = "elk_run" }

local function build(kind, x, y)
  assert(tilth.act("build", { x = x, y = y, type = kind }))
end

tilth.test("rewilding refunds half of what was paid, even in debt", VALLEY, function(t)
  build("school", 1, 7)
  city.pay(600)
  assert(tilth.act("rewild", { x = 1, y = 7 }))
  t.equal(city.balance(), -40)
  t.equal(select(2, tilth.act("rewild", { x = 1, y = 8 })), "the highway is not yours to remove")
end)

tilth.test("the budget adds up to the change in money", VALLEY, function(t)
  build("residential", 1, 7)
  build("commercial", 2, 7)
  assert(tilth.act("borrow"))
  t.step(2000)
  local lines = {}
  for _, row in ipairs(assert(t.panel("budget"))) do
    lines[row.label or ""] = row.cells and tonumber(row.cells[2])
  end
  t.equal(
    { lines.Building, lines.Loans, lines.Interest, lines.Administration },
    { -40, 250, -40, -60 }
  )
  t.equal(lines.Together, city.balance() - 600)
  assert(lines.Taxes > 0)
end)

tilth.test("people come only where a road leads from the highway", VALLEY, function(t)
  build("residential", 5, 7)
  build("commercial", 1, 7)
  build("road", 5, 8)
  t.step(500)
  t.equal(t.map:sum("residents"), 0)
  t.contains(t.alerts()[1], "no road to the highway")
  build("road", 4, 8)
  build("road", 3, 8)
  t.step(800)
  t.equal(t.map:sum("residents"), 4)
end)

tilth.test(
  "a home that is well served gains floors, people and heat",
  { scenario = "island" },
  function(t)
    for index, kind in ipairs({ "road", "school", "residential", "clinic", "industrial" }) do
      build("road", 5 + index, 8)
      build(kind, 5 + index, 7)
    end
    local home = t.map:tile(8, 7)
    t.step(1500)
    local heat = home.heat
    t.equal({ home.residents, home.floors }, { 4 })
    home.pantry = 9
    t.step(2500)
    t.equal({ home.residents, home.floors }, { 8, "city:apartments" })
    assert(home.heat > heat + 1)
    assert(tilth.act("rewild", { x = 8, y = 7 }))
    t.equal({ t.map:sum("residents"), home.floors }, { 0 })
  end
)

tilth.test(
  "bare land grows into meadow, scrub and woodland",
  { settings = { herd_habitat = 999 } },
  function(t)
    local tile, stages = t.map:tile(5, 5), {}
    tile.maturity, tile.plants = 0, nil
    for _ = 1, 80 do
      t.step(100)
      stages[#stages + 1] = tile.plants ~= stages[#stages] and tile.plants or nil
    end
    t.equal(stages, { "city:meadow", "city:scrub", "city:woodland" })
  end
)

tilth.test(
  "cougars come once crossings join the land, and leave when it is cut",
  ELK_RUN,
  function(t)
    t.step(2000)
    assert(tilth.count_entities("grazer") > 20)
    t.equal(tilth.count_entities("hunter"), 0)
    build("crossing", 2, 10)
    t.step(2000)
    assert(tilth.count_entities("hunter") >= 2)
    assert(tilth.act("rewild", { x = 2, y = 10 }))
    t.step(2500)
    t.equal({ tilth.count_entities("hunter"), t.map:tile(2, 10).type }, { 0, "city:road" })
  end
)

tilth.test("half the land in scraps feeds no herd", ELK_RUN, function(t)
  t.step(1000)
  for at = 3, 33, 6 do
    t.map:fill("type", "road", at, 0, 1, 21)
    t.map:fill("type", "road", 0, at % 20, 34, 1)
  end
  t.step(3000)
  assert(t.map:count("wild") > t.map.size / 2)
  t.equal(tilth.count_entities("grazer"), 0)
  t.contains(table.concat(t.alerts()), "in scraps")
end)
