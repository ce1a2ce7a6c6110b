-- The pictures of buildings. Each has its type's color as its roof, and windows that light up as it
-- fills with residents or workers.

local shapes = require("shapes")

local box, oval, polygon = shapes.box, shapes.oval, shapes.polygon

local WINDOWS, DARK, LIT = 4, "#39414f", "#ffe08a"

---@param name string of the type
---@param count string the field that fills it
---@param capacity string the property that says how far
---@param wall string
---@param roof fun(color: string): table[]
local function building(name, count, capacity, wall, roof)
  local tile, stages = tilth.get("tile", name), {}
  for lit = 0, WINDOWS do
    local list = { box(wall, 1.2, 9, 13.6, 6), roof(tile.color) }
    for window = 1, WINDOWS do
      list[#list + 1] = box(window <= lit and LIT or DARK, 3.1 * window - 0.7, 11.6, 2, 2.2)
    end
    stages[lit + 1] = shapes.sprite(("%s_%d"):format(name, lit), list)
  end
  local most = math.max(tile["city:" .. capacity], 1)
  tilth.patch(
    "tile",
    name,
    { sprite = stages, stages = { field = count, max = most }, over = "wild" }
  )
end

---@param name string
---@param wall string
---@param roof fun(color: string): table[]
local function workplace(name, wall, roof)
  building(name, "occupied_jobs", "job_capacity", wall, roof)
end

building("residential", "residents", "rooms", "#a8705a", function(color)
  return {
    polygon("#9a948c", 2.5, 1, 13.5, 1, 15.6, 10.6, 0.4, 10.6),
    polygon(color, 1.8, 4, 14.2, 4, 15.6, 10.6, 0.4, 10.6),
    box("#7d5444", 10.5, -0.8, 2, 3.6),
  }
end)

workplace("commercial", "#d9d3c4", function(color)
  local list = { box("#6f7c8f", 1.2, 0.5, 13.6, 9), box(color, 2, 1.3, 12, 7.6) }
  for stripe = 0, 5 do
    list[#list + 1] =
      box(stripe % 2 == 0 and "#c9503f" or "#f4efe4", 0.8 + 2.4 * stripe, 9.2, 2.4, 1.9)
  end
  return list
end)

workplace("industrial", "#8c6a58", function(color)
  return {
    polygon(color, 1.2, 10.5, 1.2, 1.5, 5.7, 4, 5.7, 1.5, 10.2, 4, 10.2, 1.5, 14.8, 4, 14.8, 10.5),
    box("#9a5f48", 11.4, -3, 2.4, 8),
    oval("#cfd2d6", 11.5, -6.4, 4, 3),
  }
end)

workplace("quarry", "#6d6052", function(color)
  return {
    polygon(color, 0.6, 10.5, 2.5, 2.5, 9, 1, 14, 3.5, 15.4, 10.5),
    polygon("#b3a28c", 2.5, 2.5, 9, 1, 7, 5, 1.8, 6),
    polygon("#e0b030", 11, 9, 11, -1, 5, 0.5, 5, -0.4, 12, -2.6, 12, 9),
  }
end)

tilth.patch("tile", "crossing", {
  sprite = shapes.sprite("crossing", {
    oval("#8a8172", -1, -1, 18, 18),
    oval("#4a9d5f", 0, 0, 16, 16),
    oval("#28663c", 2.5, 3, 5, 4.4),
    oval("#357a4a", 8.5, 8.5, 5, 4.4),
  }, false),
})

tilth.patch(
  "tile",
  "highway",
  { sprite = shapes.sprite("highway", { box("#f0d060", 6.5, 6.5, 3, 3) }, false) }
)

tilth.patch("tile", "outcrop", {
  sprite = shapes.sprite("outcrop", {
    polygon("#8a8478", 1, 14, 3, 5, 8, 2, 13, 6, 15, 14),
    polygon("#c2baa8", 1, 14, 3, 5, 8, 2, 7, 9),
  }),
})

workplace("office", "#5b5884", function(color)
  return {
    box(color, 1.2, -3, 13.6, 13),
    box("#b9d4ea", 2.4, -1, 11.2, 1.6),
    box("#b9d4ea", 2.4, 2.4, 11.2, 1.6),
  }
end)

workplace("school", "#a5553f", function(color)
  return {
    polygon(color, 2, 3, 14, 3, 15.6, 10.6, 0.4, 10.6),
    box("#f4efe4", 6, -0.5, 4, 5),
    polygon("#8a7440", 5, 0, 8, -4, 11, 0),
    oval(DARK, 7, 1, 2, 2),
  }
end)

workplace("clinic", "#f1eee8", function(color)
  return {
    box(color, 1.2, 0.5, 13.6, 10),
    box("#ffffff", 7, 1.5, 2, 5),
    box("#ffffff", 5.5, 3, 5, 2),
  }
end)
