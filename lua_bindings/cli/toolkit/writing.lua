-- Writes new files without overwriting the user's, and makes names and manifests for new mods.

local host = require("host")
local text = require("toolkit.text")

local writing = {}

---Makes the folders that a file needs, and fails if it could not be written.
---@param path string
function writing.prepare(path)
  for position in path:gmatch("[^/]()/") do
    local folder = path:sub(1, position - 1)
    local made, problem = host.make_folder(folder)
    if not made and not host.exists(folder) then
      error("cannot make " .. problem, 0)
    end
  end
  host.check_output(path)
end

---Writes nothing if any file exists already or cannot be written.
---@param files table<string, string> by path
---@param remedy string? what to tell the user if one exists; without it, files are replaced
function writing.files(files, remedy)
  local paths = text.keys(files)
  for _, path in ipairs(remedy and paths or {}) do
    if host.exists(path) then
      error(("%s exists already, so nothing was written; %s"):format(path, remedy), 0)
    end
  end
  for _, path in ipairs(paths) do
    writing.prepare(path)
  end
  for _, path in ipairs(paths) do
    host.write_file(path, files[path])
  end
end

---Turns any text into a name for a mod or a definition.
---@param given string
---@param otherwise string if nothing is left of it
---@return string
function writing.word(given, otherwise)
  local word = given:gsub("(%l)(%u)", "%1_%2"):lower():gsub("[^%w]+", "_"):sub(1, 32)
  return word:match("%w.*%w") or word:match("%w") or otherwise
end

---@param folder string
---@return string name for a new mod in that folder
function writing.name_for(folder)
  local last = host.real_path(folder):match("([^/]*)/*$")
  local name = #last <= 64 and last:match("^[%w_][%w_-]*$") or writing.word(last, "my_mod")
  return name == "tilth" and "my_tilth" or name
end

---@param name string
---@return string source of its mod.lua
function writing.manifest(name)
  return ([[
return {
  name = "%s",
  version = "0.1.0",
  api = 1,
  depends = {}, -- such as { "city" }
}
]]):format(name)
end

return writing
