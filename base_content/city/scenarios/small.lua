local goal = require("goals")

local TOWN = {
  "....................",
  ".RR..RR..RRRRRRRR...",
  ".RR..RR..RRRRRRRR...",
  ".RR..RR..RR.RR.RR...",
  ".RR..RR..RRRRRRRR...",
  ".RR..RR..RRRRRRRR...",
  "....................",
  "....................",
  ".CC..CC....IIIII....",
  ".CC..CC....II.II....",
  "...........IIIII....",
  "....................",
}

local LEGEND = { R = "residential", C = "commercial", I = "industrial" }

tilth.scenario("small_town", {
  description = "A cool, striped quarter beside a dense one that is cooking its parks.",
  width = #TOWN[1],
  height = #TOWN,
  fill = "wild",
  tags = { "meadow", "small_town" },
  setup = function(map)
    for y, row in ipairs(TOWN) do
      for x, letter in row:gmatch("()(%u)") do
        map:tile(x - 1, y - 1).type = LEGEND[letter]
      end
    end
  end,
})

goal("cool_town", {
  label = "Cool the town",
  description = "Rewild and rebuild until it has 50 homes or more, and none is too hot. "
    .. "Tab shows the heat.",
  maps = "small_town",
  lasting = 200,
}, function(map)
  return map:sum("comfortable"), math.max(map:count("home"), 50)
end)
