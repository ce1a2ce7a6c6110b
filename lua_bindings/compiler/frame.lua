-- One call of a Lua function: its variables, and the paths that wait at its instructions.

local captures = require("compiler.captures")
local paths = require("compiler.paths")
local values = require("compiler.values")

local kinds = values.kinds

---@class tilth.Frame
---@field job tilth.Job
---@field callee any a Lua function, or a closure made by the rule
---@field prototype tilth.Prototype
---@field extra table the packed arguments for `...`
---@field at integer the running instruction
---@field waiting { turn: number, at: integer, [integer]: tilth.Path }[] the next to run is last
---@field running table? the one of those that is running, if it has a single path
---@field spare table? the same from the step before, for reuse
---@field returned tilth.Path[] with the results in their registers
---@field heads table<integer, table>? those of an entity rule's loops, by instruction
---@field unrolled table? and how many turns of which are unrolled
---@field boxes table<integer, tilth.Symbol[]> those that each register has had, in order
local Frame = {}
Frame.__index = Frame

---@param job tilth.Job
---@param callee any
---@param prototype tilth.Prototype
---@param path tilth.Path
---@param arguments table packed
---@return tilth.Frame
function Frame.enter(job, callee, prototype, path, arguments)
  path.registers = table.move(arguments, 1, prototype.parameters, 0, {})
  local extra = table.pack(table.unpack(arguments, prototype.parameters + 1, arguments.n))
  return setmetatable({
    job = job,
    callee = callee,
    prototype = prototype,
    extra = extra,
    at = 0,
    waiting = { { turn = 1, at = 1, path } },
    returned = {},
    boxes = {},
  }, Frame)
end

---@param path tilth.Path
---@param register integer|tilth.Symbol or a box
---@return any
function Frame.get(path, register)
  local value = kinds[register] and register or path.registers[register]
  if kinds[value] == "box" then
    return path.heap[value]
  end
  return value
end

---@param path tilth.Path
---@param register integer|tilth.Symbol or a box
---@param value any
function Frame.set(path, register, value)
  local held = kinds[register] and register or path.registers[register]
  if kinds[held] == "box" then
    path.heap[held] = value
  else
    path.registers[register] = value
  end
end

---@param path tilth.Path
---@param first integer
---@param count integer below 0 for all up to the top
---@return table packed
function Frame.get_list(path, first, count)
  local list = { n = count < 0 and path.top - first or count }
  for index = 1, list.n do
    list[index] = Frame.get(path, first + index - 1)
  end
  return list
end

---@param path tilth.Path
---@param first integer
---@param count integer below 0 for all of the list
---@param list table packed
function Frame.set_list(path, first, count, list)
  path.top = first + (count < 0 and list.n or count)
  for register = first, path.top - 1 do
    Frame.set(path, register, list[register - first + 1])
  end
end

---Paths run lowest instruction first, so that all that can meet do. One that jumps back waits
---until the rest of the loop's body has caught up.
---@param path tilth.Path?
---@param target integer
function Frame:go(path, target)
  if not path then
    return
  end
  local code, turn = self.prototype.code, target --[[@as number]]
  if target <= self.at then
    -- A for loop has one way back, and may start where a loop inside it does.
    turn = (code[self.at].op == "JMP" and self.prototype.loop_ends[target] or self.at) + 0.5
  end
  -- Paths that break out of a loop in different turns hold different variables in one register.
  if code[target].op == "CLOSE" then
    self:close(path, code[target].a)
  end
  local waiting = self.waiting
  local index = #waiting
  while index > 0 and waiting[index].turn < turn do
    index = index - 1
  end
  if index > 0 and waiting[index].turn == turn then
    table.insert(waiting[index], path)
    return
  end
  local list = self.spare or {}
  list[1], list.turn, list.at, self.spare = path, turn, target, nil
  if index == #waiting then
    waiting[index + 1] = list
  else
    table.insert(waiting, index + 1, list)
  end
end

-- These take a list of any length when their B is 0.
local TAKES_LIST = { CALL = true, TAILCALL = true, RETURN = true, SETLIST = true }

---Moves on to the next instruction that has paths, and gives them merged as far as they can be.
---@return tilth.Path[]?
function Frame:advance()
  local list = self.waiting[#self.waiting]
  if not list then
    return nil
  end
  self.waiting[#self.waiting], self.at = nil, list.at
  self.spare, self.running = self.running, not list[2] and list or nil
  if not list[2] then
    return list
  end
  local instruction = self.prototype.code[self.at]
  return self.job.target.gather(self.job, list, TAKES_LIST[instruction.op] and instruction.b == 0)
end

---An upvalue is a box, or { holder, index } for one of a function from outside the rule.
---@param index integer from 0
---@return table
function Frame:upvalue(index)
  if type(self.callee) == "function" then
    return { holder = self.callee, index = index + 1 }
  end
  return self.callee.upvalues[index]
end

---@param path tilth.Path
---@param index integer
---@return any
function Frame:get_upvalue(path, index)
  local upvalue = self:upvalue(index)
  if upvalue.holder then
    return captures.upvalue(self.job, upvalue.holder, upvalue.index)
  end
  return path.heap[upvalue]
end

---The box for the variable in a register. Paths that capture one variable separately must agree on
---its box, so each takes the first of the register's boxes after those that it has used.
---@param path tilth.Path
---@param register integer
---@return tilth.Symbol
function Frame:box_for(path, register)
  if values.kind(path.registers[register]) == "box" then
    return path.registers[register]
  end
  local boxes = self.boxes[register] or {}
  local used = #boxes
  while used > 0 and not path.heap[boxes[used].owner] do
    used = used - 1
  end
  local variables = self.prototype.variables
  variables[register], self.job.boxes = variables[register] or {}, (self.job.boxes or 0) + 1
  boxes[used + 1] = boxes[used + 1]
    or values.symbol("box", { owner = {}, variable = variables[register], serial = self.job.boxes })
  self.boxes[register] = boxes
  paths.box(path, register, boxes[used + 1])
  return boxes[used + 1]
end

---@param path tilth.Path
---@param prototype tilth.Prototype
---@return tilth.Symbol
function Frame:create_closure(path, prototype)
  local upvalues = {}
  for index, wanted in pairs(prototype.upvalues) do
    upvalues[index] = wanted.in_stack and self:box_for(path, wanted.index)
      or self:upvalue(wanted.index)
  end
  return values.symbol("closure", { prototype = prototype, upvalues = upvalues })
end

---Ends the variables from a register up: closures keep them, and the registers are free again.
---@param path tilth.Path
---@param first integer
function Frame:close(path, first)
  for register = first, self.prototype.registers do
    path.registers[register] = nil
  end
end

return Frame
