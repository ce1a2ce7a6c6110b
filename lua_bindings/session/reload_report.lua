-- Reports what a reload has added, changed and removed. The old Lua state lists its definitions and
-- files with a digest of each, and the new one compares.

local definitions = require("builtin.registry.definitions")
local digests = require("session.save.digests")
local loader = require("loader.loader")
local messages = require("vm.messages")
local metadata = require("session.save.metadata")
local native = require("native")
local rules = require("builtin.simulation.rules")
local settings = require("builtin.registry.settings")

local reload_report = {
  ---@type { all: string?, code: string? } what `digests` has given
  known = {},
}

local MAX_NAMED = 12

---Whether a definition takes part in generating land.
---@param definition tilth.Definition
---@return boolean
local function makes_land(definition)
  local kind, scenario =
    definition.kind.name, definitions.spaces.scenario[metadata.current.scenario]
  return definition == scenario
    or kind == "rule" and definition.spec.when == "generated"
    or kind == "blueprint"
      and not definition.spec.live
      and scenario ~= nil
      and scenario.spec.blueprint == definition.name
end

---@param digest integer
---@param category string
---@param subject string
---@return string
local function line_for(digest, category, subject)
  return ("%x %s %s\n"):format(digest, category, subject:gsub("%c", " "))
end

---@param definition tilth.Definition
---@return string
local function subject_of(definition)
  local subject = definition.at.subject
  return subject:find(definition.name, 1, true) and subject
    or ('%s in mod "%s"'):format(subject, definition.mod.name)
end

---Whether one of them is a handler of "init" whose mod has had its turn in this game.
---@param subjects string[]
---@return boolean
local function has_spent_init(subjects)
  for _, handler in ipairs(definitions.list("handler")) do
    if handler.spec.event == "tilth:init" and metadata.current.initialized[handler.mod.name] then
      for _, subject in ipairs(subjects) do
        if subject == subject_of(handler) then
          return true
        end
      end
    end
  end
  return false
end

---@param definition tilth.Definition
---@param digest_of fun(value: any): integer
---@return string line
local function describe(definition, digest_of)
  local spec, ops = definition.spec, rules.digests[definition]
  local setting = definition.kind.name == "setting" and settings.values[definition.name]
  local is_data = not definition.has_code
  local digest = is_data and native.digest((native.encode(spec))) or ops or 0
  for key, value in unordered_next, is_data and {} or spec do
    local is_compiled = ops and key == "run"
    digest = digest + digests.mix(digest_of(key), is_compiled and 0 or digest_of(value))
  end
  return line_for(
    digest + digest_of(setting),
    makes_land(definition) and "l" or "d",
    subject_of(definition)
  )
end

---@param code_only boolean? leave out the definitions that hold no function
---@return string lines each a digest, a category (f for a file, l for land, else d) and a subject
function reload_report.digests(code_only)
  native.suspend_budget()
  local which = code_only and "code" or "all"
  if reload_report.known[which] then
    return reload_report.known[which]
  end
  local digest_of, lines = digests.create(), {}
  for _, definition in ipairs(definitions.list()) do
    if definition.has_code or not code_only then
      lines[#lines + 1] = describe(definition, digest_of)
    end
  end
  for file, text in pairs(loader.texts) do
    lines[#lines + 1] = line_for(native.digest(text), "f", file)
  end
  reload_report.known[which] = table.concat(lines)
  return reload_report.known[which]
end

---@param lines string
---@param others string
---@return { category: string, subject: string }[] those that the others lack
local function difference(lines, others)
  local counts, found = {}, {}
  for line in others:gmatch("[^\n]+") do
    counts[line] = (counts[line] or 0) + 1
  end
  for line in lines:gmatch("[^\n]+") do
    counts[line] = (counts[line] or 0) - 1
    local category, subject = line:match("^%x+ (.) (.*)")
    found[#found + 1] = counts[line] < 0 and { category = category, subject = subject } or nil
  end
  return found
end

---@param subjects string[]
---@return string
local function enumerate(subjects)
  local text = table.concat(subjects, ", ", 1, math.min(#subjects, MAX_NAMED))
  return #subjects > MAX_NAMED and ("%s and %d more"):format(text, #subjects - MAX_NAMED) or text
end

---@param before string as reload_report.digests gave it
---@param now string the same
function reload_report.log_changes(before, now)
  local old, land, files = {}, {}, {}
  local groups, gone = { added = {}, changed = {}, removed = {} }, difference(before, now)
  for _, item in ipairs(gone) do
    old[item.subject] = (old[item.subject] or 0) + 1
  end
  local function note(item, verb)
    table.insert(item.category == "f" and files or groups[verb], item.subject)
    land[#land + 1] = item.category == "l" and item.subject or nil
  end
  for _, item in ipairs(difference(now, before)) do
    old[item.subject] = (old[item.subject] or 0) - 1
    note(item, old[item.subject] >= 0 and "changed" or "added")
  end
  for _, item in ipairs(gone) do
    old[item.subject] = old[item.subject] - 1
    if old[item.subject] >= 0 then
      note(item, "removed")
    end
  end
  local parts = {}
  for verb, subjects in pairs(groups) do
    parts[#parts + 1] = subjects[1] and verb .. " " .. enumerate(subjects) or nil
  end
  if parts[1] then
    messages.notice("the reload %s", table.concat(parts, "; "))
  elseif files[1] then
    messages.notice("the reload changed %s, but no definition", enumerate(files))
  end
  if has_spent_init(groups.changed) or has_spent_init(groups.added) then
    messages.notice("init has run in this game, and runs again only in a new one")
  end
  if land[1] then
    messages.notice(
      "land is made once, so the change to %s shows only in new land. To start again with the same "
        .. "seed, press Ctrl+R in the demo, or run with --seed %d",
      enumerate(land),
      (select(2, native.info()))
    )
  end
  native.reset_budget()
end

return reload_report
