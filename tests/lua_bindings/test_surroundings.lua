-- Finding entities and tiles from a tile, in handlers and tile rules; and handlers that take turns.

local snippets = require("snippets")

-- Entities come, go, move and change, in actions of which some fail. `check` then compares.
local CHURN = [[
tilth.tile("t") tilth.field("near", { integer = true }) tilth.field("here", { integer = true })
tilth.component("mark") tilth.prototype("animal") tilth.prototype("ox", { parent = "animal" })
tilth.scenario("s", { width = 37, height = 21, fill = "t", chunk_side = 8, wrap = WRAP })
local function churn(map)
  for _ = 1, 6 do
    local one, choice = tilth.entity(math.random(60)), math.random(6)
    if not one then tilth.spawn(choice > 3 and "ox" or "animal", { tile = map:random_tile() })
    elseif choice == 1 then one:remove()
    elseif choice == 2 then one.mark = not one.mark and {} or nil
    else one.tile = choice > 3 and map:random_tile() or nil end
  end
end
tilth.action("fail", function() churn(tilth.map()) tilth.map():tile(0, 0):count_entities("ox") return false, "no" end)
tilth.rule("count", function(tile)
  tile.near, tile.here = tile:count_entities("ox", { radius = 3 }), tile:count_entities("mark")
end)
local function by_hand(tile, matches, radius)
  local count, first = 0, nil
  for one in tilth.entities({ map = tile.map }) do
    local dx, dy = math.abs(one.x - tile.x), math.abs(one.y - tile.y)
    if WRAP then dx, dy = math.min(dx, 37 - dx), math.min(dy, 21 - dy) end
    if matches(one) and dx <= radius and dy <= radius then count, first = count + 1, first or one end
  end
  return count, first
end
local function is_ox(one) return one:is("ox") end
local function is_marked(one) return one.mark end
tilth.on("tick", function()
  local map = tilth.map()
  for _ = 1, 25 do
    local tile, radius = map:random_tile(), math.random(0, 12)
    assert(tile.near == by_hand(tile, is_ox, 3) and tile.here == by_hand(tile, is_marked, 0))
    assert(tile:count_entities("mark", { radius = radius }) == by_hand(tile, is_marked, radius))
    assert(tile:count_entities("animal", { radius = radius }) == by_hand(tile, tostring, radius))
  end
  for one in tilth.entities({ map = map }) do
    assert(one.tile:entity("ox") == select(2, by_hand(one.tile, is_ox, 0)))
  end
  churn(map)
  tilth.act("fail")
  print(map:sum("near") > 0, map:sum("here") > 0)
end)]]

for _, wraps in ipairs({ "false", "true" }) do
  test("counts agree with a plain search, with wrap = " .. wraps, function()
    local game = play({ { "m", (CHURN:gsub("WRAP", wraps)) }, max_history = 1 << 26 })
    game:step(30)
    game:rewind(21)
    game:step(15)
    game:load(game:save())
    game:step(15)
    contains(game:output(), "true\ttrue")
  end)
end

test("uphill and downhill need a better neighbor, and take the first of equals", function()
  snippets.tick([[local tile = map:tile(1, 1)
    assert(tile:uphill("wet", 8) == nil and tile:downhill("hard") == nil)
    tile.west.wet, tile.south.wet, tile.southeast.wet, tile.east.level = 2, 2, 2, -1
    assert(tile:uphill("wet") == tile.south and tile:uphill("wet", 8) == tile.southeast)
    assert(tile:downhill("level") == tile.east and tile.west:downhill("wet") == tile.northwest)]])
end)

