-- Indexing in an entity rule: finds from a value's sort what a key after it means.

local calls = require("compiler.entity.calls")
local code = require("compiler.entity.code")
local land = require("compiler.entity.land")
local lists = require("compiler.entity.lists")
local records = require("compiler.entity.records")
local values = require("compiler.values")

local objects = {}

local kind_of = values.kind

---@type table<string, tilth.Class>
local CLASSES =
  { tile = land.tile, map = land.map, entity = records.entity, component = records.component }
CLASSES.region = land.region

-- The methods that may read a field of distance or light, when ordinary Lua runs them.
local READS_FIELDS =
  { sum = true, nearest = true, random_tile = true, uphill = true, downhill = true }

-- Both are tables.
local ALIKE = { site = "table", captured = "table", ["function"] = "table" }

---@param job tilth.Job
---@param value any
---@return tilth.Class? class nil for a table
local function class_of(job, value)
  local found, first = nil, nil
  for member, class in unordered_next, kind_of(value) == "dynamic" and value.sort or {} do
    if found and (ALIKE[class] or member) ~= first then
      job:refuse(
        "this can be two sorts of thing, such as a tile and an entity, or two components; "
          .. "keep each in a variable of its own"
      )
    end
    found, first = class, ALIKE[class] or member
  end
  return CLASSES[found]
end

---@param class tilth.Class
---@param name string
---@return tilth.Symbol
local function method(class, name)
  class.symbols = class.symbols or {}
  class.symbols[name] = class.symbols[name]
    or values.symbol("builtin", {
      run = function(job, path, own, ...)
        if class_of(job, own) ~= class then
          job:refuse("call this with a colon, as in :%s(...)", name)
        end
        local results, sorts =
          class.methods[name] and class.methods[name](job, path, own, ...), class.results[name]
        local form = "%s:" .. name .. calls.arguments(select("#", ...))
        if results then
          return table.unpack(results)
        end
        job.reads_tiles = job.reads_tiles or READS_FIELDS[name]
        if sorts.items then
          return calls.collect(job, path, sorts.items, false, form, own, ...)
        end
        return calls.evaluate(job, path, sorts, form, own, ...)
      end,
    })
  return class.symbols[name]
end

---@param job tilth.Job
---@param holder any
---@return any
local function as_object(job, holder)
  return job.objects[job.vocabulary.special(holder) or ""] or holder
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@return any value
---@return function? getter
function objects.get(job, path, holder, key)
  holder = as_object(job, holder)
  local class = class_of(job, holder)
  if kind_of(holder) == "object" then
    return holder.get(path, key)
  elseif kind_of(holder) == "dynamic" and holder.part then
    local sort = key == "owner" and code.ENTITY or key == "map" and code.MAP or code.TILE
    return (
      calls.evaluate(job, path, { sort }, "%s[%s][%s]", holder.part.entity, holder.part.key, key)
    )
  elseif
    kind_of(holder) == "dynamic"
    and not unordered_next(holder.sort)
    and job.instruction.op == "SELF"
    and rawget(string, key)
  then
    return (string --[[@as table]])[key]
  elseif not class then
    return lists.get(job, path, holder, key)
  elseif class == land.map and key == "contains" then
    return objects.CONTAINS
  elseif
    (class.methods[key] or class.results[key])
    and not (class.contested and class.contested(job, key))
  then
    return method(class, key)
  end
  return (class.get(job, path, holder, key))
end

---map:contains, for which the library has a stand-in.
objects.CONTAINS = values.symbol("builtin", {})

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@param value any
function objects.set(job, path, holder, key, value)
  holder = as_object(job, holder)
  local class = class_of(job, holder)
  if kind_of(holder) == "object" then
    return (holder.set or job:refuse("a rule cannot change this"))(path, key, value)
  end
  return (class or lists).set(job, path, holder, key, value)
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return any
function objects.length(job, path, holder)
  if kind_of(holder) == "object" and holder.length then
    return holder.length(path)
  end
  return lists.length(job, path, holder)
end

return objects
