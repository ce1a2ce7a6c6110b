-- `tilth check`: checks that mods load and are deterministic.

local determinism = require("toolkit.determinism")
local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

local TICKS = 60

---@param label string
---@param problem string|false|nil
---@return boolean passed
local function report(label, problem)
  host.progress()
  print((problem and "FAILED  " or "ok      ") .. label)
  if problem then
    print((("\n" .. problem):gsub("\n", "\n        "):sub(2)))
  end
  return not problem
end

---@type toolkit.Command
return {
  usage = "DIR... [OPTION]...",
  help = [[
Proves that mods load, and give the same world when the run is repeated, saved and loaded, reloaded
at every tick, run on more threads, and run with views on. A random player steers, and uses
their tools.

  --ticks N         play this many ticks (60)
]],
  flags = { ["--ticks"] = "whole" },
  plays = true,
  least = 1,
  most = math.maxinteger,
  run = function(given)
    local flags, names, clashes = given.game, {}, {}
    for index, folder in ipairs(given) do
      local mod = games.find_mod(folder)
      names[index], flags.mods[#flags.mods + 1] = mod.name, mod.folder
    end
    local game <close> = games.begin(flags)
    local declarations, ticks = game:view("tilth:declarations"), given.ticks or TICKS
    for _, notice in ipairs(game.notices) do
      clashes[#clashes + 1] = notice:find('" both patch ', 1, true) and notice or nil
    end
    game:flush_log()
    print(
      ("%s: %s of %s"):format(
        table.concat(names, ", "),
        text.count(ticks, "tick"),
        declarations.scenario or "no scenario"
      )
    )
    report("loads")
    local passed = report("no patches clash", clashes[1] and table.concat(clashes, "\n"))
    for index, problem in ipairs(determinism.run(flags, ticks)) do
      passed = report(determinism.VARIANTS[index].label, problem) and passed
    end
    if not passed then
      io.stdout:flush()
      io.stderr:write(("error: %s did not pass\n"):format(table.concat(names, ", ")))
    end
    return passed
  end,
}
