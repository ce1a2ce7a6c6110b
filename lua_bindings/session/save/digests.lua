-- Digests of the mods' values as loading left them. They ignore line numbers, and so tell whether
-- an edit has changed a definition or a class.

local baseline = require("session.save.baseline")
local loader = require("loader.loader")
local native = require("native")

local digests = {}

-- How many levels of tables a digest follows; a step into a function's upvalues counts as several.
-- Without a limit, all functions would reach one another.
local MAX_DEPTH, UPVALUE_STEP = 12, 4

---@param key integer
---@param item integer
---@return integer digest of the two
function digests.mix(key, item)
  local mixed = (key + 1) * 0x9E3779B97F4A7C15
  mixed = (mixed ~ mixed >> 32 ~ item) * 0xD6E8FEB86659FD93
  return (mixed ~ mixed >> 32) * 0xD6E8FEB86659FD93
end

local mix = digests.mix

---What is known of a table or function. It stays true, since the baseline does not change.
---@class tilth.Digested
---@field holder any
---@field code integer?
---@field step integer
---@field plain integer? the sum over the entries that hold no table or function
---@field [integer] integer|tilth.Digested the keys and items of the others, in turn

---For text, and for what the engine provides, it has a digest.
---@alias tilth.Known table<any, integer|tilth.Digested>

---@type { known: tilth.Known? } it may be as large as the mods' data, so the collector may take it
local cache = setmetatable({}, { __mode = "v" })

---@param known tilth.Known
---@param value any
---@return integer|tilth.Digested
local function look_at(known, value)
  local found = known[value]
  if found then
    return found
  end
  local kind = type(value)
  if kind == "number" then
    return math.type(value) == "float" and native.digest(string.pack("n", value)) or value
  elseif kind == "nil" then
    return 0
  elseif kind == "table" or kind == "function" then
    local code = baseline.file_of(value) and native.code_digest(value) or 0
    found = { holder = value, code = code, step = kind == "function" and UPVALUE_STEP or 1 }
  else
    found = native.digest(kind == "string" and value or tostring(value))
  end
  known[value] = found
  return found
end

---@param known tilth.Known
---@param node tilth.Digested
---@param entries table
local function open(known, node, entries)
  local plain, others = 0, {}
  for key, item in unordered_next, entries do
    key, item = look_at(known, key), look_at(known, item)
    if type(key) == "number" and type(item) == "number" then
      plain = plain + mix(key --[[@as integer]], item --[[@as integer]])
    else
      others[#others + 1], others[#others + 2] = key, item
    end
  end
  table.move(others, 1, #others, 1, node)
  node.plain = plain
end

---@param closure function one whose code has changed
function digests.forget(closure)
  local known = cache.known
  local node = known and known[closure]
  if type(node) == "table" then
    node.code = nil
  end
end

---@return fun(value: any): integer digest_of
function digests.create()
  local read, sums, known = baseline.reader(), {}, cache.known or {}
  cache.known = known
  for _, mod in ipairs(loader.mods) do
    for _, value in unordered_next, mod.provided do
      if type(value) == "table" or type(value) == "function" then
        known[value] = 0
      end
    end
  end
  for depth = 1, MAX_DEPTH do
    sums[depth] = {}
  end
  ---@param node any an integer, or a tilth.Digested
  ---@param depth integer
  ---@return integer
  local function sum_of(node, depth)
    if type(node) == "number" then
      return node --[[@as integer]]
    end
    node.code = node.code or native.code_digest(node.holder)
    local sum = depth <= 0 and node.code or sums[depth][node]
    if not sum then
      if not node.plain then
        open(known, node, read(node.holder))
      end
      sum = node.code + node.plain
      for at = 1, #node, 2 do
        sum = sum + mix(sum_of(node[at], 0), sum_of(node[at + 1], depth - node.step))
      end
      sums[depth][node] = sum
    end
    return sum
  end
  return function(value)
    return sum_of(look_at(known, value), MAX_DEPTH)
  end
end

return digests
