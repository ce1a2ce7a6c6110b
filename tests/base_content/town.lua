-- Starts a game on a map drawn in letters, with a mod "lab" through which tests look into it.

local town = {}

local LAB = [[
local city = require("city:api")
local LEGEND = {
  R = "residential", C = "commercial", I = "industrial", Q = "quarry", O = "office", S = "school",
  H = "clinic", ["#"] = "road", ["="] = "bridge", ["~"] = "city:water",
}
local MARKS = { r = "home_site", c = "shop_site", i = "industry_site" }

tilth.scenario("map", { width = #ROWS[1], height = #ROWS, fill = "wild", setup = function(map)
  for y, row in ipairs(ROWS) do
    for x, letter in row:gmatch("()([^.])") do
      local tile = map:tile(x - 1, y - 1)
      tile.type, tile.mark = LEGEND[letter] or "wild", MARKS[letter]
    end
  end
  if MONEY then city.grant(MONEY) end
end })

tilth.view("sum", function(args) return tilth.map():sum(args.of) end)
tilth.view("count", function(args) return tilth.map():count(args.of) end)
tilth.view("entities", function(args) return tilth.count_entities(args.of) end)
tilth.view("variable", function(args) return tilth.map().variables[args.of] end)
tilth.view("made", function(args) return city.ledger(args.of).made end)
tilth.view("accounts", function(args) return city.accounts()[args.of] end)
tilth.view("balance", function() return city.balance() or -1 end)

-- Recounts everything from the entities, and gives how many are on a journey.
tilth.view("audit", function()
  local map, living, working, ordered, under_way = tilth.map(), {}, {}, {}, 0
  local held = { ["city:ore"] = map:sum("ore"), ["city:goods"] = map:sum("goods") }
  for person in tilth.entities("resident") do
    local resident, journey = person.resident, person.journey
    living[resident.home] = (living[resident.home] or 0) + 1
    if resident.job then working[resident.job] = (working[resident.job] or 0) + 1 end
    assert(not journey or resident.job and resident.goal, "a commute without a job")
    assert(not resident.goal or resident.goal == resident.home or resident.goal == resident.job)
    if journey and not tilth.mods.railway then
      assert(journey.to == resident.goal and journey.from:is("developed"), "a stray commute")
    end
    under_way = under_way + (journey and 1 or 0)
  end
  for traveler in tilth.entities("trip") do
    local journey = assert(traveler.journey, "a trip with no journey")
    local is_from_town = journey.from:is("developed") or tilth.mods.estates and traveler.freight
    assert(is_from_town and journey.to:is("developed"), "a trip to or from nothing")
    local freight = traveler.freight
    if freight then
      held[freight.good] = held[freight.good] + freight.amount
      ordered[journey.to] = (ordered[journey.to] or 0) + freight.amount
    end
    under_way = under_way + 1
  end
  local buildings_in_use = 0
  for at = 0, map.width * map.height - 1 do
    local tile = map:tile(at % map.width, at // map.width)
    assert(tile.residents == (living[tile] or 0) and tile.residents <= tile.rooms * tile.density, "residents")
    assert(tile.occupied_jobs == (working[tile] or 0) and tile.occupied_jobs <= tile.jobs, "jobs")
    assert(tile.jobs == tile.job_capacity * tile.density, "capacity")
    assert(tile.ore_ordered + tile.goods_ordered == (ordered[tile] or 0), "orders")
    assert(tile.wealth >= 0 and tile.ore >= 0 and tile.goods >= 0, "a negative amount")
    assert(tile:is("developed") or tile.wealth + tile.ore + tile.goods == 0, "riches on bare land")
    buildings_in_use = buildings_in_use + ((living[tile] or working[tile]) and 1 or 0)
  end
  assert(tilth.count_entities("roster") == buildings_in_use, "rosters")
  for good, amount in pairs(held) do
    local ledger = city.ledger(good)
    assert(ledger.made - ledger.used - ledger.lost == amount, good)
  end
  local accounts = city.accounts()
  assert((city.balance() or 0) == accounts.granted + accounts.taxed - accounts.spent, "money")
  assert((city.balance() or 0) >= 0 or map:has_tag("stakes"), "debt")
  return under_way
end)
]]

-- Options are those of `prepare`, and: `money`; `set`, the city's settings; `more`, further Lua for
-- the lab; and `with`, a further bundled mod or a list of them.
function town.start(rows, options)
  options = options or {}
  local source = ('local ROWS, MONEY = { "%s" }, %s\n'):format(
    table.concat(rows, '", "'),
    options.money
  )
  local with = type(options.with) == "table" and table.concat(options.with, '", "') or options.with
  local depends = with and ('"city", "%s"'):format(with) or '"city"'
  options[1] = { "lab", source .. LAB .. (options.more or ""), depends }
  local settings = options.set or {}
  options.set = nil
  local game = prepare(options)
  for name, value in pairs(settings) do
    game:set(name:find(":") and name or "city:" .. name, tostring(value))
  end
  game:start(options.scenario or "lab:map", options.seed)
  return game
end

function town.ask(game, view, of)
  return assert(tonumber(game:view("lab:" .. view, ('{"of": "%s"}'):format(of))))
end

function town.sum(game, field)
  return town.ask(game, "sum", field)
end

function town.build(game, x, y, kind)
  return game:act("city:build", ('{"x": %d, "y": %d, "type": "%s"}'):format(x, y, kind))
end

function town.rewild(game, x, y)
  return game:act("city:rewild", ('{"x": %d, "y": %d}'):format(x, y))
end

return town
