local biomes = require("biomes:api")
local buildings = require("buildings")
local lots = require("lots")
local pens = require("pens")

local settings = tilth.settings
local CREATURES = biomes.definitions.creature

local USUAL, VARIATION = 10, tilth.settings.variation

-- A young one's are drawn from its parent's. With the usual `yield` it gives 3 items a month.
tilth.component("traits", { fields = { build = USUAL, yield = USUAL } })

---@param zone tilth.Entity
---@return tilth.Entity? breeder while it lives in the pen
local function breeder_of(zone)
  local animal = zone.ranch.breeder
  local present = animal and animal.exists and animal.tile and zone:covers(animal.tile)
  return present and CREATURES[animal.prototype] and animal or nil
end

---@param zone tilth.Entity
---@return boolean
local function has_room(zone)
  return (#lots.standing_in(zone, "creature") + 1) * settings.tiles_per_animal <= zone.zone.size
end

---@param animal tilth.Entity
---@param zone tilth.Entity
local function pen(animal, zone)
  local tiles = zone:tiles()
  animal.tile, animal.follower = tiles[math.random(#tiles)], nil
  animal.creature, animal.traits, animal.penned = { tame = true, stays = true }, {}, { pen = zone }
end

---@param zone tilth.Entity
local function breed(zone)
  local parent = breeder_of(zone)
  if
    parent
    and has_room(zone)
    and math.random() * settings.birth_odds < CREATURES[parent.prototype].breeding
  then
    local young = tilth.spawn(parent.prototype)
    pen(young, zone)
    for _, trait in ipairs({ "build", "yield" }) do
      young.traits[trait] = math.max(parent.traits[trait] + math.random(-VARIATION, VARIATION), 1)
    end
    zone.ranch.births = zone.ranch.births + 1
    tilth.notify(("A %s was born."):format(CREATURES[parent.prototype].label:lower()), young.tile)
  end
end

---Where pens overlap, an animal gives to the first that is open.
---@param zone tilth.Entity
---@param animal tilth.Entity
---@return boolean
local function keeps(zone, animal)
  for other in tilth.zones({ component = "ranch", tile = animal.tile }) do
    if buildings.is_open(other) then
      return other == zone
    end
  end
  return false
end

buildings.declare("ranch", {
  description = "A tame breeder bears young here, and animals give produce.",
  deed = 80,
  tax = 1,
  color = "#d9893b",
  size = { 8, 5 },
  ground = "city:wild",
  fields = { breeder = { is = "entity" }, births = 0 },
  month = function(zone)
    for _, animal in ipairs(lots.standing_in(zone, "traits")) do
      local produce = (CREATURES[animal.prototype] or {}).produce
      local count = math.min(math.ceil(animal.traits.yield * 3 / USUAL), lots.room(zone))
      if produce and count > 0 and keeps(zone, animal) then
        lots.put(zone, produce, count)
      end
    end
    breed(zone)
  end,
  register = function(zone)
    local breeder, choices, animals = breeder_of(zone), {}, lots.standing_in(zone, "creature")
    for animal in tilth.entities("follower") do
      animals[#animals + 1] = not (animal.tile and zone:covers(animal.tile)) and animal or nil
    end
    for _, animal in ipairs(animals) do
      if animal ~= breeder and animal.creature.tame and CREATURES[animal.prototype] then
        local label = ("%s, yield %d"):format(
          CREATURES[animal.prototype].label,
          (animal.traits or {}).yield or USUAL
        )
        choices[#choices + 1] =
          { label = label, action = "estates:assign", args = { zone = zone, animal = animal } }
      end
    end
    return {
      { label = "Pen", text = pens.is_closed(zone) and "closed" or "open, so animals stray" },
      { label = "Breeder", text = breeder and CREATURES[breeder.prototype].label or "none" },
      {
        label = "Animals",
        text = ("%d of %d"):format(
          #lots.standing_in(zone, "creature"),
          zone.zone.size // settings.tiles_per_animal
        ),
      },
      {
        label = choices[1] and "Choose a breeder"
          or breeder and "Each month its animals give produce, which a shop can sell."
          or "Tame a creature, and bring it here.",
        buttons = choices,
      },
    }
  end,
})

tilth.action("assign", {
  args = { zone = "entity", animal = "entity" },
  check = function(args)
    local can, reason = buildings.can_run(args.zone, "estates:ranch")
    local animal = args.animal
    if not can then
      return false, reason
    elseif not (animal.creature and animal.creature.tame and CREATURES[animal.prototype]) then
      return false, "a breeder has to be a tame creature"
    end
    return animal.tile and args.zone:covers(animal.tile) or has_room(args.zone), "the pen is full"
  end,
}, function(args)
  pen(args.animal, args.zone)
  args.zone.ranch.breeder = args.animal
end)
