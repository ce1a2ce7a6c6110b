-- Workplaces. Their stock lies in front of them, and their machines move while they have staff.

local icons = require("art.icons")
local parts = require("art.parts")
local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon
local front, flat_roof = parts.front, parts.flat_roof

local WHITE, STEEL = "#f4efe4", "#b9bec6"

---@param list table[]
---@param make fun(...): city.Shapes takes the items of one entry
---@return city.Shapes[]
local function each(list, make)
  local variants = {}
  for index, entry in ipairs(list) do
    variants[index] = make(table.unpack(entry))
  end
  return variants
end

---@param good string
---@param x number
---@return table detail
local function stock(good, x)
  local one, two =
    shapes.moved(icons[good], 0.25, x, 12), shapes.moved(icons[good], 0.25, x + 3, 12.2)
  return {
    sprite = shapes.sprites(("%s_at_%d"):format(good, x), { {}, one, { one, two } }, false),
    stages = { field = good, max = tilth.settings.stock_limit },
  }
end

---@param name string
---@param idle city.Shapes
---@param frame_at fun(share: number): city.Shapes
---@return table detail
local function machine(name, idle, frame_at)
  local frames = {}
  for index = 1, 6 do
    frames[index] = { seconds = 0.22, shapes = shapes.flatten(frame_at((index - 1) / 6)) }
  end
  return {
    sprite = {
      shapes.sprite(name .. "_idle", idle, false),
      tilth.sprite(name, { frames = frames, shadow = false }),
    },
    stages = { field = "occupied_jobs", max = 1 },
  }
end

---@param x number
---@param y number
---@return city.Shapes
local function vent(x, y)
  return { box("#59606e", x + 0.3, y + 0.5, 2.6, 2.2), box(STEEL, x, y, 2.6, 1.9) }
end

local ore, goods = stock("ore", 0), stock("goods", 9)

