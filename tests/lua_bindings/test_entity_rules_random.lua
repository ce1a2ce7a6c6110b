-- Random entity rules against the same function in a handler. For a longer run, set
-- TILTH_FIRST_SEED and TILTH_LAST_SEED.

local random_rule = require("random_rules")
local twins = require("twins")

local FIRST = tonumber(os.getenv("TILTH_FIRST_SEED")) or 1
local LAST = tonumber(os.getenv("TILTH_LAST_SEED")) or FIRST + 149

local WORLDS = { "", "wrap = true", "wrap = 'x', chunk_side = 2", "chunk_side = 3" }

test("random entity rules give what a handler gives", function()
  local problems, shortest = {}, nil
  for seed = FIRST, LAST do
    local source = twins.CONSTANTS
      .. twins.act("local tile = own.tile\n" .. random_rule(seed, 2, "entity"))
    local agreed, problem = pcall(twins.check, source, {
      seed = seed,
      world = WORLDS[seed % #WORLDS + 1],
      before_journeys = source:find(":travel(", 1, true) ~= nil,
    })
    if not agreed then
      problems[#problems + 1] = ("seed %d: %s"):format(seed, problem:sub(1, 200):gsub("\n", " "))
      shortest = shortest and #shortest < #source and shortest or source .. " -- seed " .. seed
    end
  end
  if shortest then
    error(table.concat(problems, "\n") .. "\nthe shortest of them:\n" .. shortest, 0)
  end
end)
