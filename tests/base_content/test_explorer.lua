local outing = require("outing")

local call, act = outing.call, outing.act

local CALM = { ["biomes:creatures_per_chunk"] = 0, ["biomes:weather_days"] = 1000 }

local FIND = [[
  find = function(args)
    local tile = map:nearest({ from = { args.x, args.y }, is = args.is })
    return { tile.x, tile.y }
  end,
  vigor = function() return me.explorer.vigor end,
  strip = function(args) map:fill("type", "wild", args.x, args.y, 30, 1) end,]]

test("walking lifts the fog, which is saved, and steering stops when it is let go", function()
  local game = outing.start("", { settings = CALM })
  equal(game:number("biomes:explored", 280, 250), 0)
  assert(act(game, "biomes:walk", { x = 272, y = 250 }))
  game:step(90)
  equal(call(game, "where"), 272)
  game:load(game:save())
  assert(game:number("biomes:explored", 278, 250) > 0)
  equal(game:number("biomes:explored", 300, 250), 0)
  act(game, "biomes:steer", { dx = -1, dy = 0 })
  game:step(10)
  act(game, "biomes:steer", { dx = 0, dy = 0 })
  game:step(20)
  equal(call(game, "where"), 266)
end)

test("the fog stays behind a wall, until the explorer has walked around it", function()
  local game = outing.start(
    [[build = function()
    map:fill("type", "wild", 380, 380, 40, 40) map:fill("type", "wall", 403, 398, 1, 5)
  end]],
    { settings = CALM }
  )
  call(game, "build")
  call(game, "put", { x = 400, y = 400 })
  equal(game:number("biomes:explored", 403, 400) + game:number("biomes:explored", 396, 400), 8)
  equal(game:number("biomes:explored", 404, 400), 0)
  assert(act(game, "biomes:walk", { x = 404, y = 403 }))
  game:step(40)
  equal(game:number("biomes:explored", 404, 400), 4)
end)

test("the explorer walks up to a tree, gathers it, and makes gear", function()
  local game = outing.start(FIND, { settings = CALM })
  local x, y = call(game, "find", { x = 250, y = 250, is = "small_tree" })
  assert(act(game, "biomes:gather", { x = x, y = y }))
  game:step(80)
  equal(call(game, "has", { item = "biomes:wood" }), 1)
  contains(game:view("tilth:notices"), "Gathered 1 wood")
  contains(select(2, act(game, "biomes:gather", { x = x, y = y })), "nothing to gather")
  contains(
    game:view("tilth:panels", '{"opened": "biomes:pack"}'),
    '"refusal":"that takes 2 stone, 4 wood"'
  )
  call(game, "give", { item = "biomes:wood", count = 3 })
  call(game, "give", { item = "biomes:stone", count = 2 })
  assert(act(game, "biomes:craft", { item = "biomes:staff" }))
  equal(
    call(game, "has", { item = "biomes:wood" }) + call(game, "has", { item = "biomes:staff" }),
    1
  )
end)

test("each hazard does harm, unless the explorer has the gear", function()
  local game = outing.start(FIND, { settings = CALM })
  call(game, "sky", { name = "biomes:clear" })
  for _, case in ipairs({
    { 440, 440, "cactus", "cloak" },
    { 50, 50, "snow", "coat" },
    { 50, 450, "reeds", "mask" },
  }) do
    local x, y = call(game, "find", { x = case[1], y = case[2], is = case[3] })
    call(game, "put", { x = x, y = y })
    game:step(100)
    assert(call(game, "vigor") <= 90, case[3])
    contains(game:view("tilth:notices"), "Protection: " .. case[4])
    call(game, "give", { item = "biomes:" .. case[4] })
    game:step(300)
    equal(call(game, "vigor"), 100)
  end
end)

test("worn out, the explorer is carried home; and a swamp is slow going", function()
  local game = outing.start(FIND, { settings = CALM })
  local function tiles_walked(x, y)
    call(game, "strip", { x = x, y = y })
    call(game, "put", { x = x, y = y })
    act(game, "biomes:steer", { dx = 1, dy = 0 })
    game:step(40)
    act(game, "biomes:steer", { dx = 0, dy = 0 })
    return call(game, "where") - x
  end
  equal(tiles_walked(240, 248), 20)
  assert(tiles_walked(40, 450) <= 11)
  game:step(1000)
  equal(call(game, "where"), 250)
  contains(game:view("tilth:notices"), "collapsed")
end)

