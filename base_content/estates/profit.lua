-- The goal of an estate that pays its way.

local city = require("city:api")
local money = require("money")

---@return integer takings so far
---@return integer tax so far
local function totals()
  local takings = 0
  for _, amount in pairs(money.ledger()) do
    takings = takings + math.max(amount, 0)
  end
  return takings, -(money.ledger().tax or 0)
end

tilth.on("init", function()
  tilth.storage.books = tilth.storage.books or { takings = 0, tax = 0 }
end)

tilth.on("month", { name = "close_books" }, function()
  local takings, tax = totals()
  local books = tilth.storage.books
  if takings + tax > 0 then
    tilth.storage.books = {
      takings = takings,
      tax = tax,
      last_month = { takings = takings - books.takings, tax = tax - books.tax },
    }
  end
end)

city.goal("profit", {
  label = "Run an estate that pays",
  description = "Take in more in one month than its tax. Estates (E) sells deeds; "
    .. "a shop sells what you gather, and a museum shows what you find.",
  maps = "biomes",
}, function()
  local month = tilth.storage.books.last_month
  if not month or month.tax == 0 then
    return 0, 1, "no tax was due last month"
  end
  return month.takings, month.tax + 1
end)
