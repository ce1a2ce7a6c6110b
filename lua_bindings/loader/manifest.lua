-- Reads a mod's mod.lua.

local messages = require("vm.messages")
local source = require("loader.source")
local validate = require("vm.values.validate")
local versions = require("loader.versions")

---@class tilth.Dependency
---@field name string
---@field range string
---@field optional boolean

---@class tilth.Mod
---@field name string
---@field version string
---@field title string?
---@field description string?
---@field folder string
---@field depends tilth.Dependency[]
---@field depends_place string the line of `depends`
---@field requested boolean? the host asked for it
---@field direct table<string, boolean> the loaded mods that it names as dependencies
---@field reaches table<string, boolean> its dependencies, direct or not
---@field texts string[] the source of its files
---@field globals table
---@field declared? table<any, true> the names that its globals had while it loaded
---@field provided? table<string, any> the built-in globals, by names such as "math.floor"

local manifest = {}

local API = 1

---@type tilth.Validator
local function mod_name(value, at)
  if not validate.text(value, at):match("^[%w_][%w_-]*$") or #value > 64 then
    validate.fail(at, "must have up to 64 letters, digits, _ and -, not %s", messages.show(value))
  elseif value == "tilth" then
    validate.fail(at, 'cannot be "tilth", which is the engine\'s own')
  end
  return value
end

---@type tilth.Validator
local function version(value, at)
  if not versions.parse(value) then
    validate.fail(at, 'must be text such as "1.0.0", not %s', messages.show(value))
  end
  return value
end

---@type tilth.Validator
local function dependency(value, at)
  local mark, name, range = validate.text(value, at):match("^%s*(%??)%s*([%w_-]+)%s*(.-)%s*$")
  if not name or versions.accepts(range, "0") == nil then
    local examples = '"city", "city >= 1.2, < 2" or "? city" for an optional one'
    validate.fail(at, "must be like %s, not %s", examples, messages.show(value))
  end
  return { name = name, range = range, optional = mark == "?" }
end

---@type tilth.Validator
local function api(value, at)
  if validate.integer(1)(value, at) > API then
    validate.fail(at, "is %d, so it needs a newer Tilth: this one offers %d", value, API)
  end
  return value
end

local FIELDS = {
  name = mod_name,
  version = version,
  api = api,
  depends = validate.list(dependency),
  title = validate.text,
  description = validate.text,
  author = validate.text,
  license = validate.text,
}

-- A manifest is data, so it has no globals at all.
local NO_GLOBALS = setmetatable({}, {
  __index = function(_, name)
    messages.fail('mod.lua holds only data, so it cannot use "%s"; are quotes missing?', name)
  end,
  __newindex = function(_, name)
    messages.fail("mod.lua must return one table, as in return { %s = ... }", name)
  end,
})

---A table does not know its line numbers, so this searches the source for the key.
---@param text string
---@param key any
---@return integer
local function line_of(text, key)
  local start = type(key) == "string" and text:find("%f[%w_]" .. key:gsub("%W", "%%%0") .. "%s*=")
  return 1 + select(2, text:sub(1, start or 1):gsub("\n", ""))
end

---@param folder string
---@return tilth.Mod? mod nil if the folder has no mod.lua
function manifest.read(folder)
  local file = (folder:match("([^/\\]+)[/\\]*$") or folder) .. "/mod.lua"
  local chunk, text = source.load(folder .. "/mod.lua", file, NO_GLOBALS)
  if not chunk or not text then
    return nil
  end
  local at = { place = file .. ":1", subject = "the manifest", path = "" }
  local given = chunk()
  if type(given) ~= "table" then
    validate.fail(
      at,
      'must return a table, as in return { name = "smog", version = "1.0.0", api = 1 }'
    )
  end
  local mod = { folder = folder, depends = {}, direct = {}, reaches = {}, texts = {} }
  for key, value in pairs(given) do
    at.place = file .. ":" .. line_of(text, key)
    mod[key] = validate.record(FIELDS)({ [key] = value }, at)[key]
  end
  at.place = file .. ":1"
  validate.require_keys(mod, { "name", "version", "api" }, at)
  mod.depends_place = file .. ":" .. line_of(text, "depends")
  return mod
end

return manifest