test("food tames a creature, which then follows; a fierce one bites", function()
  local game = outing.start(
    FIND
      .. [[
    spawn = function(args) tilth.spawn(args.name, { tile = map:tile(args.x, 250) }) end,
    follower = function() local pet = tilth.entities("follower")() return { pet.x, pet.y } end]],
    {
      settings = { ["biomes:creatures_per_chunk"] = 0, ["biomes:taming_chance"] = 1 },
    }
  )
  call(game, "spawn", { name = "biomes:sheep", x = 253 })
  contains(select(2, act(game, "biomes:tame", { x = 253, y = 250 })), "takes hay")
  call(game, "give", { item = "biomes:hay" })
  assert(act(game, "biomes:tame", { x = 253, y = 250 }))
  game:step(40)
  act(game, "biomes:walk", { x = 266, y = 250 })
  game:step(200)
  near(call(game, "follower"), 266, 3)
  call(game, "spawn", { name = "biomes:zombie", x = 262 })
  game:step(100)
  assert(call(game, "vigor") < 90)
end)

test("each biome has its own creatures", function()
  local game = outing.start(
    [[census = function(args)
      local counts = {}
      for animal in tilth.entities("creature") do
        if animal.tile.biome == args.biome then counts[animal.prototype] = true end
      end
      local names = {}
      for name in pairs(counts) do names[#names + 1] = name ~= "biomes:zombie" and name:sub(8) or nil end
      table.sort(names)
      return table.concat(names, " ")
    end]],
    { settings = { ["biomes:creatures_per_chunk"] = 20 } }
  )
  for _, case in ipairs({
    { 250, 250, "grassland", "cow hen rabbit sheep" },
    { 150, 150, "forest", "bear deer rabbit wolf" },
    { 440, 440, "desert", "lizard scorpion snake" },
    { 50, 50, "mountain", "eagle goat" },
    { 50, 450, "swamp", "frog mosquito snake" },
  }) do
    call(game, "put", { x = case[1], y = case[2] })
    game:step(1)
    equal(call(game, "census", { biome = "biomes:" .. case[3] }), '"' .. case[4] .. '"')
  end
end)

test("only creatures in the active chunks move, and those do not follow along a border", function()
  local game = outing.start([[
    places = function(args)
      local sum = 0
      for animal in tilth.entities({ component = "creature", map = map, x = args.x, y = 200, width = 50, height = 150 }) do
        sum = sum + animal.id * (animal.x + 500 * animal.y)
      end
      return sum
    end]])
  local function active()
    return tonumber(game:view("tilth:avatar"):match('"detail":{[^}]*"x":(%d+)'))
  end
  for _, x in ipairs({ 249, 250, 243, 251 }) do
    call(game, "put", { x = x, y = 260 })
    equal(active(), 200)
  end
  call(game, "put", { x = 241, y = 260 })
  equal(active(), 150)
  local before = { call(game, "places", { x = 200 }), call(game, "places", { x = 310 }) }
  game:step(200)
  assert(before[2] > 0 and call(game, "places", { x = 200 }) ~= before[1])
  equal(call(game, "places", { x = 310 }), before[2])
  assert(select(4, game:info()) > 200, "far chunks are packed")
end)

test("a ruin gives its reward once, and a landmark a view", function()
  local game = outing.start(
    [[
    site = function(args)
      for place in tilth.entities("site") do
        local structure = biomes.definitions.structure[place.site.structure]
        local door = map:nearest({ from = place.tile, is = "paved", cost = "travel_cost" })
        if structure.landmark == args.landmark then return { place.x, place.y, door.x, door.y } end
      end
    end,
    carried = function()
      local count = 0
      for _, amount in pairs(biomes.pack.contents()) do count = count + amount end
      return count
    end]],
    { settings = CALM }
  )
  local function visit(landmark)
    local x, y, door_x, door_y = call(game, "site", { landmark = landmark })
    call(game, "put", { x = door_x, y = door_y })
    assert(act(game, "biomes:walk", { x = x, y = y }))
    game:step(120)
    return x, y
  end
  visit(false)
  local carried = call(game, "carried")
  assert(carried > 0)
  contains(game:view("tilth:notices"), "Found: ")
  visit(false)
  equal(call(game, "carried"), carried)
  local x, y = visit(true)
  assert(game:number("biomes:explored", x + (x < 250 and 30 or -30), y) > 0)
end)

test("weather follows its biome's odds, and climate bears on homes but not on wild land", function()
  local game = outing.start(
    [[
    rainy = function()
      local days = { 0, 0, 0 }
      for index, at in ipairs({ { 250, 250 }, { 150, 150 }, { 450, 450 } }) do
        days[index] = biomes.rain(map:tile(at[1], at[2]))
      end
      return days
    end,
    days = function() tilth.skip_days(2) end,
    town = function(args)
      map:fill("type", "wild", args.x - 8, args.y - 8, 17, 17)
      for index, near in ipairs(map:tile(args.x, args.y).neighbors) do
        near.type = index <= args.count and "residential" or "wild"
      end
    end]],
    { settings = { ["city:move_in"] = 0, ["biomes:creatures_per_chunk"] = 0 } }
  )
  local wet = { 0, 0, 0 }
  for _ = 1, 200 do
    call(game, "days")
    for index, rain in ipairs({ call(game, "rainy") }) do
      wet[index] = wet[index] + rain
    end
  end
  assert(wet[3] == 0 and wet[1] > 40 and wet[2] > wet[1])
  local places = { { 350, 150 }, { 150, 150 }, { 450, 450 }, { 50, 50 }, { 50, 450 } }
  for _, at in ipairs(places) do
    call(game, "town", { x = at[1], y = at[2], count = 3 })
    call(game, "town", { x = at[1] + 20, y = at[2], count = 4 })
  end
  game:step(700)
  for _, at in ipairs(places) do
    equal(game:number("city:health", at[1], at[2]), 100)
    near(game:number("city:health", at[1] + 20, at[2]), 82.5, 3.5)
  end
  assert(
    game:number("city:move_in_chance", 450, 449)
      < game:number("city:move_in_chance", 350, 149) - 0.002
  )
end)

test("the endless map has rivers, and roads that run on from the farm", function()
  local game = outing.start(
    [[survey = function()
    local x, y = me.x - 250, me.y - 250
    map:generate(x, y, 500, 500)
    local network = me.tile:at(0, 3):region("city:network")
    local west, east, north, south = x + 500, x, y + 500, y
    for _, tile in ipairs(network:tiles()) do
      west, east = math.min(west, tile.x), math.max(east, tile.x)
      north, south = math.min(north, tile.y), math.max(south, tile.y)
    end
    for _, tile in ipairs(map:find("river")) do assert(tile.elevation == 0 and tile.flow > 0) end
    return { east - west, south - north, map:count("river"), me.tile:count("farmstead", { radius = 7 }) }
  end]],
    { scenario = "biomes:endless" }
  )
  local across, down, river, farm = call(game, "survey")
  assert(across >= 499 and down >= 499 and river > 500 and farm > 30)
end)

test("the endless map is the same in any order, keeps edits, and a town runs far away", function()
  local TOUR = [[
    digest = function(args)
      local sum = 0
      for _, name in ipairs({ "type", "biome", "feature" }) do
        for at, value in ipairs(map:read(name, args.x, args.y, 100, 100)) do
          sum = (sum * 31 + at * #tostring(value)) % 1000003
        end
      end
      return { sum, tilth.count_entities({ map = map, x = args.x, y = args.y, width = 100, height = 100 }) }
    end,
    size = function() return map.size end]]
  local options = function()
    return { scenario = "biomes:endless", settings = { ["biomes:structure_chance"] = 1 } }
  end
  local forth, back = outing.start(TOUR, options()), outing.start(TOUR, options())
  assert(call(forth, "size") <= 150 * 150 + 500 * 50)
  for step = 0, 3 do
    call(forth, "put", { x = 9000 + 100 * step, y = 700 })
    call(back, "put", { x = 9300 - 100 * step, y = 700 })
  end
  local place = { x = 9100, y = 650 }
  equal(
    table.concat({ call(forth, "digest", place) }, " "),
    table.concat({ call(back, "digest", place) }, " ")
  )

  local game = outing.start(TOUR, { scenario = "biomes:endless" })
  local x, y = call(game, "where")
  assert(act(game, "city:build", { x = x + 1, y = y, type = "residential" }))
  assert(act(game, "city:build", { x = x + 3, y = y, type = "commercial" }))
  call(game, "put", { x = 60000, y = 100 })
  contains(select(2, act(game, "biomes:walk", { x = x, y = y })), "too far")
  game:step(600)
  local hash = game:hash()
  game:color(1000, 1000)
  game:load(game:save())
  equal(game:hash(), hash)
  equal(game:number("city:residents", x + 1, y), 4)
end)
