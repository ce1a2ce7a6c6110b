-- The instructions of an entity rule while they are written, in blocks, and the values in them.
--
-- A value that is not known at load is a symbol of the kind "dynamic". The core checks what it
-- holds. Its *sort* is only what it may be besides nil, a boolean, a number or a text, which tells
-- what a key after it means. A sort is a set, with a class for each member:
--
--   "tile", "entity", "map"    with itself as the class
--   a component's definition   "component"
--   a site                     "site": where the rule makes a table, and what that may hold
--   a captured table           "captured"
--   a mod's function           "function"
--
-- A table that the rule makes is kept in the path's heap, as for a tile rule, until something needs
-- it at run time. That is a *fact*, and a new fact means that the rule is compiled again.

local captures = require("compiler.captures")
local native = require("native")
local tables = require("compiler.tables")
local values = require("compiler.values")

local code = {}

local kind_of = values.kind

---@alias tilth.Sort table<any, string>
---@alias tilth.Register { number: integer, is_fixed: boolean? }

---@class tilth.Block
---@field serial integer
---@field last table? the instruction that ends it; nil for END
---@field ending table the same, once jumps are shortened
---@field [integer] table

---@class tilth.Site
---@field is_needed boolean? its table is made at run time
---@field items table<any, tilth.Sort> by key, with ANY for those that are not known or no texts

code.ANY = {}
code.TILE, code.ENTITY, code.MAP = { tile = "tile" }, { entity = "entity" }, { map = "map" }

---Adds one sort to another.
---@param into tilth.Sort
---@param sort tilth.Sort?
---@return boolean grew
function code.widen(into, sort)
  local grew = false
  for member, class in unordered_next, sort or {} do
    grew, into[member] = grew or not into[member], class
  end
  return grew
end

---@param value any
---@return tilth.Sort
function code.sort_of(value)
  local kind = kind_of(value)
  if kind then
    return kind == "dynamic" and value.sort or value.site and { [value.site] = "site" } or {}
  end
  local class = type(value) == "table" and "captured" or type(value) == "function" and "function"
  return class and { [value] = class } or {}
end

