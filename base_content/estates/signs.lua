-- The names of zones, the way out, and what is closed.

local buildings = require("buildings")

local CLOSED, WAY = "#ff8a75", "#f0d060"

tilth.sign("zone_names", function(area)
  local signs = {}
  area.component = "holding"
  for zone in tilth.zones(area) do
    local kind, bounds = buildings.all[zone.prototype], assert(zone.zone)
    local is_closed = buildings.is_closed(zone.holding.title)
    signs[#signs + 1] = kind
      and {
        text = is_closed and kind.label .. ": closed" or kind.label,
        tile = area.map:tile(bounds.x + bounds.width // 2, bounds.y),
        color = is_closed and CLOSED or nil,
      }
  end
  return signs
end)

tilth.sign("ways_in_and_out", function(area)
  local signs = {}
  area.component = "portal"
  for door in tilth.entities(area) do
    local floor, beside = door.portal.floor, assert(door.tile):at(2, 0)
    local text = floor == "" and "← Exit" or "← To the " .. floor
    signs[#signs + 1] = { text = text, tile = beside.exists and beside or door.tile, color = WAY }
  end
  area.component = "area"
  for building in tilth.entities(area) do
    local is_closed = building.deed and buildings.is_closed(building)
    local label = (buildings.all[building.area.plan] or {}).label
      or building.area.plan:match("[^:]*$"):gsub("_", " "):gsub("^%l", string.upper)
    signs[#signs + 1] = {
      text = is_closed and label .. ": closed" or label,
      tile = building.tile,
      color = is_closed and CLOSED or nil,
    }
  end
  return signs
end)
