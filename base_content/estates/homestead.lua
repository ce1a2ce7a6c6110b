-- The campaign's chapter on estates: a yard in which several zones overlap, and a hamlet outside.

local areas = require("areas")
local biomes = require("biomes:api")
local city = require("city:api")
local interiors = require("interiors")
local pens = require("pens")

local MAPS, MONEY, DAYS = "homestead", 700, 240

-- Where the fence of the ranch is open.
local GAP = { 7, 3 }

tilth.blueprint("yard", {
  grid = [[
    ######################
    #rrrrrr#.............#
    #rrrrrr#...WWWWWWWWW.#
    #rrrrrr....W_______W.#
    #rrrrrr#...W_______W.#
    ###G####...W_______W.#
    #..........WWWW_WWWW.#
    #.fffff..............#
    #.fffff..............#
    #.fffff..............#
    #....................#
    ##########D###########
  ]],
  legend = {
    ["#"] = "fence",
    W = "masonry",
    _ = "boards",
    f = "soil",
    r = "wild",
    ["."] = "wild",
    D = "gate",
    G = "gate",
  },
  entities = { { prototype = "door", mark = "D" } },
  zones = {
    { id = "pen", prototype = "ranch", mark = "r" },
    { id = "field", prototype = "farm", mark = "f" },
    { id = "counter", prototype = "shop", tiles = { { 12, 3, 5, 3 } } },
    { id = "shelves", prototype = "storage", tiles = { { 15, 3, 4, 3 } } },
  },
})

areas.plan("yard", { floors = { ground = "yard" } })

tilth.tile("yard", {
  description = "Your own land, on which each zone is taxed by itself.",
  groups = { "entrance" },
  color = "#c9a36b",
  sprite = interiors.facade("yard", "#c9a36b"),
  over = "wild",
  travel_cost = 20,
})

---A street through the highway, with a few homes and shops.
---@param farm tilth.Tile
local function build_hamlet(farm)
  local map = farm.map
  map:fill("type", "road", farm.x - 5, farm.y + 3, 11, 1)
  local kinds = { "residential", "commercial", "residential", "commercial", "residential" }
  for _, dy in ipairs({ 4, 2 }) do
    for dx = -5, 5, 2 do
      local tile = map:tile(farm.x + dx, farm.y + dy)
      if kinds[1] and tile:is("wild") then
        tile.type = table.remove(kinds)
      end
    end
  end
end

tilth.scenario("homestead", {
  label = "7. Homestead",
  description = "Run a yard with a farm, a ranch, a shop and a store. "
    .. "It feeds the town outside, whose people are its customers.",
  width = 500,
  height = 500,
  fill = "wild",
  chunk_side = 50,
  tags = { "biomes", "by_plan", "roads", MAPS },
  next = "biomes:frontier",
  setup = function(map)
    local farm = biomes.make_world(map, MONEY)
    farm.type = "yard"
    build_hamlet(farm)
    areas.enter(areas.create("estates:yard", farm))
    assert(biomes.explorer().map):fill("plants", "meadow")
    tilth.spawn(
      "sheep",
      { tile = biomes.explorer().tile.north, creature = { tame = true }, follower = {} }
    )
    for item, count in pairs({ wood = 12, berries = 10, hay = 4 }) do
      biomes.pack.add("biomes:" .. item, count)
    end
    city.challenge({ days = DAYS })
  end,
})

tilth.patch("scenario", "city:island", { next = "estates:homestead" })
tilth.patch("scenario", "biomes:frontier", { label = "8. Frontier" })

---Declares a goal for the best figure among the zones of a kind. It leads to a register.
---@param name string
---@param options city.GoalOptions
---@param kind string
---@param need integer
---@param figure fun(zone: tilth.Entity): number
---@param amiss (fun(zone: tilth.Entity): string?, tilth.Tile?)? and where, if not at the register
local function chore(name, options, kind, need, figure, amiss)
  options.maps = MAPS
  city.goal(name, options, function()
    local have, first = 0, tilth.zones(kind)()
    for zone in tilth.zones(kind) do
      have = math.max(have, figure(zone))
    end
    local register = first and first.holding.register
    local problem, place
    if first and amiss then
      problem, place = amiss(first)
    end
    return have, need, problem, place or register and register.exists and register.tile or nil
  end)
end

chore(
  "first_pen",
  {
    label = "Pen the sheep",
    description = "Close the gap in the ranch's fence, with Fence (N). "
      .. "Then click its register, and choose the sheep as its breeder.",
  },
  "ranch",
  1,
  function(zone)
    return zone.ranch.breeder and pens.is_closed(zone) and 1 or 0
  end,
  function(zone)
    if not pens.is_closed(zone) then
      return "the fence has a gap", zone.map:tile(table.unpack(GAP))
    end
    return not zone.ranch.breeder and "it has no breeder" or nil
  end
)

chore(
  "first_harvest",
  {
    label = "Bring in the harvest",
    description = "The farm's register sows and harvests. "
      .. "Gather 50 grain; a crop takes about ten days.",
  },
  "farm",
  50,
  function()
    return tilth.storage.harvested or 0
  end
)

chore(
  "first_customers",
  {
    label = "Serve 40 customers",
    description = "Leave things for sale at the shop's register. "
      .. "The more people live outside, the more come.",
  },
  "shop",
  40,
  function(zone)
    return zone.shop.sold
  end
)

chore(
  "first_supplies",
  {
    label = "Supply the town",
    description = "Leave food in the storage, and have its register send 10 loads "
      .. "to the town's shops. A shop takes a load only while it has staff and room.",
  },
  "storage",
  10,
  function(zone)
    return zone.storage.loads
  end
)

city.goal("market_town", {
  label = "Grow the hamlet",
  description = "Walk out by the exit, where Build (B) works, "
    .. "and house 60 residents along the roads.",
  maps = MAPS,
  lasting = 500,
}, function(map)
  return map:sum("residents"), 60
end)
