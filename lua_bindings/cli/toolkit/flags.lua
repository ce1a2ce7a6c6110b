-- Parses a command's arguments.

local host = require("host")

local flags = {}

---Ends the command with the status for wrong usage.
---@param format string
---@param ... any
function flags.refuse(format, ...)
  error({ usage = format:format(...) })
end

---@param flag string
---@param kind string
---@param text string?
---@return string|integer
local function value_of(flag, kind, text)
  if not text or text == "" then
    flags.refuse("%s needs a value", flag)
  end
  ---@cast text string
  local whole = text:match("^%d+$") and math.tointeger(tonumber(text))
  if kind == "whole" and not whole then
    flags.refuse('%s takes a whole number, not "%s"', flag, text)
  end
  return kind == "whole" and whole or text
end

---@param program string
---@param command toolkit.Command
---@param arguments string[]
---@return table given flags by name, positional arguments in order, and the game flags as `game`
function flags.read(program, command, arguments)
  local given, for_game, at = {}, {}, 1
  while arguments[at] do
    local flag, text = arguments[at]:match("^(%-[^=]+)=?(.*)")
    local kind = (command.flags or {})[flag]
      or flag == "--gpu" and command.plays and "shared switch"
    local following = arguments[at + 1]
    if flag == "--help" or flag == "-h" then
      return { help = true }
    elseif
      flag
      and not (kind or ""):find("switch")
      and text == ""
      and following
      and not following:match("^%-%-")
    then
      text, at = following, at + 1
    end
    if not flag then
      given[#given + 1] = arguments[at]
    elseif kind == "shared switch" then
      for_game[#for_game + 1] = arguments[at]
    elseif kind then
      given[flag:match("[^-].*"):gsub("-", "_")] = kind == "switch" or value_of(flag, kind, text)
    elseif command.plays then
      table.move({ flag, text }, 1, 2, #for_game + 1, for_game)
    else
      flags.refuse('unknown option "%s"', flag)
    end
    at = at + 1
  end
  given.game = host.read_game_flags(program, for_game) or error({})
  if #given < (command.least or 0) or #given > (command.most or command.least or 0) then
    flags.refuse("it takes %s", command.usage)
  end
  return given
end

return flags
