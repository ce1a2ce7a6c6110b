-- A resident's days: to work and home again, each on a timer of their own.

local jobs = require("jobs")
local people = require("people")

local settings = tilth.settings
local COMMUTE_TICKS, SICK_BELOW = settings.commute_ticks, settings.sick_below

-- A mod that cancels this carries `entity` from `tile` toward `goal` its own way, and ends with
-- entity:travel("city:car", goal). The commute is off once entity.resident.goal is another tile.
tilth.event("commute", { cancelable = true })

-- Someone has come to work on this tile.
tilth.event("shift")

---@param person tilth.Entity
---@param from tilth.Tile
---@param goal tilth.Tile
---@param tick integer
local function set_out(person, from, goal, tick)
  local resident = person.resident
  resident.goal, resident.set_out = goal, tick
  if tilth.emit("commute", { entity = person, tile = from, goal = goal }) then
    person:travel("car", goal)
  end
end

---@param person tilth.Entity
local function send_home(person)
  person:stop()
  person.tile, person.resident.goal = person.resident.home, nil
end

---@param person tilth.Entity
---@param home tilth.Tile
---@param tick integer
local function start_the_day(person, home, tick)
  local resident = person.resident
  local job = resident.job
  local better = jobs.find_skilled(home, job) or not job and jobs.find_unskilled(home)
  if better then
    jobs.take(person, better)
    job = better
  end

  if not job then
    if tick - resident.jobless_since >= settings.patience then
      people.move_out(person)
    end
  elseif home.wellbeing < SICK_BELOW then
    resident.shifts_missed = resident.shifts_missed + 1
    if resident.shifts_missed >= settings.sick_days then
      people.move_out(person)
    end
  else
    resident.shifts_missed = 0
    set_out(person, home, job, tick)
  end
end

tilth.on("commute_due", { name = "keep_hours" }, function(event)
  local person = event.entity
  local resident = person.resident
  local home, here = resident.home, person.tile
  local map = home.map
  if not map.exists then
    person:remove()
    return
  end
  tilth.after(COMMUTE_TICKS, "commute_due", { entity = person })
  if map.paused then
    return
  elseif resident.goal or not here then
    -- Still on the way; or stranded by another mod.
    if event.tick - resident.set_out >= settings.patience then
      send_home(person)
    end
  elseif here == home then
    start_the_day(person, home, event.tick)
  else
    set_out(person, here, home, event.tick)
  end
end)

tilth.on("arrived", { name = "end_commute", component = "resident" }, function(event)
  local resident, tile = event.entity.resident, event.tile
  if tile == resident.goal then
    resident.goal = nil
    if tile == resident.job then
      tile:emit("shift")
    end
  end
end)

tilth.on("shift", { name = "earn" }, function(event)
  local tile = event.tile
  if tile.yield > 0 then
    tile.wealth = tile.wealth + tile.yield
  end
end)

-- A job that cannot be reached is no job.
tilth.on("blocked", { name = "give_up_commute", component = "resident" }, function(event)
  jobs.quit(event.entity)
  send_home(event.entity)
end)

tilth.on("job_lost", { name = "go_home", component = "resident" }, function(event)
  send_home(event.entity)
end)
