-- The views tilth:preview and tilth:prices: what a tool would do to a rectangle of tiles, and what
-- each of its choices costs.

local actions = require("builtin.simulation.actions")
local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local native = require("native")
local validate = require("vm.values.validate")

local previews = {}

local MAX_SIDE = 64

local side = validate.integer(1, MAX_SIDE)
local request = validate.record(
  { tool = validate.text, args = validate.table, width = side, height = side },
  { "tool", "args" }
)

---@param given table its `args` are the action's for the northwest corner
---@return table
function previews.of_area(given)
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

---@param map any
---@return table<string, table[]> by tool: a `text` and a `refusal` for each choice, or for the tool
function previews.prices(map)
  local all = {}
  for _, tool in ipairs(definitions.list("tool")) do
    if tool.spec.price and display.is_offered(tool, map) then
      local choices, list = tool.spec.choose and display.choices_of(tool) or { {} }, {}
      api.call_as_mod(false, tool, function()
        for index, choice in ipairs(choices) do
          local text, refusal = tool.spec.price(choice.value)
          list[index] = {
            text = text and display.as_text(text) or "",
            refusal = refusal and display.as_text(refusal) or nil,
          }
        end
      end)
      all[tool.name] = list
    end
  end
  return all
end

return previews
