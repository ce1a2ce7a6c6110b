-- The panels through which the player buys deeds and runs each zone.

local biomes = require("biomes:api")
local buildings = require("buildings")
local lots = require("lots")
local money = require("money")
local statements = require("statements")

local pack = biomes.pack

---@param label string
---@param action string
---@param args table
---@return table
local function button(label, action, args)
  return { label = label, action = action, args = args }
end

---@param rows table[]
---@param title tilth.Entity?
local function add_tax(rows, title)
  local deed = title and title.exists and title.deed
  local kind = deed and buildings.all[deed.kind]
  if deed and kind then
    local days = 30 - (tilth.date().days - deed.since) % 30
    rows[#rows + 1] = { label = "Tax", text = ("%d, in %d days"):format(kind.bill, days) }
    rows[#rows + 1] = deed.owed > 0
        and {
          label = buildings.is_closed(title) and "Closed; it owes" or "It owes",
          text = deed.owed,
          buttons = { button("Pay", "pay_arrears", { title = title }) },
        }
      or nil
    statements.add_rows(rows, { title })
  end
end

---@param crate tilth.Entity
---@return table
local function row_of(crate)
  local text = ("Take %d %s"):format(crate.lot.count, pack.label(crate.lot.item):lower())
  return button(text, "take", { crate = crate })
end

---@param rows table[]
---@param zone tilth.Entity
local function add_items(rows, zone)
  local take, leave, room = {}, {}, lots.room(zone)
  for index, crate in ipairs(lots.standing_in(zone, "lot")) do
    take[index] = row_of(crate)
  end
  for item, count in pairs(room > 0 and pack.contents() or {}) do
    count = math.min(count, room)
    local text = ("Leave %d %s"):format(count, pack.label(item):lower())
    local price_of = buildings.all[zone.prototype].price_of
    local price = price_of and price_of(zone, item)
    text = price and ("%s, at %d"):format(text, price) or text
    leave[#leave + 1] = lots.accepts(zone, item)
        and button(text, "leave", { zone = zone, item = item, count = count })
      or nil
  end
  rows[#rows + 1] = leave[1] and { label = "From the pack", buttons = leave }
  rows[#rows + 1] = take[1] and { label = "Here, with what overlapping zones hold", buttons = take }
end

tilth.panel("register", {}, function(tile)
  local rows = {}
  for register in tilth.entities({ component = "till", tile = tile }) do
    local zone = register.till.of
    local kind = zone.exists and buildings.all[zone.prototype]
    if kind then
      rows[#rows + 1] = { label = kind.label, text = zone.zone.size .. " tiles" }
      for _, row in ipairs(kind.register and kind.register(zone) or {}) do
        rows[#rows + 1] = row
      end
      add_tax(rows, zone.holding.title)
      add_items(rows, zone)
      rows[#rows + 1] = { buttons = { button("Remove this zone", "remove_zone", { zone = zone }) } }
    end
  end
  return rows[1] and rows
end)

tilth.panel("crate", {}, function(tile)
  local crate = tilth.entities({ component = "lot", tile = tile })()
  return crate and { { buttons = { row_of(crate) } } }
end)

tilth.panel("entrance", { on = "entrance" }, function(tile)
  local rows, place = {}, { map = tile.map, x = tile.x, y = tile.y }
  add_tax(rows, tilth.entities({ component = "area", tile = tile })())
  rows[#rows + 1] =
    { buttons = { button("Walk in", "enter", place), button("Demolish", "demolish", place) } }
  return rows
end)

tilth.action("wait", { args = { days = { is = "integer", min = 1, max = 3600 } } }, function(args)
  tilth.skip_days(args.days)
end)

tilth.panel(
  "estates",
  { key = "e", maps = "explorer", description = "Deeds, and what each estate earns." },
  function()
    local offers, rows =
      {}, {
        {
          label = "Skip ahead. Only the estates work meanwhile; the town stands still.",
          buttons = {
            button("Wait a day", "wait", { days = 1 }),
            button("A month", "wait", { days = 30 }),
          },
        },
      }
    for _, name in ipairs(tilth.list("building")) do
      local kind = buildings.all[name]
      offers[#offers + 1] =
        button(("%s %d"):format(kind.label, kind.price), "buy_deed", { kind = name })
    end
    rows[#rows + 1] = { label = "Buy a deed, then use it with Deed or Zone.", buttons = offers }
    local titles = {}
    for title in tilth.entities("deed") do
      titles[#titles + 1] = title
    end
    statements.add_rows(rows, titles)
    for purpose, amount in pairs(money.ledger()) do
      rows[#rows + 1] =
        { label = purpose:gsub("^%l", string.upper) .. " so far", text = ("%+d"):format(amount) }
    end
    return rows
  end
)

tilth.readout("date", { description = "The year, the month and the day." }, function()
  local date = tilth.date()
  return biomes.explorer() and ("%d/%d/%d"):format(date.year, date.month, date.day)
end)

tilth.readout("tile_zones", { label = "Zones", where = "inspector" }, function(tile)
  local labels = {}
  for zone in tilth.zones({ tile = tile }) do
    labels[#labels + 1] = (buildings.all[zone.prototype] or {}).label
  end
  return labels[1] and table.concat(labels, ", ")
end)
