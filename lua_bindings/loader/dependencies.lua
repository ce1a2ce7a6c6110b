-- Finds the mods to load, and puts them in an order that depends only on their manifests.

local data = require("vm.values.data")
local manifest = require("loader.manifest")
local messages = require("vm.messages")
local source = require("loader.source")
local versions = require("loader.versions")

local dependencies = {}

---@param bundled string
---@param name string
---@return tilth.Mod?
local function find_bundled(bundled, name)
  if not name:match("^[%w_-]+$") then
    return nil
  end
  return manifest.read(bundled .. "/base_content/" .. name)
    or manifest.read(bundled .. "/mods/" .. name)
end

---@param folders string[]
---@param bundled string
---@return table<string, tilth.Mod>
local function find_requested(folders, bundled)
  local found = {}
  for _, folder in ipairs(folders) do
    local mod = manifest.read(folder) or find_bundled(bundled, folder)
    if not mod then
      error(("%s is not a mod: there is no %s/mod.lua"):format(folder, folder), 0)
    end
    local twin = found[mod.name]
    if
      twin
      and twin.folder:gsub("^%./", ""):gsub("/+$", "")
        ~= mod.folder:gsub("^%./", ""):gsub("/+$", "")
    then
      messages.fail_at(
        nil,
        'two mods are named "%s": in %s and in %s',
        mod.name,
        twin.folder,
        folder
      )
    end
    mod.requested = true
    found[mod.name] = mod
  end
  return found
end

---@param bundled string
---@return table<string, tilth.Mod>
local function find_base_game(bundled)
  local list = source.load(bundled .. "/base_content/game.lua", "base_content/game.lua", {})
  if not list then
    error(
      ("the base game is not in %s; set TILTH_DATA to the folder that holds base_content"):format(
        bundled
      ),
      0
    )
  end
  local found = {}
  for _, name in ipairs(list()) do
    found[name] = find_bundled(bundled, name)
    if not found[name] then
      messages.fail_at(nil, 'the base game\'s mod "%s" is missing from %s', name, bundled)
    end
  end
  return found
end

---@param mod tilth.Mod
---@param found table<string, tilth.Mod>
---@param bundled string
local function add_dependencies(mod, found, bundled)
  for _, wanted in ipairs(mod.depends) do
    if not found[wanted.name] and not wanted.optional then
      local other = find_bundled(bundled, wanted.name)
      if not other then
        messages.fail_at(
          mod.depends_place,
          'mod "%s" depends on "%s", which is missing: '
            .. "it is neither among the mods given nor bundled",
          mod.name,
          wanted.name
        )
      end
      ---@cast other tilth.Mod
      found[wanted.name] = other
      add_dependencies(other, found, bundled)
    end
  end
end

---Puts a mod in the list after its dependencies.
---@param mod tilth.Mod
---@param found table<string, tilth.Mod>
---@param list { [integer]: tilth.Mod, [tilth.Mod]: true } the mods in order, and as a set
---@param trail string[] the mods that are waiting for this one
local function place(mod, found, list, trail)
  if list[mod] then
    return
  end
  for index, name in ipairs(trail) do
    if name == mod.name then
      local circle = table.concat(trail, " -> ", index) .. " -> " .. name
      messages.fail_at(mod.depends_place, "mods depend on each other in a cycle: %s", circle)
    end
  end
  for _, wanted in ipairs(mod.depends) do
    local other = found[wanted.name]
    if other and not versions.accepts(wanted.range, other.version) then
      messages.fail_at(
        mod.depends_place,
        'mod "%s" needs "%s" %s, but the one in %s is version %s',
        mod.name,
        other.name,
        wanted.range,
        other.folder,
        other.version
      )
    end
    mod.direct[wanted.name] = other and true
  end
  trail[#trail + 1] = mod.name
  for name in pairs(mod.direct) do
    place(found[name], found, list, trail)
    mod.reaches[name] = true
    for further in pairs(found[name].reaches) do
      mod.reaches[further] = true
    end
  end
  trail[#trail] = nil
  list[#list + 1], list[mod] = mod, true
end

---Sorts the mods by the length of their longest chain of dependencies, then by name. So a mod that
---none depends on never changes the order of the others.
---@param folders string[]
---@param bundled string
---@return tilth.Mod[]
function dependencies.resolve(folders, bundled)
  local found = #folders > 0 and find_requested(folders, bundled) or find_base_game(bundled)
  for _, name in ipairs(data.keys(found)) do
    add_dependencies(found[name], found, bundled)
  end
  local list = {}
  for _, mod in pairs(found) do
    place(mod, found, list, {})
  end
  local sorted, depths = { table.unpack(list) }, {}
  for _, mod in ipairs(sorted) do
    depths[mod.name] = 0
    for name in pairs(mod.direct) do
      depths[mod.name] = math.max(depths[mod.name], depths[name] + 1)
    end
  end
  table.sort(sorted, function(a, b)
    if depths[a.name] ~= depths[b.name] then
      return depths[a.name] < depths[b.name]
    end
    return a.name < b.name
  end)
  return sorted
end

return dependencies
