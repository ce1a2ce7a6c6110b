-- Each month's statement for each building.

local buildings = require("buildings")

local statements = {}

-- The buildings that the month's message names.
local MOST_NAMED = 6

---@param deed table
---@return string
local function label_of(deed)
  return (buildings.all[deed.kind] or { label = deed.kind }).label
end

tilth.on("month", { name = "issue_statements" }, function()
  local parts, total, count = {}, 0, 0
  for title in tilth.entities("deed") do
    local deed = title.deed
    local net = deed.income - deed.costs
    deed.last_income, deed.last_costs, deed.income, deed.costs = deed.income, deed.costs, 0, 0
    total, count = total + net, count + 1
    parts[#parts + 1] = count <= MOST_NAMED and ("%s %+d"):format(label_of(deed):lower(), net)
      or nil
  end
  if count > 0 then
    local more = count > MOST_NAMED and (" and %d more"):format(count - MOST_NAMED) or ""
    tilth.notify(
      ("Last month the estates made %+d: %s%s."):format(total, table.concat(parts, ", "), more)
    )
  end
end)

---Adds a table of last month to a panel.
---@param rows table[]
---@param titles tilth.Entity[]
function statements.add_rows(rows, titles)
  rows[#rows + 1] = titles[1] and { label = "Last month", cells = { "Took", "Paid" } }
  for _, title in ipairs(titles) do
    local deed = title.deed
    rows[#rows + 1] = { label = label_of(deed), cells = { deed.last_income, deed.last_costs } }
  end
end

return statements
