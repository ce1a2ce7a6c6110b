-- Formats values as Lua literals, as JSON, and as text for people.

local text = {}

---@param map table
---@return any[] keys in order
function text.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---A Lua literal on one line, whatever the value holds.
---@param value string
---@return string
function text.quote(value)
  local risky = utf8.len(value) and '[%c"\\]' or '[%c"\\\128-\255]'
  local body = value:gsub(risky, function(letter)
    return (letter == '"' or letter == "\\") and "\\" .. letter or ("\\%03d"):format(letter:byte())
  end)
  return '"' .. body .. '"'
end

---@param value any
---@return string
function text.json(value)
  if type(value) == "string" then
    local body = value:gsub('[%c"\\]', function(letter)
      return ("\\u%04x"):format(letter:byte())
    end)
    return '"' .. body .. '"'
  elseif type(value) ~= "table" then
    return math.type(value) == "float" and ("%.17g"):format(value) or tostring(value)
  end
  local items = {}
  for index, key in ipairs(text.keys(value)) do
    items[index] = (value[1] == nil and text.json(key) .. ":" or "") .. text.json(value[key])
  end
  return (value[1] == nil and "{%s}" or "[%s]"):format(table.concat(items, ","))
end

---@param value any
---@return string
function text.number(value)
  return math.type(value) == "float" and ("%.9g"):format(value) or tostring(value)
end

---@param count integer
---@param noun string
---@return string
function text.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---Prints rows in columns.
---@param rows string[][]
---@param sides string for each column, "<" or ">"
function text.print_table(rows, sides)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, utf8.len(cell) or #cell)
    end
  end
  for _, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local gap = (" "):rep(math.min(widths[column], 48) - (utf8.len(cell) or #cell))
      cells[column] = sides:sub(column, column) == ">" and gap .. cell or cell .. gap
    end
    print((table.concat(cells, "  "):gsub(" +$", "")))
  end
end

return text
