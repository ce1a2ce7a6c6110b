-- Places ruins and landmarks.

local dice = require("dice")
local explorer = require("explorer")
local kinds = require("kinds")
local read_design = require("making.design")

local settings = tilth.settings

local structures = {}

local TRIES, SPACING, EDGE = 300, 75, 6

-- A landmark is seen from afar, with this much land around it.
local GLIMPSE = 8

local TYPES = { ["#"] = "wall", ["."] = "floor", ["*"] = "floor" }

-- On the heart of each structure.
tilth.component("site", { fields = { structure = "", found = false } })
tilth.prototype("place", { components = { site = {} } })

---@param structure table
---@return biomes.Design
local function design_of(structure)
  local design, problem = read_design(structure.design)
  return design or error(('the design of "%s" %s'):format(structure.name, problem))
end

---Refuses at once what could never be placed.
---@param width integer
---@param height integer
---@param room string what they are the size of
function structures.check_sizes(width, height, room)
  for _, structure in ipairs(kinds.all.structure) do
    local design = design_of(structure)
    if design.width + 2 > width or design.height + 2 > height then
      local format = 'the structure "%s" is %dx%d with the land around it, larger than %s of %dx%d'
      error(format:format(structure.name, design.width + 2, design.height + 2, room, width, height))
    end
  end
end

---@param structure table
---@param tile tilth.Tile
---@return boolean
local function suits(structure, tile)
  for _, biome in ipairs(structure.biomes) do
    if tile.biome == biome then
      return true
    end
  end
  return #structure.biomes == 0
end

---Builds it with its corner at x, y, if that and the tiles around are all wild land.
---@param map tilth.Map
---@param structure table
---@param design biomes.Design
---@param x integer
---@param y integer
---@return tilth.Tile? heart
local function build(map, structure, design, x, y)
  for _, name in ipairs(map:read("type", x - 1, y - 1, design.width + 2, design.height + 2)) do
    if name ~= "city:wild" then
      return nil
    end
  end
  for row, text in ipairs(design.rows) do
    for column, mark in text:gmatch("()([^~])") do
      local tile = map:tile(x + column - 1, y + row - 1)
      tile.type, tile.feature = TYPES[mark], nil
    end
  end
  local heart = map:tile(x + design.x, y + design.y)
  heart.type = structure.center or "cache"
  tilth.spawn("place", { tile = heart, site = { structure = structure.name } })
  if structure.landmark then
    explorer.reveal(heart, GLIMPSE)
  end
  return heart
end

---@param x integer
---@param y integer
---@param others tilth.Tile[]
---@return number
local function distance_to_nearest(x, y, others)
  local nearest = math.huge
  for _, other in ipairs(others) do
    nearest = math.min(nearest, math.max(math.abs(other.x - x), math.abs(other.y - y)))
  end
  return nearest
end

---As tries fail, it keeps less distance, and in the end takes any biome.
---@param map tilth.Map
---@param structure table
---@param others tilth.Tile[]
---@return tilth.Tile?
local function place(map, structure, others)
  local design = design_of(structure)
  local spare_x, spare_y = map.width - design.width - 2, map.height - design.height - 2
  local edge = math.min(EDGE, spare_x // 2, spare_y // 2)
  for try = 1, TRIES do
    local x, y = 1 + math.random(edge, spare_x - edge), 1 + math.random(edge, spare_y - edge)
    local apart = distance_to_nearest(x, y, others) >= math.max(SPACING * (1 - 2 * try / TRIES), 24)
    local heart = apart
      and (try > 0.8 * TRIES or suits(structure, map:tile(x, y)))
      and build(map, structure, design, x, y)
    if heart then
      return heart
    end
  end
end

---Places some of each sort, no two of one design.
---@param map tilth.Map
---@param farm tilth.Tile
---@return tilth.Tile[] hearts
function structures.scatter(map, farm)
  local hearts, shuffled = { farm }, {}
  local function some(fewest, most)
    return math.random(fewest, math.max(fewest, most))
  end
  local wanted = {
    [false] = some(settings.fewest_ruins, settings.most_ruins),
    [true] = some(settings.fewest_landmarks, settings.most_landmarks),
  }
  for _, structure in ipairs(kinds.all.structure) do
    table.insert(shuffled, math.random(#shuffled + 1), structure)
  end
  for _, structure in ipairs(shuffled) do
    local heart = wanted[structure.landmark] > 0 and place(map, structure, hearts)
    if heart then
      hearts[#hearts + 1], wanted[structure.landmark] = heart, wanted[structure.landmark] - 1
    end
  end
  table.remove(hearts, 1)
  return hearts
end

---A lazy map has no whole to plan over, so each chunk may have one by chance.
---@param map tilth.Map
---@param area biomes.Area
function structures.place_in_chunk(map, area)
  local roll, all = dice(area.x, area.y, 1), kinds.all.structure
  for _ = 1, roll() < settings.structure_chance and #all or 0 do
    local structure = all[1 + math.floor(roll() * #all)]
    local design = design_of(structure)
    local x = area.x + 1 + math.floor(roll() * (area.width - design.width - 1))
    local y = area.y + 1 + math.floor(roll() * (area.height - design.height - 1))
    local fits = design.width + 2 <= area.width and design.height + 2 <= area.height
    if fits and suits(structure, map:tile(x, y)) and build(map, structure, design, x, y) then
      return
    end
  end
end

return structures
