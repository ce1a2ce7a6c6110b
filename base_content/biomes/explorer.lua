-- The explorer, the fog that they lift, and the chunks that are active around them.

local weather = require("weather")

local settings = tilth.settings

local explorer = { CHUNK = 50, FULL_VIGOR = 100 }

local CHUNK, CLEAR, UNLOAD_TICKS = explorer.CHUNK, 4, 50

---@alias biomes.Area { x: integer, y: integer, width: integer, height: integer }

tilth.component("explorer", {
  fields = {
    vigor = explorer.FULL_VIGOR,
    home = { is = "tile" },
    dx = 0, -- the way in which they are steered
    dy = 0,
    errand = "", -- an action to take on arrival, at `target`
    target = { is = "tile" },
    suffering = "",
  },
})
tilth.prototype(
  "wanderer",
  { label = "Explorer", sprite = "explorer", components = { explorer = {} } }
)

-- From 0 to CLEAR, so that the fog has a soft edge.
tilth.field("explored", { integer = true })
tilth.effect("fog", { style = "fog", field = "explored", scale = CLEAR, maps = "biomes" })

-- A chunk, with `area`, is active for the first time.
tilth.event("chunk_reached")

-- 1 on all of such a chunk, which then takes no memory.
tilth.field("reached", { integer = true })

---@return tilth.Entity?
function explorer.get()
  local entity = tilth.storage.explorer
  return entity and entity.exists and entity.tile and entity or nil
end

---@param map tilth.Map
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return biomes.Area
local function clip(map, x, y, width, height)
  local west, north = math.max(x, 0), math.max(y, 0)
  local east, south = math.min(x + width, map.width), math.min(y + height, map.height)
  return { x = west, y = north, width = east - west, height = south - north }
end

---The chunks whose creatures move, and that are drawn in full.
---@return biomes.Area? area
---@return tilth.Map? map
function explorer.active_area()
  local active = tilth.storage.active
  if active and active.map.exists then
    return clip(active.map, active.x - CHUNK, active.y - CHUNK, 3 * CHUNK, 3 * CHUNK), active.map
  end
end

---@param center tilth.Tile
---@param radius number
---@param blocks string? the type or group that hides what is behind it
function explorer.reveal(center, radius, blocks)
  local map, x, y, reach = center.map, center.x, center.y, math.ceil(radius)
  local area = clip(map, x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
  map:generate(area.x, area.y, area.width, area.height)
  for _, tile in ipairs(map:visible({ from = center, radius = radius, blocks = blocks })) do
    if tile.explored < CLEAR then
      local light = (radius - math.sqrt((tile.x - x) ^ 2 + (tile.y - y) ^ 2)) // 1
      tile.explored = math.max(tile.explored, math.min(light, CLEAR))
    end
  end
end

---The active chunks follow only once the explorer is well past a border, so walking along one
---changes nothing.
---@param tile tilth.Tile
local function follow(tile)
  local active, map, slack = tilth.storage.active, tile.map, settings.slack
  local function is_near(at, first)
    return at >= first - slack and at < first + CHUNK + slack
  end
  if active and active.map == map and is_near(tile.x, active.x) and is_near(tile.y, active.y) then
    return
  end
  tilth.storage.active = { map = map, x = tile.x // CHUNK * CHUNK, y = tile.y // CHUNK * CHUNK }
  local area = assert(explorer.active_area())
  for y = area.y, area.y + area.height - 1, CHUNK do
    for x = area.x, area.x + area.width - 1, CHUNK do
      if map:tile(x, y).reached == 0 then
        local chunk = clip(map, x, y, CHUNK, CHUNK)
        map:fill("reached", 1, x, y, chunk.width, chunk.height)
        tilth.emit("chunk_reached", { tile = map:tile(x, y), area = chunk })
      end
    end
  end
end

---To be called wherever the explorer comes to stand.
---@param tile tilth.Tile
function explorer.look_around(tile)
  if tile.map:has_tag("biomes") then
    follow(tile)
    local clearness = (weather.at(tile) or { sight = 1 }).sight
    explorer.reveal(tile, 2 + settings.sight * clearness, "opaque")
  end
end

---Puts the explorer on a tile, making one if there is none.
---@param tile tilth.Tile
---@return tilth.Entity
function explorer.place(tile)
  local entity = tilth.storage.explorer
  if not entity or not entity.exists then
    entity = tilth.spawn("wanderer", { explorer = { home = tile } })
  end
  tilth.storage.explorer, entity.tile = entity, tile
  entity.explorer = { errand = "", dx = 0, dy = 0 }
  tile.map:set_tag("explorer")
  explorer.look_around(tile)
  return entity
end

tilth.on("tick", { name = "unload_far_chunks", every = UNLOAD_TICKS }, function()
  local area, map = explorer.active_area()
  if area and map then
    map:unload(area.x, area.y, area.width, area.height)
  end
end)

tilth.avatar("explorer", { steer = "steer" }, function()
  local entity, area, map = explorer.get(), explorer.active_area()
  return entity and { entity = entity, detail = entity.map == map and area or nil }
end)

return explorer
