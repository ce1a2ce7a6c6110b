-- The view tilth:preview: what a tool would do to a rectangle of tiles.

local actions = require("builtin.simulation.actions")
local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local native = require("native")
local validate = require("vm.values.validate")

local MAX_SIDE = 64

local side = validate.integer(1, MAX_SIDE)
local request = validate.record(
  { tool = validate.text, args = validate.table, width = side, height = side },
  { "tool", "args" }
)

---@param given table its `args` are the action's for the northwest corner
---@return table
return function(given)
  local valid, asked = pcall(request, given, { subject = 'view "tilth:preview"', path = "" })
  if not valid or math.type(asked.args.x) ~= "integer" or math.type(asked.args.y) ~= "integer" then
    native.fail_host(valid and "a preview's args need an x and a y" or asked)
  end
  local tool, args = api.find_for_host("tool", asked.tool), asked.args
  local action, west, north = definitions.spaces.action[tool.spec.action], args.x, args.y
  local result, marks, uses = {}, {}, {}
  for y = north, north + (asked.height or 1) - 1 do
    for x = west, west + (asked.width or 1) - 1 do
      args.x, args.y = x, y
      local use, reason = actions.check(action, args, {})
      marks[#marks + 1], uses[#uses + 1] = use and "1" or "0", use
      result.refusal = result.refusal or reason
    end
  end
  local text = uses[1]
    and tool.spec.preview
    and api.call_as_mod(false, tool, tool.spec.preview, uses)
  result.allowed, result.count = table.concat(marks), #uses
  result.text = text and display.as_text(text) or nil
  return result
end
