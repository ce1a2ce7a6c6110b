-- What the player can do: build, and give land back.

local CITY_MAPS = require("maps")
local icons = require("art.icons")
local is_in = require("groups")
local jobs = require("jobs")
local money = require("money")
local shapes = require("shapes")

local settings = tilth.settings

local building = {}

---Keeps the player from building a type.
---@param type_name string its full name
---@param reason string? nil to allow it again
function building.lock(type_name, reason)
  tilth.storage.locked = tilth.storage.locked or {}
  tilth.storage.locked[type_name] = reason
end

---@param tile tilth.Tile
---@param type_name string
---@return string? objection
local function survey(tile, type_name)
  if is_in(type_name, "over_water") then
    return not tile:is("water") and "that can be built only over water" or nil
  elseif is_in(type_name, "over_road") then
    return not tile:is("road") and "that can be built only over a road" or nil
  elseif tile:is("water") then
    return "only a bridge can be built over water"
  elseif not tile:is("wild") then
    return "only wild land can be built on; rewild this first"
  elseif type_name == "city:quarry" and tile.map:has_tag("outcrops") and not tile.deposit then
    return "this land is too soft for a quarry, except on its outcrops of rock"
  end
end

tilth.action("build", {
  tile = true,
  args = { type = { is = "type", group = { "developed", "way" } } },
  check = function(args)
    local objection = (tilth.storage.locked or {})[args.type] or survey(args.tile, args.type)
    if objection then
      return false, objection
    end
    return money.can_pay(tilth.get("tile", args.type).price)
  end,
}, function(args)
  local tile = args.tile
  tile.type, tile.mark = args.type, nil
  tile.paid = money.balance() and tile.price or 0
  money.pay(tile.price, "Building")
  jobs.offer(tile)
  tilth.play("hammering", tile)
end)

---@param tile tilth.Tile
---@return integer
local function refund_for(tile)
  return math.max(math.floor(tile.paid * settings.refund) - settings.rewild_price, 0)
end

tilth.action("rewild", {
  tile = true,
  check = function(args)
    local tile = args.tile
    if tile:is("water") or tile:is("wild") and not tile.mark then
      return false, "this land is wild already"
    end
    return not tile.right_of_way or tile:is("over_road"), "the highway is not yours to remove"
  end,
}, function(args)
  local tile = args.tile
  if money.balance() then
    money.grant(refund_for(tile), "Refunds")
  end
  tile.mark, tile.paid = nil, 0
  tilth.play("rustling", tile)
  if tile:is("over_water") then
    tile.type = "city:water"
  elseif tile:is("over_road") then
    tile.type = "road"
  elseif not tile:is("wild") then
    tile.type, tile.health = "wild", 0
  end
end)

tilth.tool("builder", {
  label = "Build",
  description = "Click or drag to build on wild land.",
  key = "b",
  icon = shapes.sprite("builder", icons.hammer, false),
  price = function(type_name)
    local kind = tilth.get("tile", type_name)
    return money.balance() and ("costs %.0f; upkeep %.3g a day"):format(kind.price, kind.upkeep)
      or "free",
      (tilth.storage.locked or {})[type_name]
  end,
  maps = CITY_MAPS,
  action = "build",
  choose = "type",
  drag = "area",
  preview = function(uses)
    local kind = tilth.get("tile", uses[1].type)
    local quote = money.quote(#uses, kind.price)
    return quote and ("%s; upkeep %.3g a day"):format(quote, #uses * kind.upkeep)
  end,
})

tilth.tool("rewilder", {
  label = "Rewild",
  description = "Click or drag to give land back. "
    .. "It starts with no health, and heals if it is cool enough.",
  key = "r",
  icon = shapes.sprite("rewilder", icons.sapling, false),
  price = function()
    return money.balance() and ("refunds up to %g%%"):format(100 * settings.refund)
  end,
  maps = CITY_MAPS,
  action = "rewild",
  color = "#4a9d5f",
  drag = "area",
  preview = function(uses)
    local refund = 0
    for _, use in ipairs(uses) do
      refund = refund + refund_for(use.tile)
    end
    return money.balance() and ("refunds %d"):format(refund)
  end,
})

return building
