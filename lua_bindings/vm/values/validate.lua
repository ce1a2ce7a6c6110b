-- Validators. Each checks a value from a mod or host, and returns it in its normal form or raises
-- an error that says where the value came from.

local data = require("vm.values.data")
local messages = require("vm.messages")

---Where a value came from.
---@class tilth.Origin
---@field place string? as "mod/file.lua:line"
---@field subject string what it belongs to, such as 'tile "city:wild"'
---@field path string? its keys within that, or ""; or else the two below
---@field outer tilth.Origin?
---@field key any
---@field scope tilth.Scope? the mods in which its short names are looked up

---@alias tilth.Validator fun(value: any, at: tilth.Origin): any

local validate = {}

-- The place and subject of a key are those of the whole, even if an edit moves that.
local WITHIN = {
  __index = function(at, key)
    return (key == "place" or key == "subject") and at.outer[key] or nil
  end,
}

---@param at tilth.Origin
---@param key any
---@return tilth.Origin
function validate.within(at, key)
  return setmetatable({ scope = at.scope, outer = at, key = key }, WITHIN)
end

---@param at tilth.Origin
---@return string
function validate.path(at)
  return at.path or data.path(validate.path(at.outer), at.key)
end

---@param at tilth.Origin
---@param format string continues a sentence about the value
---@param ... any
function validate.fail(at, format, ...)
  local path = validate.path(at)
  local what = path == "" and at.subject or path .. " of " .. at.subject
  messages.fail_at(at.place, "%s %s", what, format:format(...))
end

---@param wanted string
---@param test fun(value: any): any
---@return tilth.Validator
local function tested(wanted, test)
  return function(value, at)
    if not test(value) then
      validate.fail(at, "must be %s, not %s", wanted, messages.show(value))
    end
    return value
  end
end

validate.boolean = tested("true or false", function(value)
  return type(value) == "boolean"
end)

validate.callback = tested("a function", function(value)
  return type(value) == "function"
end)

validate.table = tested("a table", function(value)
  return type(value) == "table"
end)

local any_string = tested("text", function(value)
  return type(value) == "string"
end)

---@type tilth.Validator
function validate.text(value, at)
  if not utf8.len(any_string(value, at)) then
    validate.fail(at, "is not UTF-8")
  end
  return value
end

validate.word = tested("a word of up to 100 letters, digits and underscores", function(value)
  return type(value) == "string" and #value <= 100 and value:match("^[%w_]+$")
end)

local FLOAT32_MAX = 0x1.fffffep127

---@param least number?
---@param most number?
---@return string
local function range_text(least, most)
  if least and most then
    return (" from %s to %s"):format(least, most)
  end
  return least and " of at least " .. least or most and " of at most " .. most or ""
end

---@param least number?
---@param most number?
---@return tilth.Validator
function validate.number(least, most)
  local wanted = (least and most and "a number" or "a finite number") .. range_text(least, most)
  least, most = least or -FLOAT32_MAX, most or FLOAT32_MAX
  return function(value, at)
    return type(value) == "number" and value >= least and value <= most and value
      or validate.fail(at, "must be %s, not %s", wanted, messages.show(value))
  end
end

---@param least number?
---@param most number?
---@return tilth.Validator
function validate.integer(least, most)
  local check = tested("a whole number" .. range_text(least, most), function(value)
    local whole = math.type(value) and math.tointeger(value)
    return whole and whole >= (least or whole) and whole <= (most or whole)
  end)
  return function(value, at)
    return math.tointeger(check(value, at))
  end
end

local hex_color = tested('a color such as "#4a9d5f" or "#ABC"', function(value)
  return type(value) == "string" and (#value == 4 or #value == 7) and value:match("^#%x+$")
end)

---@type tilth.Validator
function validate.color(value, at)
  value = hex_color(value, at):lower()
  return #value == 4 and (value:gsub("%x", "%0%0")) or value
end

---@param choices any[]
---@return tilth.Validator
function validate.one_of(choices)
  return function(value, at)
    for _, choice in ipairs(choices) do
      if value == choice then
        return choice
      end
    end
    validate.fail(at, "cannot be %s%s", messages.show(value), messages.suggest(value, choices))
  end
end

---Numbers, text, booleans and tables of them.
---@type tilth.Validator
function validate.plain(value, at)
  local problem = data.find_problem({ value = value }, "")
  if problem then
    validate.fail(at, "must be plain data, but its %s", problem)
  end
  return data.copy(value)
end

---A lone item that is not a table counts as a list of one.
---@param item tilth.Validator
---@return tilth.Validator
function validate.list(item)
  return function(value, at)
    if type(value) ~= "table" then
      return { item(value, at) }
    elseif not data.is_list(value) then
      validate.fail(at, 'must be a list, such as { "a", "b" } or { { ... }, { ... } }')
    end
    -- A validator keeps no origin, so one serves all the items.
    local list, within = {}, validate.within(at, 1)
    for index = 1, #value do
      within.key = index
      list[index] = item(value[index], within)
    end
    return list
  end
end

---Like a list, but one item is left as it is.
---@param item tilth.Validator
---@return tilth.Validator
function validate.one_or_list(item)
  local list = validate.list(item)
  return function(value, at)
    return (type(value) == "table" and list or item)(value, at)
  end
end

---@param key_validator tilth.Validator
---@param item tilth.Validator
---@return tilth.Validator
function validate.dictionary(key_validator, item)
  return function(value, at)
    local dictionary = {}
    for key, entry in pairs(validate.table(value, at)) do
      local within = validate.within(at, key)
      dictionary[key_validator(key, within)] = item(entry, within)
    end
    return dictionary
  end
end

---@param at tilth.Origin
---@param key any
---@param valid string[]
function validate.reject_key(at, key, valid)
  validate.fail(at, "has no key %s%s", messages.show(key), messages.suggest(key, valid))
end

---@param record table
---@param required string[]?
---@param at tilth.Origin
function validate.require_keys(record, required, at)
  for _, key in ipairs(required or {}) do
    if record[key] == nil then
      validate.fail(at, 'needs a value for "%s"', key)
    end
  end
end

---@param fields table<string, tilth.Validator>
---@param required string[]?
---@return tilth.Validator
function validate.record(fields, required)
  return function(value, at)
    local record, within = {}, validate.within(at, true)
    for key, item in pairs(validate.table(value, at)) do
      if not fields[key] then
        validate.reject_key(at, key, data.keys(fields))
      end
      within.key = key
      record[key] = fields[key](item, within)
    end
    validate.require_keys(record, required, at)
    return record
  end
end

---A record, or a single value as a short form of { [key] = value }.
---@param key string
---@param fields table<string, tilth.Validator>
---@return tilth.Validator
function validate.short_for(key, fields)
  local record = validate.record(fields)
  return function(value, at)
    return type(value) == "table" and record(value, at) or { [key] = fields[key](value, at) }
  end
end

validate.map_filter = validate.short_for("with", { with = validate.word, without = validate.word })

return validate
