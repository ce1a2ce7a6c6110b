-- The maps of MovingAI's benchmarks for finding paths.

local documents = require("import.documents")
local sketches = require("import.sketches")

local fail = sketches.fail

local TERRAINS = {
  ["."] = { "Ground", "#d8d2bc", "passable" },
  ["@"] = { "Out of bounds", "#20242c" },
  T = { "Trees", "#2f6b3c" },
  S = { "Swamp", "#7c8450", "passable" },
  W = { "Water", "#3f7fb5" },
}
TERRAINS.G, TERRAINS.O = TERRAINS["."], TERRAINS["@"]

---@param job import.Job
---@param path string
return function(job, path)
  local sketch, text, header, rows = sketches.create(job, path), documents.text(job, path), {}, {}
  for line in text:gmatch("[^\r\n]+") do
    line = line:match("%S") and line:match("%S.*"):match("^.*%S")
    if line and header.map then
      rows[#rows + 1] = line
    elseif line then
      local key, value = line:lower():match("^(%S+)%s*(.*)")
      header[key] = value
      if not (" type height width map "):find(" " .. key .. " ", 1, true) then
        sketch:lose("the line %s", line)
      end
    end
  end
  local width, height =
    tonumber((header.width or ""):match("^%d+$")), tonumber((header.height or ""):match("^%d+$"))
  if not width or not height or not header.map then
    local kind = documents.kind_of(text)
    error(
      kind
          and not header.type
          and ("it is %s, and not a map of MovingAI; --format says what it is"):format(kind)
        or 'a map of MovingAI begins with the lines "type", "height", "width" and "map"',
      0
    )
  end
  sketch:set_size(width, height)
  if #rows ~= height then
    fail("it has %d rows, and its height is %d", #rows, height)
  end
  for y, row in ipairs(rows) do
    local x = row:find("[^.G@OTSW]")
    if x then
      fail("row %d has %s in column %d, which is no terrain", y, row:match(utf8.charpattern, x), x)
    elseif #row ~= width then
      fail("row %d has %d columns, and its width is %d", y, #row, width)
    end
  end
  local ground = sketch:layer()
  sketch:add_grid(ground, table.concat(rows), function(cell)
    local label, color, group = table.unpack(TERRAINS[cell])
    return (
      sketch:type(
        ground,
        sketch:type_word(label),
        { label = label, color = color, groups = sketch:groups({ group }) }
      )
    )
  end)
end
