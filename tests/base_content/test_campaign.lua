-- The design of the campaign, shown by scripted players. TILTH_SEEDS=10 tries more seeds.

local Screen = require("screen")
local careful = require("careful")

local SEEDS = tonumber(os.getenv("TILTH_SEEDS")) or 3

-- Each scenario, in order; the system that it brings in; and the buildings that it needs most.
local CAMPAIGN = {
  { "city:half_earth", { "city:rewild" }, { "city:residential" } },
  { "city:valley", { "city:road" }, { "city:bridge" } },
  { "city:quarry_hill", { "city:quarry" }, { "city:industrial", "city:commercial" } },
  { "city:elk_run", { "city:crossing" }, {} },
  { "city:fenland", { "city:clinic" }, {} },
  { "city:island", { "city:school" }, { "city:office" } },
  {
    "estates:homestead",
    { "estates:leave", "estates:sow", "estates:assign" },
    { "estates:sow", "estates:assign", "estates:supply_town" },
  },
  { "biomes:frontier", { "biomes:walk" }, { "estates:museum", "estates:hut" } },
}

local function play(scenario, seed, barred)
  local set = {}
  for _, name in ipairs(barred or {}) do
    set[name] = true
  end
  local screen = Screen.start(scenario, seed, set)
  screen.patience = scenario:find("^city") and screen.patience or 25
  return screen:play(careful[scenario]), screen
end

for index, chapter in ipairs(CAMPAIGN) do
  local scenario, scores = chapter[1], {}

  test("a careful player wins in 5 to 20 minutes, and is offered the next: " .. scenario, function()
    for seed = 1, SEEDS do
      local ending, screen = play(scenario, seed)
      assert(ending.won, ("seed %d: %s"):format(seed, ending.text))
      assert(screen:minutes() >= 5 and screen:minutes() <= 20, screen:minutes())
      scores[seed] = ending.score
    end
    for _, entry in ipairs(Screen.start("estates:homestead", 1):view("declarations").scenarios) do
      assert(entry.name ~= scenario or entry.next == (CAMPAIGN[index + 1] or {})[1])
    end
  end)

  test("and does not without its system: " .. scenario, function()
    for seed = 1, index < 7 and SEEDS - 1 or SEEDS // 3 do
      assert(not play(scenario, seed, chapter[2]).won)
    end
  end)

  for _, building in ipairs(chapter[3]) do
    test(("leaving out %s costs a tenth of the score in %s"):format(building, scenario), function()
      for seed = 1, SEEDS // 3 do
        local score = scores[seed] or play(scenario, seed).score
        assert((play(scenario, seed, { building }).score or 0) <= 0.9 * score)
      end
    end)
  end
end
