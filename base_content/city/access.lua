-- On a map with the tag "roads", people come by the highway, and only to what a road joins to it.

local settings = tilth.settings

local MAPS, SURVEY_TICKS = "roads", 10

local access = {}

tilth.layer("right_of_way", { opacity = 0 })
tilth.tile("highway", { layer = "right_of_way", description = "Newcomers arrive by it." })

tilth.region("network", { of = "paved" })

tilth.rule("survey_access", { maps = MAPS, every = SURVEY_TICKS, phase = 3 }, function(tile)
  local is_reached = false
  for _, neighbor in ipairs(tile.neighbors8) do
    local network = neighbor:region("network")
    is_reached = is_reached or network ~= nil and network:count("highway") > 0
  end
  tile.cut_off = tile:is("developed") and not is_reached and 1 or 0
end)

require("appeal")("from_access", {
  label = "No road",
  chance = function(home)
    return -settings.base_chance * settings.access_weight * home.cut_off
  end,
})

---Lays a road that the player cannot remove.
---@param map tilth.Map
---@param x integer
---@param y integer
---@param width integer
---@param height integer
function access.lay_highway(map, x, y, width, height)
  map:fill("type", "road", x, y, width, height)
  map:fill("right_of_way", "highway", x, y, width, height)
end

-- So that nobody moves in before the next survey.
tilth.on("changed", { name = "await_survey", to = "developed", maps = MAPS }, function(event)
  event.tile.cut_off = event.tile:count("paved", 8) == 0 and 1 or 0
end)

return access
