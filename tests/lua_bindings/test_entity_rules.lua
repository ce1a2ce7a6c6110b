-- Entity rules: their order, their faults, and how they work with the rest.

local twins = require("twins")

local function as_rule(body, options, more)
  local way = ('tilth.rule("r", { each = "body", %s }, act) %s'):format(options or "", more or "")
  return twins.start(twins.act(body), way, {})
end

local function printed_in(game, ticks)
  game:step(ticks)
  return (game:output():gsub("\n", " "))
end

local function source_of(mod)
  local file <close> = assert(io.open(("%s/../mods/%s/init.lua"):format(TEST_FOLDER, mod)))
  return file:read("a")
end

-- The tile rules are left out, since they would come after the entity rules and before a handler.
for mod, kinds in pairs({ schelling = "mood", wolves = "sheep wolf", ants = "ant" }) do
  test(mod .. " gives the same world from handlers", function()
    local source = source_of(mod):gsub(', order = "random"', "")
    source = source
      .. 'for _, name in ipairs(tilth.list("rule")) do\n'
      .. "  local rule = tilth.get('rule', name)\n"
      .. "  if not rule.each and not rule.when then tilth.disable('rule', name) end\n"
      .. "  if rule.each and AS_HANDLERS then\n"
      .. "    local query = { [KEY] = rule.each }\n"
      .. "    tilth.disable('rule', name)\n"
      .. "    tilth.on('tick', function()\n"
      .. "      for own in tilth.entities(query) do rule.run(own) end end)\n"
      .. "end end"
    source = source:gsub("KEY", kinds:find(" ") and '"prototype"' or '"component"')
    local rule = play({ { mod, (source:gsub("AS_HANDLERS", "false")) } })
    local handler = play({ { mod, (source:gsub("AS_HANDLERS", "true")) } })
    local start = rule:hash()
    rule:step(mod == "ants" and 80 or 5)
    handler:step(mod == "ants" and 80 or 5)
    equal(rule:hash(), handler:hash())
    assert(rule:hash() ~= start)
  end)
end

for _, case in ipairs({
  { "while own.id == 3 do own.body.age = 1 end", "endless loop" },
  { "own.body.mass = own.body.mass + (own.id ~= 3 and 1 or nil)", "arithmetic on a nil value" },
  { "if own.id == 3 then own:remove() end own.tile = own.tile", "entity 3 has been removed" },
  { "if own.id == 3 then own.mark = nil own.mark.level = 1 end", "index a nil value" },
  { "own.body.count = 7 // (3 - own.id)", "zero" },
  { "own.body.mass = 1 / (3 - own.id)", "NaN or infinity" },
  { "own.tile = own.id == 3 and own.tile:at(9, 0) or own.tile", "off the map" },
  { "own.body.age = #{ own.id ~= 3 and own or nil, own }", "no one length" },
  { "own.body.count = own.id == 3 and 0.5 or 1", "a whole number, not 0.5" },
  { "assert(own.id ~= 3, 'the third')", "the third" },
  { "if own.id == 3 then own:travel('legs', { 99, 99 }) end", "99" },
}) do
  test("a fault has its line, tick and entity, and undoes the tick: " .. case[1], function()
    local game = as_rule(
      "own.tile.a = own.tile.a + math.random(3) own.body.age = own.body.age + 1\n"
        .. ("if tilth.tick() == 4 then %s end"):format(case[1])
    )
    game:step(3)
    local hash = game:hash()
    contains(failure(game.step, game), "m/init.lua:2: ", case[2], "tick 4", "entity 3")
    equal(game:tick(), 3)
    equal(game:hash(), hash)
  end)
end

for _, case in ipairs({
  { "own.bdy.mass = 1", '"m:body"' },
  { "own.body.mas = 1", '"mass"' },
  { "own.body.name = 4", "holds text" },
  { "for _ in ipairs(tilth.entities()) do own:remove() end", "no ipairs" },
  { "for _, other in tilth.entities() do own.body.mass = other and 1 or 2 end", "one value" },
  { "tilth.entities('lamb')", '{ prototype = "lamb" }' },
  { "own.x = 1", "set entity.tile" },
  { "tilth.storage.count = own.id", "storage" },
  { "tilth.add_map({})", "emit an event" },
  { "own.body[own.body.name] = 1", "must be known when the rule loads" },
  { "for other in tilth.entities({ radios = 2 }) do other:remove() end", '"radius"' },
  { "local function f(n) return n > 0 and f(n - 1) end f(own.id)", "recurse" },
}) do
  test("is refused at load: " .. case[1], function()
    contains(failure(as_rule, "\n" .. case[1]), "m/init.lua:2: ", case[2])
  end)
end

test("options that do not go together are refused", function()
  contains(failure(as_rule, "", 'when = "applied"'), 'must be "tick"')
  contains(failure(as_rule, "", "", 'tilth.rule("t", { order = "id" }, print)'), "with each")
  contains(failure(as_rule, "", "", 'tilth.rule("t", { each = "lamp" }, print)'), '"m:lamb"')
end)

