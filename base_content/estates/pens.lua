-- Whether animals could walk from a zone to the edge of its map.

local pens = {}

-- Declared last, so that it has the types of every mod.
tilth.on("define", function()
  local passable = {}
  for _, name in ipairs(tilth.list("tile")) do
    local tile = tilth.get("tile", name)
    local is_open = (tile.layer or "tilth:type") == "tilth:type" and tile["city:travel_cost"] > 0
    for _, group in ipairs(tile.groups or {}) do
      is_open = is_open and group ~= "gate"
    end
    passable[#passable + 1] = is_open and name or nil
  end
  tilth.region("pasture", { of = passable })
end)

---@param zone tilth.Entity
---@return boolean
function pens.is_closed(zone)
  for _, tile in ipairs(zone:tiles()) do
    local pasture = tile:region("estates:pasture")
    if pasture and pasture.touches_edge then
      return false
    end
  end
  return true
end

tilth.migration("0.2.0", function()
  for door in tilth.entities("door") do
    if door.tile and door.tile:is("city:wild") and door.tile:count("estates:fence") >= 2 then
      door.tile.type = "gate"
    end
  end
end)

return pens
