-- Merges a definition's declaration and patches into its values, and warns where two unrelated mods
-- patch the same one.

local data = require("vm.values.data")
local messages = require("vm.messages")
local validate = require("vm.values.validate")

local merging = {}

---@param kind tilth.Kind
---@param key any
---@param at tilth.Origin
---@return string key in its full form
---@return tilth.Validator
function merging.find_key(kind, key, at)
  if kind.refresh then
    kind.refresh()
  end
  if kind.keys[key] and not (kind.is_overridden and kind.is_overridden(key, at)) then
    return key, kind.keys[key]
  elseif not kind.other_key then
    validate.reject_key(at, key, data.keys(kind.keys))
  end
  return kind.other_key(key, at)
end

---@param value any
---@return boolean
local function is_record(value)
  return type(value) == "table" and not data.is_list(value)
end

---Records merge key by key; anything else replaces what was there.
---@param old any
---@param new any
---@param path string
---@param note_set fun(path: string)?
---@return any
local function merge(old, new, path, note_set)
  if type(new) ~= "table" or data.is_list(new) then
    if note_set then
      note_set(path)
    end
    return new
  end
  local merged = is_record(old) and old or {}
  for key, value in pairs(new) do
    merged[key] = merge(merged[key], value, note_set and data.path(path, key) or "", note_set)
  end
  return merged
end

---@param definition tilth.Definition
---@param setters table<string, tilth.Change>
---@param change tilth.Change
---@return fun(path: string)
local function clash_watcher(definition, setters, change)
  return function(path)
    local earlier = setters[path]
    setters[path] = change
    local mod = earlier and earlier.mod
    if mod and mod ~= definition.mod and mod ~= change.mod and not change.mod.reaches[mod.name] then
      messages.warn(
        '%s: mods "%s" and "%s" both patch %s of %s; this one wins over %s',
        change.at.place,
        change.mod.name,
        mod.name,
        path,
        definition.at.subject,
        earlier.at.place
      )
    end
  end
end

---The values so far. Those that use a name not yet declared are given as they were written.
---@param definition tilth.Definition
---@return table
function merging.preview(definition)
  local spec = {}
  for _, change in ipairs(definition.changes) do
    spec = change.replaces and {} or spec
    local scope = assert(change.at.scope)
    local at = { subject = "", path = "", scope = { scope[1], scope[2], is_trial = true } }
    for key, value in pairs(change.values) do
      local known, full_key, validator = pcall(merging.find_key, definition.kind, key, at)
      local valid, checked = false, nil
      if known then
        key = full_key
        valid, checked = pcall(validator, value, at)
      end
      spec[key] = merge(spec[key], valid and checked or data.copy(value), "")
    end
  end
  return spec
end

---Checks every change, and sets the definition's `spec` and `origins`.
---@param definition tilth.Definition
---@param early boolean? this is not the last time, so clashes are not yet reported
function merging.finish(definition, early)
  local spec, base = {}, definition.changes[1]
  -- It takes two patches to clash.
  local setters = not early and definition.changes[3] and {}
  for _, change in ipairs(definition.changes) do
    local note_set = setters and clash_watcher(definition, setters, change) or nil
    if change.replaces then
      for path in pairs(setters or {}) do
        assert(note_set)(path)
      end
      spec, base = {}, change
    end
    for key, value in pairs(change.values) do
      local at = validate.within(change.at, key)
      local full_key, validator = merging.find_key(definition.kind, key, change.at)
      spec[full_key] = merge(spec[full_key], validator(value, at), full_key, note_set)
      definition.origins[full_key] = at
    end
  end
  if definition.kind.refresh then
    definition.kind.refresh()
  end
  for key, default in pairs(definition.kind.defaults or {}) do
    if spec[key] == nil then
      spec[key] = data.copy(default)
    end
  end
  validate.require_keys(spec, definition.kind.required, base.at)
  definition.spec = spec
end

return merging
