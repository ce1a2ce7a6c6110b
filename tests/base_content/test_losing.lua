-- Careless and random players lose, are told why beforehand, and are never left to stall.

local Screen = require("screen")
local careless = require("careless")

local SEEDS = tonumber(os.getenv("TILTH_SEEDS")) or 3

local SMALL = { "city:valley", "city:quarry_hill", "city:elk_run", "city:fenland", "city:island" }

local WARNINGS = {
  bankrupt = "city:bankruptcy",
  died = "city:dead_land",
  ["given up"] = "city:empty_town",
  ["Time ran out"] = "city:deadline",
}

local function check_defeat(screen, ending)
  assert(ending.text and not ending.won, "it was not lost")
  for reason, warning in pairs(WARNINGS) do
    if ending.text:find(reason) then
      assert(screen.game:info() - screen.warnings[warning] >= 1300, "the warning came late")
      assert(ending.back_to < screen.warnings[warning])
      return
    end
  end
  error("it gives no reason: " .. ending.text)
end

for name, player in pairs(careless) do
  test("a player loses by " .. name, function()
    for _, scenario in ipairs({ "estates:homestead", "biomes:frontier", table.unpack(SMALL) }) do
      for seed = 1, scenario:find("^city") and SEEDS or SEEDS // 3 do
        local screen = Screen.start(scenario, seed)
        check_defeat(screen, screen:play(player))
      end
    end
  end)
end

test("paving over the first lesson loses it", function()
  local screen = Screen.start("city:half_earth", 1)
  check_defeat(screen, screen:play(careless["paving everything"]))
end)

-- The price of a home, a workplace, and a little road.
local FRESH_START = 50

-- What borrowing all and rewilding all would raise.
local function means(screen)
  local game = screen.game
  local before, _, _, width, height = game:savepoint(), game:area(1)
  for at = 0, width * height - 1 do
    screen:act("city:rewild", { x = at % width, y = at // width })
  end
  repeat
  until not screen:act("city:borrow", {})
  local money = screen:status("city:balance")
  game:restore(before)
  game:release(before)
  return money
end

test("random play is always able to act, or earning, or told that the end is near", function()
  local poorest = math.huge
  for round = 1, SEEDS * #SMALL do
    math.randomseed(round)
    local screen = Screen.start(SMALL[round % #SMALL + 1], round)
    local choices = screen:view("declarations").tools[1].choices
    local ending = screen:play(function()
      for turn = 1, math.huge do
        local x, y, roll = math.random(0, 12), math.random(5, 11), math.random(12)
        for _ = 1, math.random(4) do
          local kind = y == 8 and "city:road"
            or choices[roll > 7 and 1 or math.random(#choices)].value
          screen:act(
            roll == 1 and "city:rewild" or "city:build",
            { x = x, y = y, type = roll > 1 and kind or nil }
          )
          x = x + 1
        end
        screen:act(roll == 2 and "city:borrow" or "city:repay", {})
        screen:wait()
        if turn % 10 == 0 and screen:status("city:trend") <= 0 then
          local money = means(screen)
          poorest = math.min(poorest, money)
          assert(
            money >= FRESH_START
              or screen:alert("city:losing_money")
              or screen:alert("city:bankruptcy")
          )
        end
      end
    end)
    assert(ending.text, "it never ended")
  end
  assert(poorest < 600, "no game came near to a stall")
end)
