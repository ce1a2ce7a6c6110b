-- Compiles an entity rule: a Lua function of one entity becomes instructions with real branches and
-- loops. It is compiled again until that finds no new fact; see code.lua.

local Frame = require("compiler.frame")
local Job = require("compiler.job")
local code = require("compiler.entity.code")
local flow = require("compiler.entity.flow")
local land = require("compiler.entity.land")
local library = require("compiler.entity.library")
local lists = require("compiler.entity.lists")
local machine = require("compiler.machine")
local objects = require("compiler.entity.objects")
local paths = require("compiler.paths")
local values = require("compiler.values")

local kind_of = values.kind

---Runs a call once for each function that it may be of.
---@param frame tilth.Frame
---@param path tilth.Path?
---@param i tilth.Instruction
---@param execute function
local function call_each(frame, path, i, execute)
  local job, callee, functions = frame.job, Frame.get(assert(path), i.a), {}
  code.register_of(job, callee)
  for member, class in unordered_next, callee.sort do
    -- One that has no register is in no table that this pass has met.
    functions[#functions + 1] = class == "function"
        and (job.constants["function"] or {})[member]
        and member
      or nil
  end
  table.sort(functions, function(a, b)
    return code.register_of(job, a).number < code.register_of(job, b).number
  end)
  for _, known in ipairs(functions) do
    local taken
    taken, path = flow.fork(job, assert(path), true, "EQUAL", callee, known)
    Frame.set(assert(taken), i.a, known)
    execute(frame, taken, i)
  end
  if not functions[1] then
    job:refuse("a rule cannot tell at load which function this is")
  end
  code.finish(job, assert(path), "FAIL", nil, "attempt to call a value that is no function")
end

---@param frame tilth.Frame
---@param path tilth.Path
---@param i tilth.Instruction
---@param execute function
local function attempt(frame, path, i, execute)
  flow.arrive(frame, path)
  if (i.op == "CALL" or i.op == "TAILCALL") and kind_of(Frame.get(path, i.a)) == "dynamic" then
    return call_each(frame, path, i, execute)
  end
  return execute(frame, path, i)
end

---@type tilth.Target
local TARGET = {
  handlers = flow.handlers,
  fork = flow.fork,
  call = library.call,
  stand_in = library.stand_in,
  arithmetic = library.arithmetic,
  concatenate = library.concatenate,
  create = lists.create,
  get = objects.get,
  set = objects.set,
  length = objects.length,
  -- A problem ends only its path, since it may be gone once the other paths' facts are known.
  step = function(frame, path, i, execute)
    local job, depth = frame.job, frame.job.depth
    job.effort, job.instruction, job.path = job.effort + 1, i, path
    job:check_effort(job.effort, "a rule cannot recurse, so use a loop")
    local is_sound, problem = pcall(attempt, frame, path, i, execute)
    if not is_sound and type(problem) ~= "table" then
      error(problem, 0)
    elseif not is_sound then
      job.problem, job.depth = job.problem or problem, depth
    end
  end,
  gather = function(job, list, open)
    return paths.gather(list, open, flow.merge, job)
  end,
  deny = function(job, path, value)
    return kind_of(value) == "dynamic" and code.give(job, path, "NOT", nil, value) or not value
  end,
}

---@param job tilth.Job
---@param rule tilth.Definition
local function run(job, rule)
  ---@type tilth.Path?
  ---@diagnostic disable-next-line: missing-fields
  local path = { block = code.add_block(job), registers = {}, top = 0, heap = {} }
  local own = code.give(job, assert(path), "SELF", { sort = code.ENTITY })
  if rule.spec.on then
    local tile, is_on = code.give(job, assert(path), "TILE", nil, own), nil
    path = flow.fork(job, assert(path), true, "TRUE", tile)
    for _, name in ipairs(rule.spec.on) do
      is_on = code.give(job, assert(path), "IS", nil, tile, name, is_on)
    end
    path = flow.fork(job, assert(path), true, "TRUE", is_on)
  end
  if path then
    machine.call(job, path, rule.spec.run, table.pack(own))
  end
end

---@param rule tilth.Definition
---@param vocabulary tilth.Vocabulary
---@param facts table
---@return tilth.Job
local function start(rule, vocabulary, facts)
  local job = Job.new(rule, vocabulary, TARGET)
  job.facts, job.effort, job.copies, job.stubs, job.spellings = facts, facts.effort, 1, {}, {}
  job.charged = facts.effort
  job.blocks, job.setup, job.constants, job.registers, job.fixed = {}, {}, {}, 0, 0
  job.objects = {
    variables = land.variables(job, "WORLD_VARIABLE"),
    settings = values.symbol("object", {
      get = function(_, key)
        return vocabulary.setting((job:resolve("SETTING", key)))
      end,
    }),
  }
  return job
end

---@param rule tilth.Definition
---@param vocabulary tilth.Vocabulary
---@return table program as native.define_entity_rule takes it
---@return tilth.Captures
return function(rule, vocabulary)
  local facts = { loops = {}, effort = 0 }
  while true do
    local job = start(rule, vocabulary, facts)
    local compiled, problem = pcall(run, job, rule)
    if not compiled or job.problem and not job.is_stale then
      job:give_up(not compiled and type(problem) ~= "table" and problem or job.problem or problem)
    elseif not job.is_stale then
      local instructions, first = code.list(job)
      return {
        instructions = instructions,
        start = first,
        stubs = job.stubs,
        reads_tiles = job.reads_tiles,
      },
        job.captures
    end
    facts.effort = job.effort
  end
end
