-- A random mod, with refusals, errors, saves, reloads and rewinds thrown in, matches at every tick
-- a run that has none of them.

local random_mod = require("random_mods")

local TICKS, SEEDS = 40, 12 * (tonumber(os.getenv("TILTH_TEST_EFFORT")) or 1)

local function act(game, number, outcome)
  return game:act("a" .. number, ('{"outcome":"%s"}'):format(outcome))
end

-- What the host does before each tick, in both runs.
local function take_turn(game)
  local tick = game:tick()
  if tick % 3 == 0 then
    assert(act(game, tick % 4 + 1, "done"))
  end
  if tick % 5 == 0 then
    game:put("tilth:type", tick % 20, 3, "m:rock")
  end
  game:step()
end

local UPSETS = {
  function(game)
    assert(not act(game, math.random(4), "refuse"))
  end,
  function(game)
    contains(failure(act, game, math.random(4), "fail"), "failed on purpose")
  end,
  function(game)
    local point = game:savepoint()
    game:put("m:wet", 0, 0, 1e30)
    local before = game:hash()
    if not pcall(game.step, game) then
      equal(game:hash(), before)
    end
    game:restore(point)
    game:release(point)
  end,
  function(game)
    game:load(game:save())
  end,
  function(game)
    game:reload()
  end,
  function(game)
    game:add("m") -- the same mods by another request, so that a fresh Lua state takes over
    game:reload()
  end,
  function(game)
    game:view("scribble")
  end,
  function(game)
    game:pack()
  end,
  function(game)
    local tick = math.max(game:history(), game:tick() - math.random(0, 5))
    if game.max_history > 0 and tick <= game:tick() then
      game:rewind(tick)
    end
  end,
  function(game)
    if game.max_history > 0 then
      local actions = select(5, game:history())
      assert(act(game, math.random(4), "done"))
      game:step(math.random(0, 1))
      game:undo(actions)
    end
  end,
  function(game)
    if game.max_history > 0 then
      game:load(game:record())
      while select(4, game:history()) do
        game:step()
      end
    end
  end,
}

for seed = 1, SEEDS do
  test("seed " .. seed, function()
    local source, plain = random_mod(seed)
    local unbroken, expected = play({ { "m", plain }, seed = seed }), {}
    for tick = 0, TICKS do
      expected[tick] = unbroken:hash()
      take_turn(unbroken)
    end
    local game = play({
      { "m", source },
      seed = seed,
      max_history = seed % 3 == 0 and 0 or 1 << 24,
      checkpoint_ticks = math.random(0, 6),
    })
    while game:tick() < TICKS do
      take_turn(game)
      for _ = 1, math.random(-2, 2) do
        UPSETS[math.random(#UPSETS)](game)
      end
      equal(game:hash(), expected[game:tick()])
    end
    equal(game:log(), "")
  end)
end
