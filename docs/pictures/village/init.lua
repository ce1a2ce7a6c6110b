-- The town at the top of the README.

tilth.blueprint("plan", {
  grid = [[
    ...............~~.............
    ..HH.H...H.HS..~~..H.HA.......
    .#############.~~.########....
    .#.HH.S.H.#.H#.~~.#.H..O.##...
    .#H.......#..#==###H....H.#H..
    H#....H.L.#H...~~.#.......#...
    .#H...#####S...~~~#C.....H#H..
    ##....#.H.H.....~~##S...###...
    .#S..##..........~~#.H.##.H...
    .#####..I.Q.I.Q..~~#####......
    ..H.H#############=#.I.Q......
    .......I.Q.S.H...~~...........
  ]],
  legend = {
    ["."] = "wild",
    ["~"] = "city:water",
    ["#"] = "road",
    ["="] = "bridge",
    H = "residential",
    A = "residential",
    S = "commercial",
    I = "industrial",
    Q = "quarry",
    O = "commercial",
    L = "school",
    C = "clinic",
  },
})

tilth.scenario("village", {
  width = 30,
  height = 12,
  fill = "wild",
  tags = { "meadow" },
  setup = function(map)
    map:stamp("plan", 0, 0)
  end,
})
