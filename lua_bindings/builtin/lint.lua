-- Checks at load for code that is valid Lua but cannot do what it seems to: comparing a full name
-- with a short one, filtering by a tag that no map has, a check that only ever says yes, using a
-- global that does not exist, or leaving a local for "init" to fill.

local bytecode = require("compiler.bytecode")
local comparisons = require("compiler.comparisons")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local globals = require("compiler.globals")
local loader = require("loader.loader")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local lint = {}

local FILTER_KEYS = { maps = true, with = true, without = true }

---@param text string
---@param words table<string, boolean>
---@return boolean
local function compares_with_any(text, words)
  for _, operator in ipairs({ "==", "~=" }) do
    local at = text:find(operator, 1, true)
    while at do
      local after = text:match("^%s*[\"']([%w_]+)[\"']", at + 2)
      local before = not text:find("^[^\"'%s] ", at - 2)
        and text:sub(math.max(at - 80, 1), at - 1):match("[\"']([%w_]+)[\"']%s*$")
      if words[after] or words[before] then
        return true
      end
      at = text:find(operator, at + 2, true)
    end
  end
  return false
end

---The keys that read as a full name, other than those of types.
local FULL_NAMES = {
  prototype = { class = names.PROTOTYPE },
  name = { class = names.EVENT, owner = "event" },
  layer = { class = names.LAYER, owner = "event" },
  vehicle = { class = names.VEHICLE, owner = "event" },
}

---@param found tilth.Comparison
---@param mod tilth.Mod
local function check_name_comparison(found, mod)
  local key = FULL_NAMES[found.key]
  local meant = key
    and (key.owner or found.owner) == found.owner
    and names.try(key.class, found.text, { mod })
  if meant and meant.name ~= found.text then
    messages.warn(
      '%s: the %s of an %s reads as a full name, so it is never "%s"; write "%s"',
      found.place,
      found.key,
      key.owner or "entity",
      found.text,
      meant.name
    )
  end
end

---@param found tilth.Comparison
---@param mod tilth.Mod
local function check_type_comparison(found, mod)
  local is_layer = found.key == "type"
    or type(found.key) == "string" and names.try(names.LAYER, found.key, { mod })
  local is_change = found.owner == "event" and (found.key == "from" or found.key == "to")
  local is_no_tile = found.owner == "event"
    or found.owner == "arguments"
    or found.owner and names.try(names.COMPONENT, found.owner:sub(2), { mod })
  local meant = not found.text:find(":", 1, true) and names.try(names.TYPE, found.text, { mod })
  local group = names.groups[found.text]
  if not (is_layer and not is_no_tile or is_change) or not (meant or group) then
    return
  end
  local cause = meant
      and ('%s reads as a full name, such as "%s", so it is never "%s"'):format(
        found.key,
        meant.name,
        found.text
      )
    or ('%s is never the group "%s"'):format(found.key, found.text)
  local remedy = ('write tile:is("%s")'):format(found.text)
  if found.owner == "tile" then
    messages.fail_at(found.place, "a tile's %s; %s", cause, remedy)
  elseif is_change then
    messages.warn('%s: in "changed", %s; use the filter %s', found.place, cause, found.key)
  else
    messages.warn("%s: if this is a tile, its %s; %s", found.place, cause, remedy)
  end
end

---@return table<string, string> given as compiler.comparisons takes it
local function find_given()
  local given = {}
  for _, definition in ipairs(definitions.list()) do
    local kind, spec = definition.kind.name, definition.spec
    local what = kind == "handler" and "event" or kind == "action" and spec.tile and "arguments"
    for _, run in pairs(what and { spec.run, spec.check } or {}) do
      local info = debug.getinfo(run, "S")
      given[("%s:%d:%d"):format(info.source:sub(2), info.linedefined, info.lastlinedefined)] = what
    end
  end
  return given
end

---Reading bytecode is slow, so it is done only for files whose text looks suspect.
---@param texts table<string, string>
local function check_comparisons(texts)
  local words, given = {}, nil
  for group in pairs(names.groups) do
    words[group] = true
  end
  for _, kind in ipairs({ "tile", "prototype", "event", "layer", "vehicle" }) do
    for _, definition in ipairs(definitions.list(kind)) do
      words[definition.name:match("[^:]*$")] = true
    end
  end
  for file, text in pairs(texts) do
    if compares_with_any(text, words) then
      given = given or find_given()
      for _, found in ipairs(comparisons(loader.chunks[file], given)) do
        local mod = loader.by_name[file:match("^[^/]*")]
        check_type_comparison(found, mod)
        check_name_comparison(found, mod)
      end
    end
  end
end

---Whether a mod has the word in quotes, other than in a filter.
---@param word string
---@return boolean
local function is_spelled_out(word)
  for _, text in unordered_next, loader.texts do
    local first, last = text:find(word, 1, true)
    while first do
      local before = text:sub(math.max(first - 24, 1), first - 1)
      local key = before:match("([%a_]+)%s*=%s*[\"']$")
      if before:find("[\"']$") and text:find("^[\"']", last + 1) and not FILTER_KEYS[key] then
        return true
      end
      first, last = text:find(word, last + 1, true)
    end
  end
  return false
