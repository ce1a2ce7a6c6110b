-- Moving in and out.

local CITY_MAPS = require("maps")
local jobs = require("jobs")
local rosters = require("rosters")

local settings = tilth.settings

local people = {}

tilth.component("resident", {
  fields = {
    home = { is = "tile" },
    job = { is = "tile" },
    goal = { is = "tile" }, -- during a commute
    set_out = 0, -- the tick at which that began
    jobless_since = 0,
    shifts_missed = 0,
  },
})
tilth.prototype("person", { components = { resident = {} } })

-- appeal.lua works this out late in a tick, and it is rolled first in the next. So any ordinary
-- rule of a later mod can add to it in between.
tilth.field("move_in_chance", {
  label = "Move-in chance",
  overlay = {
    on = "home",
    min = -settings.base_chance - 1e-6,
    max = settings.base_chance + 1e-6,
    colors = { "#b3421b", "#f3e9d2", "#1f6fb5" },
  },
})

tilth.event("newcomer")
tilth.event("leaver")
tilth.event("commute_due")

---@param tile tilth.Tile
---@return number
function people.rooms(tile)
  return tile.rooms * tile.density
end

local rooms = people.rooms

tilth.rule("roll_for_moves", { maps = CITY_MAPS, before_diffusion = true }, function(tile)
  local chance = tile.move_in_chance
  if tile.residents > rooms(tile) then
    tile:emit("leaver")
    return
  end
  local is_open = tile.residents < rooms(tile) and tile.map.variables.has_vacancies > 0
  local coming = is_open and chance * settings.move_in or 0
  local going = tile.residents > 0 and -chance or 0
  if math.max(coming, going) > 0 and tile:random() < math.max(coming, going) then
    if coming > 0 then
      tile:emit("newcomer")
    else
      tile:emit("leaver")
    end
  end
end)

---Moves someone into a free room. Newcomers bring no education, so a home's is thinned.
---@param home tilth.Tile
---@param workplace tilth.Tile? one with a vacancy
---@return tilth.Entity
function people.settle(home, workplace)
  assert(home.residents < rooms(home), "there is no free room on that tile")
  assert(
    not workplace or workplace.occupied_jobs < workplace.job_capacity * workplace.density,
    "there is no free job"
  )
  local person = tilth.spawn("person")
  person.tile, person.resident.home, person.resident.jobless_since = home, home, tilth.tick()
  home.education = home.education * home.residents / (home.residents + 1)
  rosters.add(home, "residents", person)
  if workplace then
    jobs.take(person, workplace)
  end
  tilth.after(math.random(settings.commute_ticks), "commute_due", { entity = person })
  return person
end

---@param person tilth.Entity
function people.move_out(person)
  local home = person.resident.home
  jobs.quit(person)
  rosters.remove(home, "residents", person)
  if home.residents == 0 then
    home.education = 0
  end
  person:remove()
end

tilth.on("newcomer", { name = "welcome" }, function(event)
  local home = event.tile
  local workplace = jobs.find_unskilled(home)
  if workplace and home.residents < rooms(home) then
    people.settle(home, workplace)
  end
end)

tilth.on("leaver", { name = "see_off" }, function(event)
  local person = rosters.newest(event.tile, "residents")
  if person then
    people.move_out(person)
  end
end)

tilth.on("changed", { name = "evict", from = "developed" }, function(event)
  local person = rosters.newest(event.tile, "residents")
  while person and event.tile.residents > rooms(event.tile) do
    people.move_out(person)
    person = rosters.newest(event.tile, "residents")
  end
end)

return people
