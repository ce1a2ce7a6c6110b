-- On a map with the tag "meadow", healthy wild land grows from meadow to scrub to woodland. Heat,
-- wheels and grazing set it back.

local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon
local settings = tilth.settings

local MAPS, GROW_TICKS = "meadow", 50

-- The maturity from which land is each of these, and the most that it can have.
local MEADOW, SCRUB, WOODLAND, MATURE = 4, 35, 70, 100

-- What a check takes from land that is sick, driven over or grazed.
local SICKENED, TRAMPLED, GRAZED = 3, 6, 2

tilth.layer("plants", { on = "wild", opacity = 0.5 })
tilth.property("forage", { layer = "plants", description = "What it gives a herd to eat." })
tilth.field("maturity", {
  overlay = {
    label = "Plant growth",
    max = MATURE,
    on = "wild",
    colors = { "#c8b878", "#8fbf5a", "#1f5c38" },
  },
})

---@param ... number x, y, width and height
---@return tilth.SpriteShape
local function shade(...)
  return { color = "#0c2434", opacity = 0.25, oval = { ... } }
end

---@param x number
---@param y number of its foot
---@return tilth.SpriteShape[]
local function tuft(x, y)
  return {
    polygon("#3c8650", x - 0.9, y, x - 1.6, y - 2.2, x, y),
    polygon("#67b570", x - 0.5, y, x + 0.1, y - 2.8, x + 0.5, y),
    polygon("#3c8650", x, y, x + 1.7, y - 1.9, x + 0.9, y),
  }
end

---@param x number
---@param y number
---@param color string
---@return tilth.SpriteShape[]
local function flower(x, y, color)
  return { oval("#3c8650", x - 0.6, y + 0.6, 2.4, 1.1), oval(color, x, y, 1.2, 1.2) }
end

---@param x number
---@param y number
---@param size number
---@return tilth.SpriteShape[]
local function shrub(x, y, size)
  return {
    shade(x + 0.3 * size, y + 0.55 * size, size, 0.45 * size),
    oval("#28663c", x, y, size, 0.85 * size),
    oval("#3f8f4c", x + 0.05 * size, y, 0.75 * size, 0.6 * size),
    oval("#74b862", x + 0.18 * size, y + 0.1 * size, 0.32 * size, 0.22 * size),
  }
end

---@param x number
---@param y number of its foot
---@param size number
---@return tilth.SpriteShape[]
local function tree(x, y, size)
  return {
    shade(x - 0.2 * size, y - 0.15 * size, 0.9 * size, 0.3 * size),
    box("#5a3d26", x - 0.07 * size, y - 0.4 * size, 0.14 * size, 0.4 * size),
    oval("#1f5a36", x - 0.5 * size, y - 1.2 * size, size, 0.95 * size),
    oval("#2f7a40", x - 0.46 * size, y - 1.2 * size, 0.78 * size, 0.68 * size),
    oval("#5aa352", x - 0.3 * size, y - 1.1 * size, 0.34 * size, 0.24 * size),
  }
end

---@param name string
---@param options table
---@param looks table[] the shapes of each
local function stage(name, options, looks)
  options.layer, options.soft = "plants", true
  options.sprite = shapes.sprites(name, looks, false)
  tilth.tile(name, options)
end

---@param x number
---@param y number of its foot
---@param size number
---@return tilth.SpriteShape[]
local function fir(x, y, size)
  return {
    shade(x - 0.2 * size, y - 0.15 * size, 0.75 * size, 0.26 * size),
    polygon(
      "#173f34",
      x - 0.42 * size,
      y - 0.1 * size,
      x,
      y - 1.1 * size,
      x + 0.42 * size,
      y - 0.1 * size
    ),
    polygon(
      "#22553c",
      x - 0.33 * size,
      y - 0.55 * size,
      x,
      y - 1.4 * size,
      x + 0.33 * size,
      y - 0.55 * size
    ),
    polygon(
      "#437f4c",
      x - 0.33 * size,
      y - 0.55 * size,
      x,
      y - 1.4 * size,
      x - 0.04 * size,
      y - 0.55 * size
    ),
  }
