-- tilth.goal and tilth.chart, which tell the player how a game is going.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local panels = require("builtin.presentation.panels")
local native = require("native")
local validate = require("vm.values.validate")

local goals = {}

api.add_declaration_with_function({ name = "goal", keys = { maps = validate.map_filter } })
api.add_declaration_with_function({
  name = "chart",
  keys = { maps = validate.map_filter, color = validate.color },
})

local status = validate.record({
  done = validate.boolean,
  progress = validate.number(),
  text = display.as_text,
  tile = function(value, at)
    return native.handle_kind(value) == "tile" and value or validate.fail(at, "must be a tile")
  end,
})

---@param map any
---@return table[]
function goals.statuses(map)
  local list = {}
  for _, goal in ipairs(definitions.list("goal")) do
    local entry = display.is_offered(goal, map) and panels.evaluate(goal, map, status)
    if entry then
      local tile = entry.tile
      entry.name, entry.label, entry.description =
        goal.name, definitions.label(goal), goal.spec.description
      entry.done, entry.tile = entry.done == true, nil
      entry.progress = entry.done and 1 or math.min(math.max(entry.progress or 0, 0), 1)
      if tile then
        entry.map, entry.x, entry.y = tile.map.id, tile.x, tile.y
      end
      list[#list + 1] = entry
    end
  end
  return list
end

---@param map any
---@return table<string, number> by name
function goals.chart_values(map)
  local values = {}
  for _, chart in ipairs(definitions.list("chart")) do
    values[chart.name] = display.is_offered(chart, map)
        and panels.evaluate(chart, map, validate.number())
      or nil
  end
  return values
end

return goals
