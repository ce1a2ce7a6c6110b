-- The globals of a mod: an allow-list, with its own copy of each library table.

local native = require("native")

local sandbox = {}

local GLOBALS = "_VERSION assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen "
  .. "rawset select tonumber tostring type xpcall"

local LIBRARIES = {
  math = "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger "
    .. "modf pi pow rad sin sqrt tan tointeger type ult",
  string = "byte char find format gmatch gsub len lower match pack packsize rep reverse sub "
    .. "unpack upper",
  table = "concat insert move pack remove sort unpack",
  utf8 = "char charpattern codepoint codes len offset",
}

---@param from table
---@param names string separated by spaces
---@return table
local function pick(from, names)
  local picked = {}
  for name in names:gmatch("%S+") do
    picked[name] = from[name]
  end
  return picked
end

-- All strings share one metatable, which would lead to string.dump and from mod to mod.
local string_metatable = debug.getmetatable("")
string_metatable.__index = pick(string, LIBRARIES.string)
string_metatable.__metatable = "string"

---@param stream string the name of its stream of random numbers
---@return table
function sandbox.create(stream)
  local globals = pick(_G, GLOBALS)
  for library, names in pairs(LIBRARIES) do
    globals[library] = pick(_G[library], names)
  end
  globals.math.random, globals.math.randomseed = native.random_functions(stream)
  globals._G, globals.setmetatable = globals, native.set_class
  return globals
end

return sandbox
