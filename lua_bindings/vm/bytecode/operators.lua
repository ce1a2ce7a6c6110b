-- Makes ^ and .. give the same results on every system.
--
-- Lua's own ^ is the system's pow, which it even calls while it parses. So each is written as
-- "^ #", which vm/bytecode/dump.c then takes out of the bytecode.
-- For .., see vm/bytecode/concatenation.c.

local native = require("native")

local operators = {}

---@param text string valid Lua
---@param at integer of a quote, a bracket or a minus sign
---@return integer last the end of the string or comment that begins there, if one does
local function skip(text, at)
  local sign = text:sub(at, at)
  local is_comment = sign == "-" and text:sub(at + 1, at + 1) == "-"
  local level = text:match("^%[(=*)%[", is_comment and at + 2 or at)
  if level then
    return (select(2, text:find("]" .. level .. "]", at, true)))
  elseif is_comment then
    return text:find("[\r\n]", at) or #text
  elseif sign == '"' or sign == "'" then
    at = assert(text:find("[\\" .. sign .. "]", at + 1))
    while text:sub(at, at) == "\\" do
      at = assert(text:find("[\\" .. sign .. "]", at + 2))
    end
  end
  return at
end

---Lua works a square out as a product, which is exact and quick.
---@param text string
---@param at integer of a ^
---@return boolean
local function is_square(text, at)
  local after = text:match("^%s*2()", at + 1)
  return after ~= nil and not text:find("^[%w.]", after) and not text:find("^%s*[%^-]", after)
end

---Finding the strings and comments is slow, and most ^ are plainly in a pattern.
---@param text string
---@return boolean
local function may_have_power(text)
  local at = text:find("^", 1, true)
  while at and (text:sub(at - 1, at - 1) == "[" or text:sub(at - 2, at - 1) == '("') do
    at = text:find("^", at + 1, true)
  end
  return at ~= nil
end

---@param text string
---@return string? marked nil if it has no ^ to mark
local function mark_powers(text)
  local parts, from = {}, 1
  local at = may_have_power(text) and text:find("[\"'[^-]")
  while at do
    if text:sub(at, at) == "^" and not is_square(text, at) then
      parts[#parts + 1], from = text:sub(from, at), at + 1
    end
    at = text:find("[\"'[^-]", skip(text, at) + 1)
  end
  parts[#parts + 1] = text:sub(from)
  return parts[2] and table.concat(parts, "#")
end

---@param chunk function what the text compiles to
---@param text string
---@param name string the chunk's
---@param globals table
---@return function? chunk
---@return string? problem
function operators.recompile(chunk, text, name, globals)
  local marked = mark_powers(text)
  if not marked and not text:find("..", 1, true) then
    return chunk
  elseif marked then
    local compiled, problem = load(marked, name, "t", globals)
    if not compiled then
      return nil, problem
    end
    chunk = compiled
  end
  return load(native.rewrite_operators(chunk), name, "b", globals)
end

return operators
