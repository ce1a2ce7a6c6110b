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
function money.book(purpose, amount)
  if not city.balance() then
    return
  elseif amount > 0 then
    city.grant(amount)
  else
    city.pay(-amount)
  end
  local ledger = money.ledger()
  ledger[purpose] = (ledger[purpose] or 0) + amount
end

return money
