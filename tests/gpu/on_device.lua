-- Run by test_mods.sh, which has found a device.

package.path = TEST_FOLDER .. "/lua_bindings/?.lua"
local busy = require("busy_world")
local oracle = require("rule_oracle")
local random_rule = require("random_rules")

local function check_on_device(game)
  contains(game:log(), "rules run on ")
  assert(not game:log():find("the CPU"), game:log())
end

test("random rules give what stock Lua gives", function()
  for seed = 1, tonumber(os.getenv("TILTH_LAST_SEED")) or 30 do
    oracle.check(
      oracle.rule(random_rule(seed, 2, seed % 2 == 0 and "plain")),
      { seed = seed, wrap = seed % 3 == 0, ticks = 1, gpu = 1, watch = check_on_device }
    )
  end
end)

test("events, edits, packing, saves, reloads and rewinds change no hash", function()
  local expected = busy.play(busy.start({ seed = 3 }), 3, 90)
  local game = busy.start({ seed = 3, gpu = 1, chunk_side = 16, max_history = 1 << 24 })
  local upsets = {
    [15] = function()
      game:pack(1)
    end,
    [30] = function()
      game:load(game:save())
    end,
    [45] = function()
      game:reload()
    end,
    [60] = function()
      game:rewind(55)
    end,
  }
  while game:tick() < 90 do
    busy.act(game, 3)
    game:step()
    local tick = game:tick()
    if upsets[tick] then
      upsets[tick]()
      upsets[tick] = nil
    elseif tick % 10 == 0 then
      equal(game:hash(), expected[tick])
    end
  end
  check_on_device(game)
end)
