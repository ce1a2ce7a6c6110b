-- Each deed is billed every 30 days from the day that it was used. Bills that the player cannot pay
-- bring warnings, and then close the building until they are paid.

local buildings = require("buildings")
local city = require("city:api")
local money = require("money")

local MONTH = 30

---@param title tilth.Entity
local function settle(title)
  local deed = title.deed
  money.book("tax", -deed.owed, title)
  deed.paid, deed.owed, deed.missed = deed.paid + deed.owed, 0, 0
end

-- Before the day's business, so that a building is not open on the day that it closes.
tilth.on("day", { name = "bill", component = "deed", before = "run_day" }, function(event)
  local title = event.entity
  local deed = title.deed
  local kind = (tilth.date().days - deed.since) % MONTH == 0 and buildings.all[deed.kind]
  if not kind then
    return
  end
  deed.owed = deed.owed + kind.bill
  if city.can_pay(deed.owed) then
    return settle(title)
  end
  deed.missed = deed.missed + 1
  local format = buildings.is_closed(title) and "The %s is closed until its tax of %d is paid."
    or "The %s owes %d in tax, and will be closed if that goes on."
  tilth.notify(format:format(kind.label:lower(), deed.owed), buildings.place_of(title))
end)

tilth.action("pay_arrears", {
  args = { title = "entity" },
  check = function(args)
    if not args.title.deed or args.title.deed.owed == 0 then
      return false, "nothing is owed on that"
    end
    return city.can_pay(args.title.deed.owed)
  end,
}, function(args)
  settle(args.title)
end)

tilth.alert("arrears", { description = "Its register takes the payment." }, function()
  local worst
  for title in tilth.entities("deed") do
    worst = buildings.all[title.deed.kind]
        and title.deed.missed > (worst and worst.deed.missed or 0)
        and title
      or worst
  end
  if worst then
    local format = buildings.is_closed(worst) and "The %s is closed until its tax of %d is paid"
      or "The %s owes %d in tax, and will be closed"
    return {
      text = format:format(buildings.all[worst.deed.kind].label:lower(), worst.deed.owed),
      tile = buildings.place_of(worst),
    }
  end
end)
