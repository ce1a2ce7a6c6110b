-- The globals of a Lua test file. Run one with: lua-host FILE [PART OF A TEST'S NAME]

create_game = require("host").create_game

local tests, games, folders = {}, {}, {}

-- It is removed when the file's tests are over.
function scratch_folder()
  local path = os.tmpname()
  os.remove(path)
  assert(require("host").make_folder(path))
  folders[#folders + 1] = path
  return path
end

function test(name, run)
  tests[#tests + 1] = { name = name, run = run }
end

local function show(value)
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

function equal(actual, expected)
  if actual ~= expected then
    error(("expected %s, got %s"):format(show(expected), show(actual)), 2)
  end
end

function near(actual, expected, tolerance)
  if actual ~= actual or math.abs(actual - expected) > tolerance then
    error(("expected %.9g within %g, got %.9g"):format(expected, tolerance, actual), 2)
  end
end

-- The text must have each of the parts in it.
function contains(text, ...)
  for _, part in ipairs({ ... }) do
    if not tostring(text):find(part, 1, true) then
      error(("expected %s in:\n%s"):format(show(part), text), 2)
    end
  end
end

-- Gives the error that a call must raise.
function failure(run, ...)
  local succeeded, problem = pcall(run, ...)
  if succeeded then
    error("expected a failure", 2)
  end
  return problem
end

function manifest(name, depends, version)
  return ("return {\n name = %q,\n version = %q,\n api = 1,\n depends = { %s },\n}"):format(
    name,
    version or "1.0.0",
    depends or ""
  )
end

local Game = {}

-- Puts a mod in memory: init.lua's text, and what goes in the manifest's depends.
function Game:write_mod(name, source, depends, version)
  self.files[name .. "/mod.lua"] = manifest(name, depends, version)
  self.files[name .. "/init.lua"] = source
end

function Game:output()
  return table.concat(self.printed, "\n")
end

function Game:log()
  return table.concat(self.notices, "\n")
end

function Game:tick()
  return (self:info())
end

-- The host's methods are reached through the table, which also holds `files`.
local GAME = {
  __index = function(game, key)
    local method = game.host[key]
    return Game[key] or method and function(_, ...)
      return method(game.host, ...)
    end
  end,
}

-- A game that has not been started. Each item of the list is a bundled mod's name, or the
-- arguments of write_mod. Named items are options of the world and the mods.
function prepare(options)
  -- No test may depend on the machine's speed unless it asks to.
  local game = { files = {}, printed = {}, notices = {}, max_milliseconds = 600000 }
  for key, value in pairs(options) do
    game[key] = value
  end
  function game.read(path)
    local file <close> = game.files[path] == nil and io.open(path, "rb") or nil
    return game.files[path] or file and file:read("a") or nil
  end
  game.host = create_game(game)
  if not game.host then
    return nil -- this processor lacks the back end
  end
  games[#games + 1] = game.host
  setmetatable(game, GAME)
  for _, mod in ipairs(options) do
    if type(mod) == "table" then
      game:write_mod(table.unpack(mod))
    end
    game:add(type(mod) == "table" and mod[1] or mod)
  end
  return game
end

-- The same, started with the options `scenario` and `seed`.
function play(options)
  local game = prepare(options)
  if game then
    game:start(options.scenario, options.seed)
  end
  return game
end

return function(folder, file, only)
  TEST_FOLDER = folder
  package.path = file:gsub("[^/]*$", "?.lua")
  dofile(file)
  local passed, failed = 0, 0
  for _, case in ipairs(tests) do
    if case.name:find(only or "", 1, true) then
      local succeeded, problem = xpcall(case.run, debug.traceback)
      passed, failed = passed + (succeeded and 1 or 0), failed + (succeeded and 0 or 1)
      if not succeeded then
        print(("FAILED: %s\n%s\n"):format(case.name, problem))
      end
      while #games > 0 do
        table.remove(games):close()
      end
    end
  end
  for _, path in ipairs(folders) do
    local is_windows = package.config:sub(1, 1) == "\\"
    os.execute((is_windows and 'rmdir /s /q "%s"' or "rm -r '%s'"):format(path))
  end
  print(("%d passed, %d failed"):format(passed, failed))
  assert(passed > 0 and failed == 0, "not every test passed")
end
