-- The ants of mods/ants, strewn over a large map. A third are laden, and so lay a trail.

local count = tilth.setting("count", { default = 10000, integer = true })
local side = tilth.setting("side", { default = 2048, integer = true })

local function setup(map)
  for index = 1, count do
    tilth.spawn(
      "worker",
      { tile = map:random_tile(), ant = { way = math.random(8), laden = index % 3 == 0 } }
    )
  end
end
tilth.scenario("plain", { width = side, height = side, fill = "soil", setup = setup })
