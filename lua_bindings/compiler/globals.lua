-- Finds, in a file's bytecode, where globals are read and assigned.

local bytecode = require("compiler.bytecode")

---@class tilth.GlobalUse
---@field name string
---@field line integer
---@field assigns boolean
---@field expects_nil boolean the value is tested or is the last choice of an `or`; or the top of
---the file assigns it, in a branch that may not have run

local TESTS = { TEST = true, TESTSET = true, NOT = true, EQK = true }

---@param prototype tilth.Prototype
---@param at integer
---@param env integer the upvalue that is _ENV
---@return string? name of the global whose use begins with this instruction
---@return integer? last of its instructions, if it is read
local function global_at(prototype, at, env)
  local code, constants = prototype.code, prototype.constants
  local i = code[at]
  if i.op == "GETTABUP" and i.b == env then
    return constants[i.c], at
  elseif i.op == "SETTABUP" and i.a == env then
    return constants[i.b]
  elseif i.op == "GETUPVAL" and i.b == env and code[at + 1].op == "LOADK" then
    -- A long name, or one past the 256th constant, is loaded after the table.
    local read = code[at + 2]
    if read.op == "GETTABLE" and read.b == i.a and read.c == code[at + 1].a then
      return constants[code[at + 1].bx], at + 2
    end
  end
end

---@param prototype tilth.Prototype
---@param first integer
---@param last integer
---@param env integer
---@return boolean
local function expects_nil(prototype, first, last, env)
  local code = prototype.code
  local after, before = code[last + 1], code[first - 1]
  return TESTS[after.op]
    or before ~= nil and bytecode.target(before, first - 1) == last + 1
    or after.op == "CALL" and before ~= nil and global_at(prototype, first - 1, env) == "type"
end

---@param prototype tilth.Prototype
---@param env integer
---@param uses tilth.GlobalUse[]
local function scan(prototype, env, uses)
  for at, instruction in ipairs(prototype.code) do
    local name, last = global_at(prototype, at, env)
    uses[#uses + 1] = name
      and {
        name = name,
        line = instruction.line,
        assigns = not last,
        expects_nil = last and expects_nil(prototype, at, last, env)
          or not last and prototype.first_line == 0,
      }
  end
  for _, inner in pairs(prototype.prototypes) do
    for index, upvalue in pairs(inner.upvalues) do
      if not upvalue.in_stack and upvalue.index == env then
        scan(inner, index, uses)
      end
    end
  end
end

---@param chunk function
---@return tilth.GlobalUse[] by line
return function(chunk)
  local uses = {}
  scan(bytecode.read(chunk), 0, uses)
  table.sort(uses, function(a, b)
    return a.line < b.line
  end)
  return uses
end
