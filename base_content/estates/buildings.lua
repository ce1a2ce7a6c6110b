-- Kinds of building. Each is a kind of zone, a deed, an entrance and an area, all of one name.

local areas = require("areas")
local biomes = require("biomes:api")
local interiors = require("interiors")

local buildings = {
  ---@type table<string, table> each kind's options with its `name`, once mods have loaded
  all = {},
}

local OPTIONAL_FUNCTION = { is = "function", optional = true }

local declare = tilth.kind("building", {
  keys = {
    deed = { is = "number", min = 0 },
    tax = { is = "number", min = 0 },
    capacity = { is = "integer", min = 0, default = 5 },
    takes = { is = "text", optional = true },
    day = OPTIONAL_FUNCTION,
    month = OPTIONAL_FUNCTION,
    register = OPTIONAL_FUNCTION,
    price_of = OPTIONAL_FUNCTION,
  },
})

-- On whatever is taxed: the area of a building, or a zone that was drawn.
tilth.component("deed", {
  fields = {
    kind = "",
    since = 0,
    owed = 0,
    missed = 0,
    paid = 0,
    income = 0, -- of this month, as is the next
    costs = 0,
    last_income = 0,
    last_costs = 0,
  },
})

-- `title` is the entity with the deed.
tilth.component(
  "holding",
  { on = "zone", fields = { title = { is = "entity" }, register = { is = "entity" } } }
)
tilth.prototype("estate", { parent = "zone", components = { holding = {} } })

tilth.component("till", { fields = { of = { is = "entity" } } })
tilth.prototype("register", { sprite = "register", components = { till = {} } })

---@param title tilth.Entity? one with a deed
---@return boolean
function buildings.is_closed(title)
  return title ~= nil and title.exists and title.deed.missed > tilth.settings.warnings
end

---@param zone tilth.Entity
---@return boolean
function buildings.is_open(zone)
  return zone.zone.size > 0 and not buildings.is_closed(zone.holding.title)
end

---The entrance of a building, or the register of a zone that was drawn.
---@param title tilth.Entity
---@return tilth.Tile?
function buildings.place_of(title)
  local register = title.holding and title.holding.register
  return title.tile or register and register.exists and register.tile or nil
end

-- The keys that are not the kind's own.
local SHAPE =
  { color = true, fields = true, size = true, ground = true, floors = true, start = true }

---@param name string
---@param options table
---@return string full_name
function buildings.declare(name, options)
  local own, size = {}, options.size or { 6, 4 }
  for key, value in pairs(options) do
    own[key] = not SHAPE[key] and value or nil
  end
  local full_name, color = declare(name, own), options.color or "#b5523c"
  local label = options.label or name:gsub("_", " "):gsub("^%l", string.upper)
  tilth.component(name, { on = "tilth:zone", fields = options.fields })
  tilth.prototype(
    name,
    { parent = "estates:estate", color = color, components = { [full_name] = {} } }
  )
  tilth.tile(name, {
    label = label,
    description = options.description,
    groups = { "estate", "entrance" },
    color = color,
    sprite = interiors.facade(name .. "_facade", color),
    over = "city:wild",
    ["city:travel_cost"] = 20,
  })
  biomes.item(name .. "_deed", { label = label .. " deed", value = 0, groups = { "deed" } })
  local floors = options.floors
  if not floors then
    local room = interiors.room(full_name, size[1], size[2], options.ground or "estates:boards")
    floors = { ground = tilth.blueprint(name, room) }
  end
  areas.plan(name, { floors = floors, start = options.start })
  return full_name
end

---@param name string of a building
local function check_floors(name)
  for _, blueprint in pairs(tilth.get("plan", name).floors) do
    for _, zone in ipairs(tilth.get("blueprint", blueprint).zones or {}) do
      if zone.prototype == name then
        return
      end
    end
  end
  error(('no floor of the building "%s" has a zone whose prototype is "%s"'):format(name, name))
end

tilth.on("define", function()
  for _, name in ipairs(tilth.list("building")) do
    check_floors(name)
    local kind = tilth.get("building", name)
    kind.name, kind.label, kind.deed_item = name, tilth.get("tile", name).label, name .. "_deed"
    kind.price = math.ceil(kind.deed * tilth.settings.money_unit)
    kind.bill = math.ceil(kind.tax * tilth.settings.money_unit)
    buildings.all[name] = kind
  end
end)

for _, period in ipairs({ "day", "month" }) do
  tilth.on(period, { name = "run_" .. period, component = "holding" }, function(event)
    local kind = buildings.all[event.entity.prototype]
    if kind and kind[period] and buildings.is_open(event.entity) then
      kind[period](event.entity)
    end
  end)
end

---The zone of a building's own kind. This makes the floors that have to be looked at.
---@param area tilth.Entity
---@return tilth.Entity?
function buildings.zone_of(area)
  local plan = tilth.get("plan", area.area.plan)
  local zone = tilth.zones({ map = areas.floor(area), component = area.area.plan })()
  for floor in pairs(plan.floors) do
    zone = zone or tilth.zones({ map = areas.floor(area, floor), component = area.area.plan })()
  end
  return zone
end

---Keeps a zone's register on the last of its tiles.
---@param zone tilth.Entity
function buildings.place_register(zone)
  local holding, tiles = zone.holding, zone:tiles()
  local register = holding.register
  if not register or not register.exists then
    register = tilth.spawn("register", { till = { of = zone } })
  end
  holding.register, register.tile = register, tiles[#tiles]
end

---Starts the tax on an area or zone.
---@param title tilth.Entity
---@param kind string
function buildings.give_deed(title, kind)
  title.deed = { kind = kind, since = tilth.date().days }
end

---@param zone tilth.Entity
---@param title tilth.Entity? by default the zone, which is then taxed itself
function buildings.open(zone, title)
  if not title then
    buildings.give_deed(zone, zone.prototype)
  end
  zone.holding.title = title or zone
  zone:reshape({ owner = biomes.explorer() or false })
  buildings.place_register(zone)
end

---What stood in it stays where it is.
---@param zone tilth.Entity
function buildings.remove_zone(zone)
  local register = zone.holding.register
  if register and register.exists then
    register:remove()
  end
  zone:remove()
end

tilth.on("floor_made", { name = "open_zones" }, function(event)
  for _, zone in pairs(event.zones) do
    if zone.holding then
      buildings.open(zone, event.entity.deed and event.entity or nil)
    end
  end
end)

---An action's check, for a zone of this kind, or of any, that the explorer can run from here.
---@param zone tilth.Entity
---@param kind string?
---@return boolean can
---@return string? reason
function buildings.can_run(zone, kind)
  if not zone.holding or not buildings.all[zone.prototype] or kind and not zone[kind] then
    return false, "that is no " .. (kind and buildings.all[kind].label:lower() or "estate")
  elseif not zone.map or zone.map ~= (biomes.explorer() or {}).map then
    return false, "the explorer has to be there"
  elseif not buildings.is_open(zone) then
    return false, "it is closed until its tax is paid"
  end
  return true
end

return buildings
