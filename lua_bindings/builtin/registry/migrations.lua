-- tilth.migration: what a mod's new version does to a game that an older one played.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local native = require("native")
local validate = require("vm.values.validate")
local versions = require("loader.versions")

local migrations = {}

local RENAMES = native.RENAMES

-- The kinds of definition that can be renamed, each with its code for native.define_rename.
migrations.RENAMED = {
  field = RENAMES.member,
  layer = RENAMES.member,
  variable = RENAMES.member,
  tile = RENAMES.tile,
  component = RENAMES.component,
  prototype = RENAMES.prototype,
  event = RENAMES.event,
  vehicle = RENAMES.vehicle,
}

local words = validate.dictionary(validate.word, validate.word)

---A name is one of the mod's own, or a full one, for content that moves from mod to mod.
---@type tilth.Validator
local function full_name(value, at)
  if type(value) == "string" and value:match("^[%w_]+:[%w_]+$") then
    return value
  end
  return assert(at.scope)[1].name .. ":" .. validate.word(value, at)
end

local rename_keys = { component_field = validate.dictionary(full_name, words), storage = words }
for kind in pairs(migrations.RENAMED) do
  rename_keys[kind] = validate.dictionary(full_name, full_name)
end

api.add_kind({
  name = "migration",
  keys = {
    version = validate.text,
    rename = validate.record(rename_keys),
    each_map = validate.callback,
    run = validate.callback,
  },
})

---@param version any
---@param options any
---@param run any
function api.functions.migration(version, options, run)
  local parts = versions.parse(version)
  if not parts then
    messages.fail('a migration takes a version such as "1.2.0", not %s', messages.show(version))
  end
  local word = "v" .. table.concat(parts --[[@as integer[] ]], "_")
  local migration = definitions.declare_with_function("migration", word, options, run)
  migration.changes[1].values.version = version
  migration.at.subject = "the migration to " .. version
end

---The migrations that a game has yet to run: by mod in load order, then by version. Those up to the
---version at which the mod joined the game are never needed.
---@param mods tilth.Mod[]
---@param note tilth.Metadata
---@return tilth.Definition[]
function migrations.pending(mods, note)
  local pending = {}
  for _, mod in ipairs(mods) do
    local own, since = {}, note.since[mod.name]
    for _, migration in ipairs(definitions.list("migration")) do
      local version = migration.mod == mod and migration.spec.version
      if version and versions.compare(version, mod.version) > 0 then
        local place, subject = migration.at.place, migration.at.subject
        messages.warn("%s: %s waits until mod.lua has that version", place, subject)
      elseif version and since and versions.compare(version, since) > 0 then
        own[#own + 1] = not note.migrated[migration.name] and migration or nil
      end
    end
    table.sort(own, function(a, b)
      return versions.compare(a.spec.version, b.spec.version) < 0
    end)
    table.move(own, 1, #own, #pending + 1, pending)
  end
  return pending
end

---Applies the renames of list[first] and all later migrations to a name.
---@param list tilth.Definition[]
---@param first integer
---@param what integer as in RENAMED
---@param name string
---@param field string? of the component `name`
---@return string name
---@return string? field
function migrations.follow(list, first, what, name, field)
  for index = first, #list do
    local rename, renamed = list[index].spec.rename or {}, nil
    for kind, code in pairs(migrations.RENAMED) do
      renamed = renamed or code == what and (rename[kind] or {})[name]
    end
    name = renamed or name
    field = ((rename.component_field or {})[name] or {})[field] or field
  end
  return name, field
end

---Tells the core the current name for each saved one. Its renames do not chain, so each maps
---straight to the final name.
---@param list tilth.Definition[]
function migrations.define_renames(list)
  local defined = {}
  local function define(what, owner, from, to)
    local key = table.concat({ what, owner or "", from }, " ")
    if not defined[key] and from ~= to then
      native.define_rename(what, owner, from, to)
    end
    defined[key] = true
  end
  for index, migration in ipairs(list) do
    local rename = migration.spec.rename or {}
    for kind, what in pairs(migrations.RENAMED) do
      for from in pairs(rename[kind] or {}) do
        define(what, nil, from, (migrations.follow(list, index, what, from)))
      end
    end
    for component, fields in pairs(rename.component_field or {}) do
      for from, to in pairs(fields) do
        local owner, last = migrations.follow(list, index + 1, RENAMES.component, component, to)
        define(RENAMES.component_field, owner, from, last)
      end
    end
  end
end

return migrations
