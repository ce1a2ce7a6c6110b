-- Elk, and the cougars that hunt them, on a map with the tag "meadow". Each needs connected habitat
-- of some size. They come in by themselves where there is enough, and leave where there is not.

local is_in = require("groups")
local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon
local settings = tilth.settings

local MAPS, STEP_TICKS = "meadow", 12

-- Chances in a step: that a habitat with room gains one from outside, and that one too many leaves.
local ARRIVAL, DEPARTURE = 0.04, 0.03

tilth.region("range", { of = "habitat", overlay = { label = "Habitats" } })
tilth.field("grazers", { integer = true })
tilth.field("hunters", { integer = true })
tilth.property("roaming_cost", { description = "For wild animals; 0 keeps them out." })
tilth.field("to_prey", { distance = { having = "grazers", cost = "roaming_cost", max = 40 } })

tilth.on("define", function()
  for _, name in ipairs(tilth.list("tile")) do
    if is_in(name, "habitat") then
      tilth.patch("tile", name, { roaming_cost = 1 })
    end
  end
end)

---@param coat string
---@param legs string
---@param height number of the legs
---@return tilth.SpriteShape[]
local function animal(coat, legs, height)
  local back = 9 - height
  return {
    box(legs, 3.6, back + 4, 1.3, height + 1),
    box(legs, 9.2, back + 4, 1.3, height + 1),
    oval(coat, 2.4, back, 9.4, 5.4),
    oval(legs, 10, back - 2, 4.4, 3.6),
  }
end

tilth.component("grazer")
tilth.component("hunter", { fields = { hunger = 0 } })
tilth.prototype("elk", {
  components = { grazer = {} },
  sprite = shapes.sprite(
    "elk",
    shapes.moved({
      animal("#b98550", "#6b4526", 3.5),
      oval("#efe2c4", 2, 6, 2.6, 3),
      polygon("#efe2c4", 11.4, 4, 8.6, -0.5, 11.8, 2, 14.6, -0.5, 12.6, 4),
    }, 0.75, 2, 3.5)
  ),
})
tilth.prototype("cougar", {
  sprite = shapes.sprite(
    "cougar",
    shapes.moved({
      animal("#f0c060", "#d99a3c", 1.5),
      polygon("#d99a3c", 3, 9, -1, 6, -0.4, 5.2, 3.6, 8),
    }, 0.8, 2, 3)
  ),
  components = { hunter = {} },
})

---@param range tilth.Region?
---@return number
local function room_for_elk(range)
  return range and range.size >= settings.herd_habitat and range:sum("forage") / settings.elk_forage
    or 0
end

---@param range tilth.Region?
---@return integer
local function room_for_cougars(range)
  return range and range.size >= settings.hunter_habitat and range.size // settings.hunter_territory
    or 0
end

tilth.event("elk_arrives")
tilth.event("cougar_arrives")
tilth.event("cougar_leaves")

tilth.rule("count_wildlife", { maps = MAPS, every = STEP_TICKS, phase = 2 }, function(tile)
  tile.grazers, tile.hunters = tile:count_entities("grazer"), tile:count_entities("hunter")
end)

tilth.rule("migrate", { maps = MAPS, on = "wild", every = STEP_TICKS, phase = 3 }, function(tile)
  local range = tile:region("range")
  if range and tile:random() * range.size < ARRIVAL then
    local elk, cougars = range:sum("grazers"), range:sum("hunters")
    if elk < math.min(room_for_elk(range), 4) then
      tile:emit("elk_arrives")
    elseif cougars < room_for_cougars(range) and elk >= settings.hunter_prey * (cougars + 1) then
      tile:emit("cougar_arrives")
    end
  end
end)

tilth.on("elk_arrives", { name = "welcome_elk" }, function(event)
  tilth.spawn("elk", { tile = event.tile })
end)

tilth.on("cougar_arrives", { name = "welcome_cougar" }, function(event)
  tilth.spawn("cougar", { tile = event.tile })
  tilth.notify("A cougar has come to hunt here.", event.tile)
end)

