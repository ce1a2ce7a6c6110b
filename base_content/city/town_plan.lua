-- Towns that are grown already, laid out to one plan: streets from north to south with a row of
-- buildings on each side and wild land behind, in bands of homes and of workplaces.

local access = require("access")
local people = require("people")

local settings = tilth.settings

local STREET_SPACING, BLOCK = 8, 12

-- One band, from north to south, on the west side of a street and on the east.
local ROWS = { "#RRRR.RRRR..#..RRRR.RRRR#CQICCSCIQCC", "#RRRR.RRRR..#..RRRR.RRRR#CIQCOHCQICC" }
local LEGEND = {
  R = "residential",
  C = "commercial",
  I = "industrial",
  Q = "quarry",
  O = "office",
  S = "school",
  H = "clinic",
}

---Builds one side of a street through one band, and fills its homes as far as its jobs go.
---@param map tilth.Map
---@param x integer
---@param top integer the band's first row
---@param row string
local function build_row(map, x, top, row)
  local homes, vacancies = {}, {}
  for place, letter in row:gmatch("()(%u)") do
    local tile = map:tile(x, top + place - 1)
    tile.type = LEGEND[letter]
    homes[#homes + 1] = tile.rooms > 0 and tile or nil
    for _ = 1, tile.skilled > 0 and 0 or math.floor(tile.job_capacity) do
      table.insert(vacancies, math.random(#vacancies + 1), tile)
    end
  end
  -- Dealing people out in turn fills the homes evenly.
  for index = 1, settings.move_in > 0 and #homes > 0 and #vacancies or 0 do
    local home = homes[index % #homes + 1]
    if home.residents < home.rooms then
      people.settle(home, vacancies[index])
    end
  end
end

---Builds over whatever is in the rectangle, and moves people in.
---@param map tilth.Map
---@param x integer
---@param y integer
---@param width integer
---@param height integer
return function(map, x, y, width, height)
  map:fill("type", "wild", x, y, width, height)
  for row = y, y + height - 1, BLOCK do
    map:fill("type", "road", x, row, width, 1)
  end
  if map:has_tag("roads") then
    access.lay_highway(map, x, y, 1, 1)
  end
  for street = x + STREET_SPACING // 2, x + width - 2, STREET_SPACING do
    tilth.progress("Building the town", (street - x) / width)
    map:fill("type", "road", street, y, 1, height)
    for top = 0, height - 1, #ROWS[1] do
      build_row(map, street - 1, y + top, ROWS[1]:sub(1, height - top))
      build_row(map, street + 1, y + top, ROWS[2]:sub(1, height - top))
    end
  end
end
