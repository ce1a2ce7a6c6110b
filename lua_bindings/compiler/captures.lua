-- What a rule reads from outside itself is fixed at load. This keeps a list of those values, so
-- that a later change can be refused and not silently ignored.

local data = require("vm.values.data")
local native = require("native")

---A holder, a key and a value for each capture. With native.marker() as the key, the value is the
---number of the holder's keys.
---@class tilth.Captures
---@field about { name: string, place: string, subject: string? }[]
---@field functions table<function, boolean>? those that it calls, and its own
---@field subject string? the rule, for messages
---@field [integer] any

local captures = {}

---@param job tilth.Job
---@param holder table|function
---@param key any
---@param value any
---@param name string
---@return any value
local function note(job, holder, key, value, name)
  job.captured = job.captured or {}
  job.captured[holder] = job.captured[holder] or { name = "a table" }
  local seen = job.captured[holder]
  seen.keys = seen.keys or {}
  if not seen.keys[key] then
    seen.keys[key] = true
    local list, at = job.captures, 3 * #job.captures.about
    list[at + 1], list[at + 2], list[at + 3] = holder, key, value
    table.insert(list.about, { name = name, place = job:place() })
  end
  if type(value) == "table" and not job.captured[value] then
    job.captured[value] = { name = name == "_ENV" and "" or name }
  end
  if value == nil then
    job.last_nil = { name = name, place = job:place() }
  end
  return value
end

---@param job tilth.Job
---@param holder table
---@return string
function captures.name_of(job, holder)
  return job.captured and job.captured[holder] and job.captured[holder].name or "a table"
end

local name_of = captures.name_of

---@param job tilth.Job
---@param holder function
---@param index integer from 1
---@return any
function captures.upvalue(job, holder, index)
  local name, value = debug.getupvalue(holder, index)
  return note(job, holder, index, value, name)
end

---@param job tilth.Job
---@param holder table
---@param key any
---@return any
function captures.item(job, holder, key)
  if key == nil or key ~= key then
    return nil
  end
  return note(job, holder, key, rawget(holder, key), data.path(name_of(job, holder), key))
end

---@param holder table
---@return integer
local function count_keys(holder)
  local count = 0
  for _ in unordered_next, holder do
    count = count + 1
  end
  return count
end

---Notes that the rule depends on which keys a table has.
---@param job tilth.Job
---@param holder table
function captures.keys(job, holder)
  note(job, holder, native.marker(), count_keys(holder), name_of(job, holder))
end

---@return table<any, boolean> ids of the upvalues that some function assigns
local function list_assignable()
  local assignable = {}
  for watcher, last_values in unordered_next, native.watched() do
    for index in unordered_next, last_values do
      assignable[index > 0 and debug.upvalueid(watcher, index)] = true
    end
  end
  return assignable
end

---Whether any is a local that some function assigns, or in a table that has changed since load.
---@param list tilth.Captures
---@return boolean
function captures.vary(list)
  local assignable, changed = list_assignable(), native.originals()
  for at = 1, 3 * #list.about, 3 do
    local holder = list[at]
    if type(holder) == "function" then
      if assignable[debug.upvalueid(holder, list[at + 1])] then
        return true
      end
    elseif changed[holder] or native.is_made_after_load(holder) then
      return true
    end
  end
  return false
end

---Has the bindings check these from now on. Rules share most, and each is kept once.
---@param lists tilth.Captures[] of each rule, with its `subject`
function captures.guard(lists)
  local all, seen, assignable = { about = {} }, {}, list_assignable()
  ---@param wanted boolean whether to take the upvalues that some function assigns, or the rest
  local function gather(wanted)
    for _, list in ipairs(lists) do
      for index, about in ipairs(list.about) do
        local holder, key, value = table.unpack(list, 3 * index - 2, 3 * index)
        local is_assignable = type(holder) == "function"
          and assignable[debug.upvalueid(holder, key)]
        seen[holder] = seen[holder] or {}
        if not seen[holder][key] and wanted == (is_assignable or false) then
          local at = 3 * #all.about
          seen[holder][key], about.subject = true, list.subject
          all[at + 1], all[at + 2], all[at + 3], all.about[#all.about + 1] =
            holder, key, value, about
        end
      end
    end
  end
  gather(true)
  local first = #all.about
  gather(false)
  native.guard_captures(all, first)
end

---@param list tilth.Captures
---@param index integer of one that has changed
---@return string
function captures.explain(list, index)
  local changed = list.about[index]
  return (
    "%s: %s has changed by tick %d, but %s captured it at load and cannot follow; "
    .. "keep a number that changes in a tilth.variable"
  ):format(changed.place, changed.name, native.info(), changed.subject)
end

return captures
