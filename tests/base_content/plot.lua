-- Starts a small world with money, on which a test sets estates up through `outing.call`.

local outing = require("outing")

local act = outing.act

local plot = {}

local MORE = [[
  local estates, city = require("estates:api"), require("city:api")
  local function zone(args) return tilth.entity(args.id) end
  local function draw(kind, on, x, y, width, height)
    local made = on:add_zone(kind, { tiles = { { x, y, width, height } } })
    estates.open(made)
    return made
  end
  local function ranch(on, x, y, creature)
    local made = draw("ranch", on, x, y, 4, 4)
    made.ranch.breeder = tilth.spawn(creature, { tile = on:tile(x, y), creature = { tame = true, stays = true }, traits = {} })
    return made
  end
  function calls.draw(args) return draw(args.kind, map, args.x, args.y, args.width or 4, args.height or 2).id end
  function calls.stock(args) estates.put(zone(args), args.item, args.count) end
  function calls.held(args) return (select(2, estates.contents(zone(args)))) end
  function calls.field(args) return zone(args)[args.component][args.key] end
  function calls.balance() return city.balance() end
  function calls.spend(args) estates.book("test", args.left - city.balance()) end
  function calls.ledger(args) return estates.ledger()[args.of] or 0 end
  function calls.count(args) return tilth.count_entities(args.of) end
  function calls.first(args) return tilth.entities(args.of)().id end
  function calls.remove(args) zone(args):remove() end
  function calls.inside() return { me.map.id, #tilth.maps() } end
  function calls.hurt() me.explorer.vigor = 1 end
  function calls.vigor() return me.explorer.vigor end
  function calls.spawn(args) return tilth.spawn(args.name, { tile = me.tile, creature = { tame = args.tame } }).id end
  function calls.land(args) map:fill("biome", args.biome) end
  function calls.town() city.lay_out_town(map, 0, 23, 57, 37) end
  function calls.takings(args) zone(args).shop.takings = args.sum end
  function calls.nest()
    local outer = estates.add_area("estates:yard", map:tile(30, 31))
    local inner = estates.add_area("estates:yard", estates.floor(outer):tile(2, 2))
    local floor = estates.floor(inner)
    assert(not outer.area.parent and inner.area.parent == outer and estates.area_of(floor) == inner)
    assert(estates.floor(inner, "ground") == floor)
    local door = estates.outside(floor:tile(1, 1))
    return { door.map.id, door.x, door.y, #tilth.maps() }
  end
  function calls.ranches(args)
    local other = tilth.add_map({ width = 100, height = 100, fill = "wild", tags = "no_city" })
    other:tile(99, 99).type = "city:water"
    for index = 0, args.count - 1 do ranch(other, index % 20 * 5, index // 20 * 5, args.creature) end
    if args.unload then other:unload() end
  end
  function calls.births(args)
    local births, least, most = 0, 10, 10
    for made in tilth.zones("ranch") do births = births + made.ranch.births end
    for animal in tilth.entities("traits") do
      assert(tilth.zones({ component = "ranch", tile = animal.tile })(), "an animal is outside the pen")
      least, most = math.min(least, animal.traits.yield), math.max(most, animal.traits.yield)
    end
    return { births, least, most }
  end
  tilth.scenario("plot", { width = 60, height = 60, fill = "wild", tags = "biomes", setup = function(made)
    made:fill("biome", "grassland") city.grant(1000000) biomes.place_explorer(made:tile(10, 10))
  end })]]

function plot.start(options)
  options = options or {}
  options.more, options.scenario = MORE, options.scenario or "lab:plot"
  options.with = { "city", "estates", options.also }
  options.settings = { ["biomes:creatures_per_chunk"] = 0 }
  return outing.start("", options)
end

function plot.wait(game, days)
  assert(act(game, "estates:wait", { days = days }))
end

function plot.build(game, kind, x)
  assert(act(game, "estates:buy_deed", { kind = kind }))
  return tonumber(select(2, assert(act(game, "estates:use_deed", { kind = kind, x = x, y = 10 }))))
end

return plot
