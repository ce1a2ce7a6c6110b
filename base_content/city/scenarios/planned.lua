local lay_out_town = require("town_plan")
local money = require("money")

local settings = tilth.settings

---@param map tilth.Map
local function lay_out(map)
  lay_out_town(map, 0, 0, map.width, map.height)
  money.grant(settings.starting_money)
end

tilth.scenario("grown_town", {
  description = "A working town, with commuters, freight, schools and clinics.",
  width = 57,
  height = 37,
  tags = { "meadow", "milestones" },
  fill = "wild",
  setup = lay_out,
})

local side = tilth.setting("large_city_side", {
  default = 500,
  integer = true,
  min = 48,
  max = 4096,
  description = "The side of the large city's map.",
})

tilth.scenario("large_city", {
  description = "The same plan for a hundred thousand people.",
  width = side,
  height = side,
  tags = { "meadow", "milestones" },
  fill = "wild",
  -- Its plants stay as they were sown, and it has no wildlife.
  setup = function(map)
    map:set_tag("meadow", false)
    lay_out(map)
  end,
})
