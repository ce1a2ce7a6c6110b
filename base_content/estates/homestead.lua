-- The whole game: the wide world, a hamlet by the farm, and a yard in which several zones overlap.

local areas = require("areas")
local biomes = require("biomes:api")
local interiors = require("interiors")

tilth.blueprint("yard", {
  grid = [[
    ######################
    #....................#
    #.rrrrrr...WWWWWWWWW.#
    #.rrrrrr...W_______W.#
    #.rrrrrr...W_______W.#
    #.rrrrrr...W_______W.#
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

tilth.scenario("homestead", {
  description = "Click a register to run its zone. Gather goods for the shop, "
    .. "find exhibits, tame a breeder, and grow a city of customers.",
  width = 500,
  height = 500,
  fill = "wild",
  chunk_side = 50,
  tags = { "biomes", "town_goals", "by_plan" },
  setup = function(map)
    local farm = biomes.make_world(map)
    farm.type = "yard"
    local home = areas.create("estates:yard", farm)
    for index, kind in ipairs({
      "residential",
      "commercial",
      "residential",
      "commercial",
      "residential",
    }) do
      local tile =
        assert(map:nearest({ from = { farm.x - 6 + 2 * index, farm.y - 3 }, is = "wild" }))
      tile.type, tile.feature = kind, nil
    end
    areas.enter(home)
    tilth.spawn(
      "sheep",
      { tile = biomes.explorer().tile.north, creature = { tame = true }, follower = {} }
    )
    for item, count in pairs({ wood = 12, berries = 10, hay = 4 }) do
      biomes.pack.add("biomes:" .. item, count)
    end
  end,
})
