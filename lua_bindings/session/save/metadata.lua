-- A save's metadata, which the core calls its note: the mods and settings that the game has been
-- played with.

local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")
local settings = require("builtin.registry.settings")
local versions = require("loader.versions")
local views = require("builtin.presentation.views.views")

---It is stored as JSON, and is not hashed.
---@class tilth.Metadata
---@field scenario string?
---@field mods table<string, string> the version of each mod that has been part of this game
---@field since table<string, string> the version at which each joined it
---@field migrated table<string, boolean> the migrations that have run, by full name
---@field initialized table<string, boolean> the mods whose handlers of "init" have run
---@field settings table<string, any> the value of each setting
---@field chosen table<string, string> the text of those that the player chose

local metadata = {
  ---@type tilth.Metadata that of the game being opened; empty for a new one
  current = { mods = {}, since = {}, migrated = {}, initialized = {}, settings = {}, chosen = {} },
}

---@param value any
---@return boolean
local function is_true(value)
  return value == true
end

---The test for the values in each table of the metadata.
---@type table<string, fun(value: any): any>
local PARTS = {
  mods = versions.parse,
  since = versions.parse,
  migrated = is_true,
  initialized = is_true,
  settings = function(value)
    return type(value) ~= "table"
  end,
  chosen = function(value)
    return type(value) == "string"
  end,
}

---Reads a save's note. A save made with the core alone may have any text there, or none.
---@param text string?
function metadata.parse(text)
  local given = text and native.from_json(text)
  if type(given) ~= "table" then
    return
  end
  metadata.current.scenario = type(given.scenario) == "string" and given.scenario or nil
  for part, is_valid in pairs(PARTS) do
    for name, value in pairs(type(given[part]) == "table" and given[part] or {}) do
      if is_valid(value) then
        metadata.current[part][tostring(name)] = value
      end
    end
  end
end

---Says how the mods and settings differ from those that the game was saved with.
function metadata.report_differences()
  local note = metadata.current
  for name, version in pairs(note.mods) do
    local mod = loader.by_name[name]
    if not mod then
      messages.warn(
        'the mod "%s" %s is missing; its content lies dormant until it is back',
        name,
        version
      )
    elseif mod.version ~= version then
      messages.notice('the mod "%s" was version %s, and is now %s', name, version, mod.version)
    end
  end
  for _, mod in ipairs(loader.mods) do
    if not note.mods[mod.name] then
      messages.notice('the mod "%s" %s is new to this game', mod.name, mod.version)
    end
  end
  for name, value in pairs(settings.values) do
    if note.settings[name] ~= nil and note.settings[name] ~= value then
      messages.notice(
        'the setting "%s" was %s, and is now %s',
        name,
        messages.show(note.settings[name]),
        messages.show(value)
      )
    end
  end
end

---Brings the metadata up to date, and stores it as the world's note.
---@return string json
function metadata.store()
  local note = metadata.current
  for _, mod in ipairs(loader.mods) do
    note.mods[mod.name] = mod.version
    note.since[mod.name] = note.since[mod.name] or mod.version
  end
  note.settings, note.chosen = settings.values, settings.chosen
  views.scenario = note.scenario
  local json = native.to_json(note)
  native.set_note(json)
  return json
end

return metadata
