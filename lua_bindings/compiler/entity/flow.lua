-- Branches and loops in an entity rule.
--
-- Where paths meet, a value that differs gets a register of its own. A loop is compiled once, and
-- what is found to change in it is a fact; see code.lua. Short loops of known length are unrolled.

local Frame = require("compiler.frame")
local bytecode = require("compiler.bytecode")
local code = require("compiler.entity.code")
local instructions = require("compiler.instructions")
local native = require("native")
local operators = require("compiler.operators")
local paths = require("compiler.paths")
local values = require("compiler.values")

local flow = {
  ---@type table<string, tilth.Handler>
  handlers = {},
}

local handlers, kind_of, get, set = flow.handlers, values.kind, Frame.get, Frame.set

-- The most turns of loops within each other that are unrolled.
local MAX_UNROLLED = 32

---@param job tilth.Job
---@param path tilth.Path
---@param holds tilth.Block
---@param fails tilth.Block
---@return tilth.Path, tilth.Path
local function split(job, path, holds, fails)
  local registers, live = native.shallow_copy(path.registers)
  local heap, cells = native.shallow_copy(path.heap)
  job.effort, path.block = job.effort + 4 + (live + cells) / 6, holds
  return path, { block = fails, registers = registers, top = path.top, heap = heap }
end

---@param job tilth.Job
---@param test string
---@param a any
---@param b any
---@return boolean? outcome nil if it is not known at load
local function decide(job, test, a, b)
  local unknown, other = kind_of(a) == "dynamic" and a, b
  if not unknown and kind_of(b) == "dynamic" then
    unknown, other = b, a
  end
  if
    unknown
    and unknown.is_full_name
    and type(other) == "string"
    and not other:find(":")
    and test == "EQUAL"
  then
    job:refuse(
      'this reads as a full name, so it is never "%s"; put its mod first, or use is',
      other
    )
  elseif unknown then
    if test == "TRUE" and unknown.is_number then
      return true
    elseif test == "EQUAL" and other == nil and unknown.is_certain then
      return false
    end
    return nil
  elseif test == "TRUE" then
    return a and true or false
  elseif test == "EQUAL" then
    operators.forbid_metamethod(job, not rawequal(a, b) and type(b) == "table" and a, "__eq")
    return rawequal(a, b)
  elseif type(a) ~= type(b) or type(a) ~= "number" and type(a) ~= "string" then
    job:mistake(
      "attempt to compare %s with %s",
      operators.describe(job, a),
      operators.describe(job, b)
    )
  end
  return a < b or test == "LESS_EQUAL" and a == b
end

---@param job tilth.Job
---@param path tilth.Path
---@param sense boolean
---@param test string
---@param a any
---@param b any
---@return tilth.Path?, tilth.Path?
function flow.fork(job, path, sense, test, a, b)
  local outcome = decide(job, test, a, b)
  if outcome ~= nil then
    return outcome == sense and path or nil, outcome ~= sense and path or nil
  end
  local holds, fails
  if test == "TRUE" then
    holds, fails = split(job, path, code.finish(job, path, "IF", nil, a))
  else
    holds, fails = split(job, path, code.finish(job, path, "IF_" .. test, nil, a, b))
  end
  return sense and holds or fails, sense and fails or holds
end

