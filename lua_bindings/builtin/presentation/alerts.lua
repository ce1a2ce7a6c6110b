-- tilth.alert and tilth.sign: what is wrong and where, and text that is shown on the map.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local looks = require("builtin.presentation.looks")
local names = require("builtin.registry.names")
local panels = require("builtin.presentation.panels")
local validate = require("vm.values.validate")

local alerts = {}

local MOST_URGENT = 3

local urgency = validate.integer(1, MOST_URGENT)

api.add_declaration_with_function({
  name = "alert",
  is_common_word = true,
  keys = {
    maps = validate.map_filter,
    on = names.validator(names.TYPE_OR_GROUP),
    urgency = urgency,
  },
})
api.add_declaration_with_function({
  name = "sign",
  is_common_word = true,
  keys = { maps = validate.map_filter },
})

local warning =
  validate.short_for("text", { text = validate.text, tile = panels.tile, urgency = urgency })

---@param map any
---@return table[] alerts the most urgent first, and else in the order declared
function alerts.raised(map)
  local list = {}
  for _, alert in ipairs(definitions.list("alert")) do
    local on, is_offered = alert.spec.on, display.is_offered(alert, map)
    local count = is_offered and on and map:count(on) or nil
    local entry = is_offered and count ~= 0 and panels.evaluate(alert, map, warning, count)
    if entry then
      entry.name, entry.description = alert.name, alert.spec.description
      entry.text = entry.text or definitions.label(alert)
      entry.on, entry.count, entry.urgency = on, count, entry.urgency or alert.spec.urgency or 2
      local at = #list + 1
      while at > 1 and list[at - 1].urgency < entry.urgency do
        at = at - 1
      end
      table.insert(list, at, panels.locate(entry))
    end
  end
  return list
end

local writings = validate.list(
  validate.record(
    { text = display.as_text, tile = panels.tile, color = validate.color },
    { "text", "tile" }
  )
)

---@param map any
---@param area { x: integer, y: integer, width: integer, height: integer }
---@return table[]
function alerts.signs(map, area)
  local list = {}
  for _, sign in ipairs(definitions.list("sign")) do
    local own = { map = map, x = area.x, y = area.y, width = area.width, height = area.height }
    for _, entry in
      ipairs(display.is_offered(sign, map) and panels.evaluate(sign, own, writings) or {})
    do
      list[#list + 1] = looks.is_explored(entry.tile) and panels.locate(entry) or nil
    end
  end
  return list
end

return alerts