---@param entity tilth.Entity
---@param goal tilth.Tile?
local function step(entity, goal)
  if goal and goal.exists and goal:is("habitat") then
    entity.tile = goal
  end
end

-- An elk keeps near others, and bears young while the land feeds more than there are.
tilth.rule("graze", { each = "grazer", maps = MAPS, every = STEP_TICKS, phase = 4 }, function(elk)
  local here = assert(elk.tile)
  local range = here:region("range")
  local room, herd = room_for_elk(range), range and range:sum("grazers") or 1
  local goal = here.neighbors[math.random(7)] ---@type tilth.Tile?
  local is_lonely = goal
    and goal:count_entities("grazer", { radius = 2 })
      < here:count_entities("grazer", { radius = 2 })
  if not here:is("habitat") then
    goal = here:uphill("roaming_cost")
  end
  if goal and goal.grazers == 0 and (not is_lonely or math.random() < 0.3) then
    step(elk, goal)
  end
  if herd > room and math.random() < DEPARTURE then
    elk:remove()
  elseif herd >= 2 and math.random() * room < settings.elk_births * STEP_TICKS * (room - herd) then
    tilth.spawn("elk", { tile = here })
  end
end)

tilth.rule("hunt", { each = "hunter", maps = MAPS, every = STEP_TICKS, phase = 5 }, function(cougar)
  local here, hunter = assert(cougar.tile), cougar.hunter
  local range = here:region("range")
  hunter.hunger = hunter.hunger + STEP_TICKS
  local is_hungry = hunter.hunger >= settings.hunter_ticks
  step(cougar, is_hungry and here:downhill("to_prey") or here.neighbors[math.random(5)])
  local prey = is_hungry and cougar.tile:entity("grazer")
  if prey then
    prey:remove()
    hunter.hunger = 0
  end
  local is_crowded = not range or range:sum("hunters") > room_for_cougars(range)
  if hunter.hunger >= 2 * settings.hunter_ticks or is_crowded and math.random() < DEPARTURE then
    cougar.tile:emit("cougar_leaves")
    cougar:remove()
  end
end)

tilth.on("cougar_leaves", { name = "miss_cougar" }, function(event)
  local range = event.tile:region("range")
  local is_cramped = not range or range:sum("hunters") > room_for_cougars(range)
  tilth.notify(
    is_cramped and "A cougar has left: its habitat is too small."
      or "A cougar has left: it found no elk.",
    event.tile
  )
end)

---@param map tilth.Map
---@return tilth.Region?
local function largest_range(map)
  local largest
  for _, range in ipairs(map:regions("range")) do
    largest = (not largest or range.size > largest.size) and range or largest
  end
  return largest
end

tilth.readout(
  "wildlife",
  { maps = MAPS, description = "The overlay Habitats shows where they can go." },
  function(map)
    local cougars = math.floor(map:sum("hunters"))
    return ("%.0f elk, %d %s"):format(
      map:sum("grazers"),
      cougars,
      cougars == 1 and "cougar" or "cougars"
    )
  end
)

tilth.readout("tile_range", { label = "Habitat", where = "inspector", maps = MAPS }, function(tile)
  local range = tile:region("range")
  return range
    and ("%d tiles; feeds %.0f elk, %d cougars"):format(
      range.size,
      room_for_elk(range) // 1,
      room_for_cougars(range)
    )
end)

tilth.alert("scraps", {
  description = "Roads, buildings and water cut the wild land apart.",
  maps = MAPS,
  urgency = 1,
}, function(map)
  local range = largest_range(map)
  return map.size > 2 * settings.herd_habitat
    and room_for_elk(range) == 0
    and ("The wild land is in scraps: a herd needs %d tiles in one piece"):format(
      settings.herd_habitat
    )
end)

tilth.chart("elk", { maps = MAPS, color = "#b98550" }, function(map)
  return map:sum("grazers")
end)

return { largest_range = largest_range }
