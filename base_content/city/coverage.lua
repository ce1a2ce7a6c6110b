-- The land within a walk of some buildings, as a field that rules can read.

local CITY_MAPS = require("maps")

local SURVEY_TICKS = 10

---@class city.Coverage
---@field range integer in tiles of road; a step costs the `travel_cost` of the tile that it enters
---@field source fun(tile: tilth.Tile): boolean compiled, as a rule is
---@field label string? of an overlay, if there is to be one

---Declares a field that is above 0 within range of a source, and highest at one.
---@param name string
---@param options city.Coverage
return function(name, options)
  local beyond, is_source = options.range + 1, options.source
  local field = tilth.field(name, {
    integer = true,
    overlay = options.label and { label = options.label, max = beyond } or false,
  })
  local source = tilth.field(name .. "_source", { integer = true })
  local walk = tilth.field(name .. "_walk", {
    distance = { having = source, cost = "city:travel_cost", max = beyond },
  })
  tilth.rule(
    "spread_" .. name,
    { maps = CITY_MAPS, every = SURVEY_TICKS, phase = 5 },
    function(tile)
      tile[source], tile[field] = is_source(tile) and 1 or 0, beyond - tile[walk]
    end
  )
end
