-- Versions such as "1.2.3", and ranges such as ">= 1.2, < 2".

local versions = {}

---@param text any
---@return integer[]? parts always three
function versions.parse(text)
  if type(text) ~= "string" then
    return nil
  end
  local parts = {}
  for part in (text .. "."):gmatch("(.-)%.") do
    if #part > 9 or not part:match("^%d+$") then
      return nil
    end
    parts[#parts + 1] = tonumber(part)
  end
  return #parts <= 3 and { parts[1], parts[2] or 0, parts[3] or 0 } or nil
end

---@param a string
---@param b string
---@return integer order below 0 if a is older, 0 if they are the same
function versions.compare(a, b)
  local first, second = assert(versions.parse(a)), assert(versions.parse(b))
  for index = 1, 3 do
    if first[index] ~= second[index] then
      return first[index] - second[index]
    end
  end
  return 0
end

-- For each comparison, whether it takes an older, the same and a newer version.
local COMPARISONS = {
  ["<"] = { true, false, false },
  ["<="] = { true, true, false },
  ["="] = { false, true, false },
  ["=="] = { false, true, false },
  [">="] = { false, true, true },
  [">"] = { false, false, true },
}

---@param range string
---@param version string
---@return boolean? accepted nil if the range is malformed
function versions.accepts(range, version)
  local accepted = true
  while range:match("%S") do
    local comparison, bound, rest = range:match("^[%s,]*([<>=]+)%s*([%d.]+)(.*)")
    if not COMPARISONS[comparison] or not versions.parse(bound) then
      return nil
    end
    local order = versions.compare(version, bound)
    accepted = accepted and COMPARISONS[comparison][order < 0 and 1 or order == 0 and 2 or 3]
    range = rest
  end
  return accepted
end

return versions
