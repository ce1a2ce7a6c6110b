-- Buying a deed, using it, and tearing the building down again.

local areas = require("areas")
local biomes = require("biomes:api")
local buildings = require("buildings")
local city = require("city:api")
local lots = require("lots")
local money = require("money")

local pack = biomes.pack

local deeds = { KIND = { is = "type", group = "estate" } }

---An action's check.
---@param kind string
---@return boolean
---@return string
function deeds.is_held(kind)
  local building = buildings.all[kind]
  return building ~= nil and pack.count(building.deed_item) > 0,
    ("that takes a %s deed, which Estates sells"):format(
      building and building.label:lower() or kind
    )
end

---A tool's price.
---@param kind string
---@return string?
---@return string? refusal
function deeds.price(kind)
  local building = buildings.all[kind]
  local is_held, refusal = deeds.is_held(kind)
  return building and ("a deed of %d, and a tax of %d a month"):format(
    building.price,
    building.bill
  ),
    not is_held and refusal or nil
end

tilth.action("buy_deed", {
  args = { kind = deeds.KIND },
  check = function(args)
    if not buildings.all[args.kind] then
      return false, "no such deed is for sale"
    end
    return city.can_pay(buildings.all[args.kind].price)
  end,
}, function(args)
  money.book("deeds", -buildings.all[args.kind].price)
  pack.add(buildings.all[args.kind].deed_item, 1)
end)

---@param kind string
---@param tile tilth.Tile
---@return tilth.Entity area
function deeds.build(kind, tile)
  local area = areas.create(kind, tile)
  tile.type = kind
  buildings.give_deed(area, kind)
  return area
end

tilth.action("use_deed", {
  tile = true,
  args = { kind = deeds.KIND },
  check = function(args)
    if not args.tile:is("wild") or tilth.entities({ component = "portal", tile = args.tile })() then
      return false, "a deed needs a free tile of wild land"
    end
    return deeds.is_held(args.kind)
  end,
}, function(args)
  pack.add(buildings.all[args.kind].deed_item, -1)
  return true, deeds.build(args.kind, args.tile)
end)

tilth.tool("deed", {
  description = "Click wild land to put up a building whose deed is in the pack.",
  key = "d",
  maps = "explorer",
  action = "use_deed",
  choose = "kind",
  price = deeds.price,
  drag = "none",
})

---Items go to the pack, and the explorer and animals out of doors.
---@param area tilth.Entity
---@param outside tilth.Tile
local function clear_out(area, outside)
  for _, map in ipairs(area.area.maps) do
    for entity in tilth.entities({ map = map }) do
      if entity.area then
        clear_out(entity, outside)
      elseif entity.lot then
        lots.pick_up(entity)
      elseif entity.explorer then
        areas.move_explorer(outside)
      elseif entity.creature then
        entity.tile, entity.creature.stays, entity.follower =
          outside, false, entity.creature.tame and {}
      else
        entity:remove()
      end
    end
    for zone in tilth.zones({ map = map }) do
      zone:remove()
    end
    map:remove()
  end
  area:remove()
end

-- However its entrance goes, by rewilding too, a building goes with it.
tilth.on("changed", { name = "tear_down", from = "entrance" }, function(event)
  for area in tilth.entities({ component = "area", tile = event.tile }) do
    if area.area.plan ~= event.tile.type then
      clear_out(area, event.tile)
    end
  end
end)

tilth.action("demolish", {
  tile = true,
  check = function(args)
    return args.tile:is("entrance"), "there is no building of yours there"
  end,
}, function(args)
  args.tile.type = "wild"
end)

tilth.action("enter", {
  tile = true,
  check = function(args)
    if not args.tile:is("entrance") then
      return false, "there is nothing to enter there"
    end
    return biomes.can_reach(args.tile)
  end,
}, function(args)
  local area = tilth.entities({ component = "area", tile = args.tile })()
  if area and biomes.is_at_hand(args.tile) then
    areas.enter(area)
  else
    biomes.walk(args.tile)
  end
end)

return deeds
