-- Random rules against stock Lua. For a longer run, set TILTH_FIRST_SEED and TILTH_LAST_SEED.

local oracle = require("rule_oracle")
local random_rule = require("random_rules")

local FIRST = tonumber(os.getenv("TILTH_FIRST_SEED")) or 1
local LAST = tonumber(os.getenv("TILTH_LAST_SEED")) or FIRST + 199

test("a type on a path that no tile takes is not refused as a table", function()
  oracle.check(oracle.rule([[
    local v = tile.a > 4 and { 7 } or tile.cover
    if tile.a >= 5 then tile.out = v[1] end]]))
end)

local BACKENDS = {}
for backend = 1, 5 do
  BACKENDS[#BACKENDS + 1] = prepare({ backend = backend }) and backend or nil
end

local function check_all(choose)
  local problems, shortest = {}, nil
  for seed = FIRST, LAST do
    math.randomseed(seed, 1)
    local options = { seed = seed, ticks = 1, backend = BACKENDS[seed % #BACKENDS + 1] }
    options.wrap = ({ true, "x", "y" })[math.random(6)]
    options.chunk_side = ({ 1, 2, 3, 5, 16, 64, 64, math.random(64) })[math.random(8)]
    options.bits = ({ 4, 8, 9, 16, 17, 32 })[math.random(6)]
    local source = oracle.rule(choose(seed, options))
    local agreed, problem = pcall(oracle.check, source, options)
    if not agreed then
      problems[#problems + 1] = ("seed %d: %s"):format(seed, problem:sub(1, 200):gsub("\n", " "))
      shortest = shortest and #shortest < #source and shortest or source .. " -- seed " .. seed
    end
  end
  if shortest then
    error(table.concat(problems, "\n") .. "\nthe shortest of them:\n" .. shortest, 0)
  end
end

test("random rules give what stock Lua gives", function()
  check_all(function(seed)
    return random_rule(seed, 2)
  end)
end)

test("so do random integers from far away", function()
  check_all(function(seed, options)
    local reach = seed % 16 == 0 and 16 or math.random(2, 6)
    local function side(wraps)
      return (wraps and 2 * reach or 0) + math.random(reach == 16 and 4 or 12)
    end
    options.wrap = reach == 16 and options.wrap == true and "x" or options.wrap
    options.width = side(options.wrap ~= "y")
    options.height = side(options.wrap == true or options.wrap == "y")
    options.ticks = 2
    return random_rule(seed, reach, "plain")
  end)
end)
