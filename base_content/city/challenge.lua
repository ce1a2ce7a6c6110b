-- A game with stakes: the ways in which it is lost, the warnings before, and its score.

local budget = require("budget")
local money = require("money")

local settings = tilth.settings

local MAPS, CHECK_TICKS, DAY = "stakes", 50, settings["tilth:ticks_per_day"]

-- How far before a fatal trouble began a player is offered to go back, and from when the end of
-- money or time is foretold. In days.
local SECOND_CHANCE, FORESIGHT = 10, 20

local challenge = {}

---@class city.ChallengeOptions
---@field days? integer within which it has to be won
---@field empty_days? integer for which the town may be empty; by default the setting; 0 for ever

---For a scenario's setup.
---@param options city.ChallengeOptions
function challenge.begin(options)
  tilth.map():set_tag(MAPS)
  tilth.storage.challenge =
    { days = options.days, empty_days = options.empty_days or settings.empty_days, since = {} }
end

---@return table? state while the game is undecided
local function running()
  local state = tilth.storage.challenge
  return state and not state.ending and state or nil
end

---Whether there is no challenge, or it has been won.
---@return boolean
function challenge.is_free()
  local state = tilth.storage.challenge
  return not state or state.ending ~= nil and state.ending.won == true
end

---The share of the land that is wild and healthy.
---@param map tilth.Map
---@return number
function challenge.living_share(map)
  local land = map.size - map:count("water") - map:count("over_water")
  return (map:count("wild") - map:count("sick_land")) / math.max(land, 1)
end

---@param days number
---@return string
local function in_days(days)
  return days <= 1 and "within a day" or ("in %d days"):format(math.ceil(days))
end

---@class city.Danger
---@field name string
---@field warning string with %s for when
---@field description string
---@field reason string
---@field days fun(map: tilth.Map, state: table): integer|false until it is fatal, if it applies

---@type city.Danger[]
local DANGERS = {
  {
    name = "bankruptcy",
    warning = "The town is in debt; borrow (U), or it goes bankrupt %s",
    description = "The budget (U) lists the costs, and offers a loan. Rewilding refunds a part.",
    reason = "The town went bankrupt: its costs were more than its taxes.",
    days = function()
      return (money.balance() or 0) < 0 and settings.debt_days
    end,
  },
  {
    name = "dead_land",
    warning = "Too little healthy wild land is left; it dies for good %s",
    description = ("At least %g%% of the land has to stay wild and healthy."):format(
      100 * settings.living_share
    ),
    reason = "The land died: too little of it was left wild and healthy.",
    days = function(map)
      return not map.lazy
        and challenge.living_share(map) < settings.living_share
        and settings.dying_days
    end,
  },
  {
    name = "empty_town",
    warning = "Nobody lives here; the town is given up %s",
    description = "People need a cool home and a job, and a road from the highway to both.",
    reason = "The town was given up: nobody lived in it.",
    days = function(map, state)
      return state.empty_days > 0 and map:sum("residents") == 0 and state.empty_days
    end,
  },
}

for _, danger in ipairs(DANGERS) do
  tilth.alert(danger.name, { description = danger.description, maps = MAPS }, function(map)
    local state = running()
    local days = state and state.since[danger.name] and danger.days(map, state)
    local left = days and days - (tilth.tick() - assert(state).since[danger.name]) / DAY
    return left
      and { text = danger.warning:format(in_days(left)), urgency = left <= FORESIGHT and 3 or 1 }
  end)
end

tilth.alert("losing_money", { description = DANGERS[1].description, maps = MAPS }, function()
  local balance, trend = money.balance() or -1, budget.trend()
  return running()
    and balance >= 0
    and trend < 0
    and balance < -trend * FORESIGHT
    and ("Costs are above taxes; the money runs out %s"):format(in_days(balance / -trend))
end)

---@return integer?
local function days_left()
  local state = running()
  return state and state.days and state.days - tilth.date().days
end

tilth.alert(
  "deadline",
  { description = "The Goals tab lists what is left.", maps = MAPS, urgency = 3 },
  function()
    local left = days_left()
    return left and left <= FORESIGHT and ("Time runs out %s"):format(in_days(left))
  end
)

tilth.readout("days_left", { description = "To reach every goal." }, days_left)

-- `points` takes the first map.
challenge.merit = tilth.kind("merit", { keys = { points = "function" } })

challenge.merit("residents", {
  points = function(map)
    return 10 * map:sum("residents")
  end,
})
challenge.merit("woodland", {
  points = function(map)
    return 2 * map:count("woodland")
  end,
})
challenge.merit("wildlife", {
  points = function(map)
    return 10 * map:sum("grazers") + 50 * map:sum("hunters")
  end,
})
challenge.merit("treasury", {
  points = function()
    return ((money.balance() or 0) - tilth.variables.loan) / 10
  end,
})
challenge.merit("days_to_spare", {
  points = function()
    return 10 * (days_left() or 0)
  end,
})

---@param map tilth.Map
---@return table ending
local function victory(map)
  local rows, score = {}, 0
  for _, name in ipairs(tilth.list("merit")) do
    local merit = tilth.get("merit", name)
    local points = math.floor(merit.points(map))
    local label = merit.label or ("For " .. name:match("[^:]*$"):gsub("_", " "))
    rows[#rows + 1], score = points ~= 0 and { label = label, text = points } or nil, score + points
  end
  local text = ("Every goal was reached, in %d days."):format(tilth.date().days)
  return { won = true, text = text, score = score, rows = rows }
end

---@type table[] every mod's, as tilth.get gives them
local goals = {}

tilth.on("define", function()
  for index, name in ipairs(tilth.list("goal")) do
    goals[index] = tilth.get("goal", name)
  end
end)

---@param map tilth.Map
---@return boolean
local function is_won(map)
  for _, goal in ipairs(goals) do
    local filter = goal.maps or {}
    local is_set = (not filter.with or map:has_tag(filter.with))
      and not (filter.without and map:has_tag(filter.without))
    local status = is_set and goal.run(map)
    if status and not status.done then
      return false
    end
  end
  return true
end

---@param text string
---@param since integer the tick at which the trouble began
---@return table ending
local function defeat(text, since)
  return { text = text, back_to = math.max(since - SECOND_CHANCE * DAY, 0) }
end

tilth.on("tick", { name = "judge", every = CHECK_TICKS }, function(event)
  local state, map = running(), tilth.map(1)
  if not state or not map then
    return
  elseif is_won(map) then
    state.ending = victory(map)
    return
  end
  for _, danger in ipairs(DANGERS) do
    local days = danger.days(map, state)
    local since = days and (state.since[danger.name] or event.tick) or nil
    state.since[danger.name] = since
    if since and event.tick - since >= days * DAY then
      state.ending = state.ending or defeat(danger.reason, since)
    end
  end
  if (days_left() or 1) <= 0 then
    state.ending = defeat("Time ran out before every goal was reached.", event.tick // 2)
  end
end)

tilth.ending("outcome", { maps = MAPS }, function()
  return (tilth.storage.challenge or {}).ending
end)

return challenge
