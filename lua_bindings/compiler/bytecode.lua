-- Reads what string.dump gives for a Lua 5.4 function.

local native = require("native")

---@class tilth.Instruction
---@field op string
---@field a integer
---@field b integer
---@field c integer
---@field k boolean
---@field bx integer
---@field ax integer
---@field line integer

---@class tilth.Prototype
---@field file string
---@field lines string its file, first line and last line
---@field first_line integer
---@field bytes { dump: string, first: integer, last: integer } its part of a dump, after the name
---@field parameters integer
---@field registers integer
---@field code tilth.Instruction[]
---@field constants any[] from 0
---@field upvalues { in_stack: boolean, index: integer, name: string }[] from 0
---@field prototypes tilth.Prototype[] from 0
---@field locals { first: integer, last: integer }[] the instructions in which each is in scope
---@field variables table<integer, table> an identity for each register that a closure shares
---@field is_stand_in boolean? it is the compiler's own, and has no lines to show
---@field loop_ends table<integer, integer> the last JMP back to each place that has one

local bytecode = {}

local OPS = native.OPCODES
local MODE_EVENT, POWER_EVENT = native.METAMETHODS.mode, native.METAMETHODS.pow

local HEADER = "\27Lua\x54\0\x19\x93\r\n\x1a\n" .. string.pack("BBBjn", 4, 8, 8, 0x5678, 370.5)

local unpack = string.unpack

-- The dump being read, and the position in it.
local dump, position = "", 1

---@param format string
---@return any
local function take(format)
  local value
  value, position = unpack(format, dump, position)
  return value
end

---Seven bits a byte, highest first; the last byte is marked.
---@return integer
local function take_count()
  local count, byte = 0, 0
  while byte < 0x80 do
    byte, position = unpack("B", dump, position)
    count = count << 7 | byte & 0x7F
  end
  return count
end

---@return string?
local function take_string()
  local size = take_count()
  if size > 0 then
    position = position + size - 1
    return dump:sub(position - size + 1, position - 1)
  end
end

---@param first integer
---@param take_one fun(): any
---@return table
local function take_list(first, take_one)
  local list = {}
  for index = first, first + take_count() - 1 do
    list[index] = take_one()
  end
  return list
end

---@return tilth.Instruction
local function take_instruction()
  local word
  word, position = unpack("I4", dump, position)
  return {
    op = OPS[(word & 0x7F) + 1],
    a = word >> 7 & 0xFF,
    k = word >> 15 & 1 == 1,
    b = word >> 16 & 0xFF,
    c = word >> 24,
    bx = word >> 15,
    ax = word >> 7,
    line = 0,
  }
end

---@return any
local function take_constant()
  local tag = take("B")
  if tag & 0xF == 3 then
    return take(tag == 3 and "j" or "n")
  elseif tag & 0xF == 4 then
    return take_string()
  elseif tag ~= 0 then
    return tag == 17
  end
end

---@return table
local function take_upvalue()
  local in_stack, index = take("B") == 1, take("B")
  take("B")
  return { in_stack = in_stack, index = index }
end

---@param prototype tilth.Prototype
---@param line integer where the function starts
local function take_debug_information(prototype, line)
  local length, absolute = take_count(), {}
  local steps = position - 1
  position = position + length
  for _ = 1, take_count() do
    local at = take_count() + 1
    absolute[at] = take_count()
  end
  for at, instruction in ipairs(prototype.code) do
    line = absolute[at] or line + unpack("b", dump, steps + at)
    instruction.line = line
  end
  prototype.locals = take_list(1, function()
    return { name = take_string(), first = take_count() + 1, last = take_count() }
  end)
  for index, name in ipairs(take_list(1, take_string)) do
    prototype.upvalues[index - 1].name = name
  end
end

---Where an instruction jumps to, if it is one that can jump back.
---@param instruction tilth.Instruction
---@param at integer
---@return integer?
function bytecode.target(instruction, at)
  if instruction.op == "JMP" then
    return at + 1 + instruction.ax - 0xFFFFFF
  elseif instruction.op == "FORLOOP" or instruction.op == "TFORLOOP" then
    return at + 1 - instruction.bx
  end
end

---@param file string that of the enclosing function
---@return tilth.Prototype
local function take_function(file)
  local prototype =
    { file = (take_string() or ("@" .. file)):sub(2), loop_ends = {}, variables = {} }
  local bytes = { dump = dump, first = position }
  prototype.bytes, prototype.first_line = bytes, take_count()
  prototype.lines = ("%s:%d:%d"):format(prototype.file, prototype.first_line, take_count())
  prototype.parameters = take("B")
  take("B")
  prototype.registers = take("B")
  prototype.code = take_list(1, take_instruction)
  prototype.constants = take_list(0, take_constant)
  prototype.upvalues = take_list(0, take_upvalue)
  prototype.prototypes = take_list(0, function()
    return take_function(prototype.file)
  end)
  take_debug_information(prototype, prototype.first_line)
  bytes.last = position - 1
  for at, instruction in ipairs(prototype.code) do
    -- vm/bytecode/dump.c has taken out the POW before it.
    if instruction.op == "MMBIN" and instruction.c == POWER_EVENT then
      local power = prototype.code[at - 1]
      power.op, power.b, power.c = "POW", instruction.a, instruction.b
    elseif instruction.op == "MMBIN" and instruction.c == MODE_EVENT then
      -- vm/bytecode/concatenation.c has added it, after a load into a spare register.
      instruction.op = "LOADI"
    end
    local target = instruction.op == "JMP" and bytecode.target(instruction, at)
    if target and target <= at then
      prototype.loop_ends[target] = at
    end
  end
  return prototype
end

---@param lua_function function
---@return tilth.Prototype
function bytecode.read(lua_function)
  dump, position = string.dump(lua_function), #HEADER + 2
  if dump:sub(1, #HEADER) ~= HEADER then
    error("rules need Lua 5.4 with 64-bit numbers, and this Lua writes other bytecode", 0)
  end
  return take_function("?")
end

local cache = {}

---The same, kept for good.
---@param lua_function function
---@return tilth.Prototype
function bytecode.of(lua_function)
  cache[lua_function] = cache[lua_function] or bytecode.read(lua_function)
  return cache[lua_function]
end

---@param lua_function function one whose code has changed
function bytecode.forget(lua_function)
  cache[lua_function] = nil
end

---@param prototype tilth.Prototype
---@return string dump as string.dump would give for a closure of it
function bytecode.dump(prototype)
  local bytes, upvalues = prototype.bytes, prototype.upvalues[0] and #prototype.upvalues + 1 or 0
  dump, position = bytes.dump, #HEADER + 2
  take_string()
  local name = dump:sub(#HEADER + 2, position - 1)
  return HEADER .. string.char(upvalues) .. name .. dump:sub(bytes.first, bytes.last)
end

return bytecode
