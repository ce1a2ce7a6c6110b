-- What earlier imports into a mod have left: the names that they gave, the definitions that the
-- maps share, how each map was read, and a checksum of each file that was written.

local host = require("host")
local text = require("toolkit.text")

local ledgers = {}

---@class import.Ledger
---@field format integer
---@field names table<string, table<string, { key: string, path: string?, maps: table }>> by space
---@field definitions table<string, table<string, table>> options, by kind and name
---@field maps table<string, import.Record> by name
---@field files table<string, integer> checksums, by path in the mod

---@class import.Record
---@field key string
---@field source string its file, from the mod's folder
---@field label string
---@field order integer among the maps, by first import
---@field choices table
---@field options table the flags that it was read with
---@field uses table<string, integer> the checksum of each tileset, template and project

---@param value any
---@param depth integer
---@return boolean is_tables it is tables within tables so deep, and the last have words as keys
local function has_words(value, depth)
  for key, item in pairs(depth > 0 and type(value) == "table" and value or {}) do
    local is_valid = type(key) == "string" and (depth > 1 or key:match("^[%w_]+$"))
    if not is_valid or not has_words(item, depth - 1) then
      return false
    end
  end
  return type(value) == "table"
end

local RECORD = { key = "string", source = "string", order = "number" }
RECORD.choices, RECORD.options, RECORD.uses = "table", "table", "table"

---@param ledger any
---@return boolean
local function is_sound(ledger)
  if type(ledger) ~= "table" or ledger.format ~= 1 or type(ledger.files) ~= "table" then
    return false
  end
  local sound = has_words(ledger.names, 2)
    and has_words(ledger.definitions, 2)
    and has_words(ledger.maps, 1)
  for _, entries in pairs(sound and ledger.names or {}) do
    for _, entry in pairs(entries) do
      sound = sound and type(entry.key) == "string" and type(entry.maps) == "table"
    end
  end
  for _, record in pairs(sound and ledger.maps or {}) do
    for key, kind in pairs(RECORD) do
      sound = sound and type(record[key]) == kind
    end
  end
  return sound
end

---Takes a map out, and frees the names that only it used.
---@param ledger import.Ledger
---@param name string
function ledgers.forget(ledger, name)
  for _, entries in pairs(ledger.names) do
    for _, entry in pairs(entries) do
      entry.maps[ledger.maps[name].key] = nil
    end
  end
  ledger.maps[name] = nil
end

---A map whose Lua file has been deleted is forgotten.
---@param target import.Target
---@param force boolean? begin anew if it is damaged
---@return import.Ledger
function ledgers.read(target, force)
  local folder = ("%s/%s/"):format(target.folder, target.files)
  local bytes = host.read_file(folder .. "ledger.json")
  local ledger = bytes and host.read_json((bytes:gsub("^\u{FEFF}", "")))
  if not is_sound(ledger) then
    if bytes and not force then
      local remedy = "bring it back, or begin anew with --force and all the maps"
      error(("%sledger.json is damaged; %s"):format(folder, remedy), 0)
    end
    ledger = { format = 1, names = {}, definitions = {}, maps = {}, files = {} }
  end
  for _, name in ipairs(target.is_single and {} or text.keys(ledger.maps)) do
    if not host.exists(folder .. name .. ".lua") then
      ledgers.forget(ledger, name)
    end
  end
  return ledger
end

---@param ledger import.Ledger
---@return string[] names of the maps, the earliest first
function ledgers.in_order(ledger)
  local list, maps = text.keys(ledger.maps), ledger.maps
  table.sort(list, function(a, b)
    return maps[a].order < maps[b].order or maps[a].order == maps[b].order and a < b
  end)
  return list
end

---A line for each entry, so that versions of it can be compared and merged.
---@param value any
---@param depth integer?
---@return string
function ledgers.json(value, depth)
  depth = depth or 3
  if depth == 0 or type(value) ~= "table" or not next(value) then
    return text.json(value)
  end
  local lines = {}
  for index, key in ipairs(text.keys(value)) do
    local inner = (key == "maps" or key == "files") and depth == 3 and 1 or depth - 1
    lines[index] = text.json(key) .. ": " .. ledgers.json(value[key], inner)
  end
  return "{\n" .. table.concat(lines, ",\n") .. "\n}"
end

return ledgers
