-- The pictures of an import: their files, their sprites, and the colors that stand for them.

local documents = require("import.documents")
local host = require("host")
local names = require("import.names")
local sketches = require("import.sketches")
local text = require("toolkit.text")

local pictures = {}

local MAX_PIXELS, MAX_ALL_PIXELS, MAX_BYTES = 1 << 25, 1 << 29, 64 << 20

-- A color is the mean of at most this many pixels a side.
local SAMPLES = 32

---@class import.Image
---@field bytes string
---@field width integer
---@field height integer
---@field path string
---@field source string? the path from the mod's folder; none if a map embeds it
---@field file string? that of its copy, once a sprite needs one
---@field colors table<table, table> the part whose color each type wants, by its options

---@class import.Picture
---@field image import.Image
---@field part integer[] x, y, width and height
---@field transparent string?
---@field seconds number? as a frame

---@param bytes string
---@return integer? width none if it is no PNG
---@return integer height
function pictures.size_of(bytes)
  if #bytes < 24 or bytes:sub(1, 8) ~= "\137PNG\r\n\26\n" then
    return nil, 0
  end
  local width, height = string.unpack(">I4I4", bytes, 17)
  return width, height
end

---Reports a file that cannot be used.
---@param sketch import.Sketch
---@param path string
---@param embedded string? its bytes, if a map holds them
---@return import.Image?
function pictures.open(sketch, path, embedded)
  local job = sketch.job
  local key = embedded and "#" .. host.checksum(embedded) or sketches.relative(job, path)
  local bytes = job.images[key] and job.images[key].bytes or embedded or documents.bytes(job, path)
  local width, height = pictures.size_of(bytes or "")
  local problem = not bytes and "is missing"
    or not width and ("is %s, and only PNG can be used"):format(
      documents.kind_of(bytes) or "of another kind"
    )
    or (width * 1.0 * height > MAX_PIXELS or #bytes > MAX_BYTES)
      and "has over 33,554,432 pixels or 64 MiB"
  if problem then
    return sketch:lose("the picture %s, which " .. problem, path)
  end
  local source = not embedded and key or nil
  job.images[key] = job.images[key]
    or { bytes = bytes, width = width, height = height, path = path, source = source, colors = {} }
  return job.images[key]
end

---@param image import.Image?
---@param part number[]? all of it
---@param transparent string?
---@return import.Picture? picture none if that part is not all there
function pictures.cut(image, part, transparent)
  if not image then
    return nil
  end
  local x, y, width, height = table.unpack(part or { 0, 0, image.width, image.height })
  local fits = math.min(x, y) >= 0 and math.min(width, height) >= 1
  fits = fits and x + width <= image.width and y + height <= image.height
  part = fits and { math.floor(x), math.floor(y), math.floor(width), math.floor(height) } or nil
  return part and { image = image, part = part, transparent = transparent }
end

---@param sketch import.Sketch
---@param image import.Image
---@return string path of its copy
local function file_of(sketch, image)
  local label = names.valid((image.path:match("[^/]*$"):gsub("%.[^.]*$", "")))
  local wish =
    { key = image.source or host.checksum(image.bytes), path = image.source, otherwise = "picture" }
  image.file = ("%s/%s.png"):format(sketch.job.files, names.symbol(sketch, "picture", label, wish))
  return image.file
end

---@param sketch import.Sketch
---@param name string
---@param frames import.Picture[] one, if it stands still
---@param box number[] the offset and the size, in tiles
---@return string? name none if pictures are not wanted
function pictures.sprite(sketch, name, frames, box)
  if sketch.options.no_pictures then
    return nil
  end
  local first, list = frames[1], {}
  for index, frame in ipairs(frames[2] and frames or {}) do
    local image = frame.image ~= first.image and file_of(sketch, frame.image) or nil
    list[index] = { image = image, part = frame.part, seconds = frame.seconds }
  end
  sketch:reach(math.max(math.abs(box[1]), math.abs(box[2])) + math.max(box[3], box[4]))
  sketch:define("sprite", name, {
    image = file_of(sketch, first.image),
    part = first.part,
    transparent = first.transparent,
    frames = list[1] and list,
    offset = (box[1] ~= 0 or box[2] ~= 0) and { box[1], box[2] } or nil,
    size = (box[3] ~= 1 or box[4] ~= first.part[4] / first.part[3]) and { box[3], box[4] } or nil,
    shadow = false,
  })
  return name
end

---Has pictures.finish give a type the color and the opacity of a picture.
---@param options table
---@param picture import.Picture
---@param area number? of a tile that it covers; all
function pictures.color(options, picture, area)
  local colors = picture.image.colors
  colors[options] = { picture = picture, area = area or 1 }
end

---@param pixels string
---@param picture import.Picture
---@return string? color
---@return number opacity
local function average(pixels, picture)
  local west, north, width, height = table.unpack(picture.part)
  local columns, rows = math.min(width, SAMPLES), math.min(height, SAMPLES)
  local left_out = picture.transparent and tonumber(picture.transparent:sub(2), 16)
  local red, green, blue, weight = 0, 0, 0, 0
  for row = 0, rows - 1 do
    local start = (north + row * height // rows) * picture.image.width + west
    for column = 0, columns - 1 do
      local at = 4 * (start + column * width // columns) + 1
      local r, g, b, a = pixels:byte(at, at + 3)
      a = r << 16 | g << 8 | b == left_out and 0 or a
      red, green, blue, weight = red + r * a, green + g * a, blue + b * a, weight + a
    end
  end
  return weight > 0 and ("#%02x%02x%02x"):format(red // weight, green // weight, blue // weight)
    or nil,
    weight / (255 * rows * columns)
end

---Decodes each picture that is used, one at a time.
---@param job import.Job
function pictures.finish(job)
  local all = 0
  for _, image in pairs(job.images) do
    all = all + ((image.file or next(image.colors)) and image.width * image.height or 0)
  end
  if all > MAX_ALL_PIXELS then
    error("the pictures have more than 536,870,912 pixels in all; import fewer maps at once", 0)
  end
  for _, key in ipairs(text.keys(job.images)) do
    local image, pixels, problem = job.images[key], nil, nil
    if image.file or next(image.colors) then
      pixels, problem = host.read_png(image.bytes)
    end
    if problem then
      error(("%s: the picture is damaged: %s"):format(image.path, problem), 0)
    end
    for options, wanted in pairs(image.colors) do
      local color, opacity = average(pixels --[[@as string]], wanted.picture)
      opacity = math.floor(100 * math.min(opacity * wanted.area, 1) + 0.5) / 100
      options.color, options.opacity = color or options.color, opacity < 1 and opacity or nil
    end
    collectgarbage("step")
  end
end

return pictures
