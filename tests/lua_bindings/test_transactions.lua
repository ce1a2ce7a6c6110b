-- Actions and ticks are all or nothing, under default settings.

local snippets = require("snippets")

local function console(game, code)
  return select(2, assert(game:act("tilth:console", ('{"code":%q}'):format(code))))
end

local SHOP = [[
tilth.variable("money", { default = 100 }) tilth.event("built") tilth.event("later")
tilth.component("shop", { fields = { stock = 0 } })
local attempts, log = 0, {}
tilth.on("built", function() tilth.storage.heard = true end)
tilth.action("build", { args = { outcome = "text" } }, function(args)
  tilth.variables.money = tilth.variables.money - 30
  tilth.map():tile(1, 1).type = "rock"
  local shop = tilth.spawn({ tile = tilth.map():tile(1, 1), shop = { stock = math.random(9) } })
  tilth.storage.shops = { shop }
  tilth.after(1, "later") tilth.emit("built") tilth.notify("built") tilth.skip_days(2)
  tilth.add_map({ width = 2, height = 2, fill = "rock" })
  attempts, log[#log + 1] = attempts + 1, args.outcome
  assert(args.outcome ~= "fail", "it fell down")
  return args.outcome ~= "refuse", "no room"
end)
tilth.action("nest", { args = { outcome = "text" } }, function(args)
  return true, (pcall(tilth.act, "build", args))
end)
tilth.view("locals", function() return { attempts, log } end)
]]

for _, outcome in ipairs({ "refuse", "fail" }) do
  local arguments = ('{"outcome":"%s"}'):format(outcome)
  local ways = {
    ["the host's"] = function(game)
      local ran, done = pcall(game.act, game, "build", arguments)
      assert(not (ran and done))
    end,
    ["within another"] = function(game)
      assert(game:act("nest", arguments))
    end,
  }
  for way, attempt in pairs(ways) do
    test(("an action that would %s leaves nothing: %s"):format(outcome, way), function()
      local game, twin = snippets.load(SHOP), snippets.load(SHOP)
      local before = game:hash()
      attempt(game)
      equal(game:hash(), before)
      equal(game:view("locals"), "[0,[]]")
      equal(game:view("tilth:notices"), "[]")
      for _, each in ipairs({ game, twin }) do
        assert(each:act("build", '{"outcome":"done"}'))
        each:step(2)
      end
      equal(game:hash(), twin:hash())
      equal(game:view("tilth:notices"), twin:view("tilth:notices"))
    end)
  end

  test(("so does one within a handler that would %s"):format(outcome), function()
    local handler = 'tilth.on("tick", function() tilth.notify("before") %s tilth.storage.n = 1 end)'
    local attempt = ('pcall(tilth.act, "build", { outcome = %q })'):format(outcome)
    local game = snippets.load(SHOP .. handler:format(attempt))
    local twin = snippets.load(SHOP .. handler:format(""))
    game:step(3)
    twin:step(3)
    equal(game:hash(), twin:hash())
    equal(game:view("tilth:notices"), twin:view("tilth:notices"))
  end)
end

test("an action is undone when a handler of its event fails", function()
  local game = snippets.load(SHOP .. 'tilth.on("built", function() error("too late") end)')
  local before = game:hash()
  contains(failure(game.act, game, "build", '{"outcome":"done"}'), "too late")
  equal(game:hash(), before)
end)

local TRANSFER = [[
local calls = 0
tilth.on("init", function() tilth.storage.a, tilth.storage.b = 100, 0 end)
tilth.on("tick", function(event)
  local storage = tilth.storage
  calls, storage.a = calls + 1, storage.a - 1
  tilth.notify("tick " .. event.tick) print(event.tick)
  assert(event.tick ~= BAD, "halfway")
  storage.b = storage.b + 1
end)
tilth.view("state", function() return { tilth.storage.a, tilth.storage.b, calls } end)
]]

test("a failed tick leaves the world at its start, and nothing is said twice", function()
  local game = snippets.load("local BAD = 6 " .. TRANSFER)
  game:step(5)
  local before = game:hash()
  for _ = 1, 2 do
    contains(failure(game.step, game), "halfway", "tick 6")
    equal(game:hash(), before)
    equal(game:view("state"), "[95,5,5]")
  end
  equal(game:output(), "1\n2\n3\n4\n5\n6\n6")
  equal(select(2, game:view("tilth:notices"):gsub("tick %d", "")), 5)
  game:write_mod("m", snippets.WORLD .. " local BAD = 0 " .. TRANSFER)
  game:reload()
  game:load(game:save())
  game:step()
  equal(game:view("state"), "[94,6,1]")
end)

test("what the host writes stays after a failure, is rewound, and replays", function()
  local source = "local BAD = 9 "
    .. TRANSFER
    .. SHOP
    .. 'tilth.on("changed", function() tilth.storage.changes = (tilth.storage.changes or 0) \z
      + 1 end)'
  local game = snippets.load(source, { max_history = 1 << 24 })
  game:step(3)
  game:put("tilth:type", 2, 2, "m:rock")
  game:step(5)
  local before = game:hash()
  failure(game.act, game, "build", '{"outcome":"fail"}')
  failure(game.step, game)
  equal(game:hash(), before)
  equal(game:type("tilth:type", 2, 2), "m:rock")
  local other = snippets.load(source)
  other:load(game:record())
  other:step(8)
  equal(other:hash(), before)
  equal(select(4, other:history()), false)
  game:rewind(4)
  equal(game:type("tilth:type", 2, 2), "m:rock")
  game:rewind(3)
  equal(game:type("tilth:type", 2, 2), "m:grass")
end)

