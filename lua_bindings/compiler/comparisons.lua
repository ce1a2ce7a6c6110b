-- Finds, in a file's bytecode, where a key of a value is compared with constant text.

local bytecode = require("compiler.bytecode")

---@class tilth.Comparison
---@field key string
---@field text string
---@field place string
---@field owner any "tile", "event" or "arguments" if known; else "." and the key it was read by

-- What is known of a register: the "event" or "arguments" that the engine passes, "tile", "map",
-- "tile method", or the comparison that a key of it would be.
local PLACE = { tile = "tile", map = "map" }
local WITHIN = { event = PLACE, arguments = PLACE, tile = { map = "map" } }
for word in ("north northeast east southeast south southwest west northwest"):gmatch("%S+") do
  WITHIN.tile[word] = "tile"
end

---@param names string
---@return table<string, boolean>
local function set_of(names)
  local set = {}
  for name in names:gmatch("%S+") do
    set[name] = true
  end
  return set
end

-- Instructions that write no register, and those that write several.
local READS = set_of([[
  SETUPVAL SETTABUP SETTABLE SETI SETFIELD MMBIN MMBINI MMBINK
  EQ LT LE EQK EQI LTI LEI GTI GEI TEST JMP
]])
local WRITES_ABOVE = set_of("CALL SELF LOADNIL TFORCALL VARARG")

---@param prototype tilth.Prototype
---@return table<integer, boolean> by the position of each instruction that can be jumped to
local function jump_targets(prototype)
  local targets = {}
  for at, instruction in ipairs(prototype.code) do
    targets[bytecode.target(instruction, at) or 0] = true
  end
  return targets
end

---@param prototype tilth.Prototype
---@param given string? what is known of its first parameter
---@param found tilth.Comparison[]
local function scan(prototype, given, found)
  ---@type table<integer, any>, table<integer, boolean>, table<integer, integer>
  local known, targets, written_at = { [0] = given }, jump_targets(prototype), {}
  for at, i in ipairs(prototype.code) do
    -- Where paths meet, what was written just before may come from either, as after `a or b`.
    if targets[at] and at > 1 and not READS[prototype.code[at - 1].op] then
      known[written_at[at - 1]] = nil
    end
    local source, result = known[i.b], nil
    if
      i.op == "EQK"
      and type(known[i.a]) == "table"
      and type(prototype.constants[i.b]) == "string"
    then
      local place = prototype.file .. ":" .. i.line
      found[#found + 1] = {
        key = known[i.a].key,
        owner = known[i.a].owner,
        text = prototype.constants[i.b],
        place = place,
      }
    elseif i.op == "GETFIELD" then
      local key = prototype.constants[i.c]
      result = (WITHIN[source] or {})[key]
        or { key = key, owner = type(source) == "table" and "." .. tostring(source.key) or source }
    elseif i.op == "SELF" and i.k and source == "map" and prototype.constants[i.c] == "tile" then
      result = "tile method"
    elseif i.op == "CALL" and known[i.a] == "tile method" then
      result = "tile"
    elseif i.op == "MOVE" then
      result = source
    end
    if not READS[i.op] then
      known[i.a], written_at[at] = result, i.a
      for above = i.a + 1, WRITES_ABOVE[i.op] and prototype.registers or -1 do
        known[above] = nil
      end
    end
  end
end

---@param prototype tilth.Prototype
---@param given table<string, string>
---@param found tilth.Comparison[]
---@param outer string? the lines of the function that encloses it
local function scan_all(prototype, given, found, outer)
  -- Of two functions on the same lines, the outer is taken to be the one that the engine calls.
  scan(prototype, prototype.lines ~= outer and given[prototype.lines] or nil, found)
  for _, inner in pairs(prototype.prototypes) do
    scan_all(inner, given, found, prototype.lines)
  end
end

---@param chunk function
---@param given table<string, string> "event" or "arguments", by the lines of what takes that
---@return tilth.Comparison[]
return function(chunk, given)
  local found = {}
  scan_all(bytecode.read(chunk), given, found)
  return found
end
