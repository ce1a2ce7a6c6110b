-- Fences, and the animals inside them, which wander and stray through any gap.

local city = require("city:api")
local money = require("money")

local pens = {}

local STEP_TICKS = 24

-- One that is `homing` keeps to its pen, fence or none.
tilth.component("penned", { fields = { pen = { is = "entity" }, homing = false } })

-- Declared last, so that it has the types of every mod.
tilth.on("define", function()
  local passable = {}
  for _, name in ipairs(tilth.list("tile")) do
    local tile = tilth.get("tile", name)
    local is_open = (tile.layer or "tilth:type") == "tilth:type" and tile["city:travel_cost"] > 0
    for _, group in ipairs(tile.groups or {}) do
      is_open = is_open and group ~= "gate"
    end
    passable[#passable + 1] = is_open and name or nil
  end
  tilth.region("pasture", { of = passable })
end)

---Whether animals could go far from a zone, by way of one of its tiles.
---@param zone tilth.Entity
---@param tile tilth.Tile
---@return boolean
local function leaks(zone, tile)
  local pasture = tile:region("estates:pasture")
  return pasture ~= nil and (pasture.touches_edge or pasture.size > 2 * zone.zone.size + 20)
end

---@param zone tilth.Entity
---@return boolean
function pens.is_closed(zone)
  for _, tile in ipairs(zone:tiles()) do
    if leaks(zone, tile) then
      return false
    end
  end
  return true
end

---@param animal tilth.Entity
---@return tilth.Entity? zone while that keeps it
local function pen_of(animal)
  local zone = animal.penned.pen
  return animal.tile and animal.creature.stays and zone and zone.exists and zone or nil
end

tilth.on(
  "tick",
  { name = "wander_in_pen", component = "penned", every = STEP_TICKS, spread = true },
  function(event)
    local animal = event.entity
    local zone, here = pen_of(animal), animal.tile
    if not zone or not here or here.map.paused or animal.journey then
      return
    end
    local goal = here.neighbors[math.random(4)]
    local may_leave = not zone:covers(here) or not animal.penned.homing and leaks(zone, here)
    if goal.exists and goal:region("pasture") and (may_leave or zone:covers(goal)) then
      animal:travel("biomes:paws", { here, goal })
    end
  end
)

---@param animal tilth.Entity
---@return boolean
local function is_astray(animal)
  local zone = pen_of(animal)
  return zone ~= nil and not zone:covers(assert(animal.tile))
end

tilth.on("footstep", { name = "fetch_strays" }, function(event)
  for animal in tilth.entities({ component = "penned", tile = event.tile, radius = 1 }) do
    if is_astray(animal) then
      animal.creature.stays, animal.follower, animal.penned = false, {}, nil
    end
  end
end)

tilth.alert("strays", {
  description = "It gives nothing meanwhile. Walk up to it, and it follows. "
    .. "The register pens it again.",
}, function()
  for animal in tilth.entities("penned") do
    if is_astray(animal) then
      return { text = "An animal has strayed from its pen", tile = animal.tile }
    end
  end
end)

local PIECES = { Fence = "estates:fence", Gate = "estates:gate", Remove = "city:wild" }

tilth.action("fence", {
  tile = true,
  args = { piece = { is = "text", choices = { "Fence", "Gate", "Remove" } } },
  check = function(args)
    local tile = args.tile
    if tile.type == PIECES[args.piece] then
      return false, args.piece == "Remove" and "there is no fence there" or "that is there already"
    elseif not tile:is({ "wild", "fence" }) then
      return false, "a fence needs wild land"
    elseif tilth.entities({ tile = tile })() then
      return false, "something is in the way"
    end
    return city.can_pay(args.piece == "Remove" and 0 or tilth.settings.fence_price)
  end,
}, function(args)
  args.tile.type = PIECES[args.piece]
  money.book("fences", args.piece == "Remove" and 0 or -tilth.settings.fence_price)
end)

tilth.tool("fencer", {
  label = "Fence",
  description = "Click or drag to fence a pen. People pass a gate, and animals do not.",
  key = "n",
  maps = "explorer",
  action = "fence",
  choose = "piece",
  price = function(piece)
    return piece ~= "Remove" and city.balance() and ("%d a tile"):format(tilth.settings.fence_price)
  end,
  preview = function(uses)
    return uses[1].piece ~= "Remove" and city.quote(#uses, tilth.settings.fence_price) or nil
  end,
})

tilth.migration("0.2.0", function()
  for door in tilth.entities({ prototype = "door" }) do
    if door.tile and door.tile:is("city:wild") and door.tile:count("estates:fence") >= 2 then
      door.tile.type = "gate"
    end
  end
  for animal in tilth.entities("traits") do
    local zone = animal.tile and tilth.zones({ component = "ranch", tile = animal.tile })()
    animal.penned = zone and { pen = zone, homing = true } or nil
  end
end)

return pens
