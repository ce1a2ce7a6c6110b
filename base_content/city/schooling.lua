-- Pupils travel to school, and bring education home. jobs.lua asks for it.

local CITY_MAPS = require("maps")
local coverage = require("coverage")
local trips = require("trips")

local settings = tilth.settings
local LESSON, REACH = settings.lesson, math.min(settings.school_range, settings.reach)

local FULL_EDUCATION, ROLL_TICKS = 100, trips.roll_ticks(settings.school_chance)

coverage("catchment", {
  label = "Schools",
  range = settings.school_range,
  source = function(tile)
    return tile:is("school") and tile.occupied_jobs > 0
  end,
})

tilth.event("school_day")
tilth.component("pupil")
tilth.prototype("schoolchild", { parent = "traveler", components = { pupil = {} } })

tilth.rule("roll_for_school", { maps = CITY_MAPS, every = ROLL_TICKS }, function(tile)
  local can_learn = tile.residents > 0 and tile.catchment > 0 and tile.education < FULL_EDUCATION
  if can_learn and tile:random() < settings.school_chance * ROLL_TICKS then
    tile:emit("school_day")
  end
end)

tilth.on("school_day", { name = "send_pupil", on = "developed" }, function(event)
  local school = event.map:nearest({
    from = event.tile,
    is = "school",
    having = "occupied_jobs",
    vehicle = "car",
    reach = REACH,
  })
  if school then
    trips.start("schoolchild", "car", event.tile, school)
  end
end)

tilth.on("arrived", { name = "teach", component = "pupil", on = "school" }, function(event)
  local home = event.entity.trip.origin
  if home.residents > 0 and event.tile.occupied_jobs > 0 then
    home.education = math.min(home.education + LESSON, FULL_EDUCATION)
  end
end)