test("one made in the pass waits, and one removed is passed by", function()
  local game = as_rule([[print(own.id)
    if own.id == 2 and tilth.tick() == 1 then
      tilth.spawn("lamb")
      for other in tilth.entities("body") do
        if other.id > 2 and other.id < 12 then other:remove() end
      end
    end]])
  equal(printed_in(game, 2), "1 2 12 1 2 12 13")
end)

test("each takes a prototype with its descendants", function()
  local way = 'tilth.rule("r", { each = "%s" }, act)'
  equal(printed_in(twins.start(twins.act("print(own.id)"), way:format("lamb"), {})), "3 6 9 12")
  local all = printed_in(twins.start(twins.act("print(own.id)"), way:format("sheep"), {}))
  equal(all, "1 2 3 4 5 6 7 8 9 10 11 12")
end)

test("on, maps, every and phase choose the turns", function()
  local game = as_rule("print(own.tile.type, tilth.tick())", 'on = "rock", every = 3, phase = 2')
  local turns = printed_in(game, 6)
  contains(turns, "m:rock\t2", "m:rock\t5")
  equal(turns:gsub("m:rock\t[25] ?", ""), "")
  equal(printed_in(as_rule("print(1)", 'maps = "elsewhere"')), "")
  local pause = 'tilth.on("tick", function() tilth.map().paused = true end)'
  equal(printed_in(as_rule("if own.id == 1 then print(1) end", "", pause), 3), "1")
end)

test("it runs in its place among the tile rules", function()
  local around = [[tilth.rule("first", { before = "r" }, function(tile) tile.whole = 5 end)
    tilth.rule("last", function(tile) tile.b = tile.whole end)
    tilth.on("tick", function() print(tilth.entity(1).tile.b) end)]]
  equal(
    printed_in(as_rule("if own.id == 1 then own.tile.whole = own.tile.whole + 1 end", "", around)),
    "6.0"
  )
end)

test("a random order is even, and draws on no stream", function()
  local game = as_rule("if own.id <= 3 then print(own.id) end", 'order = "random"')
  local counts, orders = {}, 0
  for order in printed_in(game, 1200):gmatch("%d %d %d") do
    counts[order] = (counts[order] or 0) + 1
  end
  for _, count in pairs(counts) do
    near(count, 200, 50)
    orders = orders + 1
  end
  equal(orders, 6)
  local by_id = as_rule("")
  by_id:step(1200)
  equal(game:hash(), by_id:hash())
end)

test("its events are delivered after the rules, with the entity", function()
  local heard =
    'tilth.on("ping", function(event) print(event.entity.id, event.entity.body.age) end)'
  local game = as_rule("if own.id == 2 then own:emit('ping') own.body.age = 8 end", "", heard)
  contains(printed_in(game), "2\t8")
end)

test("it starts journeys, and a move ends one", function()
  twins.check(twins.act([[
    if own.id == 1 and tilth.tick() == 1 then own:travel("legs", { own.x < 3 and 6 or 0, 0 }) end
    if own.journey then own:hold() print(own.journey and own.journey.vehicle) own.tile = own.tile end
    print(own.journey == nil)]]))
end)

test("its journeys start to move a tick sooner than those of a tick handler", function()
  local source = twins.act([[
    if own.id > 1 or tilth.tick() > 1 then return end
    own.tile = own.map:tile(0, 0)
    own:travel("legs", { 3, 0 })]]) .. ' tilth.on("arrived", function(event) print(event.tick) end)'
  equal(printed_in(twins.start(source, twins.AS_RULE, {}), 5), "3")
  equal(printed_in(twins.start(source, twins.AS_HANDLER, {}), 5), "4")
  equal(twins.check(source, { before_journeys = true, ticks = 5 }), "3")
end)

for _, body in ipairs({
  "local near = tilth.entities({ tile = own.tile, radius = 2 }) print(near())\n"
    .. "for other in near do print(other.id) break end for other in near do print(other.id) end",
  "print(tilth.entities({ tile = own.tile, component = 'mark' })())",
  "local list = {} for other in tilth.entities('body') do list[#list + 1] = other end\n"
    .. "table.sort(list, function(a, b) return a.x <= b.x end) print(list[own.id].id)",
  "local list = { own.x, own.y, 3, math.random(9), 1 } table.sort(list) print(list[2], list[4])",
  "own.mark = own.x > 2 and {} or own.y > 2 and { level = own.id } or nil\n"
    .. "own.tile = own.map:random_tile()",
  "if own.id < 5 then tilth.spawn('lamb', { mark = own.id > 2 and { level = 8 } }) end",
  "if own.id < 5 then tilth.spawn('lamb', { mark = own.id > 2 and { level = 8 } or nil }) end",
  "own.body = ({ { mass = 2, name = 'a' }, { goal = own.tile } })[math.random(2)]",
  "for index, tile in pairs(own.tile.neighbors) do print(index, tile.exists) end",
}) do
  test("as in a handler: " .. body, function()
    twins.check(twins.act(body))
  end)
end

