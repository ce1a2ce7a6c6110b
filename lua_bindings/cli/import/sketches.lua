-- A map on its way from another tool's file to Lua. Its names are made of marks; see names.lua.

local host = require("host")
local names = require("import.names")
local text = require("toolkit.text")

local sketches = { MAX_TILES = 1 << 22 }

-- In all the layers of a map, and in the outlines of its shapes.
local MAX_CELLS = 1 << 25

local MAX_DISTANCE = 1e6

local LETTERS =
  ",:;-=+*#%&@~^!?/|<>()abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

-- When those run out: the first and last of runs of letters that have no gaps.
local FURTHER = { { 0x100, 0x24F }, { 0x4E00, 0x9FA5 }, { 0xAC00, 0xD7A3 }, { 0x20000, 0x2A6D6 } }

---One run of the importer.
---@class import.Job
---@field options table the command's flags
---@field root string the real path of the mod's folder
---@field files string where pictures go, from there
---@field prefix string of each definition's name
---@field ledger import.Ledger
---@field notes string[] for the user, on names that have changed
---@field reading table the flags for the file that is being read
---@field uses table<string, integer> the checksum of each other document that it has asked for
---@field symbols table
---@field definitions table<string, table<string, table>> options, by kind and name
---@field sketches import.Sketch[]
---@field by_key table<string, import.Sketch>
---@field images table<string, import.Image>
---@field stamps table<string, string> of each file that was asked for

---@class import.Layer
---@field name string "type" for the first
---@field prefix string of its types and properties

---@class import.Sketch
---@field job import.Job
---@field path string of its file
---@field source string the same, from the mod's folder
---@field key string tells it from all other maps
---@field name string
---@field label string
---@field description string?
---@field remark string? for the user, after the summary
---@field options table the flags that its file is read with
---@field uses table<string, integer> see import.Job
---@field choices table what the last import of it decided, and this one does
---@field width integer
---@field height integer
---@field grid table? the one of the layer "type"
---@field layers table[] further grids
---@field look table?
---@field entities table[]
---@field zones table[]
---@field ids table<any, string> of those, by the source's
---@field types table<string, true> that it uses
---@field losses table the texts in order, and how often each came
---@field nodes table[]
---@field cells number that have been counted
---@field shift number? the greatest offset of a layer, in tiles
local Sketch = {}
Sketch.__index = Sketch

---@param job import.Job
---@param path string
---@return string path from the mod's folder
function sketches.relative(job, path)
  local from, to = job.root:gsub("/*$", "/", 1), host.real_path(path)
  local shared = #from
  while
    shared > 0 and (from:sub(shared, shared) ~= "/" or from:sub(1, shared) ~= to:sub(1, shared))
  do
    shared = shared - 1
  end
  return names.valid(from:sub(shared + 1):gsub("[^/]+", "..") .. to:sub(shared + 1))
end

---The way back from sketches.relative. The mod's folder need not exist yet.
---@param job import.Job
---@param relative string
---@return string path
function sketches.located(job, relative)
  local folder = job.root
  while relative:sub(1, 3) == "../" do
    folder, relative = folder:match("^(.*)/") or "", relative:sub(4)
  end
  return folder .. "/" .. relative
end

