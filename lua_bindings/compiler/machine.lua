-- Runs a Lua function on symbols, inlining its calls and unrolling its loops.

local Frame = require("compiler.frame")
local bytecode = require("compiler.bytecode")
local instructions = require("compiler.instructions")
local native = require("native")
local paths = require("compiler.paths")
local values = require("compiler.values")

local machine = {}

local handlers, needs = instructions.handlers, instructions.needs

local MAX_CALL_DEPTH = 64

---@type table<function, boolean>
local is_of_mod = {}

---@param callee any
---@return tilth.Prototype? prototype nil unless it is a mod's Lua
local function prototype_of(callee)
  if values.kind(callee) == "closure" then
    return callee.prototype
  end
  if type(callee) == "function" and is_of_mod[callee] == nil then
    is_of_mod[callee] = debug.getinfo(callee, "S").source:sub(1, 1) == "@"
  end
  return is_of_mod[callee] and bytecode.of(callee) or nil
end

local step

---Runs an instruction once for each arm of the choice in a register or box. An arm for which it is
---a mistake becomes a fault on the tiles that take it.
---@param frame tilth.Frame
---@param path tilth.Path?
---@param instruction tilth.Instruction
---@param register integer|tilth.Symbol
local function split(frame, path, instruction, register)
  local job, arms = frame.job, Frame.get(assert(path), register).arms
  for index, arm in ipairs(arms) do
    local taken = path
    if path and index < #arms then
      taken, path = paths.fork(job.graph, path, arm.when)
    end
    if taken then
      Frame.set(taken, register, arm.value)
      local depth, branch = job.depth, taken.branch
      local sound, problem = pcall(step, frame, taken, instruction)
      if not sound and (type(problem) ~= "table" or problem.depth ~= depth) then
        error(problem, 0)
      elseif not sound then
        taken.branch = branch
        job:fault(taken, problem.text)
      end
    end
  end
end

---@param frame tilth.Frame
---@param path tilth.Path
---@param instruction tilth.Instruction
local function execute(frame, path, instruction)
  local needed = needs[instruction.op]
  local register = needed and needed(instruction, path, frame)
  if register then
    return split(frame, path, instruction, register)
  end
  local handler = frame.job.target.handlers[instruction.op] or handlers[instruction.op]
  local next_path, count = handler(frame, path, instruction)
  frame:go(next_path, frame.at + (count or 1))
end

---@param frame tilth.Frame
---@param path tilth.Path
---@param instruction tilth.Instruction
function step(frame, path, instruction)
  local job = frame.job
  if not frame.prototype.is_stand_in then
    job.file, job.line = frame.prototype.file, instruction.line
  end
  return job.target.step(frame, path, instruction, execute)
end

---@param job tilth.Job
---@param path tilth.Path
---@param callee any
---@param arguments table packed
---@param open boolean? whether the number of results matters
---@return { path: tilth.Path, results: table }[] outcomes none if every way through it is a fault
function machine.call(job, path, callee, arguments, open)
  if job.target.stand_in then
    callee, arguments = job.target.stand_in(job, callee, arguments)
  end
  local prototype = prototype_of(callee)
  if not prototype then
    local results = job.target.call(job, path, callee, arguments)
    return { results and { path = path, results = results } }
  elseif job.depth >= MAX_CALL_DEPTH then
    job:refuse(
      "these calls go more than %d deep; a rule can recurse only a small fixed number of times",
      MAX_CALL_DEPTH
    )
  end
  job.captures.functions[callee] = is_of_mod[callee]
  local registers, file, line = path.registers, job.file, job.line
  local frame = Frame.enter(job, callee, prototype, path, arguments)
  job.depth = job.depth + 1
  for waiting in Frame.advance, frame do
    for index = 1, #waiting do
      step(frame, waiting[index], prototype.code[frame.at])
    end
  end
  job.depth, job.file, job.line = job.depth - 1, file, line
  local outcomes = {}
  for index, after in ipairs(job.target.gather(job, frame.returned, open)) do
    outcomes[index] = { path = after, results = Frame.get_list(after, 0, -1) }
    after.registers = native.shallow_copy(registers)
  end
  return outcomes
end

---Calls, puts the results in registers, and goes on to the next instruction.
---@param frame tilth.Frame
---@param path tilth.Path
---@param callee any
---@param arguments table
---@param first integer
---@param count integer below 0 for all
local function call_into(frame, path, callee, arguments, first, count)
  for _, outcome in ipairs(machine.call(frame.job, path, callee, arguments, count < 0)) do
    Frame.set_list(outcome.path, first, count, outcome.results)
    frame:go(outcome.path, frame.at + 1)
  end
end

function needs.CALL(i, path)
  local last = i.b == 0 and path.top - 1 or i.a + i.b - 1
  return instructions.find_choice(path, i.a, prototype_of(Frame.get(path, i.a)) and i.a or last)
end

function handlers.CALL(frame, path, i)
  return call_into(
    frame,
    path,
    Frame.get(path, i.a),
    Frame.get_list(path, i.a + 1, i.b - 1),
    i.a,
    i.op == "CALL" and i.c - 1 or -1
  )
end

-- A tail call is always followed by a return of all its results.
needs.TAILCALL, handlers.TAILCALL = needs.CALL, handlers.CALL

function needs.TFORCALL(i, path)
  return instructions.find_choice(path, i.a, i.a + 2)
end

function handlers.TFORCALL(frame, path, i)
  return call_into(
    frame,
    path,
    Frame.get(path, i.a),
    Frame.get_list(path, i.a + 1, 2),
    i.a + 4,
    i.c
  )
end

for op, spellings in pairs({
  GETTABUP = "Ub Kc",
  GETTABLE = "Rb Rc",
  GETI = "Rb Ic",
  GETFIELD = "Rb Kc",
  SELF = "Rb Xc",
}) do
  instructions.define(op, spellings, function(frame, path, i, holder, key)
    local value, getter = frame.job.target.get(frame.job, path, holder, key)
    if op == "SELF" then
      Frame.set(path, i.a + 1, holder)
    end
    if getter then
      return call_into(frame, path, getter, table.pack(value, key), i.a, 1)
    end
    Frame.set(path, i.a, value)
    return path
  end)
end

for op, count in pairs({ RETURN = false, RETURN0 = 0, RETURN1 = 1 }) do
  handlers[op] = function(frame, path, i)
    local results = Frame.get_list(path, i.a, count or i.b - 1)
    path.registers = {}
    Frame.set_list(path, 0, -1, results)
    table.insert(frame.returned, path)
  end
end

return machine
