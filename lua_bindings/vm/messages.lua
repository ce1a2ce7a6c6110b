-- Logs messages, raises errors at a mod's line, and suggests the word that was meant.

local native = require("native")

local messages = {}

local LEVELS = native.LOG_LEVELS

-- Loading may start over, so its messages are held back until messages.flush.
---@type { level: integer, text: string }[]?
local held = {}

---@param level integer
---@param text string
local function log(level, text)
  if held then
    held[#held + 1] = { level = level, text = text }
  else
    native.log(level, text)
  end
end

function messages.hold()
  held = {}
end

function messages.drop()
  held = nil
end

function messages.flush()
  local lines = held or {}
  held = nil
  for _, line in ipairs(lines) do
    native.reset_budget()
    log(line.level, line.text)
  end
end

---@param ... any
function messages.print(...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = tostring(parts[index])
  end
  log(LEVELS.print, table.concat(parts, "\t"))
end

---@param format string
---@param ... any
function messages.notice(format, ...)
  log(LEVELS.notice, format:format(...))
end

---@param format string
---@param ... any
function messages.warn(format, ...)
  log(LEVELS.warning, format:format(...))
end

---@param place string? as "mod/file.lua:line"
---@param format string
---@param ... any
function messages.fail_at(place, format, ...)
  error((place and place .. ": " or "") .. format:format(...), 0)
end

---Raises at the innermost line of a mod.
---@param format string
---@param ... any
function messages.fail(format, ...)
  messages.fail_at(native.where(), format, ...)
end

---A value as a message should show it.
---@param value any
---@return string
function messages.show(value)
  if type(value) == "string" then
    local cut = utf8.len(value) and utf8.offset(value, 61) or 61
    return '"' .. (cut <= #value and value:sub(1, cut - 1) .. "..." or value) .. '"'
  elseif type(value) == "table" or type(value) == "function" then
    return "a " .. type(value)
  end
  return tostring(value)
end

---The edit distance: how many letters must be added, dropped, changed or swapped.
---@param a string
---@param b string
---@param enough integer a cap on the result
---@return integer
local function distance(a, b, enough)
  local rows = {}
  for i = 0, #a do
    local row = { [0] = i }
    rows[i] = row
    for j = 1, #b do
      row[j] = j
      if i > 0 then
        local change = a:byte(i) == b:byte(j) and 0 or 1
        row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + change)
      end
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
      end
    end
    if math.min(table.unpack(row, 0, #b)) >= enough then
      return enough
    end
  end
  return math.min(rows[#a][#b], enough)
end

---The end of a message about an unknown word: the nearest valid one, or else all of a few.
---@param word any
---@param valid (string|integer)[]
---@return string
function messages.suggest(word, valid)
  word = tostring(word):sub(1, 64):lower()
  local nearest, least = nil, math.max(2, #word // 3) + 1
  for _, candidate in ipairs(type(valid[1]) == "string" and valid or {}) do
    ---@cast candidate string
    local compared = word:find(":", 1, true) and candidate or candidate:match("[^:]*$")
    local apart = math.abs(#compared - #word) < least and distance(word, compared:lower(), least)
    if apart and apart < least then
      nearest, least = candidate, apart
    end
  end
  if nearest then
    return ('; did you mean "%s"?'):format(nearest)
  end
  return #valid > 0 and #valid <= 24 and "; the choices are " .. table.concat(valid, ", ") or ""
end

return messages
