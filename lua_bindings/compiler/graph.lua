-- The ops of the rule being compiled. None is made twice, and logic is simplified as it is built.
-- Arithmetic is left as written: the core folds what it can without changing a bit.

---@class tilth.Op
---@field code string a TILTH_OP_ name
---@field [integer] tilth.Op its operands
---@field name string?
---@field dx integer?
---@field dy integer?
---@field value number?
---@field integer boolean? it gives an integer
---@field radius integer?
---@field shape integer?
---@field source string?
---@field id integer
---@field symbol tilth.Symbol? the value that stands for it

---@class tilth.Graph
---@field count integer
---@field effort number the work of building it so far, in instructions of the rule
---@field yes tilth.Op the constant true
---@field no tilth.Op
---@field made table<string, tilth.Op>
---@field effects tilth.Op[]
local Graph = {}
Graph.__index = Graph

-- The ops that give an integer always, and those that do if these operands are integers.
local GIVES_INTEGER = { SELECT = { 2, 3 } }
for codes, operands in pairs({
  ["X Y WIDTH HEIGHT TICK FLOOR BIT_AND BIT_OR BIT_XOR SHIFT"] = {},
  ["NEGATE ABS"] = { 1 },
  ["ADD SUBTRACT MULTIPLY MIN MAX QUOTIENT REMAINDER"] = { 1, 2 },
}) do
  for code in codes:gmatch("%S+") do
    GIVES_INTEGER[code] = operands
  end
end

---@return tilth.Graph
function Graph.new()
  local graph = setmetatable({ count = 0, effort = 0, made = {}, effects = {} }, Graph)
  graph.yes = graph:intern("true", { code = "TRUTH", value = 1 })
  graph.no = graph:intern("false", { code = "TRUTH", value = 0 })
  return graph
end

---@param key string
---@param op table
---@return tilth.Op
function Graph:intern(key, op)
  if not self.made[key] then
    self.count = self.count + 1
    op.id = self.count
    self.made[key] = op
  end
  return self.made[key]
end

---@param code string
---@param a tilth.Op?
---@param b tilth.Op?
---@param c tilth.Op?
---@return tilth.Op
function Graph:op(code, a, b, c)
  self.effort = self.effort + 0.5
  local key = string.pack("i4i4i4z", a and a.id or 0, b and b.id or 0, c and c.id or 0, code)
  if self.made[key] then
    return self.made[key]
  end
  local op, needs = { a, b, c, code = code, id = 0 }, GIVES_INTEGER[code]
  op.integer = needs and (not needs[1] or op[needs[1]].integer and op[needs[#needs]].integer)
  return self:intern(key, op)
end

---An op that has a name, an offset or both.
---@param code string
---@param name string?
---@param operand tilth.Op?
---@param dx integer?
---@param dy integer?
---@return tilth.Op
function Graph:named(code, name, operand, dx, dy)
  self.effort = self.effort + 1
  local key = ("%s %s %s %s %s"):format(code, name, operand and operand.id, dx, dy)
  return self:intern(key, { operand, code = code, name = name, dx = dx, dy = dy })
end

---@param value number
---@return tilth.Op
function Graph:number(value)
  if math.type(value) == "float" then
    return self:intern("#" .. string.pack("n", value), { code = "NUMBER", value = value })
  end
  local low = (value + 0x80000000 & 0xFFFFFFFF) - 0x80000000
  local op = { code = "INTEGER", value = value, integer = true, dx = low }
  op.dy = (value - low) // 0x100000000
  return self:intern("=" .. value, op)
end

---The sum of a field, property or test around the tile at an offset; without a radius, its value
---there.
---@param term tilth.Op
---@param is_integer boolean?
---@param dx integer
---@param dy integer
---@param radius integer?
---@param shape integer?
---@return tilth.Op
function Graph:around(term, is_integer, dx, dy, radius, shape)
  self.effort = self.effort + 1
  local op = { term, code = radius and "SUM" or "AT", dx = dx, dy = dy, integer = is_integer }
  op.radius, op.shape = radius, shape
  return self:intern(("@%d %d %d %s %s"):format(term.id, dx, dy, radius, shape), op)
end

---@param a tilth.Op
---@return tilth.Op
function Graph:opposite(a)
  if a.code == "TRUTH" then
    return a == self.yes and self.no or self.yes
  end
  return a.code == "NOT" and a[1] or self:op("NOT", a)
end

---@param a tilth.Op
---@param b tilth.Op
---@return boolean
local function are_opposites(a, b)
  return (a.code == "NOT" and a[1] == b) or (b.code == "NOT" and b[1] == a)
end

---@param a tilth.Op
---@param b tilth.Op
---@return tilth.Op
function Graph:both(a, b)
  if a == self.yes or b == self.no or a == b then
    return b
  elseif b == self.yes or a == self.no then
    return a
  end
  return are_opposites(a, b) and self.no or self:op("AND", a, b)
end

---@param a tilth.Op
---@param b tilth.Op
---@return tilth.Op
function Graph:either(a, b)
  if a == self.no or b == self.yes or a == b then
    return b
  elseif b == self.no or a == self.yes then
    return a
  elseif are_opposites(a, b) then
    return self.yes
  elseif a.code == "AND" and are_opposites(a[1], b) then
    return self:either(b, a[2])
  elseif b.code == "AND" and are_opposites(b[1], a) then
    return self:either(a, b[2])
  end
  return self:op("OR", a, b)
end

---@param condition tilth.Op
---@param yes tilth.Op
---@param no tilth.Op
---@return tilth.Op
function Graph:select(condition, yes, no)
  if condition == self.yes or yes == no then
    return yes
  elseif condition == self.no then
    return no
  elseif condition.code == "NOT" then
    return self:select(condition[1], no, yes)
  elseif yes.code == "TRUTH" then
    return yes == self.yes and self:either(condition, no) or self:both(self:opposite(condition), no)
  elseif no.code == "TRUTH" then
    return no == self.no and self:both(condition, yes) or self:either(self:opposite(condition), yes)
  end
  return self:op("SELECT", condition, yes, no)
end

---@param code string STORE, EMIT, FAIL, GIVE or SWAP
---@param name string?
---@param source string
---@param when tilth.Op
---@param value tilth.Op?
---@param other table? with the `dx` and `dy` of the tile that it reaches
function Graph:effect(code, name, source, when, value, other)
  if when ~= self.no then
    local effect = { when, value, code = code, name = name, source = source:sub(-250), id = 0 }
    effect.dx, effect.dy = other and other.dx, other and other.dy
    self.effects[#self.effects + 1] = effect
  end
end

---The effects and all that they need, each op after its operands, which become positions from 0.
---@return table[]
function Graph:list()
  local list, positions = {}, {}
  for _, effect in ipairs(self.effects) do
    local stack = { effect }
    while #stack > 0 do
      local op, waiting = stack[#stack], #stack
      for index = #op, 1, -1 do
        stack[#stack + 1] = not positions[op[index]] and op[index] or nil
      end
      if #stack == waiting then
        stack[waiting] = nil
        if not positions[op] then
          positions[op] = #list
          list[#list + 1] = {
            code = op.code,
            a = positions[op[1]],
            b = op.radius or positions[op[2]],
            c = op.shape or positions[op[3]],
            name = op.name,
            dx = op.dx,
            dy = op.dy,
            value = not op.integer and op.value or nil,
            source = op.source,
          }
        end
      end
    end
  end
  return list
end

return Graph
