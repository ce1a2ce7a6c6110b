-- The goals of a town that is founded from nothing, on a map with the tag "town_goals"; and the
-- milestones that follow in free play, on one with the tag "milestones".

local challenge = require("challenge")
local goal = require("goals")

local settings = tilth.settings

local MAPS, SURVEY_TICKS = "town_goals", 20

-- On a wide map nearly all land is wild, so only what lies beside a building counts.
tilth.field("green_belt", { integer = true })

tilth.rule("survey_green_belt", { maps = MAPS, every = SURVEY_TICKS }, function(tile)
  local healthy = tile:is("wild") and tile.health >= settings.healthy_share * settings.max_health
  tile.green_belt = healthy and tile:count("developed", 8) > 0 and 1 or 0
end)

goal("village", {
  label = "Found a village",
  description = ("Build homes and workplaces for %d residents."):format(settings.village_size),
  maps = MAPS,
}, function(map)
  return map:sum("residents"), settings.village_size
end)

goal("green_town", {
  label = "Grow a green town",
  description = ("Reach %d residents, with half of the town's land wild and healthy."):format(
    settings.town_size
  ),
  maps = MAPS,
  lasting = 200,
}, function(map)
  local lacking = map:count("developed") - map:sum("green_belt")
  local amiss = lacking > 0 and ("it needs %.0f more healthy wild tiles"):format(lacking) or nil
  return map:sum("residents"), settings.town_size, amiss
end)

local MILESTONES =
  { "hamlet", "village", "market town", "town", "city", "great city", "metropolis" }

---@param rank integer
---@return integer residents 50, 150, 500, 1,500 and so on
local function size_of(rank)
  return math.floor((rank % 2 == 1 and 50 or 15) * 10 ^ (rank // 2))
end

---@param map tilth.Map
---@return boolean
local function has_milestones(map)
  return (map:has_tag("milestones") or map:has_tag(MAPS) or map:has_tag("stakes"))
    and challenge.is_free()
end

tilth.on("tick", { name = "pass_milestones", every = 100, phase = 13 }, function()
  local map, passed = tilth.map(1), tilth.storage.milestone
  if map and has_milestones(map) then
    local rank = passed or 0
    while map:sum("residents") >= size_of(rank + 1) do
      rank = rank + 1
    end
    tilth.storage.milestone = rank
    if passed and rank > passed then
      local title = MILESTONES[math.min(rank, #MILESTONES)]
      tilth.notify(("Milestone: with %d residents, this is a %s."):format(size_of(rank), title))
    end
  end
end)

tilth.on("define", function()
  tilth.goal(
    "milestone",
    { label = "Reach the next milestone", description = "Keep the town growing." },
    function(map)
      if has_milestones(map) then
        local have, rank = map:sum("residents"), (tilth.storage.milestone or 0) + 1
        while size_of(rank) <= have do
          rank = rank + 1
        end
        return {
          progress = have / size_of(rank),
          text = ("%.0f of %d residents"):format(have, size_of(rank)),
        }
      end
    end
  )
end)
