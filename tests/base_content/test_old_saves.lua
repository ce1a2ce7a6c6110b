-- Games that were saved with 0.1.0.

local host = require("host")
local outing = require("outing")

local call = outing.call

local LOOK = [[
  sum = function(args) return map:sum(args.of) end,
  money = function() return require("city:api").balance() end,
  yard = function()
    local estates, pen = require("estates:api"), tilth.zones("ranch")()
    local wood = estates.contents(tilth.zones("storage")())["biomes:wood"] or 0
    wood = wood + tilth.zones("shop")().shop.sold
    return { wood, pen:covers(pen.ranch.breeder.tile) and 1 or 0, me.map:count("gate"), pen.ranch.breeder.x }
  end,]]

local function open(name)
  local game = outing.start(LOOK, { with = { "city", "estates" }, scenario = "city:half_earth" })
  game:load(host.read_file(("%s/saves/%s-0.1.0.tilth"):format(TEST_FOLDER, name)))
  return game
end

test("a town with no money and few jobs is not ruined by upkeep", function()
  local game = open("valley")
  equal(call(game, "money"), 6)
  for _ = 1, 50 do
    game:step(100)
    assert(call(game, "money") >= 6)
  end
  equal(call(game, "sum", { of = "residents" }), 6)
  equal(game:view("tilth:ending"), "null")
  assert(call(game, "money") > 80)
end)

test("a world keeps its town, its explored land and its estates", function()
  local game = open("wilds")
  equal(call(game, "sum", { of = "explored" }), 5306)
  equal(call(game, "sum", { of = "residents" }), 224)
  local columns = {}
  for _ = 1, 40 do
    local wood_and_sales, in_pen, gates, x = call(game, "yard")
    equal(table.concat({ wood_and_sales, in_pen, gates }, " "), "9 1 1")
    columns[x] = true
    game:step(75)
  end
  assert(next(columns, next(columns)), "the sheep never moved")
  assert(call(game, "sum", { of = "residents" }) >= 224 and call(game, "money") > 5110)
end)
