-- How a rule reads and writes the fields, layers and properties of tiles.

local operators = require("compiler.operators")
local paths = require("compiler.paths")
local tables = require("compiler.tables")
local values = require("compiler.values")

local members = {}

local kind_of = values.kind

---What the rule has stored in a field or layer so far, and on which tiles of the path.
---@alias tilth.Write { when: tilth.Op, op: tilth.Op, place: string }

---@param graph tilth.Graph
---@param test tilth.Op
---@param a tilth.Write?
---@param b tilth.Write?
---@return tilth.Write
local function merge_writes(graph, test, a, b)
  local either = a or b --[[@as tilth.Write]]
  return {
    when = graph:select(test, a and a.when or graph.no, b and b.when or graph.no),
    op = a and b and graph:select(test, a.op, b.op) or either.op,
    -- A store has one place, for its faults, and a constant is unlikely to cause one.
    place = (b and either.op.value and b or either).place,
  }
end

---@param graph tilth.Graph
---@param name string a field
---@param op tilth.Op
---@param integer boolean?
---@return tilth.Op
local function as_stored(graph, name, op, integer)
  local stored = graph:named("AS_STORED", name, op)
  stored.integer = integer
  return stored
end

---A field or layer of a tile. Without a path, it is as it was before the rule.
---@param job tilth.Job
---@param path tilth.Path?
---@param at tilth.Symbol
---@param name string
---@param field tilth.Definition?
---@return tilth.Op
local function read(job, path, at, name, field)
  local graph, integer = job.graph, field and field.spec.integer
  local before = graph:named("READ", name, nil, at.dx, at.dy)
  before.integer = integer
  if field and at.from and at.from ~= job.tile then
    -- Off the map, it has the fields of the tile that it was reached from.
    local exists = graph:named("EXISTS", nil, nil, at.dx, at.dy)
    return graph:select(exists, before, read(job, nil, at.from, name, field))
  end
  local write = path and at == job.tile and path.heap[job.writes[name]]
  if not write then
    return before
  end
  return graph:select(
    write.when,
    integer and as_stored(graph, name, write.op, true) or write.op,
    before
  )
end

---@param job tilth.Job
---@param path tilth.Path?
---@param at tilth.Symbol
---@param key any
---@return tilth.Symbol
function members.get(job, path, at, key)
  local name, member = job:resolve("MEMBER", key)
  if member.kind.name == "layer" then
    return values.type(read(job, path, at, name), name)
  elseif member.kind.name == "field" then
    if job.vocabulary.derivation(member) then
      job:forbid_in_generator("read distance or light")
    end
    return values.number(read(job, path, at, name, member))
  end
  local op =
    job.graph:named("PROPERTY", name, read(job, path, at, member.spec.layer or "tilth:type"))
  op.integer = member.spec.integer
  return values.number(op)
end

---@param job tilth.Job
---@param layer string
---@param value any
---@return tilth.Op
local function type_op(job, layer, value)
  if value == nil and layer ~= "tilth:type" then
    return job.graph:named("TYPE")
  elseif kind_of(value) == "type" and value.layer == layer then
    return value.op
  elseif type(value) ~= "string" then
    job:mistake(
      '"%s" takes the name of one of its types, not a %s value',
      layer,
      values.lua_type(value)
    )
  end
  local name = job:resolve("TYPE", value)
  if job.vocabulary.layers_of(name)[1] ~= layer then
    job:refuse('"%s" is not a type of the layer "%s"', name, layer)
  end
  return job.graph:named("TYPE", name)
end

---@param job tilth.Job
---@param path tilth.Path
---@param key any
---@param value any
function members.set(job, path, key, value)
  local graph, op = job.graph, nil
  local name, member = job:resolve("MEMBER", key)
  job:need_writable(member)
  if member.kind.name == "layer" then
    op = type_op(job, name, value)
    if name == "tilth:type" and kind_of(value) == "type" then
      job:fault(
        path,
        "a tile must have a type, and a neighbor off the map has none; test its exists",
        graph:opposite(values.holds(graph, value))
      )
    end
  elseif values.lua_type(value) ~= "number" then
    local advice = values.lua_type(value) == "boolean" and "; write `test and 1 or 0`" or ""
    job:mistake('"%s" holds a number, not %s%s', name, operators.describe(job, value), advice)
  elseif not kind_of(value) and not member.spec.integer then
    op = graph:number(value * 1.0)
  else
    op = values.op(graph, value)
    op = not op.integer == not member.spec.integer and op
      or as_stored(graph, name, op, member.spec.integer)
  end
  job.writes[name] = job.writes[name] or { merge = merge_writes }
  path.heap[job.writes[name]] = { when = graph.yes, op = op, place = job:place() }
end

---@param job tilth.Job
---@param path tilth.Path?
---@param at tilth.Symbol
---@param name string a type's full name, or a group
---@return tilth.Op
function members.has_type(job, path, at, name)
  local any = job.graph.no
  for _, layer in ipairs(job.vocabulary.layers_of(name)) do
    any = job.graph:either(any, job.graph:named("IS", name, read(job, path, at, layer)))
  end
  return any
end

local NO_LIST = 'this takes a name, or a list of some, as { "a", "b" }'

---What `is` means by its argument, as a function of a path and a tile.
---@param job tilth.Job
---@param path tilth.Path
---@param name any a name, a list of them, or a tile's type
---@return fun(path: tilth.Path?, at: tilth.Symbol): tilth.Op
function members.test_for(job, path, name)
  local graph = job.graph
  if kind_of(name) == "type" then
    return function(now, at)
      local is_equal = graph:op("EQUAL", read(job, now, at, name.layer), name.op)
      return graph:both(values.holds(graph, name), is_equal)
    end
  end
  local is_list, names = values.lua_type(name) == "table", {}
  local count = is_list and tables.length(job, path, name) or 1
  for index = 1, count > 0 and count or job:refuse(NO_LIST) do
    local item = name
    if is_list then
      item = tables.raw_get(job, path, name, index)
    end
    names[index] = job:resolve("TYPE_OR_GROUP", item)
  end
  return function(now, at)
    local any = graph.no
    for _, item in ipairs(names) do
      any = graph:either(any, members.has_type(job, now, at, item))
    end
    return any
  end
end

---Turns what the last path has written into stores.
---@param job tilth.Job
---@param path tilth.Path
function members.store(job, path)
  for name, cell in pairs(job.writes) do
    local write = path.heap[cell]
    if write then
      job.graph:effect(
        "STORE",
        name,
        write.place,
        job.graph:both(paths.condition(job.graph, path), write.when),
        write.op
      )
    end
  end
end

return members
