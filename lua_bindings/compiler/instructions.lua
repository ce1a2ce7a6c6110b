-- What each instruction of Lua 5.4 does to a path, apart from calls, which machine.lua adds.
--
-- A handler gives the path and how many instructions it moves on, if that is not 1. It gives
-- nothing if it has passed the path on itself. `needs` gives a register or box whose choice must
-- be split before it can run, if there is one.

local Frame = require("compiler.frame")
local bytecode = require("compiler.bytecode")
local operators = require("compiler.operators")
local values = require("compiler.values")

---@alias tilth.Handler fun(f: tilth.Frame, p: tilth.Path, i: tilth.Instruction): tilth.Path?, any

local instructions = {
  ---@type table<string, tilth.Handler>
  handlers = {},
  ---@type table<string, fun(i: tilth.Instruction, path: tilth.Path, frame: tilth.Frame): any>
  needs = {},
}

local handlers, get, set = instructions.handlers, Frame.get, Frame.set
local kinds = values.kinds

---@class tilth.Operand
---Its register or box, if that holds a choice.
---@field choice fun(frame: tilth.Frame, path: tilth.Path, i: tilth.Instruction): any
---@field read fun(frame: tilth.Frame, path: tilth.Path, i: tilth.Instruction): any

---The ways in which an instruction names a value: R a register, K a constant, U an upvalue, I the
---field itself, S the field with its sign, X a register or constant.
---@param spelling string such as "Rb"
---@return tilth.Operand
function instructions.operand(spelling)
  local way, field = spelling:match("(.)(.)")
  return {
    choice = function(frame, path, i)
      local place = (way == "R" or way == "X" and not i.k) and i[field]
        or way == "U" and kinds[frame.callee] and frame:upvalue(i[field])
      return kinds[place and get(path, place)] == "choice" and place or nil
    end,
    read = function(frame, path, i)
      if way == "R" or way == "X" and not i.k then
        return get(path, i[field])
      elseif way == "K" or way == "X" then
        return frame.prototype.constants[i[field]]
      elseif way == "U" then
        return frame:get_upvalue(path, i[field])
      end
      return i[field] - (way == "S" and 127 or 0)
    end,
  }
end

---Defines an instruction by its operands, none of which will be a choice, and what it does to them.
---@param op string
---@param spellings string
---@param run fun(f: tilth.Frame, p: tilth.Path, i: tilth.Instruction, a: any, b: any): any, any
function instructions.define(op, spellings, run)
  local first = instructions.operand(spellings:sub(1, 2))
  local second = #spellings > 2 and instructions.operand(spellings:sub(4)) or first
  instructions.needs[op] = function(i, path, frame)
    return first.choice(frame, path, i) or second.choice(frame, path, i)
  end
  handlers[op] = function(frame, path, i)
    return run(frame, path, i, first.read(frame, path, i), second.read(frame, path, i))
  end
end

local define = instructions.define

---Defines an instruction that only puts a value in register A.
---@param op string
---@param value fun(frame: tilth.Frame, path: tilth.Path, i: tilth.Instruction): any
---@param step integer?
local function loads(op, value, step)
  handlers[op] = function(frame, path, i)
    set(path, i.a, value(frame, path, i))
    return path, step
  end
end

-- stylua: ignore start
loads("MOVE", instructions.operand("Rb").read)
loads("GETUPVAL", instructions.operand("Ub").read)
loads("LOADI", function(_, _, i) return i.bx - 0xFFFF end)
loads("LOADF", function(_, _, i) return i.bx - 65535.0 end)
loads("LOADK", function(frame, _, i) return frame.prototype.constants[i.bx] end)
loads("LOADKX", function(f) return f.prototype.constants[f.prototype.code[f.at + 1].ax] end, 2)
loads("LOADFALSE", function() return false end)
loads("LFALSESKIP", function() return false end, 2)
loads("LOADTRUE", function() return true end)
loads("NEWTABLE", function(frame, path) return frame.job.target.create(frame.job, path) end, 2)
loads("CLOSURE", function(f, p, i) return f:create_closure(p, f.prototype.prototypes[i.bx]) end)
-- stylua: ignore end

function handlers.LOADNIL(_, path, i)
  Frame.set_list(path, i.a, i.b + 1, {})
  return path
end

