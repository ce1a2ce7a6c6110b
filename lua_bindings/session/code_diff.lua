-- Compares two versions of a file, to learn whether loading would do the same with either. It would
-- if they differ only in their layout, and inside functions that loading never called.

local bytecode = require("compiler.bytecode")

---@class tilth.CodeDiff
---@field dumps table<string, string> the new bytecode of each function that differs, by its old
---@field lines table<integer, integer> where each line has gone that may have made a call at load
---@field called table<integer, boolean> the first lines of the functions that loading called

---@param old tilth.Prototype
---@param new tilth.Prototype
---@return boolean
local function has_same_upvalues(old, new)
  for index = 0, math.max(#old.upvalues, #new.upvalues) do
    local was, is = old.upvalues[index] or {}, new.upvalues[index] or {}
    if was.name ~= is.name or was.index ~= is.index or was.in_stack ~= is.in_stack then
      return false
    end
  end
  return true
end

-- The operands that are numbers of constants; "k" is C, where the bit k is set. Lua may list a
-- constant twice, depending on what inner functions use, so the numbers alone prove nothing.
local CONSTANTS = {
  LOADK = "x",
  GETTABUP = "c",
  GETFIELD = "c",
  SELF = "k",
  SETTABUP = "bk",
  SETFIELD = "bk",
  SETTABLE = "k",
  SETI = "k",
  MMBINK = "b",
  EQK = "b",
}
for op in ("ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR"):gmatch("%S+") do
  CONSTANTS[op .. "K"] = "c"
end

---@param prototype tilth.Prototype
---@param at integer
---@return string|integer operands in a form that is the same for instructions that do the same
local function spell(prototype, at)
  local i, constants = prototype.code[at], prototype.constants
  local kinds = CONSTANTS[i.op]
  if kinds == "x" then
    return ("%d %q"):format(i.a, constants[i.bx])
  elseif i.op == "EXTRAARG" and prototype.code[at - 1].op == "LOADKX" then
    return ("%q"):format(constants[i.ax])
  elseif not kinds then
    return i.ax
  end
  local b, c = i.b, i.c ---@type any, any
  if kinds:find("b") then
    b = constants[b]
  end
  if kinds == "c" or i.k and kinds:find("k") then
    c = constants[c]
  end
  return ("%d %s %q %q"):format(i.a, i.k, b, c)
end

---@param old tilth.Prototype
---@param new tilth.Prototype
---@return boolean
local function has_same_code(old, new)
  local is_same = #old.code == #new.code and old.parameters == new.parameters
  for at, instruction in ipairs(old.code) do
    local other = new.code[at]
    is_same = is_same and instruction.op == other.op and spell(old, at) == spell(new, at)
  end
  return is_same
end

-- The lines of these may part from that of their statement.
local CALLS_NOTHING = { CLOSURE = true, VARARGPREP = true, RETURN = true, RETURN0 = true }

---@param map table
---@param key any
---@param value any
---@return boolean agrees it had no other value for the key
local function put(map, key, value)
  map[key] = map[key] or value
  return map[key] == value
end

---@param old tilth.Prototype
---@param new tilth.Prototype
---@param called table<integer, boolean> by first line
---@param diff tilth.CodeDiff
---@return boolean
local function compare(old, new, called, diff)
  if
    not has_same_upvalues(old, new) or not put(diff.dumps, bytecode.dump(old), bytecode.dump(new))
  then
    return false
  elseif not called[old.first_line] then
    return true
  end
  local has_run_alike = has_same_code(old, new)
  diff.called[new.first_line] = true
  for at, instruction in ipairs(has_run_alike and old.code or {}) do
    if not CALLS_NOTHING[instruction.op] then
      has_run_alike = has_run_alike and put(diff.lines, instruction.line, new.code[at].line)
    end
  end
  for index, inner in pairs(old.prototypes) do
    has_run_alike = has_run_alike and compare(inner, new.prototypes[index], called, diff)
  end
  return has_run_alike
end

---@param old function a file's chunk
---@param new function
---@param called table<integer, boolean> by first line
---@return tilth.CodeDiff? diff nil if loading might go otherwise
return function(old, new, called)
  local diff = { dumps = {}, lines = {}, called = {} }
  if not compare(bytecode.read(old), bytecode.read(new), called, diff) then
    return nil
  end
  for was, is in unordered_next, diff.dumps do
    diff.dumps[was] = was ~= is and is or nil
  end
  return diff
end
