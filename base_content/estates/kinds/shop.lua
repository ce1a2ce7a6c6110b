local areas = require("areas")
local biomes = require("biomes:api")
local buildings = require("buildings")
local lots = require("lots")
local money = require("money")
local shapes = require("city:shapes")

local settings = tilth.settings

local MASTERY, MOST_SEEN = 100, 6
local SKILL_PER_SALE, TAKINGS_FOR_RANK = tilth.settings.skill_per_sale, tilth.settings.shop_rank

---@param zone tilth.Entity
---@return integer
local function rank_of(zone)
  return math.floor(math.sqrt(zone.shop.takings / TAKINGS_FOR_RANK))
end

---@param zone tilth.Entity
---@return integer
local function residents_near(zone)
  local bounds, reach = assert(zone.zone), settings.catchment
  local door = areas.outside(bounds.map:tile(bounds.x, bounds.y))
  local x, y = math.max(door.x - reach, 0), math.max(door.y - reach, 0)
  local width, height =
    math.min(door.x + reach + 1, door.map.width) - x,
    math.min(door.y + reach + 1, door.map.height) - y
  return math.floor(door.map:sum("residents", x, y, width, height))
end

---@param zone tilth.Entity
---@return number in a day
local function customers_of(zone)
  return (settings.passers_by + settings.custom * residents_near(zone)) * (1 + rank_of(zone) / 4)
end

---A master asks twice what a novice does.
---@param zone tilth.Entity
---@return number
local function markup_of(zone)
  return settings.markup * (1 + zone.shop.skill / MASTERY)
end

---@param zone tilth.Entity
---@param name string of an item
---@return integer?
local function price_of(zone, name)
  local item = biomes.definitions.item[name]
  return item and math.ceil(item.value * markup_of(zone))
end

---A customer takes one of some lot. What is sold is gone at once, so no other shop can sell it.
---@param zone tilth.Entity
---@param crates tilth.Entity[] those in it, which this keeps up to date
local function sell_one(zone, crates)
  local shop, index = zone.shop, crates[1] and math.random(#crates)
  local price = index and price_of(zone, crates[index].lot.item)
  if price then
    lots.take(crates[index], 1)
    money.book("sales", price, zone)
    shop.sold, shop.takings = shop.sold + 1, shop.takings + price
    shop.skill = math.min(shop.skill + SKILL_PER_SALE, MASTERY)
    if not crates[index].exists then
      table.remove(crates, index)
    end
  end
end

tilth.component("patron", { fields = { shop = { is = "entity" }, door = { is = "tile" } } })
tilth.prototype("buyer", {
  components = { patron = {} },
  sprite = shapes.sprite("buyer", {
    shapes.box("#33303d", 5.5, 10, 2, 5),
    shapes.box("#33303d", 8.5, 10, 2, 5),
    shapes.polygon("#4f7fc9", 4, 11, 5, 3.5, 11, 3.5, 12, 11),
    shapes.oval("#e8b98f", 5.3, -1.5, 5.4, 5.6),
  }),
})
tilth.vehicle("shoes", { speed = 0.2, cost = "travel_cost", moves = 8, reach = 64 })

---Where the explorer is there to see it, customers walk in from a door, or else from a home.
---@param crate tilth.Tile
---@return tilth.Tile?
local function way_in(crate)
  local map = crate.map
  if (biomes.explorer() or {}).map ~= map or tilth.count_entities("patron") >= MOST_SEEN then
    return nil
  end
  local door = tilth.entities({ component = "portal", map = map })()
  return door and door.tile
    or map:nearest({ from = crate, is = "home", reach = settings.catchment })
end

---@param zone tilth.Entity
local function trade(zone)
  local crates = lots.standing_in(zone, "lot")
  for _ = 1, crates[1] and math.floor(customers_of(zone) + math.random()) or 0 do
    local door = crates[1] and way_in(assert(crates[1].tile))
    if door then
      tilth
        .spawn("buyer", { tile = door, patron = { shop = zone, door = door } })
        :travel("shoes", assert(crates[1].tile))
    else
      sell_one(zone, crates)
    end
  end
end

---@param event tilth.Event
local function serve(event)
  local patron, zone = event.entity.patron, event.entity.patron.shop
  if zone and zone.exists and buildings.is_open(zone) then
    sell_one(zone, lots.standing_in(zone, "lot"))
  end
  patron.shop = nil
  if zone then
    event.entity:travel("shoes", patron.door)
  else
    event.entity:remove()
  end
end

tilth.on("arrived", { name = "serve_patron", component = "patron" }, serve)
tilth.on("blocked", { name = "serve_at_the_door", component = "patron" }, serve)

buildings.declare("shop", {
  description = "The city's residents buy what is left here.",
  deed = 200,
  tax = 5,
  color = "#3f8fd9",
  capacity = 10,
  fields = { skill = 0, sold = 0, takings = 0 },
  day = trade,
  price_of = price_of,
  register = function(zone)
    return {
      { label = "Rank", text = rank_of(zone) },
      {
        label = "Takings for the next",
        text = math.ceil(TAKINGS_FOR_RANK * (rank_of(zone) + 1) ^ 2),
      },
      { label = "Customers a day", text = customers_of(zone) },
      { label = "Keeper's skill", text = math.floor(zone.shop.skill) },
      { label = "Sold", text = ("%d, for %d"):format(zone.shop.sold, zone.shop.takings) },
    }
  end,
})