parts.building(
  "commercial",
  each({
    { "#c9503f", "#e6dcc6", "#8793a6", 4 },
    { "#3f7fb5", "#e9e6dc", "#9a9c9f", 9 },
    { "#4f9468", "#c9a884", "#7d8a9c", 7 },
    { "#d9a03c", "#c08468", "#a39a8c", 5 },
    { "#8a5fa8", "#d6d0c8", "#76808e", 10 },
    { "#2f9a9a", "#eadfc6", "#94867c", 6 },
  }, function(awning, wall, roof, x)
    local list = { front(wall), flat_roof(roof, 1.4, 7.4), box(wall, 2, 7.4, 12, 1), vent(x, 2.8) }
    for stripe = 0, 6 do
      list[#list + 1] =
        box(stripe % 2 == 0 and awning or WHITE, 1.4 + 1.89 * stripe, 8.2, 1.89, 2.2)
    end
    return { list, box(awning, 13 - x, 5, 4.4, 2.6), box(WHITE, 13.7 - x, 6, 3, 0.7) }
  end),
  { goods }
)

parts.building(
  "industrial",
  each({
    { "#6d7078", "#9c6a54", 3 },
    { "#7d7468", "#8f9298", 2 },
    { "#5f6f7c", "#b08a68", 4 },
    { "#84645a", "#a7a294", 3 },
  }, function(roof, wall, teeth)
    local light, shaded = shapes.shades(roof)
    local list, width = { front(wall), box("#454a5c", 1.4, 3.4, 13.2, 6) }, 12.6 / teeth
    for x = 1.7, 14, width do
      list[#list + 1] = {
        polygon(wall, x, 9.4, x, 7.2, x + width, 9.4),
        polygon(roof, x, 7.2, x, 1.4, x + width, 3.6, x + width, 9.4),
        polygon(light, x, 7.2, x, 1.4, x + 0.8, 1.9, x + 0.8, 7.7),
        box(shaded, x + width - 0.7, 3.4, 0.7, 5.6),
      }
    end
    return {
      list,
      box("#a5644c", 11, -2, 2.2, 7.4),
      box("#74463e", 12.4, -2, 0.8, 7.4),
      box(WHITE, 11, -1, 2.2, 0.8),
    }
  end),
  {
    ore,
    goods,
    machine("smoke", {}, function(share)
      local puffs = {}
      for index = 1, 3 do
        local age = (index - 1 + share) / 3
        local size = 2 + 3 * age
        puffs[index] = {
          color = "#e4e6ea",
          opacity = 0.9 - 0.75 * age,
          oval = { 11 + 3 * age, -3.8 - 6 * age, size, size },
        }
      end
      return puffs
    end),
  }
)

---@param lift number from 0 to 1
---@return city.Shapes
local function digger(lift)
  local y = 4.6 - 3 * lift
  return {
    polygon("#c8901c", 10, 4.4, 7, y - 2.6, 4.4, y, 5, y + 0.6, 7, y - 1.2, 9.6, 5.4),
    box("#3b3440", 3.6, y, 2, 1.5),
    box("#2c3038", 8.6, 6, 5, 1.3),
    box("#e8b838", 9, 3.2, 4.2, 2.9),
    box(parts.GLASS, 9.4, 3.6, 1.6, 1.3),
  }
end

parts.building(
  "quarry",
  each(
    { { "#9a8468", 0 }, { "#8f8a80", 1 }, { "#a8906c", -0.8 }, { "#8a7a70", 0.5 } },
    function(rock, skew)
      local light, shaded, dark = shapes.shades(rock)
      return {
        polygon(light, 0.6, 10, 1.4 + skew, 2, 8, 0.4 - skew, 14.4, 2 + skew, 15.4, 10),
        polygon(shaded, 1.8, 9.6, 2.4 + skew, 2.9, 8, 1.5 - skew, 13.4, 2.9 + skew, 14.2, 9.6),
        polygon(rock, 2.2, 9.6, 2.8 + skew, 4.2, 8, 3 - skew, 13, 4.2 + skew, 13.8, 9.6),
        polygon(dark, 3, 9.6, 3.6, 6, 7, 5.2, 9, 9.6),
        front("#85735f"),
        box("#6d7078", 1.6, 8, 12.8, 1.6),
        box("#9a9da2", 1.6, 8, 12.8, 0.5),
      }
    end
  ),
  {
    ore,
    machine("digger", digger(0), function(share)
      return digger(math.sin(math.pi * share))
    end),
  }
)

parts.building(
  "office",
  each({
    { "#6a6c98", "#b9d4ea", -1, 2.6 },
    { "#c9c6bc", "#4f7396", 1.6, 2.6 },
    { "#4f6f84", "#a9d6d8", -1, 1.8 },
    { "#8a7f94", "#d0dcf0", 1.6, 1.8 },
  }, function(wall, glass, top, width)
    return {
      front(wall),
      parts.floors(wall, top, glass, width),
      flat_roof("#646c80", top - 4, top),
      vent(4 + width, top - 3.2),
    }
  end)
)

parts.building(
  "school",
  each({ { "#c9a85c", "#a5553f" }, { "#b8935a", "#b8704c" } }, function(roof, wall)
    local light, shaded, dark = shapes.shades(roof)
    return {
      front(wall),
      polygon(dark, 1.2, 9.5, 2.4, 2.6, 13.6, 2.6, 14.8, 9.5),
      polygon(roof, 1.2, 9, 2.4, 4.2, 13.6, 4.2, 14.8, 9),
      box(light, 2.4, 3.9, 11.2, 0.7),
      box(WHITE, 5.8, 1.6, 4.4, 8),
      polygon(light, 5, 2, 8, -2.6, 8, 2),
      polygon(shaded, 11, 2, 8, -2.6, 8, 2),
      oval(parts.GLASS, 6.6, 3.2, 2.8, 2.8),
      oval(WHITE, 7.1, 3.7, 1.8, 1.8),
    }
  end)
)

parts.building(
  "clinic",
  each({ { "#dfe2e2", "#f1eee8" }, { "#d6c2c2", "#e4ecec" } }, function(roof, wall)
    return {
      front(wall),
      flat_roof(roof, 0.8, 8.8),
      box("#3f9a94", 2, 8.8, 12, 0.9),
      box("#2f9a6a", 7, 2.4, 2.4, 5.6),
      box("#2f9a6a", 5.4, 4, 5.6, 2.4),
    }
  end)
)

-- Upper floors take after the building under them.
tilth.property("facade", { description = "Which picture its upper floors have, from 0 to 3." })
for index, name in ipairs({ "commercial", "industrial", "office" }) do
  tilth.patch("tile", name, { facade = index })
end

---@param wall string
---@param glass string
---@param width number
---@param top number
---@return city.Shapes
local function tower(wall, glass, width, top)
  return {
    parts.floors(wall, top, glass, width),
    flat_roof("#6f7480", top - 4, top),
    vent(3 + 2 * width, top - 3.2),
  }
end

tilth.patch("tile", "apartments", {
  sprite = shapes.sprites(
    "apartments",
    each({
      { "#b9846b", parts.GLASS, 1.4, -1 },
      { "#d9ccae", parts.GLASS, 1.6, -1 },
      { "#9a6258", "#c8d4dc", 1.2, -1 },
      { "#b4c0c4", parts.GLASS, 1.8, -1 },
      { "#c9a878", parts.GLASS, 1.2, 1.6 },
      { "#8fa090", "#e4e8e0", 1.4, 1.6 },
    }, tower)
  ),
})
tilth.patch("tile", "upper_floors", {
  stages = { field = "facade", max = 3 },
  sprite = shapes.sprites("upper_floors", {
    tower("#9a8a78", parts.GLASS, 1.4, 1.6),
    {
      tower("#e6dcc6", "#5f8fb4", 2.2, -1),
      box("#c9503f", 1.4, 8.2, 13.2, 2.2),
      box(WHITE, 4, 9, 8, 0.7),
    },
    {
      tower("#8a5c4c", "#aab4bc", 2, 1.6),
      box("#a5644c", 11, -3, 2.2, 4),
      box(WHITE, 11, -2.4, 2.2, 0.8),
    },
    tower("#3f5578", "#a9d0ea", 2.6, -3.7),
  }),
})
