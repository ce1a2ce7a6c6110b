-- What a scripted player has: the views that the demo shows, and actions, at a person's pace.

local host = require("host")
local json = require("toolkit.text").json

local Screen = {}
Screen.__index = Screen

-- At normal speed, a click or drag takes four seconds.
local TICKS_A_SECOND, GESTURE = 8, 32

-- `barred` is a set of the types and actions that the player never uses.
function Screen.start(scenario, seed, barred)
  local is_city = scenario:find("^city:")
  local game = prepare({ { "player", "", is_city and '"city"' or '"estates"' }, max_history = 0 })
  game:start(scenario, seed)
  return setmetatable({ game = game, barred = barred or {}, warnings = {}, patience = 60 }, Screen)
end

function Screen:view(name, args)
  return (host.read_json(self.game:view("tilth:" .. name, args and json(args))))
end

function Screen:minutes()
  return self.game:info() / TICKS_A_SECOND / 60
end

-- Raises once the game has ended, which `play` catches.
function Screen:wait(ticks)
  self.game:step(ticks or GESTURE)
  for _, alert in ipairs(self:view("alerts")) do
    self.warnings[alert.name] = self.warnings[alert.name] or self.game:info()
  end
  self.ending = self:view("ending")
  if self.ending or self:minutes() > self.patience then
    error(self)
  end
end

function Screen:play(player)
  local _, stop = xpcall(function()
    player(self)
    while true do
      self:wait(100)
    end
  end, function(problem)
    return problem == self and self or debug.traceback(problem)
  end)
  assert(stop == self, stop)
  return self.ending or {}
end

-- One of the actions of a gesture. Call `wait` after the last.
function Screen:act(action, args)
  local is_barred = self.barred[action] or self.barred[args.type] or self.barred[args.kind]
  return not is_barred and self.game:act(action, json(args))
end

-- The numbers in a readout of the status bar.
function Screen:status(name)
  for _, row in ipairs(self:view("status")) do
    if row.name == name then
      local first, second = row.text:match("([-%d]+)%D*(%d*)")
      return tonumber(first), tonumber(second)
    end
  end
end

function Screen:goal(name)
  for _, goal in ipairs(self:view("goals")) do
    if goal.name == name then
      return goal
    end
  end
  return { done = true }
end

function Screen:alert(name)
  for _, alert in ipairs(self:view("alerts")) do
    if alert.name == name then
      return alert
    end
  end
end

-- The short name of what the first map shows at a tile; nil off the map.
function Screen:at(x, y, layer)
  self.size = self.size or { select(3, self.game:area(1)) }
  local is_inside = x >= 0 and y >= 0 and x < self.size[1] and y < self.size[2]
  local name = is_inside and self.game:type(layer or "tilth:type", x, y, 1)
  return name and name:match("[^:]*$") or nil
end

-- What an overlay shows there.
function Screen:overlay(field, x, y)
  return self.game:number(field, x, y, 1)
end

-- Presses the first button whose label matches and that is not dimmed, on a tile or a panel.
function Screen:press(place, pattern)
  for _, panel in ipairs(self:view("panels", place)) do
    for _, row in ipairs(panel.rows) do
      for _, button in ipairs(row.buttons or {}) do
        if button.label:find(pattern) and not button.refusal then
          local done = self:act(button.action, button.args or {})
          self:wait()
          return done
        end
      end
    end
  end
  return false
end

return Screen