---@param list tilth.Path[] each with the same `part`
---@param part "registers"|"heap"
---@param key any
---@return any
local function merge_value(list, part, key)
  local arms, sort, differs, is_certain = {}, {}, false, true
  for _, path in ipairs(list) do
    -- What was made on some paths only can be reached from those only.
    if part == "registers" or not key.owner or path.heap[key.owner] then
      local value = path[part][key]
      arms[#arms + 1] = { block = path.block, value = value }
      differs = differs or not values.same(value, arms[1].value)
      is_certain = is_certain and value ~= nil and (kind_of(value) ~= "dynamic" or value.is_certain)
    end
  end
  if not differs then
    return arms[1] and arms[1].value
  end
  for _, arm in ipairs(arms) do
    code.widen(sort, code.sort_of(arm.value))
  end
  return values.symbol("dynamic", { arms = arms, sort = sort, is_certain = is_certain })
end

---@param job tilth.Job
---@param list tilth.Path[]
---@return tilth.Path
function flow.merge(job, list)
  local merged = { block = code.add_block(job), registers = {}, heap = {}, top = 0 }
  for _, path in ipairs(list) do
    for register, value in unordered_next, path.registers do
      for _, other in ipairs(kind_of(value) == "box" and list or {}) do
        paths.box(other, register, value)
      end
    end
    path.block.last, merged.top =
      { code = "JUMP", target = merged.block }, math.max(merged.top, path.top)
  end
  for _, part in ipairs({ "registers", "heap" }) do
    local is_done = {}
    for _, path in ipairs(list) do
      for key in unordered_next, path[part] do
        if not is_done[key] then
          -- A table or a box's owner is a cell too, which is true where it exists.
          local is_mark = part == "heap" and not key.owner
          is_done[key], merged[part][key] = true, is_mark or merge_value(list, part, key)
          job.effort = job.effort + #list / 6
        end
      end
    end
  end
  return merged
end

-- Loops -----------------------------------------------------------------------------------------

---The variables that a loop could change: the first registers, and all boxes.
---@param path tilth.Path
---@param count integer
---@return (integer|tilth.Symbol)[]
local function variables_of(path, count)
  local list = {}
  for cell in unordered_next, path.heap do
    list[#list + 1] = kind_of(cell) == "box" and cell or nil
  end
  table.sort(list, function(a, b)
    return a.serial < b.serial
  end)
  for register = 0, count - 1 do
    list[#list + 1] = kind_of(path.registers[register]) ~= "box" and register or nil
  end
  return list
end

---@param variable integer|tilth.Symbol
---@return any
local function key_of(variable)
  return type(variable) == "table" and variable.variable or variable
end

---Starts a loop here.
---@param frame tilth.Frame
---@param path tilth.Path
---@param count integer of the registers that last from turn to turn
---@return table head
local function open(frame, path, count)
  local job, at = frame.job, frame.prototype.code[frame.at]
  job.facts.loops[at] = job.facts.loops[at] or {}
  local head = { sorts = job.facts.loops[at], variables = variables_of(path, count), values = {} }
  for _, variable in ipairs(head.variables) do
    local sort, value = head.sorts[key_of(variable)], get(path, variable)
    if sort then
      code.widen(sort, code.sort_of(value))
      set(path, variable, code.give(job, path, "MOVE", { sort = native.shallow_copy(sort) }, value))
    end
    head.values[variable] = { value = get(path, variable), changes = sort ~= nil }
  end
  head.block, head.heap = code.add_block(job), native.shallow_copy(path.heap)
  path.block.last, path.block = { code = "JUMP", target = head.block }, head.block
  return head
end

---Goes back to the start of a loop.
---@param job tilth.Job
---@param path tilth.Path
---@param head table
local function close(job, path, head)
  local moves, is_target = {}, {}
  for _, variable in ipairs(head.variables) do
    local first, value, key = head.values[variable], get(path, variable), key_of(variable)
    if not values.same(first.value, value) then
      head.sorts[key] = head.sorts[key] or {}
      code.widen(head.sorts[key], code.sort_of(value))
      if
        not first.changes or code.widen(native.shallow_copy(first.value.sort), head.sorts[key])
      then
        job.is_stale = true
      else
        moves[#moves + 1] =
          { code = "MOVE", result = first.value.register, a = code.register_of(job, value) }
        is_target[first.value.register] = true
      end
    end
  end
  for _, heap in ipairs({ path.heap, head.heap }) do
    for cell in unordered_next, heap do
      local site = cell.owner and head.heap[cell.owner] and cell.owner.site
      if site and not values.same(path.heap[cell], head.heap[cell]) then
        code.need_at_run_time(job, site)
      end
    end
  end
  for _, move in ipairs(moves) do
    if is_target[move.a] then
      local copy = code.add_register(job)
      table.insert(path.block, { code = "MOVE", result = copy, a = move.a })
      move.a = copy
    end
  end
  table.move(moves, 1, #moves, #path.block + 1, path.block)
  path.block.last = { code = "JUMP", target = head.block, source = job:place():sub(-250) }
end

---How many times over the running instruction is unrolled.
---@param frame tilth.Frame
---@return number
local function copies_of(frame)
  local product = 1
  for first, loop in unordered_next, frame.unrolled do
    product = product * (first <= frame.at and frame.at <= loop.last and loop.turns or 1)
  end
  return product
end

---@param frame tilth.Frame
---@param turns number?
---@param last integer the loop's last instruction
---@return boolean
local function unrolls(frame, turns, last)
  local is_short = turns ~= nil and turns * frame.job.copies <= MAX_UNROLLED
  frame.unrolled[frame.at + 1] = is_short and { turns = math.max(turns or 1, 1), last = last }
    or nil
  return is_short
end

---Must come before each instruction. A jump back to one makes it the start of a loop.
---@param frame tilth.Frame
---@param path tilth.Path
function flow.arrive(frame, path)
  local job, count = frame.job, 0
  frame.heads = frame.heads or {}
  frame.unrolled = frame.unrolled or { [0] = { turns = job.copies, last = math.huge } }
  job.copies = copies_of(frame)
  if frame.prototype.loop_ends[frame.at] then
    for _, scope in ipairs(frame.prototype.locals) do
      count = count + (scope.first <= frame.at and frame.at <= scope.last and 1 or 0)
    end
    frame.heads[frame.at] = open(frame, path, count)
  end
end

function handlers.JMP(frame, path, i)
  local target = assert(bytecode.target(i, frame.at))
  if target > frame.at or not frame.heads[target] then
    return frame:go(path, target)
  end
  close(frame.job, path, frame.heads[target])
end

-- The registers of a numeric loop are its counter, limit, step and variable. The limit's holds the
-- head too.
function handlers.FORPREP(frame, path, i)
  local job, first, limit, step = frame.job, get(path, i.a), get(path, i.a + 1), get(path, i.a + 2)
  local is_known = type(first) == "number" and type(limit) == "number" and type(step) == "number"
  if unrolls(frame, is_known and (limit + 0.0 - first) // step + 1 or nil, frame.at + i.bx + 1) then
    return instructions.handlers.FORPREP(frame, path, i)
  end
  local counter = values.symbol("dynamic", { register = code.add_register(job), sort = {} })
  local going, ended = split(
    job,
    path,
    code.finish(job, path, "IF_FIRST", { result = counter.register }, first, limit, step)
  )
  frame:go(ended, frame.at + i.bx + 2)
  set(going, i.a, counter)
  job.facts.loops[i] = job.facts.loops[i] or { [i.a] = {} }
  set(going, i.a + 1, values.symbol("loop", { head = open(frame, going, i.a + 1), limit = limit }))
  set(going, i.a + 3, get(going, i.a))
  get(going, i.a).is_certain = true
  return going
end

function handlers.FORLOOP(frame, path, i)
  local job, loop = frame.job, get(path, i.a + 1)
  if kind_of(loop) ~= "loop" then
    return instructions.handlers.FORLOOP(frame, path, i)
  end
  local counter = values.symbol("dynamic", { register = code.add_register(job), sort = {} })
  local details = { result = counter.register }
  local going, ended = split(
    job,
    path,
    code.finish(job, path, "IF_NEXT", details, get(path, i.a), loop.limit, get(path, i.a + 2))
  )
  set(going, i.a, counter)
  close(job, going, loop.head)
  return ended
end

-- A generic loop's fourth register holds its head. The compiler's own iterators are symbols with
--   turns   how many there are, if that is known
--   next    which gives the next position, the loop's values with the one that may be nil last, and
--           perhaps tests that they must pass, each a function of the path.
function handlers.TFORPREP(frame, path, i)
  local iterator = get(path, i.a)
  if kind_of(iterator) == "iterator" and iterator.resumed and get(path, i.a + 2) == nil then
    iterator = iterator.resumed
    set(path, i.a, iterator)
  end
  local turns = kind_of(iterator) == "builtin" and 1
    or kind_of(iterator) == "iterator" and iterator.turns
    or nil
  if not unrolls(frame, turns, frame.at + i.bx + 2) and kind_of(iterator) ~= "builtin" then
    frame.job.facts.loops[i] = frame.job.facts.loops[i] or { [i.a + 2] = {} }
    set(
      path,
      i.a + 3,
      values.symbol("loop", { head = open(frame, path, i.a + 3), is_first = true })
    )
  end
  return path, i.bx + 1
end

function handlers.TFORCALL(frame, path, i)
  local job, iterator, loop = frame.job, get(path, i.a), get(path, i.a + 3)
  if kind_of(loop) == "loop" and not loop.is_first then
    return close(job, path, loop.head)
  elseif kind_of(loop) == "loop" then
    set(path, i.a + 3, values.symbol("loop", { head = loop.head }))
  end
  if kind_of(iterator) ~= "iterator" then
    return instructions.handlers.TFORCALL(frame, path, i)
  end
  local position, results, tests = iterator.next(path, get(path, i.a + 2))
  if i.c > 1 and results.n == 1 then
    job:refuse("this loop gives one value in each turn; write for entity in tilth.entities{...}")
  end
  local ended, going = flow.fork(job, path, true, "EQUAL", results[results.n], nil)
  frame:go(ended, frame.at + 2)
  if not going then
    return
  end
  set(going, i.a + 2, position)
  for _, test in ipairs(tests or {}) do
    local skipping
    going, skipping = flow.fork(job, going, true, "TRUE", test(going))
    close(job, assert(skipping), loop.head)
  end
  Frame.set_list(assert(going), i.a + 4, i.c, results)
  frame:go(going, assert(bytecode.target(frame.prototype.code[frame.at + 1], frame.at + 1)))
end

return flow
