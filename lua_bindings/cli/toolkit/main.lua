-- Runs a command, and turns its errors into messages and an exit status.

local flags = require("toolkit.flags")
local host = require("host")

---@class toolkit.Command
---@field usage string what follows its name
---@field help string
---@field flags table<string, "switch"|"text"|"whole">? besides those that choose a game
---@field plays boolean? whether it also takes the flags that choose a game
---@field least integer? the fewest positional arguments
---@field most integer? the most; by default, the same as `least`
---@field run fun(given: table): boolean? returns false after a failure that it has reported

---@param name string
---@param arguments string[]
---@return integer status
return function(name, arguments)
  local program = "tilth " .. name
  local ran, result = pcall(function()
    local command = require("commands." .. name) ---@type toolkit.Command
    local given = flags.read(program, command, arguments)
    if not given.help then
      return command.run(given)
    end
    io.write(("Usage: %s %s\n%s"):format(program, command.usage, command.help))
    io.write(command.plays and "\n" .. host.game_flags_help or "")
  end)
  host.progress()
  io.stdout:flush()
  if ran then
    return result == false and 1 or 0
  elseif type(result) ~= "table" then
    io.stderr:write("error: ", tostring(result), "\n")
    return 1
  elseif result.usage then
    io.stderr:write(('%s: %s\nTry "%s --help".\n'):format(program, result.usage, program))
  end
  return 2
end
