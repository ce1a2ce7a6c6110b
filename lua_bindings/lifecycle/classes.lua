-- The names by which storage knows the classes of its objects, so that they outlive edits.
--
-- Any table of the image can be a class. It answers to each way of reaching it: as a local
-- ("mod/file.lua:Sheep"), a global ("mod:_G.Sheep"), what a file gave ("mod/sheep.lua"), or a key
-- of one of those.

local data = require("values.data")
local image = require("lifecycle.image")
local loader = require("packages.loader")
local messages = require("runtime.messages")
local native = require("native")

local classes = {}

local MARKER = native.marker()

---@type table<table, string>, table<string, table|false> false for a name that several have
local names, by_name

---@param edge tilth.Edge
---@return string? name nil if its holder has none yet
local function name_by(edge)
  if not edge.holder then
    return edge.key
  elseif type(edge.holder) == "function" then
    return image.file_of(edge.holder) .. ":" .. debug.getupvalue(edge.holder, edge.key)
  elseif edge.key == MARKER then
    return names[edge.holder] and names[edge.holder] .. ".<metatable>"
  end
  return names[edge.holder] and data.path(names[edge.holder], edge.key)
end

---@param name string?
---@param class table
local function add(name, class)
  if name then
    by_name[name] = (by_name[name] == nil or by_name[name] == class) and class
  end
end

---A variable's name is better than a key's, unless several tables have it.
---@param class table
---@param edges tilth.Edge[]
---@param counts table<string, integer>
---@return string
local function choose_name(class, edges, counts)
  for _, is_key in ipairs({ false, true }) do
    for _, edge in ipairs(edges) do
      local name = is_key == (type(edge.holder) == "table") and name_by(edge)
      if name and (by_name[name] == class or by_name[name] == nil) then
        return name
      end
    end
  end
  local name = assert(name_by(edges[1]))
  counts[name] = (counts[name] or 0) + 1
  return ("%s#%d"):format(name, counts[name])
end

local function name_all()
  local loaded, tables, counts = image.get(), {}, {}
  for _, object in ipairs(loaded.order) do
    tables[#tables + 1] = type(object) == "table" and object or nil
  end
  names, by_name = {}, {}
  local function add_all_names()
    for _, class in ipairs(tables) do
      for _, edge in ipairs(loaded.edges[class]) do
        add(name_by(edge), class)
      end
    end
  end
  add_all_names()
  for _, class in ipairs(tables) do
    names[class] = choose_name(class, loaded.edges[class], counts)
    by_name[names[class]] = class
  end
  add_all_names()
  for class, name in unordered_next, names do
    by_name[name] = class
  end
end

---@param class table
---@return string? name nil if loading did not make it
function classes.name_of(class)
  if not names then
    name_all()
  end
  return names[class]
end

---@param name string
---@return string? key its mod and its last word
local function short_form(name)
  local mod, word = name:match("^([^/:]+).*[:.]([%a_][%w_]*)$")
  return mod and word ~= "lua" and mod .. " " .. word or nil
end

---One that has moved to another file of its mod, or between a local and a global.
---@param name string
---@return table|false|nil
local function find_moved(name)
  local wanted, found = short_form(name), nil
  for other, class in unordered_next, wanted and by_name or {} do
    if short_form(other) == wanted and (not class or image.get().ids[class]) then
      found = (found == nil or found == class) and class
    end
  end
  return found
end

---For one that is missing, an empty table stands in and keeps the name.
---@param name string
---@return table
function classes.find(name)
  if not names then
    name_all()
  end
  local class = by_name[name] or find_moved(name)
  if not class then
    class = {}
    names[class] = name
    if loader.by_name[name:match("^[^/:]*")] then
      messages.warn(
        "the class %s is gone; its objects keep their data, and have no methods until it is back",
        name
      )
    end
  end
  by_name[name] = class
  return class
end

return classes
