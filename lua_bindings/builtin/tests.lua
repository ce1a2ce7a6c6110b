-- tilth.test, and the action tilth:test with which a host runs one.

local alerts = require("builtin.presentation.alerts")
local api = require("builtin.registry.api")
local calendar = require("builtin.simulation.calendar")
local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local goals = require("builtin.presentation.goals")
local inspect = require("vm.values.inspect")
local panels = require("builtin.presentation.panels")
local maps = require("builtin.simulation.maps")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local notices = require("builtin.simulation.notices")
local sounds = require("builtin.presentation.sounds")
local settings = require("builtin.registry.settings")
local validate = require("vm.values.validate")

local tests = { ACTION = "tilth:test" }

api.add_kind({
  name = "test",
  required = { "run" },
  keys = {
    run = validate.callback,
    scenario = names.validator(names.class("scenario")),
    seed = validate.integer(0),
    settings = validate.dictionary(names.validator(settings.CLASS), validate.plain),
  },
})

---@param label any
---@param options any
---@param run any
function api.functions.test(label, options, run)
  local number = #definitions.list("test") + 1
  local test = definitions.declare_with_function("test", "test_" .. number, options, run)
  test.changes[1].values.label =
    validate.text(label, { place = test.at.place, subject = "the name of a test", path = "" })
  test.at.subject = "the test " .. messages.show(label)
end

---A component or one of its lists, as a table.
---@param value any
---@return any
local function contents_of(value)
  if getmetatable(value) == "list" then
    return table.move(value, 1, #value, 1, {})
  elseif getmetatable(value) ~= "component" then
    return value
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[key] = item
  end
  return fields
end

---@param one any
---@param other any
---@param depth integer
---@return boolean
local function are_equal(one, other, depth)
  one, other = contents_of(one), contents_of(other)
  if one == other or type(one) ~= "table" or type(other) ~= "table" or depth > 50 then
    return one == other
  end
  for key, value in pairs(one) do
    if not are_equal(value, other[key], depth + 1) then
      return false
    end
  end
  return #data.keys(one) == #data.keys(other)
end

local helpers = {}

---@param count any
function helpers.step(count)
  local at = { place = native.where(), subject = "the number of ticks", path = "" }
  if type(count) == "table" then
    messages.fail("call this with a dot, as t.step(...)")
  end
  for _ = 1, validate.integer(0)(count or 1, at) do
    native.step()
  end
end

---@param actual any
---@param expected any
---@param what any
function helpers.equal(actual, expected, what)
  if not are_equal(actual, expected, 0) then
    local opening = type(what) == "string" and what .. ": " or ""
    messages.fail("%sexpected %s, and got %s", opening, inspect(expected), inspect(actual))
  end
end

---@param actual any
---@param expected number
---@param tolerance number?
function helpers.near(actual, expected, tolerance)
  tolerance = tolerance or (1e-5 * math.max(math.abs(expected), 1))
  if type(actual) ~= "number" or actual ~= actual or math.abs(actual - expected) > tolerance then
    messages.fail("expected %.9g within %g, and got %s", expected, tolerance, inspect(actual))
  end
end

---@param actual any
---@param part string
function helpers.contains(actual, part)
  if type(actual) ~= "string" or not actual:find(part, 1, true) then
    messages.fail("expected text with %s in it, and got %s", inspect(part), inspect(actual))
  end
end

---@return string[] full_names since the last call
function helpers.sounds()
  local played = {}
  for index, sound in ipairs(sounds.take()) do
    played[index] = sound.name
  end
  return played
end

---@return string[] texts since the last call
function helpers.notices()
  local texts = {}
  for index, notice in ipairs(notices.take()) do
    texts[index] = notice.text
  end
  return texts
end

---@param name any
---@param tile any?
---@return table[]? rows
function helpers.panel(name, tile)
  return panels.rows(api.find_for_host("panel", name), tile)
end

---@param name any
---@return table? status
function helpers.goal(name)
  local wanted = api.find_for_host("goal", name).name
  for _, goal in ipairs(goals.statuses(maps.main())) do
    if goal.name == wanted then
      return goal
    end
  end
end

---@return string[] texts the most urgent first
function helpers.alerts()
  local texts = {}
  for index, alert in ipairs(alerts.raised(maps.main())) do
    texts[index] = alert.text
  end
  return texts
end

---@return table? ending
function helpers.ending()
  return goals.ending(maps.main())
end

---@param args table
---@return string json
function tests.run(args)
  local test, given = api.find_for_host("test", args.name), { map = maps.main() }
  for name, helper in pairs(helpers) do
    given[name] = native.wrap(helper)
  end
  calendar.pass_owed_days()
  native.reset_budget(api.SETUP_BUDGETS)
  native.call_between_ticks(true, test.mod.name, test.at.subject, test.spec.run, given)
  return "null"
end

return tests
