-- One compilation: its target, the line that it has reached, and how it gives up.

local messages = require("vm.messages")
local native = require("native")
local paths = require("compiler.paths")
local values = require("compiler.values")

---How the compiler learns about definitions.
---@class tilth.Vocabulary
---@field find fun(class: string, name: any, file: string): string?, any as names.find
---@field knows fun(class: string, name: string, file: string): string? the same, with no problem
---@field layers_of fun(type_or_group: string): string[]
---@field is_loaded fun(mod: string): boolean
---@field line_of fun(file: string, line: integer): string its text
---@field warned table<string, boolean> the places that have had a warning
---@field setting fun(full_name: string): any
---@field special fun(value: any): string? what an engine's value is: "tick", "variables", ...
---@field counter fun(kind: string): string the field that counts entities of a kind
---@field derivation fun(definition: tilth.Definition): table? the options of a derived field
---@field region_field fun(region: string, what: string, name: string?): string
---@field spellings fun(class: string, file: string): table<string, string> each with its full name
---@field field fun(component: string, key: any): tilth.FieldForm?, string? or else the problem
---Its components' values, and the set of those that it may have; nil is for none.
---@field prototype fun(name: string?): table<string, table>, fun(component: string): boolean

-- luacheck: push no max comment line length
---@alias tilth.Fork fun(job: tilth.Job, path: tilth.Path, sense: boolean, test: string, a: any, b: any): tilth.Path?, tilth.Path?
-- luacheck: pop

---What the machine's steps turn into, for tile rules or for entity rules.
---@class tilth.Target
---@field step fun(frame: tilth.Frame, path: tilth.Path, i: tilth.Instruction, execute: function)
---@field handlers table<string, tilth.Handler> that replace those of instructions.lua
---Gives the path on which a test has the outcome `sense`, and the other. The test is "TRUE",
---"EQUAL", "LESS" or "LESS_EQUAL".
---@field fork tilth.Fork
---@field gather fun(job: tilth.Job, list: tilth.Path[], open: boolean?): tilth.Path[]
---@field call fun(job: tilth.Job, path: tilth.Path, callee: any, arguments: table): table?
---@field stand_in (fun(job: tilth.Job, callee: any, arguments: table): any, table)? to call instead
---@field create fun(job: tilth.Job, path: tilth.Path): any a table
---@field get fun(job: tilth.Job, path: tilth.Path, holder: any, key: any): any, function?
---@field set fun(job: tilth.Job, path: tilth.Path, holder: any, key: any, value: any)
---@field length fun(job: tilth.Job, path: tilth.Path, holder: any): any
---@field arithmetic fun(job: tilth.Job, path: tilth.Path, name: string, a: any, b: any): any
---@field deny fun(job: tilth.Job, path: tilth.Path, value: any): any
---@field concatenate fun(job: tilth.Job, path: tilth.Path, parts: table): any

---@class tilth.Job
---@field target tilth.Target
---@field graph tilth.Graph of a tile rule
---@field vocabulary tilth.Vocabulary
---@field captures tilth.Captures what was read from outside the rule
---@field file string
---@field line integer
---@field depth integer of calls
---@field charged number the effort that the budget has been charged for
---@field generates boolean? the rule is a generator
---@field [string] any what the parts of the compiler keep for themselves
local Job = {}
Job.__index = Job

---@param rule tilth.Definition
---@param vocabulary tilth.Vocabulary
---@param target tilth.Target
---@return tilth.Job
function Job.new(rule, vocabulary, target)
  local file, line = (rule.origins.run.place or ""):match("(.*):(%d+)")
  return setmetatable({
    target = target,
    subject = rule.at.subject,
    generates = rule.spec.when == "generated",
    vocabulary = vocabulary,
    captures = { about = {}, functions = {} },
    file = file,
    line = line,
    depth = 0,
    charged = 0,
  }, Job)
end

---@return string
function Job:place()
  return self.file .. ":" .. self.line
end

---Gives up on something that rules cannot do.
---@param format string
---@param ... any
---@return any never so that it can end an `or`
function Job:refuse(format, ...)
  error({ place = self:place(), text = format:format(...) })
end

---Ends the load with what compiling raised.
---@param problem any
function Job:give_up(problem)
  local is_placed = type(problem) == "table"
  local place = is_placed and problem.place or self:place()
  messages.fail_at(place, "%s (in %s)", is_placed and problem.text or problem, self.subject)
end

-- The compiler runs without Lua's hook, and takes about this many instructions for one of a rule.
local INSTRUCTIONS_FOR_A_STEP = 100

---Charges work, and refuses too much: before the usual budget would, with no advice.
---@param effort number all so far
---@param advice string
function Job:check_effort(effort, advice)
  if effort > 200000 then
    self:refuse("this does not end after a fixed number of steps, or takes too many; %s", advice)
  elseif effort > self.charged + 16 then
    native.charge(math.ceil(effort - self.charged) * INSTRUCTIONS_FOR_A_STEP)
    self.charged = effort
  end
end

---Once for a line, however many rules use it.
---@param text string
function Job:warn(text)
  if not self.vocabulary.warned[self:place()] then
    self.vocabulary.warned[self:place()] = true
    messages.warn("%s: %s", self:place(), text)
  end
end

---@param what string
function Job:forbid_in_generator(what)
  if self.generates then
    self:refuse("a generator has only the seed and its own tile, and cannot %s", what)
  end
end

---Refuses what cannot be written: a property, or a field of distance or light.
---@param member tilth.Definition
function Job:need_writable(member)
  if member.kind.name == "property" then
    self:refuse(
      '"%s" is a property of the tile\'s type, and cannot be written; use a field',
      member.name
    )
  elseif self.vocabulary.derivation(member) then
    self:refuse('"%s" follows from the map, and cannot be written', member.name)
  end
end

---@param reach number how many tiles away the rule looks
function Job:check_reach(reach)
  if reach > native.LIMITS.reach then
    local format = "a rule reaches at most %d tiles, and this is %.0f away; "
      .. "let an earlier rule carry the value closer in a field"
    self:refuse(format, native.LIMITS.reach, reach)
  end
end

---Gives up on something that would be an error in plain Lua. If it is so for only one arm of a
---choice, it becomes a fault on the tiles that take that arm.
---@param format string
---@param ... any
function Job:mistake(format, ...)
  error({ place = self:place(), text = format:format(...), depth = self.depth })
end

---Makes it a fault for a tile to take this path.
---@param path tilth.Path
---@param text string
---@param test tilth.Op? only where this holds too
function Job:fault(path, text, test)
  local when = self.graph:both(paths.condition(self.graph, path), test or self.graph.yes)
  self.graph:effect("FAIL", text == "" and "error" or text:sub(1, 250), self:place(), when)
end

---@param class string
---@param name any
---@return string full_name
---@return tilth.Definition definition nil for a group
function Job:resolve(class, name)
  if values.kind(name) then
    self:refuse("this name must be known when the rule loads; use if and elseif to pick one")
  end
  local full_name, found = self.vocabulary.find(class, name, self.file)
  if not full_name then
    self[name == nil and "mistake" or "refuse"](self, "%s", found)
  end
  ---@cast full_name string
  return full_name, found
end

return Job
