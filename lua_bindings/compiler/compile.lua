-- Compiles a tile rule: a Lua function of one tile becomes a list of ops without branches.

local Graph = require("compiler.graph")
local Job = require("compiler.job")
local library = require("compiler.library")
local machine = require("compiler.machine")
local members = require("compiler.members")
local operators = require("compiler.operators")
local paths = require("compiler.paths")
local tables = require("compiler.tables")
local tile = require("compiler.tile")
local values = require("compiler.values")

local MAX_TEST_DEPTH = 2000

---@type tilth.Target
local TARGET = {
  handlers = {},
  call = library.call,
  get = tables.get,
  set = tables.set,
  length = tables.length,
  arithmetic = operators.arithmetic,
  step = function(frame, path, instruction, execute)
    local job, graph = frame.job, frame.job.graph
    graph.effort = path.branch.depth > MAX_TEST_DEPTH and math.huge or graph.effort + 1
    job:check_effort(graph.effort, "give the loop a small fixed limit, and break early")
    return execute(frame, path, instruction)
  end,
  fork = function(job, path, sense, test, a, b)
    local op = test == "TRUE" and values.holds(job.graph, a)
      or test == "EQUAL" and operators.equal(job, a, b)
      or operators.order(job, test, a, b)
    return paths.fork(job.graph, path, sense and op or job.graph:opposite(op))
  end,
  gather = function(job, list, open)
    return paths.gather(list, open, paths.merge, job.graph)
  end,
  create = function(_, path)
    return tables.create(path)
  end,
  deny = function(job, _, value)
    return values.truth(job.graph:opposite(values.holds(job.graph, value)))
  end,
  concatenate = function(job, _, parts)
    return operators.concatenate(job, parts, parts.n)
  end,
}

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
  local job = Job.new(rule, vocabulary, TARGET)
  job.graph = Graph.new()
  local compiled, problem = pcall(run, job, rule)
  if not compiled then
    job:give_up(problem)
  end
  return job.graph:list(), job.captures
end