---@param job tilth.Job
---@return tilth.Block
function code.add_block(job)
  local block = { serial = #job.blocks + 1 }
  job.blocks[block.serial] = block
  return block
end

---@param job tilth.Job
---@return tilth.Register
function code.add_register(job)
  job.registers = job.registers + 1
  return { number = job.registers - 1 }
end

---The site of the instruction that is running.
---@param job tilth.Job
---@return tilth.Site
function code.site(job)
  job.facts[job.instruction] = job.facts[job.instruction] or { items = {} }
  return job.facts[job.instruction]
end

---Notes that a table which has so far been kept in the heap must be made at run time.
---@param job tilth.Job
---@param site tilth.Site
function code.need_at_run_time(job, site)
  site.is_needed, job.is_stale = true, true
end

local constant

---@param job tilth.Job
---@param register tilth.Register
---@param holder table
local function fill_constant(job, register, holder)
  local class = native.class_of(holder)
  if job.vocabulary.special(holder) or class and rawget(class, "__index") ~= nil then
    local name = captures.name_of(job, holder)
    job:refuse("%s is no plain table, so its keys must be known when the rule loads", name)
  end
  for _, key in ipairs(tables.keys(job, job.path, holder)) do
    local b, c = constant(job, key), constant(job, captures.item(job, holder, key))
    table.insert(job.setup, { code = "SET", a = register, b = b, c = c })
  end
end

local NIL = {}

---The register that holds a known value from before the start. A function is an empty table there.
---@param job tilth.Job
---@param value any
---@return tilth.Register
function constant(job, value)
  local sort = math.type(value) or type(value)
  local key = value == nil and NIL or sort == "float" and string.pack("n", value) or value
  local known = job.constants[sort] or {}
  if known[key] then
    return known[key]
  elseif
    sort == "userdata"
    or sort == "string" and (#value > native.LIMITS.name or value:find("\0", 1, true))
  then
    job:refuse("a rule cannot keep this in a value that changes; a text has at most 255 bytes")
  end
  local register = { number = job.fixed, is_fixed = true }
  job.constants[sort], known[key], job.fixed = known, register, job.fixed + 1
  local CODES =
    { ["nil"] = "NIL", boolean = "BOOLEAN", integer = "INTEGER", float = "NUMBER", string = "TEXT" }
  table.insert(job.setup, {
    code = CODES[sort] or "TABLE",
    result = register,
    integer = sort == "integer" and value or value == true and 1 or nil,
    number = sort == "float" and value or nil,
    name = sort == "string" and value ~= "" and value or nil,
  })
  if sort == "table" then
    fill_constant(job, register, value)
  end
  return register
end

---A table of the compiler's own, which no mod can change.
---@param job tilth.Job
---@param texts table<any, string>
---@return tilth.Symbol
function code.constant_texts(job, texts)
  local register = constant(job, {})
  for key, text in pairs(texts) do
    local b, c = constant(job, key), constant(job, text)
    table.insert(job.setup, { code = "SET", a = register, b = b, c = c })
  end
  return values.symbol("dynamic", { register = register, sort = {} })
end

---The register that holds a value. Where paths have met, it is only now that they fill it.
---@param job tilth.Job
---@param value any
---@return tilth.Register
function code.register_of(job, value)
  local kind = kind_of(value)
  if not kind then
    return constant(job, value)
  elseif value.site then
    code.need_at_run_time(job, value.site)
    return constant(job, nil)
  elseif kind ~= "dynamic" then
    job:refuse(
      "this must be the same whichever way the rule went, and cannot be kept in a table or "
        .. "passed on; use it under each if and else"
    )
  elseif not value.register then
    local register = code.add_register(job)
    for _, arm in ipairs(value.arms) do
      table.insert(
        arm.block,
        { code = "MOVE", result = register, a = code.register_of(job, arm.value) }
      )
    end
    value.register = register
  end
  return value.register
end

---@param job tilth.Job
---@param name string
---@param details table? its names and integer
---@param ... any its operands
---@return table
local function instruction(job, name, details, ...)
  local made = details or {}
  made.code, made.source = name, job:place():sub(-native.LIMITS.name)
  for index, key in ipairs({ "a", "b", "c" }) do
    made[key] = index <= select("#", ...) and code.register_of(job, (select(index, ...))) or nil
  end
  return made
end

---Adds an instruction that gives nothing.
---@param job tilth.Job
---@param path tilth.Path
---@param name string
---@param details table?
---@param ... any
function code.run(job, path, name, details, ...)
  table.insert(path.block, instruction(job, name, details, ...))
end

-- The instructions that never give nil, and of those the ones that give numbers.
local NUMBERS, CERTAIN = {}, {}
for name in
  ([[ADD SUBTRACT MULTIPLY DIVIDE QUOTIENT REMAINDER
  BIT_AND BIT_OR BIT_XOR SHIFT_LEFT SHIFT_RIGHT]]):gmatch("%S+")
do
  NUMBERS[name] = true
end
for name in
  ("MIN MAX FMOD NEGATE ABS FLOOR CEIL MATH LENGTH RANDOM TICK COUNT SUM COUNT_ENTITIES"):gmatch(
    "%S+"
  )
do
  NUMBERS[name] = true
end
local NEVER_NIL = "NOT TABLE OFFSET TILE_AT SELF SPAWN IS EXISTS ID WIDTH HEIGHT VARIABLE"
for name in NEVER_NIL:gmatch("%S+") do
  CERTAIN[name] = true
end

---Adds an instruction, and gives its result.
---@param job tilth.Job
---@param path tilth.Path
---@param name string
---@param details table? with the result's `sort` too
---@param ... any
---@return tilth.Symbol
function code.give(job, path, name, details, ...)
  local made = instruction(job, name, details, ...)
  local is_number = NUMBERS[name] or made.is_number
  made.result = code.add_register(job)
  table.insert(path.block, made)
  return values.symbol("dynamic", {
    register = made.result,
    sort = made.sort or {},
    is_number = is_number,
    is_certain = is_number or CERTAIN[name],
    is_full_name = made.is_full_name,
  })
end

---Ends the path's block with a test or FAIL. A test gives the blocks that it leads to.
---@param job tilth.Job
---@param path tilth.Path
---@param name string
---@param details table?
---@param ... any
---@return tilth.Block holds
---@return tilth.Block fails
function code.finish(job, path, name, details, ...)
  local last = instruction(job, name, details, ...)
  path.block.last = last
  if name ~= "FAIL" then
    last.target, last.otherwise = code.add_block(job), code.add_block(job)
  end
  return last.target, last.otherwise
end

---Makes it a fault for a value to be nil or false.
---@param job tilth.Job
---@param path tilth.Path
---@param value any
---@param message any
function code.require(job, path, value, message)
  local holds, fails = code.finish(job, path, "IF", nil, value)
  path.block = fails
  code.finish(job, path, "FAIL", nil, message)
  path.block = holds
end

---Where a jump to a block ends up, past those that only jump on.
---@param block tilth.Block
---@return tilth.Block
local function destination(block)
  while
    #block == 0
    and block.last
    and block.last.code == "JUMP"
    and block.last.target.serial > block.serial
  do
    block = block.last.target
  end
  return block
end

---@param job tilth.Job
---@return tilth.Block[] blocks those that are reached, in order
local function live_blocks(job)
  local live, is_reached = {}, { [destination(job.blocks[1])] = true }
  for _, block in ipairs(job.blocks) do
    local last = block.last or { code = "END" }
    if is_reached[block] then
      local target = last.target and destination(last.target)
      if last.code == "JUMP" and #target == 0 and not target.last then
        last, target = { code = "END" }, nil
      end
      last.target, last.otherwise = target, last.otherwise and destination(last.otherwise)
      is_reached[target or block], is_reached[last.otherwise or block] = true, true
      live[#live + 1], block.ending = block, last
    end
  end
  return live
end

---Drops the moves that nothing reads, as to a variable that each turn of a loop sets afresh.
---@param live tilth.Block[]
local function drop_idle_moves(live)
  local is_read = {}
  for _, block in ipairs(live) do
    for index = 1, #block + 1 do
      local made = block[index] or block.ending
      is_read[made.a or made], is_read[made.b or made], is_read[made.c or made] = true, true, true
    end
  end
  for _, block in ipairs(live) do
    for index = #block, 1, -1 do
      if block[index].code == "MOVE" and not is_read[block[index].result] then
        table.remove(block, index)
      end
    end
  end
end

---@param job tilth.Job
---@return table[] instructions as native.define_entity_rule takes them
---@return integer start
function code.list(job)
  local list, positions, live = table.move(job.setup, 1, #job.setup, 1, {}), {}, live_blocks(job)
  drop_idle_moves(live)
  for index, block in ipairs(live) do
    positions[block] = #list
    table.move(block, 1, #block, #list + 1, list)
    if block.ending.code ~= "JUMP" or block.ending.target ~= live[index + 1] then
      list[#list + 1] = block.ending
    end
  end
  for _, made in ipairs(list) do
    for _, key in ipairs({ "result", "a", "b", "c" }) do
      made[key] = made[key] and made[key].number + (made[key].is_fixed and 0 or job.fixed)
    end
    made.target, made.otherwise = positions[made.target], positions[made.otherwise]
  end
  return list, #job.setup
end

return code
