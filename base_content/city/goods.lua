-- Goods in buildings and on trucks. Only a recipe makes or uses any; those of a building that is
-- torn down are written off in the ledger.

local trips = require("trips")

local settings = tilth.settings
local LOAD = settings.truck_load

local goods = {
  ---@type table<string, city.Good> by full name, once mods have loaded
  all = {},
}

---The integer fields that a good has on every tile.
---@class city.Good
---@field stock string what the building holds
---@field ordered string what is on its way there
---@field wanted string 1 if it has room for another load
---@field label string?

local declare =
  tilth.kind("good", { keys = { stock = "field", ordered = "field", wanted = "field" } })

---Declares a good. Its stock is the field of the same name.
---@param name string
---@param options { label: string? }?
---@return string full_name
function goods.declare(name, options)
  local label = options and options.label or name:gsub("_", " "):gsub("^%l", string.upper)
  return declare(name, {
    label = label,
    stock = tilth.field(name, { integer = true, label = label }),
    ordered = tilth.field(name .. "_ordered", { integer = true }),
    wanted = tilth.field(name .. "_wanted", { integer = true }),
  })
end

tilth.on("define", function()
  for _, name in ipairs(tilth.list("good")) do
    goods.all[name] = tilth.get("good", name)
  end
end)

tilth.on("init", function()
  tilth.storage.ledger = tilth.storage.ledger or {}
end)

---How much of a good has ever been made, used by recipes, and lost with buildings.
---@param good string its full name
---@return { made: integer, used: integer, lost: integer }
function goods.ledger(good)
  return tilth.storage.ledger[good] or { made = 0, used = 0, lost = 0 }
end

---@param good string
---@param column "made"|"used"|"lost"
---@param amount integer
function goods.record(good, column, amount)
  local account = tilth.storage.ledger[good]
  if not account then
    account = goods.ledger(good)
    tilth.storage.ledger[good] = account
  end
  account[column] = account[column] + amount
end

tilth.component("freight", { fields = { good = "", amount = 0 } })
tilth.prototype("hauler", { parent = "traveler", components = { freight = {} } })

---@param tile tilth.Tile
---@param name string
---@return boolean is_sent a building wanted it
local function send(tile, name)
  local good = goods.all[name]
  local buyer =
    tile.map:nearest({ from = tile, is = "developed", having = good.wanted, vehicle = "truck" })
  if not buyer or buyer == tile then
    return false
  end
  buyer[good.ordered], buyer[good.wanted] = buyer[good.ordered] + LOAD, 0
  local freight = trips.start("hauler", "truck", tile, buyer).freight
  freight.good, freight.amount = name, LOAD
  return true
end

---Sends a load, if the tile has one, to the nearest building that wants it.
---@param tile tilth.Tile
---@param name string
function goods.ship(tile, name)
  local stock = goods.all[name].stock
  if tile[stock] >= LOAD and send(tile, name) then
    tile[stock] = tile[stock] - LOAD
  end
end

---The same for a load that was made outside the town.
---@param tile tilth.Tile
---@param name string the good's full name
---@return boolean is_sent
function goods.deliver(tile, name)
  local is_sent = send(tile, name)
  goods.record(name, "made", is_sent and LOAD or 0)
  return is_sent
end

---@param hauler tilth.Entity
---@param tile tilth.Tile
local function unload(hauler, tile)
  local name, amount, buyer = hauler.freight.good, hauler.freight.amount, hauler.trip.goal
  local good = goods.all[name]
  if good then
    buyer[good.ordered] = buyer[good.ordered] - amount
  end
  if good and tile:is("developed") then
    tile[good.stock] = tile[good.stock] + amount
  else
    goods.record(name, "lost", amount)
  end
end

tilth.on("arrived", { name = "deliver", component = "freight", on = "developed" }, function(event)
  unload(event.entity, event.tile)
end)

tilth.on("trip_failed", { name = "take_back", component = "freight" }, function(event)
  unload(event.entity, event.entity.trip.origin)
end)

tilth.on("changed", { name = "write_off", from = "developed" }, function(event)
  local tile = event.tile
  for name, good in pairs(goods.all) do
    tile[good.wanted] = 0
    if tile[good.stock] > 0 and not tile:is("developed") then
      goods.record(name, "lost", tile[good.stock])
      tile[good.stock] = 0
    end
  end
end)

return goods
