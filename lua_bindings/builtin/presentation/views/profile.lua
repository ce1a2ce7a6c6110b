-- The view tilth:profile: the costly lines of each handler, and whether it could be an entity rule.

local definitions = require("builtin.registry.definitions")
local events = require("builtin.simulation.events")
local loader = require("loader.loader")
local native = require("native")
local rules = require("builtin.simulation.rules")

---@param files table<string, number[]> seconds by line
---@return { place: string, text: string, share: number }[] the costliest first
local function list_lines(files)
  local lines, total = {}, 0
  for file, times in pairs(files) do
    for line, seconds in pairs(times) do
      local text = loader.line_of(file, line):match("^%s*(.-)%s*$")
      table.insert(lines, { place = file .. ":" .. line, text = text, share = seconds })
      total = total + seconds
    end
  end
  table.sort(lines, function(a, b)
    return a.share > b.share
  end)
  for _, line in ipairs(lines) do
    line.share = total > 0 and line.share / total or 0
  end
  return lines
end

---@param args { start: boolean? }
---@return table[]
return function(args)
  native.suspend_budget()
  local times, handlers = native.time_lines(args.start == true) or {}, {}
  for _, handler in ipairs(definitions.list("handler")) do
    if times[handler.at.subject] then
      handlers[#handlers + 1] = {
        name = events.label_of(handler),
        lines = list_lines(times[handler.at.subject]),
        could_be_rule = handler.spec.event == "tilth:tick" and rules.could_replace(handler),
      }
    end
  end
  return handlers
end
