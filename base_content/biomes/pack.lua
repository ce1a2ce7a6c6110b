-- What the explorer carries, and the gear that is made from it. Gear protects by being carried.

local kinds = require("kinds")

local pack = {}

tilth.on("init", function()
  tilth.storage.pack = tilth.storage.pack or {}
end)

---@return table<string, integer> by full name; not to be changed
function pack.contents()
  return tilth.storage.pack
end

---The full name of an item, which may be given by its short one.
---@param name string
---@return string
function pack.item(name)
  if kinds.named.item[name] or pack.contents()[name] then
    return name
  end
  local found = {}
  for _, item in ipairs(kinds.all.item) do
    found[#found + 1] = item.name:match("[^:]*$") == name and item.name or nil
  end
  if found[2] then
    error(('"%s" could be "%s" or "%s"; give the full name'):format(name, found[1], found[2]), 3)
  end
  return found[1] or error(('there is no item named "%s"'):format(name), 3)
end

---@param item string?
---@return integer
function pack.count(item)
  return pack.contents()[item and not item:find(":", 1, true) and pack.item(item) or item] or 0
end

---@param item string
---@return string
function pack.label(item)
  return (kinds.named.item[item] or { label = item }).label
end

---Takes the name as it is, for what may have outlived its definition.
---@param item string
---@param amount integer
function pack.stow(item, amount)
  local contents = pack.contents()
  local count = (contents[item] or 0) + amount
  assert(count >= 0, "the pack does not hold that much")
  contents[item] = count > 0 and count or nil
end

---@param item string
---@param amount integer negative to take some out
function pack.add(item, amount)
  pack.stow(pack.item(item), amount)
end

---@param items table<string, integer>
---@return string such as "2 wood, 1 berries"
function pack.describe(items)
  local parts = {}
  for item, amount in pairs(items) do
    parts[#parts + 1] = ("%d %s"):format(amount, pack.label(item):lower())
  end
  return table.concat(parts, ", ")
end

tilth.action("craft", {
  args = { item = "text" },
  check = function(args)
    local item = kinds.named.item[args.item]
    if not item or not next(item.made_of) then
      return false, ("%q cannot be made"):format(args.item)
    end
    for part, amount in pairs(item.made_of) do
      if pack.count(part) < amount then
        return false, "that takes " .. pack.describe(item.made_of)
      end
    end
  end,
}, function(args)
  for part, amount in pairs(kinds.named.item[args.item].made_of) do
    pack.add(part, -amount)
  end
  pack.add(args.item, 1)
end)

tilth.panel(
  "pack",
  { key = "i", maps = "explorer", description = "What the explorer carries, and can make." },
  function()
    local rows = {}
    for item, amount in pairs(pack.contents()) do
      rows[1] = rows[1] or { cells = { "Have", "Worth" } }
      local value = (kinds.named.item[item] or { value = 0 }).value
      rows[#rows + 1] = { label = pack.label(item), cells = { amount, value > 0 and value or "" } }
    end
    rows[1] = rows[1] or { label = "Empty. Gather from trees, rocks and plants." }
    for _, item in ipairs(kinds.all.item) do
      if next(item.made_of) and pack.count(item.name) == 0 then
        local make =
          { label = "Make " .. item.label:lower(), action = "craft", args = { item = item.name } }
        local recipe = ("%s It takes %s."):format(
          item.description or "",
          pack.describe(item.made_of)
        )
        rows[#rows + 1] = { label = recipe:match("%S.*"), buttons = { make } }
      end
    end
    return rows
  end
)

return pack
