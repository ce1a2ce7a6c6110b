-- `tilth pack`: makes a reproducible zip of a mod.

local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

local MAX_DEPTH, MAX_FILE = 32, 64 << 20

-- What editors, file managers and earlier runs leave in a folder. Hidden files are never listed.
local IGNORED = { "~$", "^#.*#$", "%.bak$", "%.part$", "%.zip$", "^thumbs%.db$", "^desktop%.ini$" }

---@param name string
---@return boolean
local function is_ignored(name)
  for _, pattern in ipairs(IGNORED) do
    if name:lower():find(pattern) then
      return true
    end
  end
  return false
end

---@param folder string the mod's
---@param within string a subfolder, ending in a slash
---@param files table<string, string> by their paths in the mod
---@param depth integer
---@return table<string, string> files
local function gather(folder, within, files, depth)
  for _, name in ipairs(host.list_folder(folder .. "/" .. within)) do
    local path = ("%s/%s%s"):format(folder, within, name)
    if not utf8.len(name) or name:find("\\", 1, true) then
      error(("%s has a name that a zip cannot hold; rename it"):format(text.quote(path)), 0)
    elseif depth > MAX_DEPTH then
      error(("%s is more than %d folders deep; does a link loop?"):format(path, MAX_DEPTH), 0)
    elseif host.is_folder(path) then
      gather(folder, within .. name .. "/", files, depth + 1)
    elseif not is_ignored(name) then
      local bytes, problem = host.read_file(path)
      if not bytes or #bytes > MAX_FILE then
        error(problem or path .. " is larger than the 64 MiB that a file in a zip may be", 0)
      end
      files[within .. name] = bytes
    end
  end
  return files
end

---Loads the mod from those files alone, as a player will.
---@param flags table
---@param mod table
---@param files table<string, string>
local function try_loading(flags, mod, files)
  local root = mod.folder .. "/"
  local function find(_, path)
    if path:sub(1, #root) == root then
      return files[("/" .. path:sub(#root + 1)):gsub("/%.%f[/]", ""):sub(2)] or false
    end
  end
  local packed = setmetatable({}, { __index = find })
  table.insert(flags.mods, mod.folder)
  local game <close> = games.create(flags, { files = packed })
  for _, sprite in ipairs(host.read_json(game.core:describe()).sprites) do
    for _, frame in ipairs({ sprite, table.unpack(sprite.frames or {}) }) do
      if frame.image and packed[frame.image] == false then
        error(('the sprite "%s" shows %s, which is not there'):format(sprite.name, frame.image), 0)
      end
    end
  end
  game:flush_log()
end

---@type toolkit.Command
return {
  usage = "DIR [-o FILE] [OPTION]...",
  help = [[
Makes a zip of a mod, once it has loaded from those files alone. The same files always give the same
bytes. Hidden files, backups and other zips are left out. --mod says where a dependency is.

  -o FILE           where to write it (NAME-VERSION.zip)
]],
  flags = { ["-o"] = "text" },
  plays = true,
  least = 1,
  run = function(given)
    local mod = games.find_mod(given[1])
    local output = given.o or ("%s-%s.zip"):format(mod.name, mod.version)
    if not host.is_folder(mod.folder) then
      error(("%s is packed already"):format(mod.folder), 0)
    elseif not output:lower():match("%.zip$") then
      error({ usage = "the name after -o must end in .zip, or Tilth would not load it" })
    end
    host.check_output(output, "archive")
    local files, list = gather(mod.folder, "", {}, 0), {}
    try_loading(given.game, mod, files)
    for _, name in ipairs(text.keys(files)) do
      table.move({ name, files[name] }, 1, 2, #list + 1, list)
    end
    local bytes = host.zip(list)
    host.write_file(output, bytes)
    print(("Wrote %s: %s, %d bytes."):format(output, text.count(#list // 2, "file"), #bytes))
  end,
}
