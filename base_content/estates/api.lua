-- What this mod offers to others, as require("estates:api"). README.md describes it.

local areas = require("areas")
local buildings = require("buildings")
local deeds = require("deeds")
local lots = require("lots")
local money = require("money")
local pens = require("pens")

---@class estates.Api
local api = {
  building = buildings.declare,
  build = deeds.build,
  zone_of = buildings.zone_of,
  open = buildings.open,
  is_open = buildings.is_open,
  is_enclosed = pens.is_closed,
  can_run = buildings.can_run,

  plan = areas.plan,
  add_area = areas.create,
  area_of = areas.of,
  floor = areas.floor,
  enter = areas.enter,
  outside = areas.outside,

  contents = lots.contents,
  room = lots.room,
  put = lots.supply,
  take = lots.consume,
  standing_in = lots.standing_in,

  book = money.book,
  ledger = money.ledger,
}

return api
