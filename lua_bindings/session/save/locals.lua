-- Saves what the mods' locals and globals hold, as the changes to the baseline since loading.

local baseline = require("session.save.baseline")
local data = require("vm.values.data")
local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")
local settings = require("builtin.registry.settings")

local locals = {}

local MARKER = native.marker()

local MAX_NAMED = 12

---A value that is not as loading left it.
---@class tilth.LocalChange
---@field holder table|function
---@field key any
---@field value any
---@field is_class boolean? in a save: the key is the class key
---@field is_nil boolean? in a save: the value is nil, and was not dropped as unsavable

---The contents of the blob tilth:locals.
---@class tilth.SavedLocals
---@field fingerprint integer
---@field names string[] of the variables, for a message
---@field stored table<integer, integer|string> the baseline tables in storage, by number
---@field changes string

---@return integer
local function fingerprint()
  local parts = { tostring(#baseline.get().objects) }
  for _, mod in ipairs(loader.mods) do
    parts[#parts + 1] = mod.name .. " " .. mod.version
    for _, text in ipairs(mod.texts) do
      -- A checkout on another system has other line ends.
      local plain = text:find("\r", 1, true) and text:gsub("\r", "") or text
      parts[#parts + 1] = tostring(native.digest(plain))
    end
  end
  parts[#parts + 1] = native.encode(settings.values)
  return native.digest(table.concat(parts, "\n"))
end

---The variable through which a mod reaches an entry of the baseline.
---@param holder any a table or function
---@param key any?
---@return string
local function variable_of(holder, key)
  local edges = baseline.get().edges
  while type(holder) == "table" and edges[holder] do
    local first = edges[holder][1]
    for _, edge in ipairs(first.holder and edges[holder] or {}) do
      first = type(edge.holder) == "function" and type(first.holder) == "table" and edge or first
    end
    if not first.holder and first.key:find(":_G$") then
      return ('the global %s of mod "%s"'):format(messages.show(key), first.key:match("^[^:]*"))
    elseif not first.holder then
      return "the table " .. first.key
    end
    holder, key = first.holder, first.key
  end
  local file = baseline.file_of(holder)
  return file and ('the local "%s" of %s'):format(debug.getupvalue(holder, key), file)
    or "a table that is only the key of another"
end

---An iterator that pairs or gmatch returned at load has a position that is neither saved nor
---undone.
function locals.warn_of_iterators()
  for _, object in ipairs(baseline.get().order) do
    local info = type(object) == "function" and debug.getinfo(object, "Su")
    if info and info.what == "C" and info.nups > 2 then
      local edge = baseline.get().edges[object][1]
      messages.warn(
        "%s holds an iterator, whose position is neither saved nor undone; "
          .. "keep a list and an index",
        variable_of(edge.holder, edge.key)
      )
    end
  end
end

---@param holder function
---@param index integer
---@return any
local function upvalue_of(holder, index)
  return (select(2, debug.getupvalue(holder, index)))
end

---@return tilth.LocalChange[]
local function find_changes()
  local changes = {}
  for holder, olds in unordered_next, native.originals() do
    for key, old in unordered_next, olds do
      local read = type(holder) == "function" and upvalue_of or rawget
      local value = read(holder, key)
      if not native.is_same(value == nil and MARKER or value, old) then
        changes[#changes + 1] = { holder = holder, key = key, value = value }
      end
    end
  end
  return changes
end

---@type table<string, boolean>
local warned = {}

---@param changes tilth.LocalChange[]
---@param lost table<any, boolean>
local function warn_of_losses(changes, lost)
  local ids, texts = baseline.get().ids, {}
  for _, change in ipairs(changes) do
    local seen, queue = {}, { change.holder, change.key, change.value }
    for _, value in ipairs(queue) do
      if lost[value] then
        local variable = variable_of(change.holder, change.key)
        texts[("%s holds %s"):format(variable, data.describe(value))] = true
      elseif type(value) == "table" and not ids[value] and not seen[value] then
        seen[value] = true
        for key, item in native.next_entry, value do
          queue[#queue + 1], queue[#queue + 2] = key or true, item or true
        end
      end
    end
  end
  for text in pairs(texts) do
    if not warned[text] then
      warned[text] = true
      messages.warn("%s, which cannot be saved since it was not made while the mod loaded", text)
    end
  end
end

---Sorts the changes. The undo log's order depends on addresses, and a save's bytes must not.
---@param changes tilth.LocalChange[]
---@return tilth.LocalChange[]
local function in_order(changes)
  local ids, by_holder, ordered = baseline.get().ids, {}, {}
  for _, change in ipairs(changes) do
    local id, key = ids[change.holder], change.key
    local is_sortable = type(key) == "string" or type(key) == "number" or native.handle_kind(key)
    if id and is_sortable then
      by_holder[id] = by_holder[id] or {}
      by_holder[id][key] = change
    else
      ordered[#ordered + 1] = change
    end
  end
  for _, by_key in pairs(by_holder) do
    for _, change in pairs(by_key) do
      ordered[#ordered + 1] = change
    end
  end
  return ordered
end

---@param numbers table<any, integer> of the tables in storage
---@param of_baseline table<integer, table> those among them that loading made
---@return string? bytes nil if all is as loading left it
---@return boolean whole
function locals.encode(numbers, of_baseline)
  local changes, found = find_changes(), {}
  if #changes == 0 and not next(of_baseline) then
    return nil, true
  end
  local ids, list, lost, stored = baseline.get().ids, {}, {}, {}
  for _, change in ipairs(in_order(changes)) do
    if not numbers[change.holder] then
      local is_class = change.key == MARKER or nil
      list[#list + 1] = {
        holder = change.holder,
        key = is_class or change.key,
        value = change.value,
        is_class = is_class,
        is_nil = change.value == nil or nil,
      }
      found[change.holder] = found[change.holder] or {}
      found[change.holder][change.key] = true
    end
  end
  local names = {}
  for holder, keys in unordered_next, found do
    for key in unordered_next, keys do
      -- session/save/classes.lua gives a class its __index back.
      local name = key ~= "__index" and variable_of(holder, key)
      names[name or ""] = name and true or nil
      if name and type(holder) == "table" and not tostring(ids[holder]):find(":_G$") then
        break
      end
    end
  end
  for number, loaded in pairs(of_baseline) do
    stored[number], names[variable_of(loaded)] = ids[loaded], true
  end
  local bytes, whole = native.encode(list, function(value)
    local way = ids[value]
      or numbers[value] and -numbers[value]
      or native.is_made_after_load(value)
      or nil
    lost[value] = not way or nil
    return way
  end)
  if not whole then
    warn_of_losses(changes, lost)
  end
  local saved =
    { fingerprint = fingerprint(), names = data.keys(names), stored = stored, changes = bytes }
  return native.encode(saved), whole
end

---@param valid any
local function expect(valid)
  if not valid then
    messages.fail_at(nil, "the save is damaged: the locals of its mods are not valid")
  end
end

---@param names string[]
function locals.report_reset(names)
  local shown = {}
  for index = 1, math.min(#names, MAX_NAMED) do
    shown[index] = tostring(names[index])
  end
  shown[#shown + 1] = #names > MAX_NAMED and ("and %d more"):format(#names - MAX_NAMED) or nil
  if #shown > 0 then
    messages.notice(
      "the mods or settings have changed, so these start afresh: %s; "
        .. "tilth.storage outlives changes",
      table.concat(shown, ", ")
    )
  end
end

---The first half of reading locals, which comes before storage is decoded. locals.restore is the
---second.
---@param bytes string?
---@return tilth.SavedLocals? saved nil if there are none for these mods
---@return table<integer, table> tables of the baseline, emptied, for storage to use
function locals.open(bytes)
  local saved, tables = bytes and native.decode(bytes), {}
  if not saved then
    return nil, tables
  end
  expect(
    type(saved.names) == "table"
      and type(saved.stored) == "table"
      and type(saved.changes) == "string"
  )
  if saved.fingerprint ~= fingerprint() then
    locals.report_reset(saved.names)
    return nil, tables
  end
  for number, id in pairs(saved.stored) do
    local loaded, keys = baseline.get().objects[id], {}
    expect(type(loaded) == "table" and not native.is_engine_table(loaded))
    for key in native.next_entry, loaded do
      keys[#keys + 1] = key
    end
    for _, key in ipairs(keys) do
      rawset(loaded, key, nil)
    end
    tables[number] = loaded
  end
  return saved, tables
end

---@param change tilth.LocalChange
local function apply(change)
  local holder, key, value = change.holder, change.is_class and MARKER or change.key, change.value
  if type(holder) == "table" then
    expect(
      not native.is_engine_table(holder)
        and (key ~= MARKER or value == nil or type(value) == "table")
    )
    rawset(holder, key, value)
  else
    expect(math.type(key) == "integer" and key > 0 and (native.watched()[holder] or {})[key] ~= nil)
    debug.setupvalue(holder, key, value)
  end
end

---@param saved tilth.SavedLocals
---@param tables table[] those of storage, by number
function locals.restore(saved, tables)
  local changes = native.decode(saved.changes, function(id)
    return math.type(id) == "integer" and id < 0 and tables[-id] or baseline.get().objects[id]
  end)
  for _, change in ipairs(changes) do
    expect(type(change) == "table")
    -- A change with a part that could not be saved is skipped; that was reported on saving.
    if change.holder and change.key ~= nil and (change.value ~= nil or change.is_nil) then
      apply(change)
    end
  end
end

---Puts locals and globals back as loading left them. It cannot if storage depends on them: by
---holding a table that loading made, or through a class whose __index was set in play.
---@param storages table
---@return string[]? names of the variables that it has reset; nil if it cannot
function locals.reset(storages)
  local _, _, numbers, of_baseline = native.encode(storages)
  if next(of_baseline) then
    return nil
  end
  local bytes, originals = locals.encode(numbers, of_baseline), native.originals()
  for _, change in ipairs(find_changes()) do
    if change.key == "__index" then
      return nil
    end
    local old, is_class = originals[change.holder][change.key], change.key == MARKER
    change.value, change.is_class = old, is_class
    if old == MARKER then
      change.value = nil
    end
    apply(change)
  end
  return bytes and native.decode(bytes).names or {}
end

return locals
