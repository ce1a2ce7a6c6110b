-- The estates' share of the player's money, which is the city's.

local city = require("city:api")

local money = {}

tilth.on("init", function()
  tilth.storage.ledger = tilth.storage.ledger or {}
end)

---@return table<string, integer> by purpose: what has come in, or below 0 gone out
function money.ledger()
  return tilth.storage.ledger
end

---Does nothing in a game without money.
---@param purpose string
---@param amount integer below 0 to pay
---@param estate tilth.Entity? the zone or area on whose statement it goes
function money.book(purpose, amount, estate)
  local label = "Estates: " .. purpose
  if not city.balance() then
    return
  elseif amount > 0 then
    city.grant(amount, label)
  else
    city.pay(-amount, label)
  end
  local title = estate and (estate.holding and estate.holding.title or estate)
  if title and title.exists and title.deed then
    local column = amount > 0 and "income" or "costs"
    title.deed[column] = title.deed[column] + math.abs(amount)
  end
  local ledger = money.ledger()
  ledger[purpose] = (ledger[purpose] or 0) + amount
end

return money
