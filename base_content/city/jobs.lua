-- Jobs: offering, finding, taking and losing them.

local CITY_MAPS = require("maps")
local rosters = require("rosters")

local SKILLED_EDUCATION = tilth.settings.skilled_education

local jobs = {}

tilth.field("jobs", { integer = true })
tilth.field("vacancies", { integer = true })
tilth.field("skilled_vacancies", { integer = true })
tilth.field("education", { overlay = { on = "home" } })

-- Of unskilled jobs. It becomes 1 as soon as there is one, and 0 at a census.
tilth.variable("has_vacancies", { per = "map" })

tilth.event("hiring")
tilth.event("overstaffed")
tilth.event("job_lost")

---Runs as part of a rule, which follows any change of definitions, and after each hiring, so that
---no search sees a stale number.
---@param tile tilth.Tile
function jobs.offer(tile)
  tile.jobs = tile.job_capacity * tile.density
  local free = tile.cut_off == 0 and math.max(tile.jobs - tile.occupied_jobs, 0) or 0
  local skilled = tile.skilled > 0
  tile.vacancies = skilled and 0 or free
  tile.skilled_vacancies = skilled and free or 0
end

tilth.rule("offer_jobs", { maps = CITY_MAPS }, function(tile)
  jobs.offer(tile)
  if tile.occupied_jobs > tile.jobs then
    tile:emit("overstaffed")
  elseif tile.vacancies > 0 and tile.map.variables.has_vacancies == 0 then
    tile:emit("hiring")
  end
end)

tilth.on("hiring", { name = "advertise" }, function(event)
  event.map.variables.has_vacancies = 1
end)

---@param home tilth.Tile
---@param vacancies string
---@return tilth.Tile?
local function nearest(home, vacancies)
  return (home.map:nearest({ from = home, having = vacancies, vehicle = "car" }))
end

---@param home tilth.Tile
---@param job tilth.Tile? the present one
---@return tilth.Tile? workplace nil too if the home lacks the education, or the job is skilled
function jobs.find_skilled(home, job)
  local seeks = home.education >= SKILLED_EDUCATION and (not job or job.skilled == 0)
  return seeks and nearest(home, "skilled_vacancies") or nil
end

---@param home tilth.Tile
---@return tilth.Tile?
function jobs.find_unskilled(home)
  return nearest(home, "vacancies")
end

---@param person tilth.Entity
function jobs.quit(person)
  local workplace = person.resident.job
  if workplace then
    person.resident.job, person.resident.jobless_since = nil, tilth.tick()
    rosters.remove(workplace, "occupied_jobs", person)
    jobs.offer(workplace)
  end
end

---@param person tilth.Entity
---@param workplace tilth.Tile one with a vacancy
function jobs.take(person, workplace)
  jobs.quit(person)
  person.resident.job = workplace
  rosters.add(workplace, "occupied_jobs", person)
  jobs.offer(workplace)
end

---@param event tilth.Event
local function lay_off(event)
  local tile = event.tile
  jobs.offer(tile)
  local person = rosters.newest(tile, "occupied_jobs")
  while person and tile.occupied_jobs > tile.jobs do
    jobs.quit(person)
    tilth.emit("job_lost", { entity = person })
    person = rosters.newest(tile, "occupied_jobs")
  end
end

tilth.on("overstaffed", { name = "lay_off" }, lay_off)
tilth.on("changed", { name = "close_workplace", from = "developed" }, lay_off)

return jobs
