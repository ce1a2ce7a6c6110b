-- Compiles a rule: a Lua function of one tile becomes a list of ops without branches.

local Job = require("compiler.job")
local machine = require("compiler.machine")
local members = require("compiler.members")
local messages = require("vm.messages")
local paths = require("compiler.paths")
local tile = require("compiler.tile")

---@param job tilth.Job
---@param rule tilth.Definition
local function run(job, rule)
  local graph = job.graph
  tile.prepare(job)
  local on = rule.spec.on and graph.no or graph.yes
  for _, name in ipairs(rule.spec.on or {}) do
    on = graph:either(on, members.has_type(job, paths.first(graph.yes), job.tile, name))
  end
  local last = machine.call(job, paths.first(on), rule.spec.run, table.pack(job.tile))[1]
  if last then
    members.store(job, last.path)
  end
end

---@param rule tilth.Definition
---@param vocabulary tilth.Vocabulary
---@return table[] ops
---@return tilth.Captures
return function(rule, vocabulary)
  local job = Job.new(vocabulary)
  local file, line = (rule.origins.run.place or ""):match("(.*):(%d+)")
  job.file, job.line, job.generates = file, line, rule.spec.when == "generated"
  local compiled, problem = pcall(run, job, rule)
  if not compiled and type(problem) == "table" then
    messages.fail_at(problem.place, "%s (in %s)", problem.text, rule.at.subject)
  elseif not compiled then
    messages.fail_at(job:place(), "%s (in %s)", problem, rule.at.subject)
  end
  return job.graph:list(), job.captures
end
