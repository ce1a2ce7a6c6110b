-- Items that lie on a tile. A lot belongs to no zone, so zones that overlap share it, and it
-- outlasts them.

local biomes = require("biomes:api")
local buildings = require("buildings")

local pack = biomes.pack

local lots = {}

tilth.component("lot", { fields = { item = "", count = 0, sprite = "" } })
tilth.prototype("crate", { sprite = "crate", pose = "lot", components = { lot = {} } })

---The entities with a component that stand in a zone, by id. This loads no map.
---@param zone tilth.Entity
---@param component string
---@return tilth.Entity[]
function lots.standing_in(zone, component)
  local bounds, list = zone and zone.zone or error("this takes a zone; see estates.zone_of", 2), {}
  if bounds.size == 0 then
    return list
  end
  local query = {
    component = component,
    map = bounds.map,
    x = bounds.x,
    y = bounds.y,
    width = bounds.width,
    height = bounds.height,
  }
  for entity in tilth.entities(query) do
    list[#list + 1] = zone:covers(entity.tile) and entity or nil
  end
  return list
end

---@param zone tilth.Entity
---@return table<string, integer> by item
---@return integer total
function lots.contents(zone)
  local counts, total = {}, 0
  for _, crate in ipairs(lots.standing_in(zone, "lot")) do
    local lot = crate.lot
    counts[lot.item], total = (counts[lot.item] or 0) + lot.count, total + lot.count
  end
  return counts, total
end

---@param zone tilth.Entity
---@return integer
function lots.room(zone)
  local _, total = lots.contents(zone)
  return math.max(zone.zone.size * buildings.all[zone.prototype].capacity - total, 0)
end

---Adds to the item's lot, or starts one on the first free tile. It takes no heed of room.
---@param zone tilth.Entity one with tiles
---@param item string
---@param count integer
function lots.put(zone, item, count)
  local taken = {}
  for _, crate in ipairs(lots.standing_in(zone, "lot")) do
    if crate.lot.item == item then
      crate.lot.count = crate.lot.count + count
      return
    end
    taken[crate.tile] = true
  end
  local tiles, at = zone:tiles(), 1
  while at < #tiles and taken[tiles[at]] do
    at = at + 1
  end
  local sprite = (biomes.definitions.item[item] or {}).sprite
  tilth.spawn("crate", { tile = tiles[at], lot = { item = item, count = count, sprite = sprite } })
end

---@param crate tilth.Entity
---@param count integer at most what it holds
function lots.take(crate, count)
  crate.lot.count = crate.lot.count - count
  if crate.lot.count == 0 then
    crate:remove()
  end
end

---@param count any
local function check_count(count)
  if math.type(count) == nil or count < 0 or count % 1 ~= 0 then
    error(("a count is a whole number from 0, not %s"):format(count), 3)
  end
end

---@param zone tilth.Entity
---@param item string
---@param count integer
---@return integer put as many as there was room for
function lots.supply(zone, item, count)
  check_count(count)
  item, count = pack.item(item), math.min(count, lots.room(zone))
  if count > 0 then
    lots.put(zone, item, count)
  end
  return count
end

---@param zone tilth.Entity
---@param item string
---@param count integer
---@return integer taken as many as there were
function lots.consume(zone, item, count)
  check_count(count)
  local full_name, left = pack.item(item), count
  for _, crate in ipairs(lots.standing_in(zone, "lot")) do
    local taken = crate.lot.item == full_name and math.min(left, crate.lot.count) or 0
    lots.take(crate, taken)
    left = left - taken
  end
  return count - left
end

---@param crate tilth.Entity
function lots.pick_up(crate)
  pack.stow(crate.lot.item, crate.lot.count)
  crate:remove()
end

---@param item string
---@param group string
---@return boolean
function lots.is_in(item, group)
  for _, word in ipairs((biomes.definitions.item[item] or { groups = {} }).groups) do
    if word == group then
      return true
    end
  end
  return false
end

---@param zone tilth.Entity
---@param item string
---@return boolean
function lots.accepts(zone, item)
  local group = buildings.all[zone.prototype].takes
  return not lots.is_in(item, "deed") and (not group or lots.is_in(item, group))
end

tilth.action("leave", {
  args = { zone = "entity", item = "text", count = { is = "integer", min = 1, default = 1 } },
  check = function(args)
    local can, reason = buildings.can_run(args.zone)
    if not can then
      return false, reason
    elseif (pack.contents()[args.item] or 0) < args.count then
      return false, "the pack does not hold that"
    elseif not lots.accepts(args.zone, args.item) then
      return false, "that does not belong there"
    end
    return lots.room(args.zone) >= args.count, "there is no room for that"
  end,
}, function(args)
  pack.add(args.item, -args.count)
  lots.put(args.zone, args.item, args.count)
end)

tilth.action("take", {
  args = { crate = "entity" },
  check = function(args)
    if not args.crate.lot then
      return false, "that cannot be picked up"
    end
    return args.crate.map == (biomes.explorer() or {}).map, "the explorer has to be there"
  end,
}, function(args)
  lots.pick_up(args.crate)
end)

return lots
