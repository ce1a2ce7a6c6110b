-- The list of loaded mods, their `require`, and which mod is loading or running.

local messages = require("vm.messages")
local native = require("native")
local source = require("loader.source")

local loader = {
  ---@type tilth.Mod[] in load order
  mods = {},
  ---@type table<string, tilth.Mod>
  by_name = {},
  ---@type tilth.Mod? the mod to which declarations now belong; nil once loading is over
  owner = nil,
  ---@type table<string, any> what each file returned, by "mod/file.lua"
  modules = {},
  ---@type table<string, string> the source of each file
  texts = {},
  ---@type table<string, function>
  chunks = {},
  ---@type table<string, { name: string, mod: tilth.Mod, index: integer }> by path, with the index
  ---of its text among those of its mod
  files = {},
}

local LOADING = {}
local modules = loader.modules

---@param mods tilth.Mod[]
function loader.use(mods)
  loader.mods = mods
  for _, mod in ipairs(mods) do
    loader.by_name[mod.name] = mod
    loader.engine.direct[mod.name] = true
  end
end

---Calls a function, with what it declares belonging to a mod.
---@param mod tilth.Mod
---@param run function
---@param ... any
---@return any
function loader.run_as(mod, run, ...)
  local previous = loader.owner
  loader.owner = mod
  local _ <close> = setmetatable({}, {
    __close = function()
      loader.owner = previous
    end,
  })
  return (run(...))
end

---The mod whose code is running: the one that the innermost line belongs to.
---@return tilth.Mod?
function loader.calling_mod()
  return loader.by_name[native.calling_mod()]
end

---The mod whose handler, action or view is running.
---@return tilth.Mod?
function loader.running()
  return loader.by_name[native.running()]
end

---The engine itself as a mod: it owns the built-in definitions, and depends on every mod.
---@type tilth.Mod
loader.engine = {
  name = "tilth",
  version = "0",
  folder = "",
  depends = {},
  depends_place = "",
  direct = {},
  reaches = {},
  texts = {},
  globals = {},
}

---@param from tilth.Mod
---@param name any
---@return tilth.Mod mod
---@return string file
local function locate(from, name)
  if type(name) ~= "string" then
    messages.fail("require takes the name of a file, not %s", messages.show(name))
  end
  local mod_name, module = name:match("^([^:]*):(.*)")
  if mod_name and mod_name ~= from.name and not from.direct[mod_name] then
    local remedy = "add it to depends in mod.lua, and test tilth.mods if it is optional"
    messages.fail(
      'mod "%s" requires a file of "%s", which is not a loaded dependency; %s',
      from.name,
      mod_name,
      remedy
    )
  end
  local path = (module or name):gsub("%.", "/")
  if ("/" .. path .. "/"):find("//", 1, true) or path:find("[\\:%c]") then
    messages.fail(
      '%s is not the name of a file within a mod, such as "rules" or "rules.heat"',
      messages.show(name)
    )
  end
  return loader.by_name[mod_name or from.name], path .. ".lua"
end

---@param from tilth.Mod
---@param name any
---@return any
function loader.require(from, name)
  local mod, file = locate(from, name)
  local key = mod.name .. "/" .. file
  if modules[key] == LOADING then
    messages.fail("%s is required again while it is still loading, or after it failed", key)
  elseif modules[key] ~= nil then
    return modules[key]
  elseif not loader.owner then
    messages.fail("%s must first be required while mods load, at the top of a file", key)
  end
  local path = mod.folder .. "/" .. file
  local chunk, text = native.uncharged(source.load, path, key, mod.globals)
  if not chunk then
    local hint = name:match("%.lua$") and '; leave ".lua" off the name' or ""
    messages.fail('mod "%s" has no file %s in %s%s', mod.name, file, mod.folder, hint)
  end
  mod.texts[#mod.texts + 1], loader.texts[key] = text, text
  loader.files[path] = { name = key, mod = mod, index = #mod.texts }
  loader.chunks[key], modules[key] = chunk, LOADING
  local result = loader.run_as(mod, chunk --[[@as function]], name)
  modules[key] = result == nil or result
  return modules[key]
end

---A line of a file that has been loaded.
---@param file string
---@param line integer
---@return string
function loader.line_of(file, line)
  return source.line_of(loader.texts[file] or "", line)
end

return loader
