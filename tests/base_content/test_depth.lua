-- Each deeper system of the city, with and without it.

local town = require("town")

local sum, ask = town.sum, town.ask

local function replaced(rows, from, to)
  local result = {}
  for index, row in ipairs(rows) do
    result[index] = row:gsub(from, to)
  end
  return result
end

local function after(ticks, rows, options)
  local game = town.start(rows, options)
  game:step(ticks)
  ask(game, "audit")
  return game
end

local MARKED = {
  "..........................",
  ".r.r.r.r.r.r.r.r.r.r.r.r..",
  ".########################.",
  ".r.r.r.r.r.r.r.r.r.r.r.r..",
  "..........................",
  ".c.c.c.c.c.c.i.i.i.i.i.i..",
  "..........................",
}

test("demand: marked land grows into a town, but homes need jobs to call for them", function()
  local whole, homes_only = after(8000, MARKED), after(8000, replaced(MARKED, "[ci]", "."))
  equal(ask(homes_only, "count", "developed"), 0)
  assert(ask(whole, "count", "shop") >= 4 and ask(whole, "count", "industry") >= 4)
  assert(sum(whole, "residents") >= 50)
  -- Homes stop at what the jobs support, though marked land is left.
  equal(ask(whole, "count", "home"), sum(whole, "jobs") // 4)
  assert(ask(whole, "count", "home_site") > 0)
end)

test("demand: spare jobs draw people in sooner, and spare homes later", function()
  local function chance(row)
    return after(60, { row }, { set = { move_in = 0 } }):number("city:move_in_chance", 0, 0)
  end
  local gap = ("."):rep(20)
  assert(chance("R" .. gap .. "I") > chance("R" .. gap .. "C"))
  assert(chance("R" .. gap .. "C") > chance("R" .. gap .. "C.R.R"))
end)

local GRIM = { "#######...", "#RRRR###..", "#######C.H", "#######C.." }

test("health: in a hard place the sick miss work and leave, unless a clinic is near", function()
  local options = function()
    return {
      set = { heat_harm = 15, errand_chance = 0 },
      more = [[tilth.field("shifts") tilth.field("movers")
        tilth.on("shift", function(event) event.tile.shifts = event.tile.shifts + 1 end)
        tilth.view("newest", function()
          local last = 0
          for person in tilth.entities("resident") do last = person.id end
          return last
        end)]],
    }
  end
  local cared = after(12000, replaced(GRIM, "C%.H", "CH."), options())
  local uncared = after(12000, replaced(GRIM, "H", "."), options())
  assert(cared:number("city:wellbeing", 2, 1) > 40)
  assert(cared:number("lab:shifts", 7, 3) > 1.5 * uncared:number("lab:shifts", 7, 3))
  assert(ask(uncared, "newest") > 2 * ask(cared, "newest"))
end)

test("health: it rises amid healthy wild land, and falls with traffic", function()
  local function health(rows, set)
    return after(3000, rows, { set = set }):number("city:wellbeing", 1, 1)
  end
  local paved = { "###...", "#R###C", "###..." }
  assert(health({ "......", ".R...C", "......" }) > health(paved) + 20)
  assert(health(paved, { errand_chance = 0.3 }) < health(paved) - 5)
end)

test("coverage follows the way that people walk", function()
  local banks = { "S#######", "~~~~~~~=", ".#######" }
  local more = [[city.coverage("near", {
    range = 30, source = function(tile) return tile:is("school") end })]]
  local function left_at(rows, x, y)
    return after(20, rows, { more = more }):number("lab:near", x, y)
  end
  equal(left_at(banks, 7, 0), 31 - 6 - 3)
  equal(left_at(banks, 1, 2), 31 - 6 - 2 - 6 - 3)
  equal(left_at(replaced(banks, "#", "."), 7, 0), 31 - 7 * 3)
  equal(left_at(replaced(banks, "=", "~"), 1, 2), 0)
end)

local CAMPUS = { "..............", ".R.R.R.S.I.O..", ".###########..", ".............." }

test("education: only with a school are offices staffed, and they yield more", function()
  local schooled, unschooled = after(12000, CAMPUS), after(12000, replaced(CAMPUS, "S", "C"))
  equal(sum(unschooled, "education") + unschooled:number("city:occupied_jobs", 11, 1), 0)
  equal(schooled:number("city:occupied_jobs", 11, 1), 8)
  assert(sum(schooled, "wealth") > 1.3 * sum(unschooled, "wealth"))
end)

test("education: pupils learn only at a school that they can travel to", function()
  local banks = { ".....~........", ".R.C.~.R.R.S..", ".####=#######.", ".....~........" }
  local function learned(rows)
    local game = after(6000, rows)
    assert(game:number("city:residents", 1, 1) > 0 and sum(game, "education") > 0)
    return game:number("city:education", 1, 1)
  end
  assert(learned(banks) > 0)
  equal(learned(replaced(banks, "=", "~")), 0)
end)

-- Each bank has its own workers, so only the ore needs the bridge.
local CHAIN = {
  "...........~................",
  ".R.R.Q.....~...R.R.R.I..C...",
  ".##########=#############...",
  "...........~................",
}

test("supply: ore becomes goods and sales, and a cut link starves all that follows", function()
  local linked, cut = after(6000, CHAIN), after(6000, CHAIN)
  assert(ask(cut, "made", "city:goods") > 10 and sum(cut, "pantry") > 0)
  town.rewild(cut, 11, 2)
  cut:step(20000)
  linked:step(20000)
  local made = { ask(linked, "made", "city:goods"), ask(cut, "made", "city:goods") }
  local wealth = { linked:number("city:wealth", 24, 1), cut:number("city:wealth", 24, 1) }
  cut:step(6000)
  linked:step(6000)
  assert(ask(linked, "made", "city:goods") > made[1] and sum(linked, "pantry") > 0)
  equal(ask(cut, "made", "city:goods"), made[2])
  equal(sum(cut, "goods") + sum(cut, "pantry"), 0)
  assert(cut:number("city:occupied_jobs", 21, 1) > 0 and wealth[1] > wealth[2])
  ask(cut, "audit")
end)

test("supply: a mod adds a good and a recipe, and patches another", function()
  local game = after(8000, replaced(CHAIN, "C", "."), {
    more = [[
      city.good("slag")
      tilth.patch("city:making", { makes = { slag = 1, goods = 0 } })
      city.recipe("dumping", { at = "quarry", takes = { slag = 1 }, wealth = 1 })]],
  })
  equal(ask(game, "made", "city:goods"), 0)
  assert(ask(game, "made", "lab:slag") > 16)
  contains(
    failure(
      town.start,
      CHAIN,
      { more = 'city.recipe("r", { at = "quarry", takes = { or_ = 1 } })' }
    ),
    "lab/init.lua:",
    'did you mean "city:ore"'
  )
end)

test("money: building costs, a refusal says why, and tax turns wealth into money", function()
  local game = town.start({ "........", "........" }, { money = 45 })
  assert(town.build(game, 0, 0, "residential") and town.build(game, 3, 0, "commercial"))
  equal(select(2, town.build(game, 6, 0, "residential")), "that costs 20, and you have 5")
  equal(ask(game, "count", "developed"), 2)
  game:step(4000)
  assert(town.build(game, 6, 0, "residential"))
  ask(game, "audit")
end)

test("money: the tax takes just what the same town would have kept without it", function()
  local taxed, free = after(5000, CHAIN, { money = 0 }), after(5000, CHAIN)
  equal(ask(free, "balance"), -1)
  assert(ask(taxed, "balance") > 100)
  equal(ask(taxed, "accounts", "taxed") + sum(taxed, "wealth"), sum(free, "wealth"))
  equal(ask(taxed, "balance"), ask(taxed, "accounts", "taxed") - ask(taxed, "accounts", "spent"))
end)

-- Both players build one tile at a time in reading order, a shop for each home.
local function residents_of_player(builds_on)
  local rows = {}
  for y = 1, 24 do
    rows[y] = ("."):rep(24)
  end
  local game = town.start(rows)
  for at = 0, 24 * 24 - 1 do
    local x, y = at % 24, at // 24
    if builds_on(x) then
      assert(town.build(game, x, y, y % 3 == 2 and "industrial" or "residential"))
    end
    game:step(4)
  end
  game:step(4000)
  return sum(game, "residents"), ask(game, "count", "wild")
end

test("a player who keeps half the land wild ends with more residents than one who paves", function()
  local careful, wild = residents_of_player(function(x)
    return x % 4 == 1 or x % 4 == 2
  end)
  local paver = residents_of_player(function()
    return true
  end)
  equal(wild, 24 * 24 // 2)
  assert(careful > 1.5 * paver, ("%d against %d"):format(careful, paver))
end)
