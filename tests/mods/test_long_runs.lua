-- Each bundled scenario under a random player who also saves, reloads and rewinds. It ends with the
-- hash of a game that only takes the same actions. TILTH_TICKS=100000 makes the long run, in which
-- memory must also stay level.

local host = require("host")
local json = require("toolkit.text").json
local random_player = require("toolkit.determinism").random_player

local TICKS = tonumber(os.getenv("TILTH_TICKS"))
local TURN, UPSETS = 10, TICKS and 24 or 3

-- Gives the actions that still count, each with its tick; and the most memory in each quarter.
local function play_roughly(game, mod, ticks)
  local as_toolkit = {
    core = game,
    view = function(_, name)
      return (host.read_json(game:view(name)))
    end,
  }
  local next_turn, taken, upsets, memory = random_player(as_toolkit, 5), {}, 0, {}
  while game:tick() < ticks do
    local turn = next_turn()
    if turn.action and game:act(turn.action, json(turn.args)) then
      taken[#taken + 1] = { game:tick(), turn.action, json(turn.args) }
    end
    game:step(TURN)
    if game:tick() >= ticks * (upsets + 1) // (UPSETS + 1) and upsets < UPSETS then
      upsets = upsets + 1
      if upsets % 3 == 1 then
        local goal = math.max(game:tick() - 3 - TURN, (game:history()))
        game:rewind(goal)
        while taken[1] and taken[#taken][1] > goal do
          taken[#taken] = nil
        end
      elseif upsets % 3 == 2 then
        -- A reload of unchanged mods would do nothing.
        game:add(mod)
        game:reload()
      else
        game:load(game:save())
      end
    end
    local quarter = math.min(game:tick() * 4 // ticks + 1, 4)
    memory[quarter] =
      math.max(memory[quarter] or 0, select(5, game:info()) - select(2, game:history()))
  end
  return taken, memory
end

for line in host.read_file(TEST_FOLDER .. "/mods/pinned_hashes.txt"):gmatch("[^\n]+") do
  local mod, scenario = line:match("(%S+) (%S+)")
  -- Without TILTH_TICKS, only those that start quickly.
  if
    TICKS
    or not host.exists(("%s/base_content/%s"):format(host.bundled, mod))
      and scenario:find("^" .. mod)
  then
    test(("%s in %s"):format(mod, scenario), function()
      local game = play({ mod, scenario = scenario, max_history = 1 << 26 })
      local taken, memory = play_roughly(game, mod, TICKS or 120)
      local straight = play({ mod, scenario = scenario })
      for _, action in ipairs(taken) do
        straight:step(action[1] - straight:tick())
        assert(straight:act(action[2], action[3]))
      end
      straight:step(game:tick() - straight:tick())
      equal(straight:hash(), game:hash())
      if TICKS then
        print(
          ("%s: %d actions; MB by quarter: %.1f %.1f %.1f %.1f"):format(
            line:match("%S+ %S+"),
            #taken,
            memory[1] / 1e6,
            memory[2] / 1e6,
            memory[3] / 1e6,
            memory[4] / 1e6
          )
        )
        assert(memory[4] < 1.25 * math.max(memory[2], memory[3]), "memory grows")
      end
    end)
  end
end