test("rows that move in the middle of a pass are found again", function()
  twins.check(
    twins.act(
      [[
    local friend = own.body.friend
    own.body.age = own.body.age + own.id
    if friend and friend.exists then
      if tilth.tick() % 4 == 0 then friend:remove() else friend.mark = not friend.mark and {} or nil end
    end
    for _ = 1, tilth.tick() % 4 < 2 and 4 or 0 do
      own.body.friend = tilth.spawn("sheep", { tile = own.tile, body = { friend = own } })
    end
    own.tile = own.map:random_tile()
    local other = own.tile:entity("sheep")
    if other ~= own and math.random(3) == 1 then other.body = not other.body and {} or nil end
    if own.mark then own.mark.level = own.mark.level + own.body.age end
    if math.random(8) <= (tilth.tick() % 4 < 2 and 1 or 6) and own.id > 12 then own:remove() end]]
    ),
    { ticks = 12 }
  )
end)

test("an operator meets integers, then floats, then both", function()
  twins.check(twins.act([[
    local step = tilth.tick() == 1 and 1 or tilth.tick() == 2 and 2 or math.random(2)
    local n = step == 1 and own.id or own.id + 0.0
    local large = step == 1 and 1 << 53 or 2.0 ^ 53
    print(n + 1, 3 - n, n * n, n < 6, 6 <= n, large < (1 << 53) + 1, large + ((1 << 53) + 1))]]))
end)

test("it removes a zone with its entity", function()
  twins.check([[tilth.prototype("lot", { parent = "tilth:zone" })
    tilth.on("tick", function() tilth.map():add_zone("lot", { tiles = { { 1, 1 } } }) end)
    ]] .. twins.act([[
    if own.id == 1 and tilth.tick() == 3 then
      for zone in tilth.zones({ tile = own.map:tile(1, 1) }) do zone:remove() break end
    end]]))
end)

test("it goes across sides that wrap", function()
  local output = twins.check(
    twins.act([[own.tile = own.tile:at(-1, 1)
      print(own.tile:count_entities("body", { radius = 9 }), own.tile:count_entities("lamb", { radius = 2 }))
      for other in tilth.entities({ tile = own.tile, radius = 1 }) do print(other.id) end]]),
    { world = "wrap = true", ticks = 8 }
  )
  contains(output, "12\t")
end)

test("it walks onto land that is not generated yet", function()
  local source = [[tilth.tile("t") tilth.field("f") tilth.prototype("ant")
    tilth.rule("make", { when = "generated" }, function(tile) tile.f = tile.x end)
    local function act(own) own.tile = own.tile:uphill("f") own.tile.f = own.tile.f - 0.5 end
    tilth.scenario("s", { width = 4000, height = 4000, fill = "t", lazy = true, chunk_side = 8,
      setup = function(map) tilth.spawn("ant", { tile = map:tile(0, 9) }) end })]]
  local rule = play({ { "m", source .. 'tilth.rule("r", { each = "ant" }, act)' } })
  local handler =
    play({ { "m", source .. 'tilth.on("tick", function() act(tilth.entity(1)) end)' } })
  rule:step(40)
  handler:step(40)
  equal(rule:number("m:f", 40, 9, 1), 39.5)
  equal(rule:hash(), handler:hash())
end)

local CROWDING = [[tilth.field("crowd", { integer = true })
tilth.rule("count", function(tile) tile.crowd = tile:count_entities("wolf", { radius = 2 }) end)
tilth.rule("flee", { each = "sheep" }, function(own)
  own.tile = own.tile:downhill("crowd") or own.tile
end)]]

test("pairs of instructions that run as one give what a handler gives", function()
  for _, body in ipairs({
    "local to = own.tile.neighbors8[math.random(8)] if to.exists then own.tile = to end",
    "local to = own.tile.neighbors[math.random(4)] print(to.x, to.y, to.exists)",
    "local to = own.tile.neighbors8[math.random(own.id % 8 + 1)] print(to.x, to.y)",
    "local odds = ({ 0.5, 1, 0 })[own.id % 3 + 1] if math.random() < odds then print(own.id) end",
    "local it = ({ 3, 4.0, 'a' })[own.id % 3 + 1] if own.tile.whole == it then print(it) end",
  }) do
    twins.check(twins.act(body), { ticks = 8 })
    twins.check(twins.act(body), { ticks = 8, world = "wrap = 'x'" })
  end
end)

test("saving, reloading, rewinding, packing and threads change nothing", function()
  local plain = play({ { "wolves", source_of("wolves") .. CROWDING }, sleep = 0 })
  local game = play({
    { "wolves", source_of("wolves") .. CROWDING },
    memory_budget = 1,
    max_history = 1 << 26,
    threads = 3,
  })
  plain:step(30)
  game:step(10)
  game:load(game:save())
  game:step(5)
  game:reload()
  game:step(10)
  game:rewind(17)
  game:step(13)
  equal(game:hash(), plain:hash())
  local again = prepare({ { "wolves", source_of("wolves") .. CROWDING } })
  again:load(game:record())
  again:step(select(6, again:history()) - again:tick())
  equal(again:hash(), plain:hash())
end)