end

local CREAM, GOLD, PINK = "#f4ecc8", "#f0c85a", "#e8a0b4"

stage("meadow", { color = "#7fb45a", forage = 0.5 }, {
  { tuft(3, 5), tuft(12, 13), tuft(6, 11), tuft(10, 3) },
  { tuft(12, 4), tuft(5, 14), tuft(14, 6), tuft(3, 7) },
  { tuft(3, 12), flower(11, 3, CREAM), flower(13, 5, CREAM), tuft(10, 14) },
  { tuft(13, 12), flower(3, 3, GOLD), flower(4, 12, PINK), tuft(9, 7) },
  { shrub(8, 7, 4), tuft(3, 14), tuft(4, 4), flower(13, 2, GOLD) },
  { tuft(7, 5), tuft(9, 6), tuft(13, 15), flower(2, 10, CREAM) },
})
stage("scrub", { color = "#47924f", forage = 1 }, {
  { shrub(1, 1, 6.5), shrub(8, 8, 5.5), tuft(4, 14) },
  { shrub(9, 1, 4.5), shrub(2, 6, 5), shrub(8.5, 9, 6), tuft(4, 4) },
  { shrub(6, 2, 7.5), tuft(12, 14), shrub(1, 10, 4) },
  { tree(6, 10, 7), shrub(10, 10, 4.5), tuft(13, 4) },
  { shrub(2, 3, 4), fir(10, 12, 7), tuft(4, 14) },
  { shrub(1, 7, 7), flower(3, 8, CREAM), flower(5, 10, CREAM), shrub(10, 2, 4.5) },
})
stage("woodland", { color = "#1f5c38", forage = 1.25 }, {
  { tree(4, 8, 10), tree(11, 15, 11) },
  { tree(12, 8, 10.5), tree(4.5, 15, 10) },
  { fir(3, 7, 8), tree(9, 15, 13) },
  { fir(11, 8, 10), fir(4, 12, 10), fir(11.5, 16, 9) },
  { tree(5, 9, 11), fir(12, 15, 11), shrub(1, 11, 5) },
  { fir(5, 8, 9), tree(12, 11, 9), tree(5, 16, 9) },
})

---@param tile tilth.Tile
---@param maturity number
local function grow_to(tile, maturity)
  tile.maturity, tile.plants = maturity, nil
  for _, step in ipairs({ { MEADOW, "meadow" }, { SCRUB, "scrub" }, { WOODLAND, "woodland" } }) do
    if maturity >= step[1] then
      tile.plants = step[2]
    end
  end
end

tilth.rule("sow_meadow", { when = "generated", maps = MAPS }, function(tile)
  local patch = 95 * tilth.noise(tile.x / 6.5, tile.y / 6.5, 90) + 30 * tile:random()
  grow_to(tile, math.min(math.max(24 + patch, MEADOW), MATURE))
end)

-- Beside a building or a road, land is kept as scrub.
tilth.rule("succession", { maps = MAPS, every = GROW_TICKS, phase = 11 }, function(tile)
  local is_healthy = tile.health >= settings.healthy_share * settings.max_health
  local change = (
    is_healthy and 2 * tile:random() * GROW_TICKS * WOODLAND / settings.woodland_ticks or -SICKENED
  )
    - (tile.traffic >= 0.5 and TRAMPLED or 0)
    - GRAZED * tile.grazers
  local most = tile:count({ "developed", "way" }) > 0 and WOODLAND - 1 or MATURE
  grow_to(
    tile,
    tile:is("wild") and not tile.deposit and math.min(math.max(tile.maturity + change, 0), most)
      or 0
  )
end)

tilth.readout(
  "tile_plants",
  { label = "Plants", where = "inspector", on = "wild", maps = MAPS },
  function(tile)
    return tile.deposit and "an outcrop of rock"
      or tile.plants and tile.plants:match("[^:]*$")
      or "bare"
  end
)
