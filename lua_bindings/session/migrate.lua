-- Runs the pending migrations on a state that has just been read.

local api = require("builtin.registry.api")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local loader = require("loader.loader")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local migrations = require("builtin.registry.migrations")
local names = require("builtin.registry.names")
local native = require("native")
local tilth = require("builtin.tilth")
local validate = require("vm.values.validate")
local versions = require("loader.versions")

local migrate = {}

---@type tilth.Definition[]
local pending = {}

---@type integer? the position of the one that is running
local running

---A misspelled new name would leave the content dormant without a word.
---@param index integer
local function check_targets(index)
  local migration = pending[index]
  for kind, what in pairs(migrations.RENAMED) do
    for _, to in pairs((migration.spec.rename or {})[kind] or {}) do
      local last = migrations.follow(pending, index + 1, what, to)
      local class = names.class(kind, definitions.kinds[kind].space)
      local found, problem = names.find(class, last, {})
      -- An earlier migration may rename to something that a later version dropped.
      if not found and versions.compare(migration.spec.version, migration.mod.version) == 0 then
        validate.fail(migration.origins.rename, "is not valid: %s", problem)
      end
    end
  end
  -- One with a function may move a field aside, in order to convert it.
  local spec = migration.spec
  local is_last = versions.compare(spec.version, migration.mod.version) == 0
  for name, fields in pairs(is_last and (spec.rename or {}).component_field or {}) do
    local at = migration.origins.rename
    local component = definitions.spaces.component[names.validator(names.COMPONENT)(name, at)]
    for _, to in pairs(not spec.run and not spec.each_map and fields or {}) do
      if not (component.spec.fields or {})[to] then
        local hint = messages.suggest(to, data.keys(component.spec.fields or {}))
        validate.fail(at, 'is not valid: "%s" has no field "%s"%s', name, to, hint)
      end
    end
  end
end

---Finds the pending migrations, and defines their renames. Call it before the world is sealed.
function migrate.prepare()
  pending = migrations.pending(loader.mods, metadata.current)
  for index = 1, #pending do
    check_targets(index)
  end
  migrations.define_renames(pending)
end

---Gives a table's keys their new names. One whose new name is taken keeps the old, so that no value
---is lost.
---@param holder table
---@param moving table<string, string> the new name of each key that has one
local function move_keys(holder, moving)
  local values, is_settled = {}, false
  while not is_settled do
    local taken = {}
    is_settled = true
    for from, to in pairs(moving) do
      if taken[to] or rawget(holder, to) ~= nil and not moving[to] then
        messages.warn('a stored table keeps its key "%s", since it already has "%s"', from, to)
        moving[from], is_settled = nil, false
      end
      taken[to] = true
    end
  end
  for from, to in pairs(moving) do
    values[to] = rawget(holder, from)
    rawset(holder, from, nil)
  end
  for key, value in pairs(values) do
    rawset(holder, key, value)
  end
end

---Replaces text, as a key or a value, in a table and all that it reaches.
---@param root table
---@param renamed table<string, string>
local function replace_text(root, renamed)
  local queue, seen = { root }, { [root] = true }
  for _, holder in ipairs(queue) do
    local moving = {}
    for key, value in unordered_next, holder do
      if type(value) == "table" and not seen[value] and not native.is_named(value) then
        queue[#queue + 1], seen[value] = value, true
      end
      rawset(holder, key, renamed[value] or value)
      moving[key] = renamed[key]
    end
    move_keys(holder, moving)
  end
end

---Renames types and prototypes in every mod's storage, a missing mod's too, since any may hold
---their full names. Then renames this mod's own storage keys.
---@param migration tilth.Definition
local function rename_in_storage(migration)
  local rename, full_names = migration.spec.rename or {}, {}
  -- These are the names that reading a tile or an entity gives.
  for _, kind in ipairs({ "prototype", "tile" }) do
    for from, to in pairs(rename[kind] or {}) do
      full_names[from] = to
    end
  end
  if next(full_names) then
    native.suspend_budget()
    for _, kept in pairs(tilth.storages) do
      replace_text(kept, full_names)
    end
    native.edit_timers(function(bytes)
      -- A host's own timer may carry anything.
      local valid, payload = pcall(native.decode, bytes)
      if valid then
        replace_text(payload, full_names)
      end
      return valid and native.encode(payload) or bytes
    end)
  end
  local storage, moving = tilth.storages[migration.mod.name], {}
  for from, to in pairs(rename.storage or {}) do
    moving[from] = storage[from] ~= nil and to or nil
  end
  move_keys(storage, moving)
end

---@param migration tilth.Definition
local function run(migration)
  local spec = migration.spec
  rename_in_storage(migration)
  for _, map in ipairs(spec.each_map and api.functions.maps() or {}) do
    native.reset_budget(api.SETUP_BUDGETS)
    if map.exists then
      api.call_as_mod(true, migration, spec.each_map, map)
    end
  end
  if spec.run then
    native.reset_budget(api.SETUP_BUDGETS)
    api.call_as_mod(true, migration, spec.run)
  end
  metadata.current.migrated[migration.name] = true
  messages.notice('the mod "%s" has migrated to %s', migration.mod.name, spec.version)
end

function migrate.run_all()
  for index, migration in ipairs(pending) do
    running = index
    native.set_migration(migration.at.subject)
    run(migration)
  end
  running = nil
  native.reset_budget()
  native.set_migration(nil)
end

---Whether a migration's own code is running. Handlers and actions that it triggers use the current
---names.
---@return boolean
local function is_migration_running()
  local mod, what = native.running()
  local migration = pending[running]
  return migration ~= nil and mod == migration.mod.name and what == migration.at.subject
end

---A migration uses the names of its own version, which may since have been renamed or dropped.
---@param class tilth.NameClass
---@param name any
---@return string? full_name what the state has it under; nil outside a migration
function migrate.current_name(class, name)
  if
    not is_migration_running()
    or type(name) ~= "string"
    or (class.groups and names.groups[name])
  then
    return nil
  end
  local full_name = name:find(":", 1, true) and name or pending[running].mod.name .. ":" .. name
  return (migrations.follow(pending, running + 1, native.RENAMES[class.space], full_name))
end

---The same for a field, of a component by its current name.
---@param component string
---@param key any
---@return string?
function migrate.current_field(component, key)
  if not is_migration_running() or type(key) ~= "string" then
    return nil
  end
  for index = running + 1, #pending do
    for name, fields in pairs((pending[index].spec.rename or {}).component_field or {}) do
      if migrations.follow(pending, index + 1, native.RENAMES.component, name) == component then
        key = fields[key] or key
      end
    end
  end
  return key
end

return migrate
