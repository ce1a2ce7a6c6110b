-- Creates games from command-line flags, and finds mods and their files.

local host = require("host")
local text = require("toolkit.text")

local games = {}

---@class toolkit.Game
---@field core host.Game
---@field printed string[] what mods have printed
---@field notices string[] the rest of the log
local Game = {}
Game.__index = Game

function Game:__close()
  self.core:close()
end

---@param view string
---@param args table?
---@return any
function Game:view(view, args)
  return (host.read_json(self.core:view(view, text.json(args or {}))))
end

---@return integer
function Game:tick()
  return (self.core:info())
end

---Writes the log so far to standard error, and forgets what was printed.
function Game:flush_log()
  host.progress()
  for index, notice in ipairs(self.notices) do
    io.stderr:write(notice, "\n")
    self.notices[index] = nil
  end
  table.move({}, 1, #self.printed, 1, self.printed)
end

---@param count integer
function Game:run(count)
  for done = 0, count - 1 do
    host.progress("Running", done / count)
    self.core:step()
  end
  self:flush_log()
end

---Creates a game with its mods and settings, but does not start it.
---@param flags table from host.read_game_flags
---@param more table? further options; its `files` override those on disk, and false hides one
---@return toolkit.Game
function games.create(flags, more)
  local options = { printed = {}, notices = {} }
  for _, source in ipairs({ flags, more or {} }) do
    for key, value in pairs(source) do
      options[key] = value
    end
  end
  function options.read(path)
    local given = (options.files or {})[path]
    return given == nil or given or nil
  end
  local core = host.create_game(options) or error("the world cannot be made", 0)
  for _, folder in ipairs(options.mods) do
    core:add(folder)
  end
  for _, setting in ipairs(options.settings) do
    core:set(setting:match("^([^=]*)=(.*)"))
  end
  return setmetatable({ core = core, printed = options.printed, notices = options.notices }, Game)
end

---@param flags table
---@param more table?
---@return toolkit.Game
function games.begin(flags, more)
  local game = games.create(flags, more)
  if flags.load then
    game.core:load_file(flags.load)
  else
    local started, problem = pcall(game.core.start, game.core, flags.scenario, flags.seed)
    if not started then
      error(game.core:misused() and { usage = problem } or problem, 0)
    end
  end
  for _, action in ipairs(flags.actions) do
    local name, arguments = action:match("^([^ {]*)(.*)")
    local done, reason = game.core:act(name, arguments ~= "" and arguments or nil)
    if not done then
      error(reason, 0)
    end
  end
  return game
end

---@param folder string or the name of a bundled mod
---@return table manifest with its `folder`
function games.find_mod(folder)
  local found = folder:gsub("(.)/+$", "%1")
  for _, place in ipairs({ "/base_content/", "/mods/" }) do
    local bundled = host.bundled .. place .. found
    if
      not host.read_file(found .. "/mod.lua")
      and found:match("^[%w_-]+$")
      and host.exists(bundled)
    then
      found = bundled
    end
  end
  local game <close> = games.create({ mods = {}, settings = {} })
  local manifest = host.read_json(game.core:manifest(found))
  manifest.folder = found
  return manifest
end

---@param folder string
---@param within string? a subfolder, ending in a slash
---@param list string[]?
---@return string[] paths of its Lua files, relative to `folder`
function games.lua_files(folder, within, list)
  list, within = list or {}, within or ""
  for _, name in ipairs(host.list_folder(folder .. "/" .. within)) do
    if name:match("%.lua$") then
      list[#list + 1] = within .. name
    elseif select(2, within:gsub("/", "")) < 8 then
      games.lua_files(folder, within .. name .. "/", list)
    end
  end
  return list
end

return games