function handlers.VARARG(frame, path, i)
  Frame.set_list(path, i.a, i.c - 1, frame.extra)
  return path
end

function handlers.VARARGPREP(_, path)
  return path
end

function handlers.SETUPVAL(frame, path, i)
  local upvalue = frame:upvalue(i.b)
  if upvalue.holder then
    local name = frame.prototype.upvalues[i.b].name
    frame.job:refuse(
      'a rule cannot change "%s", which is outside it; write a field, or emit an event',
      name
    )
  end
  path.heap[upvalue] = get(path, i.a)
  return path
end

-- Frame:go has done it already.
function handlers.CLOSE(_, path)
  return path
end

function handlers.TBC(frame)
  frame.job:refuse("a rule cannot have a <close> variable")
end

-- Assignment ------------------------------------------------------------------------------------

local assigned = instructions.operand("Xc")

for op, spellings in pairs({
  SETTABUP = "Ua Kb",
  SETTABLE = "Ra Rb",
  SETI = "Ra Ib",
  SETFIELD = "Ra Kb",
}) do
  define(op, spellings, function(frame, path, i, holder, key)
    frame.job.target.set(frame.job, path, holder, key, assigned.read(frame, path, i))
    return path
  end)
  local needs, holder = instructions.needs[op], instructions.operand(spellings)
  instructions.needs[op] = function(i, path, frame)
    return needs(i, path, frame)
      or kinds[holder.read(frame, path, i)] == "object" and assigned.choice(frame, path, i)
  end
end

function handlers.SETLIST(frame, path, i)
  local first = i.c + (i.k and frame.prototype.code[frame.at + 1].ax * 256 or 0)
  local items = Frame.get_list(path, i.a + 1, i.b == 0 and -1 or i.b)
  for index = 1, items.n do
    frame.job.target.set(frame.job, path, get(path, i.a), first + index, items[index])
  end
  return path, i.k and 2 or 1
end

-- Operators -------------------------------------------------------------------------------------

---@param op string
---@param name string
---@param spellings string
local function arithmetic(op, name, spellings)
  define(op, spellings, function(frame, path, i, a, b)
    set(path, i.a, frame.job.target.arithmetic(frame.job, path, name, a, b))
    -- A binary operator is followed by the instruction that would call its metamethod.
    return path, #spellings > 2 and 2 or 1
  end)
end

for name in ("ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR"):gmatch("%S+") do
  arithmetic(name, name, "Rb Rc")
  arithmetic(name .. "K", name, "Rb Kc")
end
arithmetic("ADDI", "ADD", "Rb Sc")
arithmetic("SHRI", "SHR", "Rb Sc")
arithmetic("SHLI", "SHL", "Sc Rb")
arithmetic("UNM", "UNM", "Rb")
arithmetic("BNOT", "BNOT", "Rb")

define("NOT", "Rb", function(frame, path, i, value)
  set(path, i.a, frame.job.target.deny(frame.job, path, value))
  return path
end)

define("LEN", "Rb", function(frame, path, i, value)
  set(path, i.a, frame.job.target.length(frame.job, path, value))
  return path
end)

---@param path tilth.Path
---@param first integer
---@param last integer
---@return integer? register the first of those that holds a choice
function instructions.find_choice(path, first, last)
  for register = first, last do
    if kinds[get(path, register)] == "choice" then
      return register
    end
  end
end

function instructions.needs.CONCAT(i, path)
  return instructions.find_choice(path, i.a, i.a + i.b - 1)
end

function handlers.CONCAT(frame, path, i)
  set(path, i.a, frame.job.target.concatenate(frame.job, path, Frame.get_list(path, i.a, i.b)))
  return path
end

-- Tests and jumps -------------------------------------------------------------------------------

---A test is followed by a jump, which is taken when the outcome equals k.
---@param frame tilth.Frame
---@param path tilth.Path
---@param i tilth.Instruction
---@param test string
---@param a any
---@param b any
---@return tilth.Path? jumping
local function branch(frame, path, i, test, a, b)
  local jumping, staying = frame.job.target.fork(frame.job, path, i.k, test, a, b)
  frame:go(staying, frame.at + 2)
  return jumping
end

for op, spellings in pairs({ EQ = "Ra Rb", EQK = "Ra Kb", EQI = "Ra Sb" }) do
  define(op, spellings, function(frame, path, i, a, b)
    return branch(frame, path, i, "EQUAL", a, b)
  end)
