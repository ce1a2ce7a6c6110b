-- Plain data: copying it, and finding the part of it that cannot be saved.

local messages = require("vm.messages")
local native = require("native")

local data = {}

data.copy = native.deep_copy

---@param value table
---@return any[] keys in order
function data.keys(value)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param value any
---@return boolean
function data.is_list(value)
  if type(value) ~= "table" then
    return false
  end
  local count = 0
  for key in unordered_next, value do
    count = count + 1
    if key ~= count and rawget(value, count) == nil then
      return false
    end
  end
  return true
end

---The path to an item, as Lua would write it.
---@param path string
---@param key any
---@return string
function data.path(path, key)
  if type(key) == "string" and key:match("^[%a_][%w_]*$") then
    return path == "" and key or path .. "." .. key
  end
  return ("%s[%s]"):format(path, messages.show(key))
end

---@param value any
---@return boolean
local function is_simple(value)
  local kind = type(value)
  return kind ~= "table"
    and kind ~= "function"
    and (kind ~= "userdata" or native.handle_kind(value) ~= nil)
end

---Describes a value that cannot be saved, for a message.
---@param value function|userdata|table
---@return string
function data.describe(value)
  if type(value) == "function" then
    local info = debug.getinfo(value, "S")
    local origin = info.source:match("^@(.*)")
    return "a function" .. (origin and (" (from %s:%d)"):format(origin, info.linedefined) or "")
  elseif getmetatable(value) == "region" then
    return "a region (keep a tile of it instead)"
  elseif type(value) == "userdata" then
    return ("a %s of an entity, and not the entity itself"):format(getmetatable(value))
  end
  return native.is_engine_table(value) and "a table of the engine's own" or "a table"
end

---Searches all that a value reaches, breadth first.
---@param root any
---@param name string
---@param test fun(value: any): string? called for each table, function and accessor
---@return string? path of the first value for which it returns something
---@return string? result
function data.search(root, name, test)
  ---@type { value: any, parent: table?, key: any }[], table<any, true>
  local queue, seen = { { value = root } }, { [root] = true }
  for _, entry in ipairs(queue) do
    local result = test(entry.value)
    if result then
      local keys, path, at = {}, name, entry --[[@as any]]
      while at.parent do
        keys[#keys + 1], at = at.key, at.parent
      end
      for index = #keys, 1, -1 do
        path = #path < 400 and data.path(path, keys[index]) or path
      end
      return path, result
    end
    local children = {}
    local has_parts = type(entry.value) == "table" and not native.is_named(entry.value)
    for key, item in unordered_next, has_parts and entry.value or {} do
      children[is_simple(key) and key or children] = not is_simple(item) and item or nil
    end
    children[children] = nil
    for key, item in pairs(children) do
      queue[#queue + 1] = not seen[item] and { value = item, parent = entry, key = key } or nil
      seen[item] = true
    end
  end
end

---@param value any
---@return string?
local function problem_of(value)
  if is_simple(value) or native.is_named(value) then
    return nil
  elseif type(value) ~= "table" or native.is_engine_table(value) then
    return "is " .. data.describe(value)
  elseif native.class_of(value) and not native.class_name(native.class_of(value)) then
    return "has a metatable that was not made while its mod loaded"
  end
  for key in unordered_next, value do
    if not is_simple(key) then
      return "has a " .. type(key) .. " as a key"
    end
  end
end

---Says which part of a value storage would not take.
---@param root any
---@param name string
---@return string?
function data.find_problem(root, name)
  local path, problem = data.search(root, name, problem_of)
  return path and path .. " " .. problem
end

---Copies what a read-only callback returned, before its writes to locals are undone.
---@param result table
---@return table
local function copy_result(result)
  local copy = data.copy(result)
  return native.is_engine_table(result) and result
    or native.set_class(copy, native.class_of(result))
end

---The hint for a key that a handle or a table of options does not have.
---@param key any
---@param words string separated by spaces
---@param methods table
---@return string
local function suggest_key(key, words, methods)
  local valid = data.keys(methods)
  for word in words:gmatch("%S+") do
    valid[#valid + 1] = word
  end
  return messages.suggest(key, valid)
end

native.set_callbacks({ copy_result = copy_result, suggest_key = suggest_key })

return data
