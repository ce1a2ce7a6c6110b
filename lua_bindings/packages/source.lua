-- Turns a mod's file, as editors really save it, into a function.

local messages = require("runtime.messages")
local native = require("native")
local powers = require("packages.powers")

local source = {}

-- Short names are resolved by the address of a chunk's name, so no chunk may be collected.
local chunks = {}

---@param bytes string
---@param unit_format string how string.unpack reads one unit
---@return string? utf8 nil if it is not valid
local function from_utf16(bytes, unit_format)
  local characters, position = {}, 1
  while position < #bytes do
    local unit = string.unpack(unit_format, bytes, position)
    position = position + 2
    if unit >= 0xD800 and unit < 0xDC00 and position < #bytes then
      unit = 0x10000 + (unit - 0xD800 << 10) + (string.unpack(unit_format, bytes, position) & 0x3FF)
      position = position + 2
    end
    characters[#characters + 1] = utf8.char(unit)
  end
  local text = table.concat(characters)
  return #bytes % 2 == 0 and utf8.len(text) and not text:find("\0", 1, true) and text or nil
end

---@param bytes string
---@param name string
---@return string
local function decode(bytes, name)
  local text = bytes ---@type string?
  local start = bytes:sub(1, 2)
  if start == "\255\254" or start:match("^[^\0]\0") then
    text = from_utf16(bytes, "<I2")
  elseif start == "\254\255" or start:match("^\0[^\0]") then
    text = from_utf16(bytes, ">I2")
  elseif start == "\27L" then
    messages.fail_at(name .. ":1", "this is compiled Lua; mods are loaded from source")
  end
  if not text then
    messages.fail_at(name .. ":1", "this looks like damaged UTF-16, or UTF-32; save it as UTF-8")
  end
  ---@cast text string
  if text:sub(1, 3) == "\239\187\191" then
    text = text:sub(4)
  end
  return text:sub(1, 2) == "#!" and "--" .. text or text
end

---@param text string
---@param name string as "mod/file.lua", for messages
---@param globals table
---@return function? chunk
---@return string? problem
function source.compile(text, name, globals)
  local chunk, problem = load(text, "@" .. name, "t", globals)
  if chunk then
    chunk, problem = powers.recompile(chunk, text, "@" .. name, globals)
  end
  chunks[#chunks + 1] = chunk
  return chunk, problem
end

---@param path string
---@param name string as "mod/file.lua", for messages
---@param globals table
---@return function? chunk nil if there is no such file
---@return string? text
function source.load(path, name, globals)
  local bytes = native.read_file(path)
  if not bytes then
    return nil
  end
  local text = decode(bytes, name)
  local chunk, problem = source.compile(text, name, globals)
  if not chunk then
    -- Lua cuts a long name short, and gives none when the text is nested too deeply.
    local line, cause = tostring(problem):match("%.lua:(%d+): (.*)")
    messages.fail_at(name .. ":" .. (line or 1), "%s", cause or problem)
  end
  return chunk, text
end

return source
