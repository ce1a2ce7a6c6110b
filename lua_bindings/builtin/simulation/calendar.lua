-- Days, weeks, months and years: tilth.date and tilth.skip_days.

local api = require("builtin.registry.api")
local messages = require("vm.messages")
local native = require("native")
local notices = require("builtin.simulation.notices")
local settings = require("builtin.registry.settings")
local validate = require("vm.values.validate")

local calendar = {
  ---The events, and the days from one to the next. On one day they come in this order.
  PERIODS = { { "day", 1 }, { "week", 7 }, { "month", 30 }, { "year", 360 } },
}

local BLOB = "tilth:calendar"

-- The most days that one call may skip, and that the handlers of those days may add.
local MAX_SKIP, MAX_ADDED = 100000, 3600

---Tracked like a mod's state, so that savepoints restore it.
---@class tilth.Clock
---@field days integer that have passed
---@field ticks integer of this day
---@field owed integer the days that handlers have asked to skip
---@field jumping boolean? some are from tilth.skip_days, so the player gets a notice
local clock = { days = 0, ticks = 0, owed = 0 }

---@type string? where days were last skipped
local last_place

function calendar.declare()
  settings.declare("ticks_per_day", {
    default = 100,
    integer = true,
    min = 1,
    description = "The ticks in a day of the calendar.",
  })
end

function calendar.write()
  native.set_blob(BLOB, (native.encode({ clock.days, clock.ticks, clock.owed })))
end

function calendar.read()
  local bytes = native.get_blob(BLOB)
  local kept = bytes and native.decode(bytes) or { 0, 0, 0 }
  local days, ticks, owed = kept[1], kept[2], kept[3]
  if
    math.type(days) ~= "integer"
    or math.type(ticks) ~= "integer"
    or math.type(owed) ~= "integer"
  then
    messages.fail_at(nil, "the save is damaged: its calendar is not valid")
  end
  clock = native.track({ days = days, ticks = ticks, owed = owed })
end

---Advances through the days that are owed, and raises their events.
function calendar.pass_owed_days()
  if clock.owed == 0 then
    clock.jumping = nil
    return
  end
  local first, tell, free = clock.days, clock.jumping, native.take_free_skip()
  local days, last = first, first + math.min(clock.owed, MAX_SKIP) + MAX_ADDED
  clock.jumping = nil
  while clock.owed > 0 do
    if days >= last then
      messages.fail_at(last_place, "handlers of skipped days keep skipping more; is there a loop?")
    end
    if tell then
      native.progress("Letting the days pass", (days - first) / (days - first + clock.owed))
    end
    days = clock.days + 1
    clock.days, clock.owed = days, clock.owed - 1
    for _, period in ipairs(calendar.PERIODS) do
      if days % period[2] == 0 then
        native.announce("tilth:" .. period[1], free)
      end
    end
  end
  if tell then
    local text = days - first == 1 and "A day has passed."
      or ("%d days have passed."):format(days - first)
    notices.add({ text = text, days = days - first, months = days // 30 - first // 30 })
  end
end

function calendar.tick()
  clock.ticks = clock.ticks + 1
  if clock.ticks >= settings.values["tilth:ticks_per_day"] then
    clock.ticks, clock.owed = 0, clock.owed + 1
  end
  calendar.pass_owed_days()
end

---@param count any
function api.functions.skip_days(count)
  native.need_access(true, "tilth.skip_days")
  last_place = native.where()
  local at = { place = last_place, subject = "the number of days", path = "" }
  clock.owed, clock.jumping = clock.owed + validate.integer(0, MAX_SKIP)(count, at), true
  if not native.in_handler() then
    calendar.pass_owed_days()
  end
end

---@return table
function api.functions.date()
  native.need_access(false, "tilth.date")
  local days = clock.days
  return {
    days = days,
    day = days % 30 + 1,
    month = days // 30 % 12 + 1,
    year = days // 360 + 1,
    time = math.min(clock.ticks / settings.values["tilth:ticks_per_day"], 1),
  }
end

return calendar
