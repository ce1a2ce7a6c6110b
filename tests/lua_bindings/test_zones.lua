-- Zones, blueprints and borrowed maps.

local BASE = [[
tilth.tile("grass") tilth.tile("rock") tilth.field("wet") tilth.component("garden", { on = "zone", fields = { blooms = 0 } })
tilth.prototype("park", { parent = "tilth:zone", components = { garden = {} } }) tilth.prototype("bench")
local function ids(iterator) local list = {} for zone in iterator do list[#list + 1] = zone.id end return table.concat(list, ",") end
]]

local function start(setup, more, options)
  options = options or {}
  local scenario = 'tilth.scenario("s", { width = 40, height = 30, fill = "grass", '
    .. "setup = function(map)\n%s end })\n"
  options[1] = { "m", BASE .. scenario:format(setup) .. (more or "") }
  return play(options)
end

test("zones match a model through random edits, removals and saves", function()
  local game = start(
    [[
    for index = 1, 6 do tilth.storage[index] = { zone = map:add_zone("park"), tiles = {} } end]],
    [[
    tilth.on("tick", function()
      local map, index = tilth.map(), math.random(6)
      local entry, x, y = tilth.storage[index], math.random(0, 39), math.random(0, 29)
      local width, height, present = math.random(math.min(40 - x, 20)), math.random(math.min(30 - y, 12)), math.random() < 0.55
      entry.zone:reshape({ [present and "add" or "remove"] = { { x, y, width, height } } })
      for at = 0, width * height - 1 do entry.tiles[(y + at // width) * 40 + x + at % width] = present or nil end
      if math.random(20) == 1 then
        entry.zone:remove()
        table.remove(tilth.storage, index)
        entry = { zone = map:add_zone("park"), tiles = {} }
        table.insert(tilth.storage, entry)
      end
      local listed, count, least, most = entry.zone:tiles(), 0, 40, -1
      for at in pairs(entry.tiles) do
        count, least, most = count + 1, math.min(least, at % 40), math.max(most, at % 40)
        assert(listed[count] == map:tile(at % 40, at // 40))
      end
      local zone = entry.zone.zone
      assert(#listed == count and zone.size == count and (count == 0 or zone.x == least and zone.width == most - least + 1))
      for _ = 1, 20 do
        local tile, here, near = map:tile(math.random(1, 38), math.random(1, 28)), {}, {}
        for _, other in ipairs(tilth.storage) do
          local any = other.tiles[tile.y * 40 + tile.x]
          assert(other.zone:covers(tile) == (any == true))
          here[#here + 1] = any and other.zone.id
          for _, side in ipairs(tile.neighbors8) do any = any or other.tiles[side.y * 40 + side.x] end
          near[#near + 1] = any and other.zone.id
        end
        assert(ids(tilth.zones({ tile = tile })) == table.concat(here, ","))
        assert(ids(tilth.zones({ tile = tile, radius = 1 })) == table.concat(near, ","))
      end
    end)]]
  )
  for _ = 1, 6 do
    game:step(50)
    local hash = game:hash()
    game:load(game:save())
    equal(game:hash(), hash)
  end
end)

test("a zone has an owner and a map or none, and outlasts its map", function()
  local game = start([[
    local owner, other = tilth.spawn("bench"), tilth.add_map({ width = 3, height = 3, fill = "rock" })
    local near = map:add_zone("park", { tiles = { { 7, 7 }, map:tile(8, 7) }, owner = owner })
    local far, loose = other:add_zone("zone", { tiles = { { 0, 0, 3, 3 } } }), tilth.add_zone("park")
    assert(near.zone.owner == owner and near.map == map and not near.tile and not owner.zone and not loose.map)
    assert(not far:covers(map:tile(1, 1)))
    print(ids(tilth.zones()), ids(tilth.zones("garden")), ids(tilth.zones({ map = other })))
    other:remove()
    assert(far.zone.size == 0 and not far.map)
    far:reshape({ map = map, add = { { x = 7, y = 7 } } })
    near:reshape({ owner = false })
    print(ids(tilth.zones({ tile = map:tile(7, 7) })), near.zone.owner, near.zone.size)]])
  equal(game:output(), "2,3,4\t2,4\t3\n2,3\tnil\t2")
end)

test("a wrong zone is refused with its line, and leaves nothing", function()
  for call, words in pairs({
    ['map:add_zone("park", { tiles = { { 1, 1 }, { 39, 29, 2, 1 } } })'] = "tiles[2] "
      .. "of the new zone is 2x1 at x = 39, y = 29",
    ['map:add_zone("bench")'] = 'must descend from "tilth:zone"',
    ['map:add_zone("park", { tile = 1 })'] = 'did you mean "tiles"',
    ['map:add_zone("park", { tiles = { { 1.5, 2 } } })'] = "whole number",
    ['tilth.add_zone("park", { tiles = { { 1, 2 } } })'] = "needs the zone to have a map",
    ['map:add_zone("park", { components = { garden = { bloms = 1 } } })'] = '"blooms"',
  }) do
    local game =
      start(("print(pcall(function() %s end)) print(tilth.count_entities())"):format(call))
    contains(game:output(), "m/init.lua:5", words, "\n0")
  end
end)

test(
  "time reaches each zone once, in order, and loads no map; a jump is told to the host",
  function()
    local source = [[
    tilth.on("month", { component = "garden" }, function(event)
      event.entity.garden.blooms = event.entity.garden.blooms + 1
      print(event.entity.id .. ":" .. event.entity.garden.blooms .. ":" .. event.entity.zone.size)
    end)
    tilth.action("skip", { args = { days = "integer" } }, function(args)
      tilth.skip_days(args.days)
    end)]]
    local game = start(
      [[
    for index = 1, 3 do
      local other = tilth.add_map({ width = 9, height = 9, fill = "grass" })
      other:tile(1, 1).type = "rock"
      other:add_zone("park", { tiles = { { 0, 0, index, 1 } } })
      other:unload()
    end]],
      source
    )
    game:act("m:skip", '{"days": 65}')
    equal(game:output():gsub("\n", " "), "1:1:1 2:1:2 3:1:3 1:2:1 2:2:2 3:2:3")
    equal(select(4, game:info()), 3)
    contains(game:view("tilth:notices"), '"days":65', '"months":2')
  end
)

test("a borrowed map is put away again with its changes, also after an error", function()
  local game = start([[
    map:tile(1, 1).wet = 1
    local bench = tilth.spawn("bench", { tile = map:tile(2, 2) })
    map:unload()
    print(map:borrow(function(same) same:tile(2, 2).wet = 5 return same == map, bench.x end))
    print(pcall(map.borrow, map, function() map:tile(3, 3).type = "rock" error("oops") end))]])
  contains(game:output(), "true\t2\nfalse\tm/init.lua:9: oops")
  equal(select(4, game:info()), 2)
  equal(game:number("m:wet", 2, 2) .. game:type("tilth:type", 3, 3), "5.0m:rock")
end)

local function blueprint(grid, rest)
  local legend = '{ ["."] = "grass", ["é"] = { type = "rock", wet = 2 } }'
  return ('tilth.blueprint("b", { grid = %s, legend = ' .. legend .. ", %s })"):format(
    grid,
    rest or ""
  )
end

test("a blueprint makes tiles, entities and zones, however its grid is indented", function()
  local rest = [[
    entities = { { prototype = "bench", mark = "é" }, { prototype = "bench", at = { 0, 0 } } },
    zones = { { id = "a", prototype = "park", mark = "é", tiles = { { 0, 0 } }, components = { garden = { blooms = 4 } } },
      { id = "b", prototype = "zone", tiles = { { 0, 0, 3, 2 } } } }]]
  local hashes = {}
  for index, grid in ipairs({ '"..é\\n.éé"', "[[\r\n\r\n\t  ..é  \r\n\t  .éé\r\n \r\n]]" }) do
    local game = start(
      [[
      local other, zones = tilth.add_map({ blueprint = "b" })
      print(other.width, other.height, other:sum("wet"), zones.a.zone.size, zones.a.garden.blooms, zones.b.zone.size)
      print(map:stamp("b", 10, 20).a.zone.x, map:tile(12, 21).type, tilth.count_entities({ map = map }))
      zones.a:remove()]],
      blueprint(grid, rest)
    )
    equal(game:output(), "3\t2\t6.0\t4\t4\t6\n10\tm:rock\t4")
    hashes[index] = game:hash()
    game:reload()
    equal(game:hash(), hashes[1])
  end
  local scenario = 'tilth.scenario("t", { blueprint = "b", '
    .. "setup = function(map, zones) print(map.width, zones.b.id) end })"
  equal(
    start("", blueprint('"..é\\n.éé"', rest) .. scenario, { scenario = "m:t" }):output(),
    "3\t6"
  )
end)

test("a wrong blueprint is refused with its file, row and column", function()
  local outside = 'zones = { { id = "a", prototype = "park", tiles = { { 2, 0 } } } }'
  for source, words in pairs({
    [blueprint('"...\\n.."')] = "row 2 has 2 columns, and row 1 has 3",
    [blueprint('"...\\n.éx"')] = '"x" in row 2, column 3, which is not in the legend',
    [blueprint('" "')] = "has no rows",
    [blueprint('".."', outside)] = "x = 2, y = 0, which is not within the 2x1 map",
    [blueprint(
      '".."',
      'zones = { { id = "a", prototype = "park" }, { id = "a", prototype = "park" } }'
    )] = 'the id "a", as zones[1] does',
    [blueprint('".."', 'zones = { { id = "a", prototype = "park", mark = "é" } }')] = "nowhere "
      .. "in the grid",
    [blueprint('".."', 'entities = { { prototype = "bench" } }')] = 'needs "at" or a mark',
    ['tilth.prototype("x", { parent = "y" }) tilth.prototype("y", { parent = "x" })'] = "parents "
      .. "go in a circle",
  }) do
    contains(failure(start, "", source), "m/init.lua:6", words)
  end
  contains(
    failure(start, 'map:stamp("b", 39, 0)', blueprint('".."')),
    "m/init.lua:5",
    "not within the 40x30 map"
  )
end)
