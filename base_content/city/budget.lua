-- Each day's taxes, upkeep and interest; the loan; and the panel that lists them.

local CITY_MAPS = require("maps")
local icons = require("art.icons")
local is_in = require("groups")
local money = require("money")
local shapes = require("shapes")

local settings, variables = tilth.settings, tilth.variables
local TAX_TICKS, LOAN = settings.tax_ticks, settings.loan_size

-- The days over which the trend is taken.
local TREND_DAYS = 5

local budget = {}

tilth.variable("loan", { integer = true })

-- What a town that was built before there was upkeep is paid toward it each day.
tilth.variable("endowment", { integer = true })

-- What each building paid in the last tax.
tilth.field("tax_paid", { integer = true })

tilth.rule("tax", { maps = CITY_MAPS, every = TAX_TICKS }, function(tile)
  tile.tax_paid = variables.uses_money > 0 and math.ceil(tile.wealth * settings.tax_rate) or 0
  tile.wealth = tile.wealth - tile.tax_paid
end)

-- What the town maintains: all that is developed, and the ways that the player has paid for.
tilth.field("building_upkeep")
tilth.field("service_upkeep")
tilth.field("way_upkeep")

tilth.rule("assess", { maps = CITY_MAPS, every = TAX_TICKS, phase = TAX_TICKS - 1 }, function(tile)
  local is_service = tile:is({ "school", "clinic" })
  local upkeep = tile:is("developed") and tile.upkeep * tile.density or 0
  tile.building_upkeep, tile.service_upkeep = is_service and 0 or upkeep, is_service and upkeep or 0
  tile.way_upkeep = tile:is("way") and tile.paid > 0 and tile.upkeep or 0
end)

---@param field string
---@return integer
local function total(field)
  local sum = 0
  for _, map in ipairs(tilth.maps()) do
    sum = sum + (not map.paused and not map:has_tag(CITY_MAPS.without) and map:sum(field) or 0)
  end
  return math.floor(sum + 0.5)
end

---@return boolean
local function can_owe()
  return (tilth.map(1) or false) and tilth.map():has_tag("stakes")
end

---@return { [1]: string, [2]: integer }[] costs each with its label
local function list_costs()
  local has_hall = can_owe() and tilth.map():count("developed") > 0
  return {
    { "Administration", has_hall and settings.administration or 0 },
    { "Upkeep of buildings", total("building_upkeep") },
    { "Schools and clinics", total("service_upkeep") },
    { "Upkeep of roads", total("way_upkeep") },
    { "Interest", math.ceil(variables.loan * settings.interest) },
  }
end

---The mean of the last days' taxes, less their running costs.
---@return number
function budget.trend()
  local sum, days = 0, tilth.storage.trend or {}
  for _, net in ipairs(days) do
    sum = sum + net
  end
  return sum / math.max(#days, 1)
end

-- Where the game cannot be lost, costs stop at the money that there is.
tilth.on("tick", { name = "collect_tax", every = TAX_TICKS }, function()
  local before = money.balance()
  if not before then
    return
  end
  money.record("taxed", total("tax_paid"), "Taxes")
  local spent = 0
  for _, cost in ipairs(list_costs()) do
    local amount = can_owe() and cost[2] or math.min(cost[2], math.max(money.balance() or 0, 0))
    money.pay(amount, cost[1])
    spent = spent + amount
  end
  money.grant(math.min(variables.endowment, spent), "Endowment")
  for _, line in pairs(money.lines()) do
    line.today, line.yesterday = 0, line.today
  end
  local days = tilth.storage.trend or {}
  tilth.storage.trend, days[#days + 1] = days, money.balance() - before
  if #days > TREND_DAYS then
    table.remove(days, 1)
  end
end)

tilth.migration("0.2.0", function()
  local upkeep = 0
  for _, map in ipairs(tilth.maps()) do
    for _, name in ipairs(not map:has_tag(CITY_MAPS.without) and tilth.list("tile") or {}) do
      local tile = tilth.get("tile", name)
      upkeep = upkeep + (is_in(name, "developed") and map:count(name) * tile.upkeep or 0)
    end
  end
  variables.endowment, tilth.storage.lines = math.ceil(upkeep), {}
end)

tilth.action("borrow", {
  check = function()
    if not money.balance() then
      return false, "everything is free here"
    end
    return variables.loan + LOAN <= settings.loan_limit, "the bank will lend no more"
  end,
}, function()
  variables.loan = variables.loan + LOAN
  money.grant(LOAN, "Loans")
end)

tilth.action("repay", {
  check = function()
    if variables.loan == 0 then
      return false, "there is no loan"
    end
    return money.can_pay(math.min(LOAN, variables.loan))
  end,
}, function()
  local amount = math.min(LOAN, variables.loan)
  variables.loan = variables.loan - amount
  money.pay(amount, "Loans")
end)

---@param amount integer
---@return string
local function signed(amount)
  return amount == 0 and "0" or ("%+d"):format(amount)
end

tilth.panel("budget", {
  key = "u",
  description = "Income, costs and loans.",
  icon = shapes.sprite("budget", icons.coins, false),
}, function()
  if not money.balance() then
    return { { label = "Everything is free in this scenario." } }
  end
  local rows, yesterday, all = { { cells = { "Last day", "In all" } } }, 0, 0
  for _, is_income in ipairs({ true, false }) do
    for label, line in pairs(money.lines()) do
      if (line.total > 0) == is_income then
        rows[#rows + 1] = { label = label, cells = { signed(line.yesterday), signed(line.total) } }
        yesterday, all = yesterday + line.yesterday, all + line.total
      end
    end
  end
  rows[#rows + 1] = { label = "Together", cells = { signed(yesterday), signed(all) } }
  table.insert(rows, 1, {
    label = ("Owed, at %g%% a day"):format(100 * settings.interest),
    text = ("%d of %d"):format(variables.loan, settings.loan_limit),
    buttons = {
      { label = ("Borrow %d"):format(LOAN), action = "borrow" },
      { label = ("Repay %d"):format(LOAN), action = "repay" },
    },
  })
  return rows
end)

tilth.readout("balance", { label = "Money" }, money.balance)

tilth.readout("trend", {
  label = "Trend",
  description = "A day's taxes less its costs, as the mean of the last days. See the budget (U).",
}, function()
  return money.balance() and signed(math.floor(budget.trend() + 0.5))
end)

return budget
