-- tilth.host: the functions that the host offers. One that it lacks reads as nil.

local messages = require("vm.messages")
local native = require("native")

---@param name string
---@param value any
---@return any
local function call(name, value)
  native.need_access(false, "tilth.host." .. name)
  local succeeded, reply = native.call_host(name, native.to_json(value))
  if not succeeded then
    messages.fail('the host\'s function "%s" failed: %s', name, reply)
  end
  local result, problem = native.from_json(reply)
  if problem then
    messages.fail('the host\'s function "%s" gave no valid JSON: %s', name, problem)
  end
  return result
end

return setmetatable({}, {
  __metatable = false,
  __index = function(_, name)
    return native.host_has(name)
        and native.wrap(function(value)
          return call(name, value)
        end)
      or nil
  end,
  __newindex = function()
    messages.fail("only the host can add to tilth.host")
  end,
})
