-- Formats a value as Lua source, cut short where it is large.

local MAX_DEPTH, MAX_ITEMS = 3, 40

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif getmetatable(value) == "list" then
    return show(table.move(value, 1, math.min(#value, MAX_ITEMS + 1), 1, {}), depth)
  elseif type(value) ~= "table" and getmetatable(value) ~= "component" then
    return tostring(value)
  elseif depth == MAX_DEPTH then
    return "{...}"
  end
  local items = {}
  for key, item in pairs(value) do
    if #items == MAX_ITEMS then
      items[#items + 1] = "..."
      break
    end
    local is_word = type(key) == "string" and key:match("^[%a_][%w_]*$")
    local label = is_word and key .. " = " or ("[%s] = "):format(show(key, MAX_DEPTH))
    items[#items + 1] = (key == #items + 1 and "" or label) .. show(item, depth + 1)
  end
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

---@param value any
---@return string
return function(value)
  return show(value, 0)
end
