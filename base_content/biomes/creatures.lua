-- Creatures appear when their chunk is first active, move only while it is, and can be tamed.

local dice = require("dice")
local explorer = require("explorer")
local kinds = require("kinds")
local pack = require("pack")
local walking = require("walking")

local settings, variables = tilth.settings, tilth.variables

local MOVE_TICKS, SCENT, LOST = 8, 6, 20

-- One that `stays` is left to whichever mod keeps it.
tilth.component("creature", { fields = { tame = false, stays = false } })
tilth.component("follower")
tilth.prototype("animal", { color = "#f0e6d2", components = { creature = {} } })

tilth.vehicle("paws", { speed = 0.25, cost = "travel_cost", moves = 8 })

tilth.on("chunk_reached", { name = "populate" }, function(event)
  local area = event.area
  local roll = dice(area.x, area.y, 2)
  for _ = 1, settings.creatures_per_chunk do
    local x = area.x + math.floor(roll() * area.width)
    local tile = event.map:tile(x, area.y + math.floor(roll() * area.height))
    local creature = kinds.pick("creature", tile.biome, roll())
    if creature and tile:is("wild") then
      tilth.spawn(creature.name, { tile = tile })
    end
  end
end)

---@param difference integer
---@return integer
local function sign(difference)
  return difference > 0 and 1 or difference < 0 and -1 or 0
end

---@type table<string, table<string, number>> the odds of each kind of creature, by biome
local ranges = {}
tilth.on("define", function()
  for _, kind in ipairs(kinds.all.creature) do
    ranges[kind.name] = kind.odds
  end
end)

---@param animal tilth.Entity
---@param goal tilth.Tile beside it
local function step_to(animal, goal)
  local is_at_home = animal.follower or ranges[animal.prototype][goal.biome] and not goal:is("gate")
  if goal.exists and goal ~= animal.tile and is_at_home and not animal.journey then
    animal:travel("paws", { animal.tile, goal })
  end
end

---One that is beside the explorer stands still, so that it can be reached.
---@param animal tilth.Entity
---@param leader tilth.Tile
---@param nearest integer it makes for the explorer from farther than this
local function approach(animal, leader, nearest)
  local here = assert(animal.tile)
  local dx, dy = leader.x - here.x, leader.y - here.y
  local distance = math.max(math.abs(dx), math.abs(dy))
  if distance > nearest and ranges[animal.prototype] then
    step_to(animal, here:at(sign(dx), sign(dy)))
  end
end

-- The active area, for the rule. Its map is 0 while the explorer is elsewhere.
for _, part in ipairs({ "map", "x", "y", "width", "height" }) do
  tilth.variable("roaming_" .. part, { integer = true })
end

-- The tame keep near the explorer, and the fierce make for them.
tilth.on("tick", { name = "roam", every = MOVE_TICKS }, function()
  local leader, area, map = (explorer.get() or {}).tile, explorer.active_area()
  variables.roaming_map = leader and map and map == leader.map and map.id or 0
  for part, value in pairs(area or {}) do
    variables["roaming_" .. part] = value
  end
  if not leader then
    return
  end
  for animal in tilth.entities("follower") do
    if
      animal.map ~= leader.map
      or math.abs(animal.x - leader.x) + math.abs(animal.y - leader.y) > LOST
    then
      animal.tile = leader
    else
      approach(animal, leader, 2)
    end
  end
  for animal in tilth.entities({ component = "creature", tile = leader, radius = SCENT }) do
    local kind, creature = kinds.named.creature[animal.prototype], animal.creature
    local is_fierce = kind and kind.harm > 0 and not creature.tame and not creature.stays
    if is_fierce and map == leader.map and pack.count(kind.protection) == 0 then
      approach(animal, leader, 1)
    end
  end
end)

---@param tile tilth.Tile
---@return boolean
local function is_active(tile)
  local x, y = tile.x - variables.roaming_x, tile.y - variables.roaming_y
  local is_within = x >= 0
    and y >= 0
    and x < variables.roaming_width
    and y < variables.roaming_height
  return is_within and tile.map == tilth.map(variables.roaming_map)
end

-- The rest wander in their own biomes.
tilth.rule("wander", { each = "creature", every = MOVE_TICKS, phase = 1 }, function(animal)
  local here = animal.tile
  if here and is_active(here) and ranges[animal.prototype] and not animal.creature.stays then
    local goal = here:at(math.random(-1, 1), math.random(-1, 1))
    if is_active(goal) and here:count_entities("explorer", { radius = 1 }) == 0 then
      step_to(animal, goal)
    end
  end
end)

---A creature moves on while the explorer walks up, so one near the tile will do.
---@param tile tilth.Tile
---@return tilth.Entity?
local function wild_one_near(tile)
  for radius = 0, 4 do
    for animal in tilth.entities({ component = "creature", tile = tile, radius = radius }) do
      if not animal.creature.tame and kinds.named.creature[animal.prototype] then
        return animal
      end
    end
  end
end

tilth.action("tame", {
  tile = true,
  check = function(args)
    local animal = wild_one_near(args.tile)
    local kind = animal and kinds.named.creature[animal.prototype]
    if not animal or not kind then
      return false, "there is no wild creature there"
    elseif not kind.eats then
      return false, ("no food will tame a %s"):format(kind.label:lower())
    elseif pack.count(kind.eats) == 0 then
      return false,
        ("taming a %s takes %s"):format(kind.label:lower(), pack.label(kind.eats):lower())
    end
    return walking.can_reach(animal.tile)
  end,
}, function(args)
  local animal = assert(wild_one_near(args.tile))
  local kind = kinds.named.creature[animal.prototype]
  if not walking.is_at_hand(animal.tile) then
    return walking.go(animal.tile, "biomes:tame")
  end
  pack.add(kind.eats, -1)
  if math.random() < settings.taming_chance then
    animal.creature.tame, animal.follower = true, {}
  end
  local format = animal.creature.tame and "The %s is tame, and follows."
    or "The %s ate, but is still shy."
  tilth.notify(format:format(kind.label:lower()), animal.tile)
end)

tilth.tool("tamer", {
  label = "Tame",
  description = "Click a creature, and the explorer goes to offer it food.",
  key = "t",
  maps = "biomes",
  action = "tame",
  drag = "none",
})
