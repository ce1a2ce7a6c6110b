-- The grids of blueprints: rows of characters, with a legend that says what each stands for.

local definitions = require("builtin.registry.definitions")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local types = require("builtin.simulation.types")
local native = require("native")
local validate = require("vm.values.validate")

local grids = {}

---@class tilth.Grid
---@field width integer
---@field height integer
---@field legend table<string, table<string, string|number>> values by member, for each character
---@field runs table<string, integer[]> where each character is; see grids.unpack

---@type tilth.Validator
function grids.character(value, at)
  return utf8.len(validate.text(value, at)) == 1 and value
    or validate.fail(at, "must be one character")
end

local member_name, type_name, number =
  names.validator(names.MEMBER), names.validator(names.TYPE), validate.number()

---Accepts a type, or a table of values for layers and fields. Returns such a table, by full name.
---@type tilth.Validator
local function legend_entry(value, at)
  local entry = {}
  for key, given in pairs(type(value) == "table" and value or { type = value }) do
    local within = type(value) == "table" and validate.within(at, key) or at
    local name = member_name(key, within)
    local kind = definitions.spaces.member[name].kind.name
    if kind == "property" then
      validate.fail(within, "is a property, which only a type can have")
    end
    entry[name] = (kind == "layer" and type_name or number)(given, within)
  end
  return entry
end

grids.legend = validate.dictionary(grids.character, legend_entry)

---@param legend table
---@param at tilth.Origin
function grids.check_layers(legend, at)
  for mark, entry in pairs(legend) do
    for member, value in pairs(entry) do
      types.need_layer(validate.within(at, mark), type(value) == "string" and value or nil, member)
    end
  end
end

---Drops the blank lines around it, the indentation that its rows share, and spaces at their ends.
---@param text string
---@return string[]
local function rows_of(text)
  local rows, indent = {}, math.huge
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    line = line:match("^.*%S") or ""
    indent = line == "" and indent or math.min(indent, #line:match("^[ \t]*"))
    rows[#rows + 1] = (line ~= "" or rows[1]) and line or nil
  end
  while rows[#rows] == "" do
    rows[#rows] = nil
  end
  for index, row in ipairs(rows) do
    rows[index] = row:sub(indent + 1)
  end
  return rows
end

---A run of one character in a row is one integer, since a large map has millions.
---@param run integer
---@return integer x
---@return integer y
---@return integer length
function grids.unpack(run)
  return run >> 21 & 0x1FFFFF, run >> 42, run & 0x1FFFFF
end

---@param text string
---@param legend table
---@param at tilth.Origin
---@return tilth.Grid
function grids.read(text, legend, at)
  local rows, by_code, runs = rows_of(text), {}, {}
  local width = utf8.len(rows[1] or validate.fail(at, "has no rows")) --[[@as integer]]
  if math.max(width, #rows) > native.LIMITS.map_side then
    validate.fail(at, "is %dx%d, and a map can have 65,536 tiles a side", width, #rows)
  end
  for y, row in ipairs(rows) do
    local x, length, last = 0, utf8.len(row), nil
    if length ~= width then
      validate.fail(at, "is ragged: row %d has %d columns, and row 1 has %d", y, length, width)
    end
    for _, code in utf8.codes(row) do
      local list = by_code[code]
      if code == last then
        list[#list] = list[#list] + 1
      else
        if not list then
          local mark = utf8.char(code)
          if not legend[mark] then
            local format = "has %s in row %d, column %d, which is not in the legend"
            validate.fail(at, format, messages.show(mark), y, x + 1)
          end
          list = {}
          runs[mark], by_code[code] = list, list
        end
        list[#list + 1], last = (y - 1) << 42 | x << 21 | 1, code
      end
      x = x + 1
    end
  end
  return { width = width, height = #rows, legend = legend, runs = runs }
end

---Calls a function for each run of tiles that is given a value.
---@param list tilth.Grid[]
---@param visit fun(member: string, value: string|number, x: integer, y: integer, length: integer)
function grids.each_run(list, visit)
  for _, grid in ipairs(list) do
    for mark, runs in pairs(grid.runs) do
      for member, value in pairs(grid.legend[mark]) do
        for index = 1, #runs do
          visit(member, value, grids.unpack(runs[index]))
        end
      end
    end
  end
end

return grids
