-- Compiles a mod's source file. It must be UTF-8, and may start with a byte order mark or #!.

local messages = require("vm.messages")
local native = require("native")
local operators = require("vm.bytecode.operators")

local source = {}

-- bind/arguments.c caches names by the address of a chunk's name, so no chunk may be collected.
local chunks = {}

---@param bytes string
---@param name string
---@return string
local function decode(bytes, name)
  if bytes:sub(1, 4) == "\27Lua" then
    messages.fail_at(name .. ":1", "this is compiled Lua; mods are loaded from source")
  end
  local wrong = bytes:find("\0", 1, true) or select(2, utf8.len(bytes))
  if wrong then
    local line = select(2, bytes:sub(1, wrong):gsub("\n", "")) + 1
    messages.fail_at(name .. ":" .. line, "this is not text in UTF-8; save the file as UTF-8")
  end
  local text = bytes:sub(1, 3) == "\u{FEFF}" and bytes:sub(4) or bytes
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
    chunk, problem = operators.recompile(chunk, text, "@" .. name, globals)
  end
  chunks[#chunks + 1] = chunk
  return chunk, problem
end

---@param text string
---@param line integer
---@return string empty past the end
function source.line_of(text, line)
  local at = 0
  for _ = 2, line do
    at = text:find("\n", at + 1, true) or #text
  end
  return text:match("^[^\n]*", at + 1) or ""
end

-- What text that is pasted from a page or a word processor has in place of ASCII.
local LOOKALIKES = {
  ["\u{A0}"] = "a no-break space",
  ["\u{200B}"] = "a zero-width space",
  ["\u{2013}"] = "a dash",
  ["\u{2018}"] = "a curly quote",
  ["\u{201C}"] = "a curly quote",
  ["\u{2212}"] = "a typeset minus sign",
  ["\u{3000}"] = "a wide space",
}

---Lua names only the first byte of a character that it does not take.
---@param cause string
---@param line string the text of the one that it is on
---@return string
local function name_lookalike(cause, line)
  local byte = tonumber(cause:match("near '<\\(%d+)>'$"))
  for character in line:gmatch(utf8.charpattern) do
    if character:byte() == byte and LOOKALIKES[character] then
      return ("%s; the line has %s, so type it again"):format(cause, LOOKALIKES[character])
    end
  end
  return cause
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
    local number = tonumber(line or "1", 10)
    cause = cause and name_lookalike(cause, source.line_of(text, number))
    messages.fail_at(name .. ":" .. number, "%s", cause or problem)
  end
  return chunk, text
end

return source
