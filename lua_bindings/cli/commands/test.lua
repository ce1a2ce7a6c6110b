-- `tilth test`: runs a mod's tests, each in a fresh world.

local flags = require("toolkit.flags")
local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

-- An in-memory mod of this name requires each test file, which then runs as part of its own mod.
local RUNNER = "test_runner"

---@param given table
---@param mod table
---@param file string
---@return toolkit.Game
local function create(given, mod, file)
  local module = text.quote(mod.name .. ":" .. file:sub(1, -5):gsub("/", "."))
  local manifest = 'return { name = "%s", version = "0", api = 1, depends = { "%s" } }'
  return games.create(given.game, {
    mods = { mod.folder, "/" .. RUNNER, table.unpack(given.game.mods) },
    files = {
      ["/" .. RUNNER .. "/mod.lua"] = manifest:format(RUNNER, mod.name),
      ["/" .. RUNNER .. "/init.lua"] = ("require(%s)"):format(module),
    },
  })
end

---@param game toolkit.Game
---@param test table
---@param seed integer for a test that names none
local function run_test(game, test, seed)
  for name, value in pairs(test.settings or {}) do
    game.core:set(name, math.type(value) == "float" and text.json(value) or tostring(value))
  end
  game.core:start(test.scenario, test.seed or seed)
  game.core:act("tilth:test", text.json({ name = test.name }))
end

---@param tally table
---@param label string
---@param game toolkit.Game
---@param passed boolean
---@param problem any
local function report(tally, label, game, passed, problem)
  tally[passed] = tally[passed] + 1
  print((passed and "ok      " or "FAILED  ") .. label)
  if not passed then
    for _, line in ipairs(game.printed) do
      print("        printed: " .. line)
    end
    print("        " .. tostring(problem):gsub("\n", "\n        "))
  end
end

---@param given table
---@param mod table
---@param file string
---@param tally table
local function run_file(given, mod, file, tally)
  local reader <close> = create(given, mod, file)
  local loaded, declarations = pcall(reader.core.describe, reader.core)
  if not loaded then
    return report(tally, mod.name .. "/" .. file, reader, false, declarations)
  end
  for _, test in ipairs(host.read_json(declarations).tests) do
    local is_own = test.place:sub(1, #mod.name + #file + 2) == ("%s/%s:"):format(mod.name, file)
    if is_own and test.label:find(given.only or "", 1, true) then
      local game <close> = create(given, mod, file)
      report(tally, test.label, game, pcall(run_test, game, test, given.game.seed))
    end
  end
end

---@type toolkit.Command
return {
  usage = "DIR... [OPTION]...",
  help = [[
Runs the tests in each mod's folder "tests", each in a fresh world. --seed is for tests that name
none; --scenario, --load and --act do not apply.

  --only TEXT       run those whose names have this text
]],
  flags = { ["--only"] = "text" },
  plays = true,
  least = 1,
  most = math.maxinteger,
  run = function(given)
    local tally = { [true] = 0, [false] = 0 }
    if given.game.scenario or given.game.load or given.game.actions[1] then
      flags.refuse("each test begins its own game, so --scenario, --load and --act do not apply")
    end
    for _, folder in ipairs(given) do
      local mod, before = games.find_mod(folder), tally[true] + tally[false]
      for _, file in ipairs(games.lua_files(mod.folder, "tests/")) do
        run_file(given, mod, file, tally)
      end
      if not given.only and tally[true] + tally[false] == before then
        error(
          ('%s has no tests; they are calls of tilth.test in its folder "tests"'):format(folder),
          0
        )
      end
    end
    if tally[true] + tally[false] == 0 then
      error(('no test has "%s" in its name'):format(given.only), 0)
    end
    print(("%d passed, %d failed"):format(tally[true], tally[false]))
    return tally[false] == 0
  end,
}
