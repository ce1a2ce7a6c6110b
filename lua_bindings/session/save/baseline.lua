-- The baseline: the mods' tables and functions as loading left them. The same mods and settings
-- always give the same baseline, so a save can refer to its objects by number, and hold only the
-- changes to it.

local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local native = require("native")

local baseline = {
  ---It holds one from pairs or gmatch, whose position cannot be logged.
  has_iterator = false,
}

local MARKER = native.marker()

---A reference to a table or function. A function's keys are the numbers of its upvalues.
---@class tilth.Edge
---@field holder any a table or function; nil for a root
---@field key any for a root, its name

---@class tilth.Baseline
---@field objects table<integer|string, any> by number; what the engine provides is by name
---@field ids table<any, integer|string>
---@field order any[] the nearest to a root first
---@field edges table<any, tilth.Edge[]> all that lead to each; the first is the nearest

---@param value any
---@return boolean
local function is_object(value)
  return type(value) == "table" or type(value) == "function"
end

---@param key any
---@return boolean
local function is_ordered(key)
  return not is_object(key) and (type(key) ~= "userdata" or native.handle_kind(key) ~= nil)
end

---@param value any
---@return string? file if it is a function of a mod
function baseline.file_of(value)
  return type(value) == "function" and debug.getinfo(value, "S").source:match("^@(.*)") or nil
end

---@param value any
---@param found function[]
---@param seen table
local function find_functions(value, found, seen)
  if type(value) == "function" then
    found[#found + 1] = value
  elseif not seen[value] then
    local parts = {}
    for key, item in unordered_next, value do
      if is_object(item) and is_ordered(key) then
        parts[key] = item
      end
    end
    seen[value] = true
    for _, part in pairs(parts) do
      find_functions(part, found, seen)
    end
  end
end

---@type function[] the functions in the mods' definitions
local callbacks = {}

---Ends loading. From now on, every change to the baseline is logged.
function baseline.seal()
  local roots, seen = { callbacks }, {}
  for _, definition in ipairs(definitions.list()) do
    if not definition.kind.is_data then
      local before = #callbacks
      find_functions(definition.spec, callbacks, seen)
      definition.has_code = #callbacks > before or nil
    end
  end
  for _, module in unordered_next, loader.modules do
    roots[#roots + 1] = module
  end
  for _, mod in ipairs(loader.mods) do
    for _, value in unordered_next, mod.provided do
      roots[#roots + 1] = value
    end
  end
  baseline.has_iterator = native.track_loaded(roots)
end

---@return fun(holder: table|function): table read gives its entries as loading left them
function baseline.reader()
  local originals, upvalues = native.originals(), {}
  -- An upvalue's change is logged only at the next sweep.
  for _, log in ipairs({ native.watched(), originals }) do
    for holder, olds in unordered_next, log do
      local is_of_baseline = baseline.file_of(holder) and (log == originals or olds[0] == 0)
      for index, old in unordered_next, is_of_baseline and olds or {} do
        upvalues[index > 0 and debug.upvalueid(holder, index)] = old
      end
    end
  end
  return function(holder)
    local entries, olds = {}, originals[holder] or {}
    if type(holder) == "table" then
      for key, value in native.next_entry, holder do
        entries[key] = value
      end
    elseif baseline.file_of(holder) then
      olds = {}
      for index = 1, debug.getinfo(holder, "u").nups do
        entries[index] = select(2, debug.getupvalue(holder, index))
        olds[index] = upvalues[debug.upvalueid(holder, index)]
      end
    end
    for key, old in unordered_next, olds do
      entries[key] = old
      if old == MARKER then
        entries[key] = nil
      end
    end
    return entries
  end
end

---@return tilth.Baseline
local function build()
  local read, objects, ids, order, edges = baseline.reader(), {}, {}, {}, {}
  ---@type table[] entries whose keys cannot be sorted
  local deferred = {}
  local function reach(value, holder, key, name)
    if is_object(value) and not ids[value] then
      ids[value], order[#order + 1], edges[value] = name or #objects + 1, value, {}
    end
    if is_object(value) then
      objects[name or ids[value]] = value
      table.insert(edges[value], { holder = holder, key = key })
    end
  end
  local function enter(holder)
    local entries, parts = read(holder), {}
    for key, value in unordered_next, entries do
      if is_ordered(key) then
        parts[key] = is_object(value) and value or nil
      elseif key ~= MARKER then
        deferred[#deferred + 1] = { holder = holder, key = key, value = value }
      end
    end
    for key, value in pairs(parts) do
      reach(value, holder, key)
    end
    reach(entries[MARKER], holder, MARKER)
  end
  -- An entry whose key is a table or function is visited once that key has a number.
  local function take_deferred()
    local ready, rest = {}, {}
    for _, entry in ipairs(deferred) do
      entry.rank = ids[entry.key] and ("%s %s"):format(ids[entry.holder], ids[entry.key])
      table.insert(entry.rank and ready or rest, entry)
    end
    table.sort(ready, function(a, b)
      return a.rank < b.rank
    end)
    for _, entry in ipairs(ready) do
      reach(entry.value, entry.holder, entry.key)
    end
    deferred = rest
  end

  for _, mod in ipairs(loader.mods) do
    for name, value in pairs(mod.provided) do
      reach(value, nil, mod.name .. ":" .. name, mod.name .. ":" .. name)
    end
  end
  for file, module in pairs(loader.modules) do
    reach(module, nil, file)
  end
  for _, callback in ipairs(callbacks) do
    reach(callback, nil, "")
  end
  for index, holder in ipairs(order) do
    -- The engine's own classes are not walked, so that the numbers survive new versions of Tilth.
    if not tostring(ids[holder]):find(">$") then
      enter(holder)
    end
    if index == #order then
      take_deferred()
    end
  end
  return { objects = objects, ids = ids, order = order, edges = edges }
end

---@type tilth.Baseline?
local built

---Builds the baseline on first use, since most games never need it.
---@return tilth.Baseline
function baseline.get()
  built = built or build()
  return built
end

return baseline