test("a host's write is undone when a handler of it fails", function()
  local game = snippets.load('tilth.on("changed", function() tilth.storage.x = 1 error("no") end)')
  game:step(2)
  local before = game:hash()
  contains(failure(game.put, game, "tilth:type", 0, 0, "m:rock"), "m/init.lua:2: no")
  equal(game:hash(), before)
  game:step()
end)

test("going back runs no file of a mod again", function()
  local reads, game =
    0, snippets.load("local BAD = 40 " .. TRANSFER, { max_history = 1 << 24, checkpoint_ticks = 4 })
  game:step(39)
  game.progress = {}
  local read = game.read
  function game.read(path)
    reads = reads + 1
    return read(path)
  end
  failure(game.step, game)
  for tick = 38, 0, -1 do
    game:rewind(tick)
    equal(game:view("state"), ("[%d,%d,%d]"):format(100 - tick, tick, tick))
  end
  equal(reads, 0)
  assert(not table.concat(game.progress):find("Loading"))
end)

for what, change in pairs({
  ["a local"] = "rate = 2",
  ["a table's item"] = "rates.wet = 2",
  ["a global"] = "RATE = 2",
  ["the keys of a table"] = "list[#list + 1] = 1",
}) do
  test(("changing %s that a rule captured fails the action, and is undone"):format(what), function()
    local game = snippets.load(
      ([[
      local rate, rates, list = 1, { wet = 1 }, { 1 } RATE = 1
      tilth.rule("r", { when = "applied" }, function(tile)
        tile.wet = rate + rates.wet + RATE + #list end)
      tilth.action("change", function() tilth.storage.x = 1 %s end)
      tilth.view("all", function() return rate + rates.wet + RATE + #list end)]]):format(
        change
      )
    )
    local before = game:hash()
    contains(failure(game.act, game, "change"), "m/init.lua:4: ", 'rule "m:r" captured it')
    equal(game:hash(), before)
    equal(game:view("all"), "4")
    game:step(20)
  end)
end

test("a run forward that differs is an error", function()
  local game = snippets.load(
    -- A query that is left open from tick to tick is the one place where a mod can hide a count.
    [[local open
    tilth.on("tick", function()
      for _ = 1, open and 0 or 300 do tilth.spawn() end
      open = open or tilth.entities()
      tilth.storage.n = (open() or { id = 0 }).id
    end)]],
    { max_history = 1 << 24, checkpoint_ticks = 1000 }
  )
  game:step(300)
  local problem
  for tick = 299, 1, -1 do
    problem = problem or select(2, pcall(game.rewind, game, tick))
  end
  contains(problem, "did not run as it had")
end)

test("the host's savepoints have the mods' state too", function()
  local game = snippets.load("local BAD = 0 " .. TRANSFER)
  local points, hashes = {}, {}
  for tick = 0, 8 do
    points[tick], hashes[tick] = game:savepoint(), game:hash()
    game:step()
  end
  game:release(points[5])
  for _, tick in ipairs({ 8, 6, 4, 4, 0 }) do
    game:restore(points[tick])
    equal(game:hash(), hashes[tick])
    equal(game:view("state"), ("[%d,%d,%d]"):format(100 - tick, tick, tick))
    console(game, "tilth.storage.a = -1")
    game:step(2)
  end
  contains(failure(game.restore, game, points[4]), "there is no savepoint")
end)

test("actions and cancelable events nest 100 deep, and the refusal says so", function()
  local source = [[
    tilth.event("ask", { cancelable = true })
    tilth.on("ask", function(event) if event.left > 1 then tilth.emit("ask",
      { left = event.left - 1 }) end end)
    tilth.action("ask", { args = { left = "integer" } }, function(args) tilth.emit("ask",
      { left = args.left - 1 }) end)
    tilth.action("act", { args = { left = "integer" } }, function(args)
      return args.left == 1 or tilth.act("act", { left = args.left - 1 })
    end)]]
  local game = snippets.load(source)
  for _, action in ipairs({ "ask", "act" }) do
    assert(game:act(action, '{"left":100}'))
    contains(failure(game.act, game, action, '{"left":101}'), "too deeply", "100")
  end
end)

test("a refused action leaves a running query as it was", function()
  local game = snippets.load([[
    tilth.action("move", function()
      tilth.entity(3).tile = tilth.add_map({ width = 1, height = 1, fill = "rock" }):tile(0, 0)
      return false
    end)
    tilth.on("tick", function()
      for _ = 1, 3 do tilth.spawn({ tile = tilth.map():tile(0, 0) }) end
      for entity in tilth.entities({ map = tilth.map() }) do print(entity.id) tilth.act("move") end
    end)]])
  game:step()
  equal(game:output(), "1\n2\n3")
end)

test("returning to a savepoint ends a replay", function()
  local game = snippets.load("", { max_history = 1 << 24 })
  game:step(10)
  game:load(game:record())
  local point = game:savepoint()
  game:step(3)
  game:restore(point)
  game:step(10)
  equal(select(4, game:history()), false)
end)