end

---A map can be tagged at any time, so any word that a mod has in quotes may be a tag.
local function check_tags()
  local tags, spelled = {}, {}
  for _, scenario in ipairs(definitions.list("scenario")) do
    for _, tag in ipairs(scenario.spec.tags or {}) do
      tags[tag] = true
    end
  end
  for _, definition in ipairs(definitions.list()) do
    local filter = not definition.kind.refresh and definition.spec.maps
    for _, tag in pairs(type(filter) == "table" and filter or { filter or nil }) do
      spelled[tag] = spelled[tag]
        or tags[tag]
        or is_spelled_out(tag)
        or is_spelled_out(tag:match("^(.-%D)%d*$") or tag)
      if not spelled[tag] then
        messages.warn(
          '%s: %s asks for maps tagged "%s", and no mod gives a map that tag%s',
          definition.origins.maps.place,
          definition.at.subject,
          tag,
          messages.suggest(tag, data.keys(tags))
        )
      end
    end
  end
end

---Whether a function returns true under some condition, and otherwise nothing.
---@param code tilth.Instruction[]
---@return boolean
local function only_says_yes(code)
  local targets, says_yes, says_nothing = {}, false, false
  for at, instruction in ipairs(code) do
    targets[bytecode.target(instruction, at) or 0] = true
  end
  for at, instruction in ipairs(code) do
    local op = instruction.op
    if op == "RETURN1" and code[at - 1] and code[at - 1].op == "LOADTRUE" then
      if targets[at] or code[at - 2] and code[at - 2].op == "LFALSESKIP" then
        return false
      end
      says_yes = true
    elseif op == "RETURN1" or op == "RETURN" or op == "TAILCALL" then
      return false
    elseif op == "RETURN0" then
      says_nothing = says_nothing or at < #code or targets[at] == true
    end
  end
  return says_yes and says_nothing
end

local function check_checks()
  for _, action in ipairs(definitions.list("action")) do
    local check = action.spec.check
    if
      check
      and debug.getinfo(check, "S").what == "Lua"
      and only_says_yes(bytecode.of(check).code)
    then
      validate.fail(
        action.origins.check,
        "can never refuse, since returning nothing allows; end it with return false, reason"
      )
    end
  end
end

---No global can be made after loading, so one that is missing now is nil for good. A file that
---tests for it, as libraries do for other versions of Lua, is taken to know that.
---@param file string
local function check_globals(file)
  local mod, chunk, missing = loader.by_name[file:match("^[^/]*")], loader.chunks[file], {}
  for name in unordered_next, native.globals_named(chunk) do
    missing[name] = not mod.declared[name] and rawget(mod.globals, name) == nil or nil
  end
  local uses = unordered_next(missing) and globals(chunk) or {}
  for _, use in ipairs(uses) do
    missing[use.name] = missing[use.name] and not use.expects_nil
  end
  for _, use in ipairs(uses) do
    if missing[use.name] then
      missing[use.name] = false
      messages.warn(
        '%s:%d: "%s" is neither a local declared above nor a global of this mod, so %s',
        file,
        use.line,
        use.name,
        use.assigns and "assigning it would fail" or "it is always nil"
      )
    end
  end
end

---@param run function
---@return boolean
local function has_nil_upvalue(run)
  for index = 1, debug.getinfo(run, "u").nups do
    if select(2, debug.getupvalue(run, index)) == nil then
      return true
    end
  end
  return false
end

---Locals start afresh when the mods change, and a game's start does not come again.
---@param run function
---@param what string
local function check_runs_once(run, what)
  local info, seen = debug.getinfo(run, "S"), {}
  local can_assign = info.what == "Lua" and has_nil_upvalue(run)
  for _, instruction in ipairs(can_assign and bytecode.of(run).code or {}) do
    if instruction.op == "SETUPVAL" and not seen[instruction.b] then
      seen[instruction.b] = true
      local name, value = debug.getupvalue(run, instruction.b + 1)
      if value == nil then
        messages.warn(
          '%s:%d: %s runs once in a game, so the local "%s" would be nil again after any edit or '
            .. "update; keep it in tilth.storage",
          info.source:sub(2),
          instruction.line,
          what,
          name
        )
      end
    end
  end
end

local function check_starts()
  for _, handler in ipairs(definitions.list("handler")) do
    if handler.spec.event == "tilth:init" then
      check_runs_once(handler.spec.run, "init")
    end
  end
  for _, scenario in ipairs(definitions.list("scenario")) do
    if scenario.spec.setup then
      check_runs_once(scenario.spec.setup, "setup")
    end
  end
end

---@param texts table<string, string> of the files that have not been checked, by name
function lint.check(texts)
  check_checks()
  check_comparisons(texts)
  check_tags()
  check_starts()
  for file in pairs(texts) do
    check_globals(file)
  end
end

return lint
