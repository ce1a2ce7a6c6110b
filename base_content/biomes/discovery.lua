-- Reaching the heart of a ruin or landmark gives its reward, once.

local city = require("city:api")
local explorer = require("explorer")
local kinds = require("kinds")
local pack = require("pack")

-- For the `entity` that has the component "site".
tilth.event("discovered")

local discovery = {}

-- Each find opens the next of these.
local PLANS = { "city:clinic", "city:school", "city:office" }

---For a scenario's setup.
function discovery.lock_buildings()
  tilth.storage.plans_found = 0
  for _, name in ipairs(PLANS) do
    city.lock(name, "the explorer has yet to find the plans for that, in a ruin or a landmark")
  end
end

---@param place tilth.Entity
---@param structure table
local function discover(place, structure)
  local gains = { pack.describe(structure.reward) }
  place.site.found = true
  for item, amount in pairs(structure.reward) do
    pack.add(item, amount)
  end
  if structure.money > 0 and city.balance() then
    city.grant(structure.money, "Finds")
    gains[#gains + 1] = ("%d in coin"):format(structure.money)
  end
  if structure.reveals > 0 then
    explorer.reveal(place.tile, structure.reveals)
    gains[#gains + 1] = "a wide view"
  end
  local plan = PLANS[(tilth.storage.plans_found or #PLANS) + 1]
  if plan then
    tilth.storage.plans_found = tilth.storage.plans_found + 1
    city.lock(plan, nil)
    gains[#gains + 1] = ("the plans for the %s"):format(plan:match("[^:]*$"))
  end
  if place.tile:is("cache") then
    place.tile.type = "floor"
  end
  local text = table.concat(gains, ", ", gains[1] == "" and 2 or 1)
  tilth.notify(
    ("Found: %s%s"):format(structure.label, text ~= "" and (", with " .. text) or ""),
    place.tile
  )
  tilth.emit("discovered", { entity = place, tile = place.tile })
end

tilth.on("footstep", { name = "discover" }, function(event)
  for place in tilth.entities({ component = "site", tile = event.tile }) do
    local structure = kinds.named.structure[place.site.structure]
    if structure and not place.site.found then
      discover(place, structure)
    end
  end
end)

-- An endless map has no trails to lead to them, so there one will do.
local LANDMARKS = 3

city.goal("landmarks", {
  label = "Find landmarks",
  description = "Send the explorer to the heart of each tower or monument, with Walk (W). "
    .. "The pack (I) makes gear against the dangers on the way.",
  maps = "biomes",
}, function(map)
  local found, all, nearest, least = 0, 0, nil, math.huge
  local from = explorer.get() or { x = 0, y = 0 }
  for place in tilth.entities({ component = "site", map = map }) do
    if (kinds.named.structure[place.site.structure] or {}).landmark then
      local distance = math.abs(place.x - from.x) + math.abs(place.y - from.y)
      found, all = found + (place.site.found and 1 or 0), all + 1
      if not place.site.found and distance < least then
        nearest, least = place.tile, distance
      end
    end
  end
  local need = map.lazy and 1 or math.min(LANDMARKS, all)
  return need > 0 and not map:has_tag("homestead") and found or nil, need, nil, nearest
end)

city.merit("finds", {
  points = function(map)
    local found = 0
    for place in tilth.entities({ component = "site", map = map }) do
      found = found + (place.site.found and 1 or 0)
    end
    return 100 * found
  end,
})

return discovery
