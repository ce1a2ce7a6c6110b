local buildings = require("buildings")
local city = require("city:api")
local money = require("money")
local rank_of = require("ranking")

local PAY_DAYS, FIRST_RANK = tilth.settings.pay_days, tilth.settings.museum_rank

buildings.declare("museum", {
  description = "Exhibits from ruins and caves set its rank, which pays by itself.",
  deed = 140,
  tax = 1.5,
  color = "#a06fd6",
  size = { 8, 4 },
  takes = "exhibit",
  day = function(zone)
    if tilth.date().days % PAY_DAYS == 0 then
      money.book(
        "admissions",
        rank_of(zone, "exhibit", FIRST_RANK) * tilth.settings.admission,
        zone
      )
    end
  end,
  register = function(zone)
    local rank, worth = rank_of(zone, "exhibit", FIRST_RANK)
    return {
      { label = "Rank", text = rank },
      { label = "Exhibits are worth", text = math.floor(worth) },
      { label = "Each payment", text = rank * tilth.settings.admission },
    }
  end,
})

city.goal("exhibition", {
  label = "Show your finds",
  description = "Estates (E) sells the deed of a museum. "
    .. "Leave exhibits in it until it has a rank of 2.",
  maps = "finds",
}, function()
  local best = 0
  for zone in tilth.zones("museum") do
    best = math.max(best, (rank_of(zone, "exhibit", FIRST_RANK)))
  end
  return best, 2
end)
