-- tilth.goal, ending and chart, which tell the player how a game is going.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local panels = require("builtin.presentation.panels")
local validate = require("vm.values.validate")

local goals = {}

api.add_declaration_with_function({ name = "goal", keys = { maps = validate.map_filter } })
api.add_declaration_with_function({
  name = "ending",
  is_common_word = true,
  keys = { maps = validate.map_filter },
})
api.add_declaration_with_function({
  name = "chart",
  keys = { maps = validate.map_filter, color = validate.color },
})

local status = validate.record({
  done = validate.boolean,
  progress = validate.number(),
  text = display.as_text,
  tile = panels.tile,
})

---@param map any
---@return table[]
function goals.statuses(map)
  local list = {}
  for _, goal in ipairs(definitions.list("goal")) do
    local entry = display.is_offered(goal, map) and panels.evaluate(goal, map, status)
    if entry then
      entry.name, entry.label, entry.description =
        goal.name, definitions.label(goal), goal.spec.description
      entry.done = entry.done == true
      entry.progress = entry.done and 1 or math.min(math.max(entry.progress or 0, 0), 1)
      list[#list + 1] = panels.locate(entry)
    end
  end
  return list
end

local outcome = validate.record({
  won = validate.boolean,
  text = validate.text,
  score = validate.integer(),
  rows = validate.list(validate.record({ label = validate.text, text = display.as_text })),
  back_to = validate.integer(0),
})

---Where no ending is declared for the map, a game is won when all its goals are done.
---@param map any
---@return table? ending
function goals.ending(map)
  local is_declared = false
  for _, ending in ipairs(definitions.list("ending")) do
    if display.is_offered(ending, map) then
      local entry = panels.evaluate(ending, map, outcome)
      if entry then
        entry.name, entry.won = ending.name, entry.won == true
        return entry
      end
      is_declared = true
    end
  end
  local all = is_declared and {} or goals.statuses(map)
  for _, goal in ipairs(all) do
    if not goal.done then
      return nil
    end
  end
  return all[1] and { won = true, text = "You have reached every goal." }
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
