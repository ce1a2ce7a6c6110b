-- The player's money. A game has none, and everything is free, until its scenario grants some.

local CITY_MAPS = require("maps")

local settings = tilth.settings
local TAX_TICKS = settings.tax_ticks

local money = {}

tilth.variable("money")
tilth.variable("uses_money")

tilth.on("init", function()
  tilth.storage.accounts = tilth.storage.accounts or { granted = 0, taxed = 0, spent = 0 }
end)

---All that has ever come in and gone out.
---@return { granted: integer, taxed: integer, spent: integer }
function money.accounts()
  return tilth.storage.accounts
end

---@param column "granted"|"taxed"|"spent"
---@param amount integer
local function record(column, amount)
  local accounts = money.accounts()
  accounts[column] = accounts[column] + amount
  tilth.variables.money = tilth.variables.money + (column == "spent" and -amount or amount)
end

---@return integer? balance nil in a game without money
function money.balance()
  return tilth.variables.uses_money > 0 and math.floor(tilth.variables.money) or nil
end

---@param amount integer
function money.grant(amount)
  tilth.variables.uses_money = 1
  record("granted", amount)
end

---@param price number
---@return boolean can
---@return string? reason
function money.can_pay(price)
  local balance = money.balance()
  if balance and balance < price then
    return false, ("that costs %d, and you have %d"):format(math.ceil(price), balance)
  end
  return true
end

---A tool's preview.
---@param count integer of tiles
---@param price number of each
---@return string?
function money.quote(count, price)
  local balance, cost = money.balance(), count * math.ceil(price)
  if balance and cost > balance then
    return ("costs %d; you can pay for %d"):format(cost, balance // math.ceil(price))
  end
  return balance and ("costs %d"):format(cost)
end

---@param price number
function money.pay(price)
  if money.balance() then
    record("spent", math.ceil(price))
  end
end

-- What each building paid in the last tax.
tilth.field("tax_paid", { integer = true })

tilth.rule("tax", { maps = CITY_MAPS, every = TAX_TICKS }, function(tile)
  tile.tax_paid = tilth.variables.uses_money > 0 and math.ceil(tile.wealth * settings.tax_rate) or 0
  tile.wealth = tile.wealth - tile.tax_paid
end)

tilth.on("tick", { name = "collect_tax", every = TAX_TICKS }, function()
  if not money.balance() then
    return
  end
  for _, map in ipairs(tilth.maps()) do
    if not map.paused and not map:has_tag(CITY_MAPS.without) then
      record("taxed", math.floor(map:sum("tax_paid")))
    end
  end
end)

return money
