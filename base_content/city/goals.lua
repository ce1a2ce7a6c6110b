-- Goals that stay reached. The engine only shows a goal; this remembers it.

local CHECK_TICKS, DAY = 10, tilth.settings["tilth:ticks_per_day"]

---@class city.GoalOptions: tilth.Labeled
---@field maps? string the tag of the first map of the scenarios with this goal; by default all
---@field after? string the full name of a goal that must be reached first
---What it counts, such as "residents". What else is amiss then follows the count.
---@field unit? string
---@field lasting? integer for how many ticks it must hold

---What there is, and what is needed; then, optionally, what else is amiss and where to look.
---@alias city.Measure fun(map: tilth.Map): number?, number?, string?, tilth.Tile?

---@type table<string, city.GoalOptions|{ measure: city.Measure }> by full name
local goals = {}

-- By goal: the tick at which it was reached, and that since which it has held.
tilth.on("init", function()
  tilth.storage.reached = tilth.storage.reached or {}
  tilth.storage.holding = tilth.storage.holding or {}
end)

---@param name string
---@return boolean
local function is_reached(name)
  return tilth.storage.reached[name] ~= nil
end

---@param name string
---@param map tilth.Map
---@return table? status as tilth.goal takes it
---@return boolean? holds
local function judge(name, map)
  local goal = goals[name]
  if is_reached(name) then
    return { done = true }
  elseif goals[goal.after] and not (judge(goal.after, map) or { done = true }).done then
    return {}
  end
  local have, need, amiss, tile = goal.measure(map)
  if not have or not need then
    return nil
  elseif have < need or amiss then
    local count = ("%.0f of %.0f%s"):format(have, need, goal.unit and " " .. goal.unit or "")
    local text = (have >= need or need == 1) and amiss
      or amiss and goal.unit and count .. "; " .. amiss
      or count
    return { progress = math.min(have / need, 0.9), text = text, tile = tile }
  end
  local held = tilth.tick() - (tilth.storage.holding[name] or tilth.tick())
  local lasting = goal.lasting or 0
  local step, unit = lasting >= DAY and DAY or 1, lasting >= DAY and "days" or "ticks"
  local format = "held for %d of %d " .. unit
  local text = held < lasting and format:format(held // step, math.ceil(lasting / step)) or nil
  return { done = not text, progress = 0.9 + 0.1 * held / math.max(lasting, 1), text = text }, true
end

tilth.on("define", function()
  local enabled = {}
  for _, name in ipairs(tilth.list("goal")) do
    enabled[name] = goals[name]
  end
  goals = enabled
end)

tilth.on("tick", { name = "check_goals", every = CHECK_TICKS }, function(event)
  local map = tilth.map(1)
  for name, goal in pairs(map and goals or {}) do
    ---@cast map tilth.Map
    if (not goal.maps or map:has_tag(goal.maps)) and not is_reached(name) then
      local status, holds = judge(name, map)
      tilth.storage.holding[name] = holds and (tilth.storage.holding[name] or event.tick) or nil
      tilth.storage.reached[name] = status and status.done and event.tick or nil
    end
  end
end)

---@param name string
---@param options city.GoalOptions
---@param measure city.Measure gives nothing to hide the goal
---@return string full_name
return function(name, options, measure)
  local full_name
  local shown = { label = options.label, description = options.description, maps = options.maps }
  full_name = tilth.goal(name, shown, function(map)
    return (judge(full_name, map))
  end)
  goals[full_name] = {
    maps = options.maps,
    after = options.after,
    lasting = options.lasting,
    unit = options.unit,
    measure = measure,
  }
  return full_name
end
