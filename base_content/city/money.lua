-- The player's money and its books. A game has none, and everything is free, until its scenario
-- grants some.

local money = {}

tilth.variable("money")
tilth.variable("uses_money")

---A line of the budget. Costs are below 0.
---@alias city.Line { today: integer, yesterday: integer, total: integer }

tilth.on("init", function()
  tilth.storage.accounts = tilth.storage.accounts or { granted = 0, taxed = 0, spent = 0 }
  tilth.storage.lines = tilth.storage.lines or {}
end)

---All that has ever come in and gone out.
---@return { granted: integer, taxed: integer, spent: integer }
function money.accounts()
  return tilth.storage.accounts
end

---@return table<string, city.Line> by label
function money.lines()
  return tilth.storage.lines
end

---@param column "granted"|"taxed"|"spent"
---@param amount integer
---@param label string? of its line in the budget
function money.record(column, amount, label)
  local accounts, change = money.accounts(), column == "spent" and -amount or amount
  accounts[column] = accounts[column] + amount
  tilth.variables.money = tilth.variables.money + change
  if label and amount ~= 0 then
    local line = money.lines()[label] or { today = 0, yesterday = 0, total = 0 }
    money.lines()[label], line.today, line.total = line, line.today + change, line.total + change
  end
end

---@return integer? balance nil in a game without money
function money.balance()
  return tilth.variables.uses_money > 0 and math.floor(tilth.variables.money) or nil
end

---@param amount integer
---@param label string? of its line in the budget
function money.grant(amount, label)
  local is_first = not money.balance()
  tilth.variables.uses_money = 1
  money.record("granted", amount, label or not is_first and "Other income" or nil)
end

---@param price number
---@return boolean can
---@return string? reason
function money.can_pay(price)
  local balance = money.balance()
  if balance and balance < price and price > 0 then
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
  if balance and cost > math.max(balance, 0) then
    return ("costs %d; you can pay for %d"):format(cost, math.max(balance, 0) // math.ceil(price))
  end
  return balance and ("costs %d"):format(cost)
end

---@param price number
---@param label string? of its line in the budget
function money.pay(price, label)
  if money.balance() then
    money.record("spent", math.ceil(price), label or "Other costs")
  end
end

return money
