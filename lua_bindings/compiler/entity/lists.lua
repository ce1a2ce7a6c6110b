-- Tables in an entity rule: those that it captured, those that it keeps in the heap while it is
-- compiled, those that it makes at run time, and a tile's lists of neighbors.

local captures = require("compiler.captures")
local code = require("compiler.entity.code")
local native = require("native")
local operators = require("compiler.operators")
local tables = require("compiler.tables")
local values = require("compiler.values")

local lists = {}

local kind_of = values.kind

---@param job tilth.Job
---@param path tilth.Path
---@return tilth.Symbol
function lists.create(job, path)
  local site = code.site(job)
  if site.is_needed then
    return code.give(job, path, "TABLE", { sort = { [site] = "site" } })
  end
  local made = tables.create(path)
  made.site = site
  return made
end

---@param job tilth.Job
---@param path tilth.Path
---@param tile tilth.Symbol
---@param count integer
---@param index any
---@return tilth.Symbol?
local function neighbor(job, path, tile, count, index)
  if kind_of(index) then
    return code.give(job, path, "NEIGHBOR", { integer = count, sort = code.TILE }, tile, index)
  end
  local step = type(index) == "number"
    and index % 1 == 0
    and native.DIRECTIONS[(index - 1) * (8 // count) + 1]
  return step and code.give(job, path, "OFFSET", { sort = code.TILE }, tile, step[2], step[3])
    or nil
end

---@param job tilth.Job
---@param path tilth.Path
---@param tile tilth.Symbol
---@param count integer 4 or 8
---@return tilth.Symbol
function lists.neighbors(job, path, tile, count)
  local site = code.site(job)
  if not site.is_needed then
    return values.symbol("neighbors", { site = site, tile = tile, count = count })
  end
  local made = lists.create(job, path)
  for index = 1, count do
    lists.set(job, path, made, index, neighbor(job, path, tile, count, index))
  end
  return made
end

---What a table of this sort may hold under a key.
---@param job tilth.Job
---@param path tilth.Path
---@param sort tilth.Sort
---@param key any
---@return tilth.Sort
local function sort_of_item(job, path, sort, key)
  local result, is_known = {}, not kind_of(key)
  for member, class in unordered_next, sort do
    for own, items in unordered_next, class == "site" and member.items or {} do
      code.widen(
        result,
        (own == code.ANY or own == key or not is_known and not key.is_number) and items or nil
      )
    end
    for _, own in ipairs(class == "captured" and tables.keys(job, path, member) or {}) do
      code.widen(result, (own == key or not is_known) and code.sort_of(rawget(member, own)) or nil)
    end
  end
  return result
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@return any value
---@return any getter
function lists.get(job, path, holder, key)
  if kind_of(holder) == "neighbors" then
    return neighbor(job, path, holder.tile, holder.count, key)
  elseif
    kind_of(holder) ~= "dynamic" and (kind_of(key) ~= "dynamic" or type(holder) ~= "table")
  then
    return tables.get(job, path, holder, key)
  end
  local sort = sort_of_item(job, path, code.sort_of(holder), key)
  return code.give(job, path, "GET", { sort = sort }, holder, key, nil)
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@param key any
---@param value any
function lists.set(job, path, holder, key, value)
  local sort = code.sort_of(holder)
  for member, class in unordered_next, sort do
    if class == "captured" and captures.name_of(job, member) ~= "" then
      job:refuse(
        "a rule cannot change a table from outside it; use a variable, a field or a component"
      )
    end
  end
  if not kind_of(holder) or kind_of(holder) == "table" and kind_of(key) ~= "dynamic" then
    return tables.set(job, path, holder, key, value)
  end
  local slot = type(key) == "string" and key or code.ANY
  for member, class in unordered_next, sort do
    if class == "site" then
      job.is_stale, member.items[slot] =
        job.is_stale or not member.items[slot], member.items[slot] or {}
      job.is_stale = code.widen(member.items[slot], code.sort_of(value)) or job.is_stale
    end
  end
  code.run(job, path, "SET", nil, holder, key, value)
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return integer? length nil if it is not known at load
function lists.known_length(job, path, holder)
  if kind_of(holder) == "neighbors" or kind_of(holder) == "dynamic" then
    return holder.count
  end
  local length = tables.length(job, path, holder)
  for index = 1, kind_of(holder) and length or 0 do
    local item = tables.raw_get(job, path, holder, index)
    if kind_of(item) == "dynamic" and not item.is_certain then
      return nil
    end
  end
  return length
end

---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return any
function lists.length(job, path, holder)
  operators.forbid_metamethod(job, holder, "__len")
  return lists.known_length(job, path, holder) or code.give(job, path, "LENGTH", nil, holder)
end

---The items of a table whose keys are known at load.
---@param job tilth.Job
---@param path tilth.Path
---@param holder any
---@return table? items nil for anything else
function lists.items_of(job, path, holder)
  if type(holder) ~= "table" or kind_of(holder) and kind_of(holder) ~= "table" then
    return nil
  end
  local items = {}
  for _, key in ipairs(tables.keys(job, path, holder)) do
    items[key] = tables.raw_get(job, path, holder, key)
  end
  return items
end

---The keys that a value may have, if it is one of several tables.
---@param job tilth.Job
---@param path tilth.Path
---@param value any
---@return table<string, true>? keys nil for anything else, or if some are not known at load
function lists.possible_keys(job, path, value)
  local keys = kind_of(value) == "dynamic" and unordered_next(value.sort) and {} or nil
  if keys then
    code.register_of(job, value)
  end
  for member, class in unordered_next, keys and value.sort or {} do
    local items = class == "site" and member.items
      or class == "captured" and lists.items_of(job, path, member)
    if not items or items[code.ANY] then
      return nil
    end
    for key in unordered_next, items do
      keys[key] = true
    end
  end
  return keys
end

return lists