end

for op, spellings in pairs({
  LT = "Ra Rb",
  LE = "Ra Rb",
  LTI = "Ra Sb",
  LEI = "Ra Sb",
  GTI = "Sb Ra",
  GEI = "Sb Ra",
}) do
  local code = op:sub(2, 2) == "T" and "LESS" or "LESS_EQUAL"
  define(op, spellings, function(frame, path, i, a, b)
    return branch(frame, path, i, code, a, b)
  end)
end

---Whether a TEST is a condition, and not the middle of `a and b or c`, or the `a` of `a or b`.
---@param frame tilth.Frame
---@param i tilth.Instruction
---@return boolean
local function is_plain_test(frame, i)
  local line = i.k and frame.job.vocabulary.line_of(frame.prototype.file, i.line) or ""
  return not i.k or line:find("%f[%w_]not%s") ~= nil and not line:find("%f[%w_]or%s")
end

define("TEST", "Ra", function(frame, path, i, value)
  local before = frame.at > 1 and frame.prototype.code[frame.at - 1].op or ""
  local is_read = before == "GETFIELD" or before == "CALL" or before:find("^MMBIN")
  local is_number = values.kind(value) == "number"
    or values.kind(value) == "dynamic" and value.is_number
  if is_read and is_number and is_plain_test(frame, i) then
    frame.job:warn(
      "in Lua every number is true, 0 too, so this test always goes one way; compare it, as in > 0"
    )
  end
  local jumping = branch(frame, path, i, "TRUE", value)
  -- `a and b or c` must not carry a on as if it could still be anything.
  if jumping and values.kind(value) == "truth" then
    set(jumping, i.a, i.k)
  end
  return jumping
end)

define("TESTSET", "Rb", function(frame, path, i, value)
  local jumping = branch(frame, path, i, "TRUE", value)
  if jumping and values.kind(value) == "truth" then
    value = i.k
  end
  if jumping then
    set(jumping, i.a, value)
  end
  return jumping
end)

function handlers.JMP(frame, path, i)
  frame:go(path, assert(bytecode.target(i, frame.at)))
end

-- Loops -----------------------------------------------------------------------------------------

---Starts a turn of a numeric loop, unless the counter is past the limit.
---@param path tilth.Path
---@param base integer
---@param counter number
---@return boolean
local function start_turn(path, base, counter)
  local limit, step = get(path, base + 1), get(path, base + 2)
  set(path, base, counter)
  set(path, base + 3, counter)
  return step > 0 and counter <= limit or step < 0 and counter >= limit
end

function instructions.needs.FORPREP(i, path)
  return instructions.find_choice(path, i.a, i.a + 2)
end

function handlers.FORPREP(frame, path, i)
  for register = i.a, i.a + 2 do
    if values.kind(get(path, register)) == "number" then
      frame.job:refuse(
        "the length of this loop depends on the tile; loop to a fixed number, and break early"
      )
    elseif type(get(path, register)) ~= "number" then
      frame.job:mistake(
        "'for' needs numbers, not %s",
        operators.describe(frame.job, get(path, register))
      )
    end
  end
  local start, step = get(path, i.a), get(path, i.a + 2)
  if step == 0 then
    frame.job:mistake("'for' step is zero")
  end
  return path,
    start_turn(path, i.a, math.type(step) == "float" and start + 0.0 or start) and 1 or i.bx + 2
end

function handlers.FORLOOP(frame, path, i)
  if not start_turn(path, i.a, get(path, i.a) + get(path, i.a + 2)) then
    return path
  end
  frame:go(path, assert(bytecode.target(i, frame.at)))
end

function handlers.TFORPREP(_, path, i)
  return path, i.bx + 1
end

function instructions.needs.TFORLOOP(i, path)
  return instructions.find_choice(path, i.a + 4, i.a + 4)
end

function handlers.TFORLOOP(frame, path, i)
  local control = get(path, i.a + 4)
  local ended, going = frame.job.target.fork(frame.job, path, true, "EQUAL", control, nil)
  if going then
    set(going, i.a + 2, control)
    frame:go(going, assert(bytecode.target(i, frame.at)))
  end
  return ended
end

return instructions
