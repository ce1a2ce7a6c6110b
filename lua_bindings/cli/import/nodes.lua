-- The parts of a document, which know which of their keys have been read. What no reader has asked
-- for is what was not carried over. Keys are in lower case.

local sketches = require("import.sketches")
local text = require("toolkit.text")

local nodes = {}

local UNREAD, KIND, LISTS = {}, {}, {}

local NODE = {
  __index = function(node, key)
    local value = node[UNREAD][key]
    if value ~= nil then
      node[key], node[UNREAD][key] = value, nil
    end
    return value
  end,
}

---@param sketch import.Sketch
---@param given any
---@param kind string as the report names it
---@return table node empty for what is no table
function nodes.wrap(sketch, given, kind)
  local unread = {}
  for key, value in pairs(type(given) == "table" and given or {}) do
    if type(key) == "string" and key:sub(1, 1) ~= "#" then
      unread[key:lower()] = value
    end
  end
  sketch.nodes[#sketch.nodes + 1] = setmetatable({ [UNREAD] = unread, [KIND] = kind }, NODE)
  return sketch.nodes[#sketch.nodes]
end

---@param value any
---@return table items empty for what is no table
function nodes.items(value)
  return type(value) == "table" and value or {}
end

---@param sketch import.Sketch
---@param node table
---@param key string
---@param kind string
---@return table[] nodes the same ones each time
function nodes.list(sketch, node, key, kind)
  local lists = rawget(node, LISTS) or {}
  rawset(node, LISTS, lists)
  if not lists[key] then
    lists[key] = {}
    for index, item in ipairs(nodes.items(node[key])) do
      lists[key][index] = nodes.wrap(sketch, item, kind)
    end
  end
  return lists[key]
end

---@param given any
---@param what string
---@param most number? its greatest size; a million
---@return number
function nodes.to_number(given, what, most)
  local value = tonumber(given)
  if not value or value ~= value or math.abs(value + 0.0) > (most or 1e6) then
    local shown = given == nil and "missing"
      or type(given) == "table" and "a list"
      or tostring(given)
    sketches.fail("%s is %s, and not a number that a map can have", what, shown)
  end
  return math.tointeger(value) or value --[[@as number]]
end

---@param node table
---@param key string
---@param otherwise number?
---@return number
function nodes.number(node, key, otherwise)
  return nodes.to_number(node[key] == nil and otherwise or node[key], key)
end

---@param node table
---@param key string
---@param otherwise integer?
---@return integer
function nodes.whole(node, key, otherwise)
  return math.tointeger(nodes.to_number(node[key] == nil and otherwise or node[key], key, 2 ^ 32))
    or sketches.fail("%s is %s, and not a whole number", key, tostring(node[key]))
end

---@param value any
---@return string? text nil if it is empty or no plain value
function nodes.text(value)
  value = math.type(value) and math.tointeger(value) or value
  return value ~= nil and value ~= "" and type(value) ~= "table" and tostring(value) or nil
end

---@param value any
---@param otherwise boolean
---@return boolean
function nodes.flag(value, otherwise)
  if value == nil then
    return otherwise
  end
  return value == true or tonumber(value) == 1 or tostring(value):lower() == "true"
end

---Reports each key that was not read, unless it is empty or known to mean nothing in a game.
---@param sketch import.Sketch
---@param idle table<string, string> such keys by kind; "key=value" for one that is so at that value
function nodes.report(sketch, idle)
  for _, node in ipairs(sketch.nodes) do
    for _, key in ipairs(text.keys(node[UNREAD])) do
      local known = (" %s "):format(idle[node[KIND]] or "")
      local value = node[UNREAD][key]
      local shown = type(value) == "table" and next(value) and "..."
        or nodes.text(tonumber(value) or value)
      if
        value
        and shown
        and not known:find((" %s "):format(key), 1, true)
        and not known:find((" %s=%s "):format(key, shown), 1, true)
      then
        sketch:lose("the attribute %s of " .. node[KIND], key)
      end
    end
  end
  sketch.nodes = {}
end

return nodes