---@param job import.Job
---@param path string
---@param part { id: string, label: string }? of a file that holds several maps
---@return import.Sketch
function sketches.create(job, path, part)
  local source, given = sketches.relative(job, path), job.reading.name
  local sketch = {} ---@type table<string, any>
  for list in ("layers entities zones ids types losses nodes choices"):gmatch("%S+") do
    sketch[list] = {}
  end
  sketch.job, sketch.path, sketch.source = job, path, source
  sketch.options, sketch.uses = job.reading, job.uses
  sketch.width, sketch.height, sketch.cells = 0, 0, 0
  sketch.key = part and source .. "#" .. part.id or source
  sketch.label = part and part.label or names.valid((path:match("[^/]*$"):gsub("%.[^.]*$", "")))
  if job.by_key[sketch.key] then
    error(part and "two levels have the same id" or "it is given twice", 0)
  end
  local wish =
    { key = sketch.key, path = source, otherwise = "map", most = 48, insists = given and not part }
  local wanted = given and part and given .. " " .. part.label or given or sketch.label
  for name, earlier in pairs(job.ledger.maps) do
    if earlier.key == sketch.key then
      sketch.choices = earlier.choices
      if earlier.options.name == given then
        wanted, wish.insists = name, true
      end
    end
  end
  sketch.name = names.symbol(sketch, "map", wanted, wish)
  job.sketches[#job.sketches + 1], job.by_key[sketch.key] = sketch, sketch
  return setmetatable(sketch, Sketch)
end

---Each piece of text among the values is quoted, so that a name cannot pass for a message.
---@param format string
---@param ... any
---@return string
local function worded(format, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    local value = values[index]
    values[index] = type(value) == "string"
        and text.quote(value:match("^" .. (".?"):rep(150) .. "[\128-\191]*"))
      or value
  end
  return format:format(table.unpack(values, 1, values.n))
end

---@param format string
---@param ... any
---@return any never
function sketches.fail(format, ...)
  error(worded(format, ...), 0)
end

---A steady color for what has none of its own.
---@param label string
---@return string
function sketches.color_for(label)
  return ("#%06x"):format((host.checksum(label) & 0x7F7F7F) + 0x505050)
end

---@param format string
---@param ... any
function Sketch:lose(format, ...)
  local loss = worded(format, ...)
  self.losses[#self.losses + 1] = not self.losses[loss] and loss or nil
  self.losses[loss] = (self.losses[loss] or 0) + 1
end

---@param width number
---@param height number
function Sketch:set_size(width, height)
  if
    width < 1
    or height < 1
    or math.max(width, height) > 65536
    or width * height > sketches.MAX_TILES
  then
    local format =
      "the map is %.0f by %.0f tiles; it can have from 1 to 4,194,304, and 65,536 a side"
    sketches.fail(format, width, height)
  end
  self.width, self.height = math.floor(width), math.floor(height)
end

---Counts work before it is done, so that a small file cannot ask for much.
---@param cells number
function Sketch:spend(cells)
  self.cells = self.cells + cells
  if self.cells > MAX_CELLS then
    sketches.fail("its layers and shapes come to more than 33,554,432 tiles")
  end
end

---@param x number
---@param y number
---@return boolean
function Sketch:contains(x, y)
  return x >= 0 and y >= 0 and x < self.width and y < self.height
end

---@param kind string
---@param name string
---@param options table
---@return table options the earlier ones, if it is defined already
function Sketch:define(kind, name, options)
  local all = self.job.definitions[kind] or {}
  self.job.definitions[kind], all[name] = all, all[name] or options
  return all[name]
end

---@param label string? none for the layer "type"
---@param rank integer? among the layers with that label, from 1
---@return import.Layer
function Sketch:layer(label, rank)
  if not label then
    return { name = "type", prefix = self.job.prefix }
  end
  label = rank and rank > 1 and ("%s %d"):format(label, rank) or label
  local wish = { key = "layer " .. (rank or 1), otherwise = "layer", suffix = "layer" }
  local name = self.job.prefix .. names.symbol(self, "member", label, wish)
  self:define("layer", name, { label = label })
  return { name = name, prefix = name .. "__" }
end

---A group shares its space of names with the types that are named by a plain word.
---@param labels string[]
---@return string[]? groups
function Sketch:groups(labels)
  local groups, wish = {}, { key = "group", suffix = "group" }
  for index, label in ipairs(labels) do
    groups[index] = names.symbol(self, "type", names.word(label, "group"), wish)
    self:define("group", groups[index], {})
  end
  return groups[1] and groups
end

---@param label string
---@return string word for a type that has only this to go by
function Sketch:type_word(label)
  return names.symbol(self, "type", label, { otherwise = "tile", suffix = "tile" })
end

---@param layer import.Layer
---@param word string
---@param options table
---@return string name
---@return table options
function Sketch:type(layer, word, options)
  options.layer = layer.name ~= "type" and layer.name or nil
  options.color = options.color or sketches.color_for(options.label)
  return layer.prefix .. word, self:define("tile", layer.prefix .. word, options)
end

---@param number integer from 1
---@return string
local function letter_for(number)
  if number <= #LETTERS then
    return LETTERS:sub(number, number)
  end
  number = number - #LETTERS - 1
  for _, run in ipairs(FURTHER) do
    if number <= run[2] - run[1] then
      return utf8.char(run[1] + number)
    end
    number = number - (run[2] - run[1] + 1)
  end
  return sketches.fail("a layer has more than 75,000 different tiles")
end

---@param layer import.Layer
---@param cells string the same number of bytes for each tile, row after row
---@param read fun(cell: string): string?, integer|table? once for each that differs; it gives a
---type or none, and its flips or the values of fields
---@return string? flips the name of that field, if there is one
function Sketch:add_grid(layer, cells, read)
  local step, legend, count, flips = #cells // (self.width * self.height), {}, 0, nil
  local function add_entry(letters, cell)
    local name, more = read(cell)
    local entry = type(more) == "table" and more or {}
    if not name and layer.name == "type" then
      name = self:type(layer, "empty", { label = "Empty", color = "#000000", opacity = 0 })
    elseif name and math.type(more) and more ~= 0 then
      flips = layer.prefix .. "flips"
      entry[flips] = more
      self:define("field", flips, { integer = true })
    end
    entry[layer.name], count = name, count + (name and 1 or 0)
    letters[cell], self.types[name or false] = name and letter_for(count) or ".", name and true
    legend[letters[cell]] = next(entry, next(entry)) == nil and entry.type or entry
    return letters[cell]
  end
  local rows, letters, bytes = {}, setmetatable({}, { __index = add_entry }), step * self.width
  for y = 1, self.height do
    rows[y] = cells:sub((y - 1) * bytes + 1, y * bytes):gsub(("."):rep(step), letters)
  end
  if layer.name == "type" then
    self.grid = { rows = rows, legend = legend }
  elseif count > 0 then
    self.layers[#self.layers + 1] = { rows = rows, legend = legend }
  end
  return flips
end

---@param tiles table<integer, string> by place, row after row from 0
---@param empty string
---@return string cells
function Sketch:join(tiles, empty)
  local rows, row = {}, {}
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      row[x + 1] = tiles[y * self.width + x] or empty
    end
    rows[y + 1] = table.concat(row)
  end
  return table.concat(rows)
end

---Notes how far from its tile a picture may be drawn.
---@param tiles number
function Sketch:reach(tiles)
  if tiles > MAX_DISTANCE then
    sketches.fail("a picture reaches more than a million tiles from its place")
  end
  self.look.reach = math.min(math.max(self.look.reach or 0, math.ceil(tiles)), 65536)
end

---Adds a step to the map's look, without the values that go without saying.
---@param step table
function Sketch:draw(step)
  local x, y = table.unpack(step.offset or { 0, 0 })
  local distance = math.max(math.abs(x), math.abs(y))
  if distance > MAX_DISTANCE then
    sketches.fail("a layer is more than a million tiles out of place")
  end
  self.shift = math.max(self.shift or 0, step.layer and distance or 0)
  step.offset = (x ~= 0 or y ~= 0) and step.offset or nil
  step.opacity = step.opacity ~= 1 and step.opacity or nil
  step.tint = step.tint ~= "#ffffff" and step.tint or nil
  table.insert(self.look.layers, step)
end

return sketches
