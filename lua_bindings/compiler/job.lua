-- One compilation: its graph, the line that it has reached, and how it gives up.

local Graph = require("compiler.graph")
local messages = require("vm.messages")
local native = require("native")
local paths = require("compiler.paths")
local values = require("compiler.values")

---How the compiler learns about definitions.
---@class tilth.Vocabulary
---@field find fun(class: string, name: any, file: string): string?, any as names.find
---@field layers_of fun(type_or_group: string): string[]
---@field is_loaded fun(mod: string): boolean
---@field line_of fun(file: string, line: integer): string its text
---@field setting fun(full_name: string): any
---@field special fun(value: any): string? what an engine's value is: "tick", "variables", ...

---@class tilth.Job
---@field graph tilth.Graph
---@field vocabulary tilth.Vocabulary
---@field captures tilth.Captures what was read from outside the rule
---@field file string
---@field line integer
---@field depth integer of calls
---@field generates boolean? the rule is a generator
---@field [string] any what the parts of the compiler keep for themselves
local Job = {}
Job.__index = Job

---@param vocabulary tilth.Vocabulary
---@return tilth.Job
function Job.new(vocabulary)
  return setmetatable({
    graph = Graph.new(),
    vocabulary = vocabulary,
    captures = { about = {} },
    file = "",
    line = 0,
    depth = 0,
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

---@type table<string, boolean>
local warned = {}

---Once for a line, however many rules use it.
---@param text string
function Job:warn(text)
  if not warned[self:place()] then
    warned[self:place()] = true
    messages.warn("%s: %s", self:place(), text)
  end
end

---@param what string
function Job:forbid_in_generator(what)
  if self.generates then
    self:refuse("a generator has only the seed and its own tile, and cannot %s", what)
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
