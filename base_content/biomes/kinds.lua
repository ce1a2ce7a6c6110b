-- The definitions that make a world, to which other mods can add. README.md lists their keys.

local read_design = require("making.design")

local kinds = {
  ---Each kind's definitions in the order declared, each with its `name`, once mods have loaded.
  ---@type table<string, table[]>
  all = { biome = {}, weather = {}, item = {}, hazard = {}, creature = {}, structure = {} },
  ---@type table<string, table<string, table>> the same by name
  named = {},
}

local ODDS = { is = "number", by = "biomes:biome", min = 0, default = {} }
local ITEMS = { is = "integer", by = "biomes:item", min = 0, default = {} }
local CLIMATE = { is = "number", min = -1, max = 1, optional = true }

local declare_biome = tilth.kind("biome", {
  keys = {
    cells = { is = "integer", list = true, min = 1, max = 25, default = {} },
    heat = CLIMATE,
    moisture = CLIMATE,
    height = { is = "number", default = 14 },
    roughness = { is = "number", min = 0, default = 10 },
    ridges = { is = "number", min = 0, max = 1, default = 0 },
    snow_line = { is = "number", optional = true },
    cliffs = { is = "boolean", default = false },
    lakes = { is = "boolean", default = true },
    features = { is = "number", by = "tile", min = 0, max = 1, default = {} },
  },
})

kinds.weather = tilth.kind("weather", {
  keys = {
    odds = ODDS,
    rain = { is = "number", min = 0, max = 1, default = 0 },
    warmth = { is = "number", default = 0 },
    sight = { is = "number", min = 0.1, max = 1, default = 1 },
    harm = { is = "number", min = 0, default = 0 },
    protection = { is = "biomes:item", optional = true },
    particles = { is = "data", optional = true },
  },
})

kinds.item = tilth.kind("item", {
  keys = {
    value = { is = "integer", min = 0, default = 1 },
    from = { is = "integer", by = "tile", min = 0, default = {} },
    made_of = ITEMS,
    sprite = { is = "sprite", optional = true },
    groups = { is = "text", list = true, default = {} },
  },
})

kinds.hazard = tilth.kind("hazard", {
  keys = {
    applies = "function",
    harm = { is = "number", min = 0 },
    protection = { is = "biomes:item", optional = true },
  },
})

local declare_creature = tilth.kind("creature", {
  keys = {
    odds = ODDS,
    harm = { is = "number", min = 0, default = 0 },
    protection = { is = "biomes:item", optional = true },
    eats = { is = "biomes:item", optional = true },
    breeding = { is = "number", min = 0, default = 1 },
    produce = { is = "biomes:item", optional = true },
  },
})

local declare_structure = tilth.kind("structure", {
  keys = {
    design = "text",
    landmark = { is = "boolean", default = false },
    biomes = { is = "biomes:biome", list = true, default = {} },
    center = { is = "tile", optional = true },
    reward = ITEMS,
    money = { is = "integer", min = 0, default = 0 },
    reveals = { is = "integer", min = 0, max = 100, default = 0 },
  },
})

---Splits some keys off the options.
---@param options table
---@param keys string
---@return table taken
---@return table rest
local function split(options, keys)
  if type(options) ~= "table" then
    error("this takes a name and a table of options", 3)
  end
  local taken, rest = { label = options.label, description = options.description }, {}
  for key, value in pairs(options) do
    local into = keys:find(" " .. tostring(key) .. " ", 1, true) and taken or rest
    into[key] = value
  end
  return taken, rest
end

---Declares a biome, and a type of that name in the layer "biome".
---@param name string
---@param options table
---@return string full_name
function kinds.biome(name, options)
  local tile, rest = split(options, " color warmth drag fertility ")
  if not rest.cells and not (rest.heat and rest.moisture) then
    error(
      ('the biome "%s" has no place to go; give it cells, or heat and moisture'):format(name),
      2
    )
  end
  tile.layer, tile.groups = "biomes:biome", { "biome" }
  tile.shade = tilth.get("tile", "city:wild").shade
  tilth.tile(name, tile)
  return declare_biome(name, rest)
end

---Declares a creature, and a prototype of that name.
---@param name string
---@param options table
---@return string full_name
function kinds.creature(name, options)
  local prototype, rest = split(options, " color sprite ")
  prototype.parent = "biomes:animal"
  tilth.prototype(name, prototype)
  return declare_creature(name, rest)
end

---@param name string
---@param options table
---@return string full_name
function kinds.structure(name, options)
  local parsed, problem = read_design(type(options) == "table" and options.design)
  if not parsed then
    error(('the design of "%s" %s'):format(name, problem), 2)
  end
  return declare_structure(name, options)
end

for kind in pairs(kinds.all) do
  kinds.named[kind] = {}
end

tilth.on("define", function()
  for kind, list in pairs(kinds.all) do
    for index, name in ipairs(tilth.list(kind)) do
      local definition = tilth.get(kind, name)
      local words = name:match("[^:]*$"):gsub("_", " "):gsub("^%l", string.upper)
      definition.name, definition.label = name, definition.label or words
      list[index], kinds.named[kind][name] = definition, definition
    end
  end
end)

---One of a kind's definitions, by their odds in a biome.
---@param kind "weather"|"creature"
---@param biome string?
---@param roll number from 0 up to 1
---@return table?
function kinds.pick(kind, biome, roll)
  local total = 0
  for _, definition in ipairs(kinds.all[kind]) do
    total = total + (definition.odds[biome] or 0)
  end
  roll = roll * total
  for _, definition in ipairs(kinds.all[kind]) do
    roll = roll - (definition.odds[biome] or 0)
    if roll < 0 then
      return definition
    end
  end
end

return kinds
