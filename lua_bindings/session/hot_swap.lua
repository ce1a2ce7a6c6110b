-- A reload that compiles only what changed. If an edit cannot have changed what loading does, the
-- running functions get their new code, and the result is that of running all the mods afresh.
--
-- Any error here, a mod's mistake too, puts everything back. The reload then runs all the mods,
-- and that reports the mistake.

local baseline = require("session.save.baseline")
local bytecode = require("compiler.bytecode")
local classes = require("session.save.classes")
local code_diff = require("session.code_diff")
local definitions = require("builtin.registry.definitions")
local digests = require("session.save.digests")
local lint = require("builtin.lint")
local loader = require("loader.loader")
local loading = require("session.loading")
local locals = require("session.save.locals")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local reload_report = require("session.reload_report")
local rules = require("builtin.simulation.rules")
local source = require("loader.source")
local tilth = require("builtin.tilth")

-- Old code is never freed, so once this many bytes of text have been swapped in, the mods get a new
-- Lua state. A small file counts for more, and comparing a large one would take too long.
local MAX_SWAPPED, LEAST_FILE, LARGEST_FILE = 1 << 20, 1 << 14, 1 << 17
local swapped = 0

---@type function[] see native.set_code
local donors = {}

---@class tilth.Swap
---@field undo fun()[] the steps that put everything back, in reverse; none needs memory
---@field touched table<function|tilth.Definition, boolean> what has new code, or a new place
---@field texts table<string, string> of the files, by name
local Swap = {}
Swap.__index = Swap

function Swap:__close()
  for index = #self.undo, 1, -1 do
    self.undo[index]()
  end
end

---@param holder table
---@param key any one that it has
---@param value any
function Swap:set(holder, key, value)
  local old = holder[key]
  table.insert(self.undo, function()
    holder[key] = old
  end)
  holder[key] = value
end

---@param closure function
---@param donor function
---@return boolean done
local function set_code(closure, donor)
  bytecode.forget(closure)
  digests.forget(closure)
  return native.set_code(closure, donor)
end

---@param closure function
---@param old string its bytecode
---@param new string
function Swap:set_code(closure, old, new)
  local was, is = assert(load(old, "", "b")), assert(load(new, "", "b"))
  table.insert(donors, was)
  table.insert(donors, is)
  table.insert(self.undo, function()
    set_code(closure, was)
  end)
  assert(native.assign_alike(was, is) and set_code(closure, is))
  self.touched[closure] = true
end

---@param name string of a file
---@param lines table<integer, integer>
function Swap:move_places(name, lines)
  local places = {}
  for old, new in unordered_next, lines do
    places[name .. ":" .. old] = old ~= new and name .. ":" .. new or nil
  end
  -- The text of an error has a line in it.
  assert(not (next(places) and select(2, native.called())))
  for _, definition in ipairs(next(places) and definitions.all or {}) do
    if places[definition.disabled] then
      self:set(definition, "disabled", places[definition.disabled])
    end
    for _, change in ipairs(definition.changes) do
      if places[change.at.place] then
        self:set(change.at, "place", places[change.at.place])
        self.touched[definition] = true
      end
    end
  end
end

---@type table<string, table<function, boolean>>?
local closures

---@param name string of a file
---@return table<function, boolean> closures that loading made from it, and that are still in use
local function closures_of(name)
  if not closures then
    local by_file = {}
    local function add(value)
      local file = baseline.file_of(value)
      if file then
        by_file[file] = by_file[file] or {}
        by_file[file][value] = true
      end
    end
    for closure, born in unordered_next, native.functions() do
      add(born == 0 and closure)
    end
    -- One that is replaced or disabled no longer runs, but `tilth explain` gives its line.
    for _, definition in ipairs(definitions.all) do
      for _, change in ipairs(definition.changes) do
        for _, value in
          unordered_next,
          (definition.disabled or definition.changes[2]) and change.values or {}
        do
          add(value)
        end
      end
    end
    closures = by_file
  end
  return closures[name] or {}
end

---@param path string
---@param allowance integer for `swapped`
function Swap:take_file(path, allowance)
  local file, called, size =
    assert(loader.files[path]), native.called(), #assert(native.read_file(path))
  local name, mod, old_text = file.name, file.mod, loader.texts[file.name]
  swapped = swapped + math.max(size, LEAST_FILE)
  assert(swapped <= allowance and math.max(size, #old_text) <= LARGEST_FILE)
  local chunk, text = source.load(path, name, mod.globals)
  -- Other line ends are no edit, and leave the locals as they are.
  assert(chunk and text and text:gsub("\r", "") ~= old_text:gsub("\r", ""))
  assert(names.undeclared_in(mod, text) == names.undeclared_in(mod, old_text))
  local diff = assert(code_diff(loader.chunks[name], chunk, called["@" .. name]))
  for closure in unordered_next, closures_of(name) do
    local old = string.dump(closure)
    if diff.dumps[old] then
      self:set_code(closure, old, diff.dumps[old])
    end
  end
  self:move_places(name, diff.lines)
  self:set(called, "@" .. name, diff.called)
  self:set(loader.chunks, name, chunk)
  self:set(loader.texts, name, text)
  self:set(mod.texts, file.index, text)
  self.texts[name] = text
end

---@param rule tilth.Definition
---@return boolean
function Swap:touches(rule)
  for used in unordered_next, rules.captures[rule].functions or {} do
    if self.touched[used] then
      return true
    end
  end
  return self.touched[rule] == true
end

-- The budget may be spent, and must not stop the undoing.
local UNCHARGED = setmetatable({}, { __close = native.suspend_budget })

---The world in use is a stage that has the running definitions. The caller undoes what this writes
---to the mods' locals, if it fails.
---@param paths string[] of the files that have changed
---@param copy_state fun() gives the stage the state of the running world
---@param max_memory integer
return function(paths, copy_state, max_memory)
  assert(not baseline.has_iterator)
  local before = reload_report.digests(true)
  local swap <close> = setmetatable({ undo = { messages.drop }, touched = {}, texts = {} }, Swap)
  local _ <close> = UNCHARGED
  for _, path in ipairs(paths) do
    swap:take_file(path, math.min(MAX_SWAPPED, max_memory // 256))
  end
  local reset = assert(locals.reset(tilth.storages))
  messages.hold()
  local warned = {}
  for _, rule in ipairs(rules.in_order) do
    if swap:touches(rule) then
      local captured, digest = rules.define(rule, warned)
      swap:set(rules.captures, rule, captured)
      swap:set(rules.digests, rule, digest)
    end
  end
  native.suspend_budget()
  loading.listen()
  lint.check(swap.texts)
  assert(classes.forget_digests())
  swap:set(reload_report, "known", {})
  reload_report.log_changes(before, reload_report.digests(true))
  locals.report_reset(reset)
  native.suspend_budget()
  copy_state()
  native.time_lines(false)
  local nothing = {} -- made first, since the next step cannot be undone
  rules.guard_captures()
  swap.undo = nothing
end
