-- Rewinding, and recordings.

local busy = require("busy_world")
local snippets = require("snippets")

local function with_history(options)
  options = options or {}
  options.max_history = options.max_history or 1 << 24
  options.checkpoint_ticks = options.checkpoint_ticks or 8
  return options
end

test("any kept tick can be rewound to, and the game goes on from there as it did", function()
  local game = busy.start(with_history())
  local hashes = busy.play(game, 1, 40)
  for _, tick in ipairs({ 40, 39, 32, 31, 9, 1, 0 }) do
    game:rewind(tick)
    equal(game:hash(), hashes[tick])
  end
  equal(busy.play(game, 1, 40)[40], hashes[40])
  contains(failure(game.rewind, game, 41), "history has ticks 0 to 40")
end)

local function counter(step)
  return snippets.WORLD
    .. ([[
    tilth.on("tick", function() tilth.storage.n = (tilth.storage.n or 0) + %s print("tick") end)
    tilth.view("n", function() return tilth.storage.n end)
    tilth.action("add", { args = { n = "integer" } }, function(args)
      tilth.storage.n = tilth.storage.n + 1000
      assert(args.n > 0, "too little")
    end)]]):format(step)
end

test("the past is run under the mods of its time, in silence, and the present mods stay", function()
  local game = play(with_history({ { "m", counter(1) } }))
  game:step(5)
  game:write_mod("m", counter(10))
  game:reload()
  game:step(5)
  game:write_mod("m", "broken(")
  game:rewind(7)
  equal(game:view("n"), "25")
  game:rewind(3)
  equal(game:view("n"), "3")
  equal(#game.printed, 10)
  game:step()
  equal(game:view("n"), "13")
  game:rewind(2)
  equal(game:view("n"), "2")
end)

test(
  "after a fault the world stands at the start of the tick, takes the fix and goes on",
  function()
    local faulty = busy.SOURCE
      .. 'tilth.on("tick", function(event) assert(event.tick < 21, "bad day") end)'
    local expected = busy.play(busy.start({}), 2, 30)
    local game = busy.start(with_history())
    game:write_mod("busy", faulty)
    game:reload()
    busy.play(game, 2, 20)
    busy.act(game, 2)
    local before = game:hash()
    for _ = 1, 2 do
      contains(failure(game.step, game), "busy/init.lua:", "bad day", "tick 21")
      equal(game:hash(), before)
    end
    assert(game:save())
    game:write_mod("busy", busy.SOURCE)
    game:reload()
    game:step()
    equal(busy.play(game, 2, 30)[30], expected[30])
  end
)

test("an action that fails halfway is undone", function()
  local game = play(with_history({ { "m", counter(1) } }))
  game:step(3)
  game:act("add", '{"n":1}')
  contains(failure(game.act, game, "add", '{"n":0}'), "too little")
  game:step()
  equal(game:view("n"), "1004")
end)

test("history keeps to its cap, and thins its checkpoints before it loses a tick", function()
  local game = busy.start(with_history({ max_history = 25000, checkpoint_ticks = 2 }))
  local hashes = busy.play(game, 3, 100)
  local first, memory, checkpoints = game:history()
  assert(memory <= 25000 and checkpoints > 2 and checkpoints < 50, memory .. " " .. checkpoints)
  equal(first, 0)
  game:rewind(33)
  equal(game:hash(), hashes[33])
end)

test("actions past the cap push the oldest ticks out", function()
  local game = play(with_history({ { "m", counter(1) }, max_history = 8000 }))
  for _ = 1, 300 do
    game:step()
    game:act("add", '{"n":1}')
    assert(select(2, game:history()) <= 8000)
  end
  local first = game:history()
  assert(first > 0 and first < 300)
  contains(failure(game.rewind, game, 0), "cannot rewind")
  game:rewind(299)
  equal(game:view("n"), tostring(299 + 298000))
end)

test("a world too large for its history says so once, and runs on", function()
  local game = busy.start(with_history({ max_history = 100 }))
  game:step(30)
  equal(#game.notices, 1)
  contains(game:log(), "does not fit")
  equal(select(2, game:history()), 0)
end)

test("without history a rewind says what to set", function()
  local game = snippets.load("")
  contains(failure(game.rewind, game, 0), "max_history")
end)

local function replay(game, recording)
  game:load(recording)
  while select(4, game:history()) do
    game:step()
  end
end

test("a recording replays to the same hash, with its last actions and after a rewind", function()
  local game = busy.start(with_history())
  busy.play(game, 4, 30)
  game:rewind(20)
  busy.play(game, 5, 35)
  game:reload()
  game:act("light", '{"x":1,"y":1}')
  local other = busy.start({ threads = 2, seed = 9 })
  replay(other, game:record())
  equal(other:tick(), 35)
  equal(other:hash(), game:hash())
end)

test("a recording begins where the mods last changed", function()
  local game = play(with_history({ { "m", counter(1) } }))
  game:step(5)
  game:write_mod("m", counter(10))
  game:reload()
  game:step(2)
  local other = prepare({ { "m", counter(10) } })
  other:load(game:record())
  equal(other:tick(), 5)
  other:step(2)
  equal(other:hash(), game:hash())
end)

test("a replay under other rules reports that it ends elsewhere", function()
  local game = play(with_history({ { "m", counter(1) } }))
  game:step(5)
  local other = prepare({ { "m", counter(2) } })
  contains(failure(replay, other, game:record()), "recorded run with " .. game:hash())
  other:step()
  equal(other:view("n"), "12")
end)
