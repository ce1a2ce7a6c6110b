-- Writes the mods' Lua state (storage and locals) to blobs in the core, and reads it back.

local calendar = require("builtin.simulation.calendar")
local classes = require("session.save.classes")
local data = require("vm.values.data")
local loader = require("loader.loader")
local locals = require("session.save.locals")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local native = require("native")
local outbox = require("builtin.simulation.outbox")
local tilth = require("builtin.tilth")

local blobs = {}

-- Storage and locals are not hashed. The digest stands in for blobs.
local STORAGE, LOCALS, DIGEST = "tilth:storage", "tilth:locals", "tilth:digest"

local CLASSES = "tilth:classes"

---In format 1, each mod has a blob with its storage and the position of its random stream,
---unless both are empty.
---@param mod string
---@return string
local function first_blob(mod)
  return mod .. ":storage"
end

---@param format string? that of a hash; nil for a save
---@return boolean whole
function blobs.write(format)
  native.suspend_budget()
  calendar.write()
  local is_first = format == "1"
  for mod, kept in pairs(tilth.storages) do
    local position = native.stream_position(mod)
    local is_needed = is_first and (unordered_next(kept) ~= nil or position ~= 0)
    if is_needed or native.get_blob(first_blob(mod)) then
      native.set_blob(first_blob(mod), is_needed and native.encode({ kept, position }) or nil)
    end
  end
  local digest = is_first and 0 or native.storage_digest()
  native.set_blob(DIGEST, digest ~= 0 and string.pack("<i8", digest) or nil)
  if format then
    return true
  end
  local bytes, _, numbers, of_baseline = native.encode(tilth.storages)
  native.set_blob(STORAGE, bytes, true)
  native.set_blob(CLASSES, classes.encode(), true)
  local changes, whole = locals.encode(numbers, of_baseline)
  native.set_blob(LOCALS, changes, true)
  return whole
end

---@param valid any
local function expect(valid)
  if not valid then
    messages.fail_at(nil, "the save is damaged: a mod's storage is not valid")
  end
end

---@return table storages
local function read_first_format()
  local storages, mods = {}, data.copy(metadata.current.mods)
  for _, mod in ipairs(loader.mods) do
    mods[mod.name] = mod.version
  end
  for mod in pairs(mods) do
    local bytes = native.get_blob(first_blob(mod))
    local kept = bytes and native.decode(bytes) or { {}, 0 }
    expect(kept[1] and math.type(kept[2]) == "integer")
    storages[mod] = kept[1]
    if kept[2] ~= 0 then
      native.stream_position(mod, kept[2])
    end
  end
  return storages
end

---@return table storages
local function read_blobs()
  local bytes = native.get_blob(STORAGE)
  if not bytes then
    return read_first_format()
  end
  classes.decode(native.get_blob(CLASSES))
  local saved, of_baseline = locals.open(native.get_blob(LOCALS))
  local storages, tables = native.decode(bytes, nil, of_baseline)
  if saved then
    locals.restore(saved, tables)
  end
  return storages
end

---Reads all the blobs. The mods' locals must be as loading left them.
function blobs.read()
  native.suspend_budget()
  native.set_storage(nil)
  calendar.read()
  outbox.reset_all()
  local storages = read_blobs()
  for mod, kept in pairs(storages) do
    expect(type(mod) == "string" and type(kept) == "table" and not native.is_named(kept))
  end
  for _, mod in ipairs(loader.mods) do
    storages[mod.name] = storages[mod.name] or {}
  end
  expect(native.set_storage(storages))
  tilth.storages = storages
  native.reset_budget()
end

---Says why blobs refuses a write.
---@param holder table
---@param key any
---@param value any
---@return string
local function explain(holder, key, value)
  local function is_holder(other)
    return rawequal(other, holder) and "" or nil
  end
  local path, running = nil, tilth.storages[native.running()]
  for _, kept in ipairs({ running or {}, tilth.storages }) do
    path = path
      or data.search(kept, rawequal(kept, running) and "tilth.storage" or "the storage", is_holder)
  end
  local entry = rawset({}, key, value)
  local problem = rawequal(holder, tilth.storages) and data.find_problem(value, "tilth.storage")
    or data.find_problem(entry, path or "tilth.storage")
  return problem .. ", which cannot be saved"
end

native.set_callbacks({ explain_unstorable = explain })

return blobs