test("a tile rule climbs as a handler does", function()
  local game = snippets.load([[tilth.field("best")
    tilth.rule("r", function(tile)
      local up, down = tile:uphill("level", 8), tile:downhill("level")
      tile.best = (up and up.wet or -1) + 100 * (down and down.wet or -1)
    end)
    tilth.on("tick", function(event)
      for index, tile in ipairs(tilth.map():find("grass")) do
        local up, down = tile:uphill("level", 8), tile:downhill("level")
        assert(tile.best == (up and up.wet or -1) + 100 * (down and down.wet or -1))
      end
      for index, tile in ipairs(tilth.map():find("grass")) do tile.wet, tile.level = index, math.random(3) end
    end)]])
  game:step(30)
  assert(game:number("m:wet", 1, 0, 1) == 2)
end)

for _, side in ipairs({ 4, 60 }) do
  test(("random_tile is even among few matches of %d"):format(side * side), function()
    local game = snippets.tick(
      ([[map = tilth.add_map({ width = %d, height = %d, fill = "rock" })
      assert(map:random_tile({ is = "plant" }) == nil)
      map:fill("type", "grass", 0, 0, 3, 2) map:fill("wet", 1, 1, 0, 3, 3)
      tilth.spawn({ tile = map:tile(2, 1) })
      local counts = {}
      for _ = 1, 1500 do
        local tile = map:random_tile({ is = "plant", having = "wet", empty = true })
        counts[tile] = (counts[tile] or 0) + 1
      end
      for tile, n in pairs(counts) do print(tile.x, tile.y, math.abs(n - 500) < 70) end]]):format(
        side,
        side
      )
    )
    equal(game:output(), "1\t0\ttrue\n2\t0\ttrue\n1\t1\ttrue")
  end)
end

test("a handler with every and phase runs in those ticks", function()
  local game =
    snippets.load('tilth.on("tick", { every = 4, phase = 3 }, function(e) print(e.tick) end)')
  game:step(12)
  equal(game:output(), "3\n7\n11")
end)

test("spread gives each entity one turn, and each tick a like share", function()
  local game = snippets.load([[tilth.component("c", { fields = { last = 0 } })
    tilth.patch("s", { setup = function() for i = 1, 2000 do tilth.spawn({ c = i % 10 == 0 and {} or nil }) end end })
    tilth.on("tick", { component = "c", every = 10, spread = true }, function(event)
      local c = event.entity.c
      assert(c.last == 0 and event.tick <= 10 or event.tick == c.last + 10)
      c.last = event.tick
      print(event.tick)
    end)]])
  game:step(30)
  local counts = {}
  for tick in game:output():gmatch("%d+") do
    counts[tonumber(tick)] = (counts[tonumber(tick)] or 0) + 1
  end
  equal(#game.printed, 600)
  for tick = 1, 30 do
    near(counts[tick], 20, 5)
  end
end)

test("a component is the same value for as long as it is held", function()
  local game = snippets.load([[tilth.component("c") tilth.component("d")
    tilth.on("tick", function()
      local id = tilth.spawn({ c = {}, d = {} }).id
      local seen = { [tilth.entity(id).c] = "c", [tilth.entity(id).d] = "d" }
      for _ = 1, 20000 do tilth.spawn({ c = {} }):remove() end
      print(seen[tilth.entity(id).d], seen[tilth.entity(id).c])
    end)]])
  game:step()
  equal(game:output(), "d\tc")
end)

snippets.refusals(snippets.tick, {
  { 'map:tile(0, 0):count_entities("none")', "none" },
  { 'map:tile(0, 0):uphill("type")', "type" },
  { 'map:tile(0, 0):uphill("wet", 6)', "4 or 8" },
  { "map:random_tile({ emtpy = true })", '"empty"' },
  { 'map:random_tile("grass")', "takes a table" },
})

snippets.refusals(snippets.load, {
  { 'tilth.on("day", { every = 2 }, print)', "means nothing" },
  { 'tilth.on("tick", { every = 2, phase = 2 }, print)', "below every" },
  { 'tilth.on("tick", { every = 2, spread = true }, print)', "needs a component" },
  {
    'tilth.prototype("p") tilth.rule("r", function(t) t.wet = t:entity("p") and 1 or 0 end)',
    "a rule with `each`",
  },
})
