-- Reads the files of an import: text in UTF-8, and XML, JSON or YAML as tables.

local host = require("host")
local sketches = require("import.sketches")

local documents = {}

local MAX_TEXT = 128 << 20

-- A list or a record takes some hundred times its bytes in memory, and any item some thirty.
local MAX_TABLES, MAX_ITEMS, MAX_YAML = 1 << 22, 1 << 24, 16 << 20

-- How files of other kinds begin. These only word a refusal; no reader is chosen by them.
local SIGNATURES = {
  ["\137PNG"] = "a PNG picture",
  ["\255\216\255"] = "a JPEG picture",
  ["GIF8"] = "a GIF picture",
  ["BM"] = "a BMP picture",
  ["RIFF"] = "a WebP picture, or a sound",
  ["PK\3\4"] = "a zip archive",
  ["\31\139"] = "compressed with gzip",
  ["%PDF"] = "a PDF",
  ["Tilth save"] = "a save of Tilth",
  ["[M2]"] = "a macrocell file of Golly",
  ["#Life"] = "a Life 1.05 or 1.06 pattern",
  ["<"] = "XML",
  ["{"] = "JSON",
  ["type octile"] = "a map of MovingAI",
}

---@param bytes string
---@return string? kind
function documents.kind_of(bytes)
  for start, kind in pairs(SIGNATURES) do
    if bytes:sub(1, #start) == start then
      return kind
    end
  end
end

---@param job import.Job
---@param path string
---@return string? bytes
---@return string? problem
function documents.bytes(job, path)
  job.stamps[path] = job.stamps[path] or host.file_stamp(path)
  return host.read_file(path)
end

---@param job import.Job
---@param path string
---@return string bytes
function documents.need(job, path)
  local bytes, problem = documents.bytes(job, path)
  return bytes or error((problem or ""):match("^.*: (.*)"), 0) --[[@as string]]
end

---@param job import.Job
---@param path string
---@return string text without a byte order mark
function documents.text(job, path)
  local bytes = documents.need(job, path)
  if #bytes > MAX_TEXT then
    error("it is larger than 128 MiB", 0)
  end
  local wrong, kind =
    select(2, utf8.len(bytes)) or bytes:find("\0", 1, true), documents.kind_of(bytes)
  if wrong and kind and kind ~= "XML" and kind ~= "JSON" then
    error("it is " .. kind, 0)
  elseif wrong then
    local line = select(2, bytes:sub(1, wrong):gsub("\n", "")) + 1
    error(("line %d: this is not text in UTF-8; save the file as UTF-8"):format(line), 0)
  end
  bytes = bytes:sub(1, 3) == "\u{FEFF}" and bytes:sub(4) or bytes
  return bytes:find("%S") and bytes or error("it is empty", 0)
end

---Every scalar is text.
---@param text string
---@return any
---@return string? problem
local function read_yaml(text)
  local entries, problem = host.read_yaml(text)
  local stack = { { value = {} } }
  for _, entry in ipairs(entries or {}) do
    local top, kind = stack[#stack], entry[1]
    local value = kind == "text" and entry[2] or {}
    if kind == "alias" then
      return nil, ("line %d: aliases are not supported; write the value out"):format(entry[3])
    elseif kind == "close" then
      stack[#stack] = nil
    elseif not top.is_record then
      top.value[#top.value + 1] = value
    elseif top.key then
      top.value[top.key], top.key = value, nil
    elseif kind ~= "text" or top.value[value] then
      return nil,
        ("line %d: this key is %s"):format(entry[3], kind == "text" and "repeated" or "not text")
    else
      top.key = value
    end
    if kind == "list" or kind == "record" then
      stack[#stack + 1] = { value = value, is_record = kind == "record" }
    end
  end
  return stack[1].value[1], problem
end

---@param text string
---@return table?
---@return string? problem
local function read_xml(text)
  local blank, rest = text:match("^(%s*)(.*)")
  -- The declaration has to come first, so blank lines go behind it.
  return host.read_xml(rest:find("^<%?") and rest:gsub("%?>", "%0" .. blank, 1) or text)
end

local READERS = { XML = read_xml, JSON = host.read_json, YAML = read_yaml }

---@param job import.Job
---@param path string
---@param syntax "XML"|"JSON"|"YAML"
---@return table
function documents.read(job, path, syntax)
  local text = documents.text(job, path)
  job.uses[sketches.relative(job, path)] = host.checksum((text:gsub("\r\n", "\n")))
  if syntax == "YAML" and #text > MAX_YAML then
    error("it is larger than the 16 MiB that YAML may be", 0)
  elseif syntax ~= "XML" and #text > MAX_TABLES then
    local _, tables = text:gsub("[%[{]", "%0", MAX_TABLES + 1)
    if tables > MAX_TABLES or select(2, text:gsub(",", ",", MAX_ITEMS + 1)) > MAX_ITEMS then
      error("it has more than 4,194,304 lists and records, or 16,777,216 items", 0)
    end
  end
  local document, problem = READERS[syntax](text)
  local kind = documents.kind_of(text)
  if type(document) == "table" then
    return document
  elseif kind and kind ~= syntax then
    error(("it is %s, and not %s as its name says"):format(kind, syntax), 0)
  end
  error(problem or ("it holds one plain value of %s, and no map"):format(syntax), 0)
end

---Runs a function, and puts a file's name before its error.
---@param path string
---@param run function
---@param ... any
---@return any
function documents.within(path, run, ...)
  local ran, result = pcall(run, ...)
  if not ran then
    error(type(result) == "string" and ("%s: %s"):format(path, result) or result, 0)
  end
  return result
end

---@param file string
---@param path any as that file gives it
---@return string
function documents.beside(file, path)
  path = tostring(path):gsub("\\", "/")
  return (path:match("^/") or path:match("^%a:[/\\]")) and path
    or (file:match("^.*/") or "") .. path
end

return documents
