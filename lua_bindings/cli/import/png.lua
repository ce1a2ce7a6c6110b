-- A picture as a map: each color is a type, or each gray the value of a field.

local documents = require("import.documents")
local host = require("host")
local names = require("import.names")
local pictures = require("import.pictures")
local sketches = require("import.sketches")

local MAX_COLORS = 4096

---@param pixels string with two bytes to a sample
---@return integer? count of its grays, if it has nothing else
---@return boolean is_deep some sample needs both bytes
local function count_grays(pixels)
  local count, all_gray, is_deep = 0, true, false
  local function note(seen, pixel)
    local red, green, blue, alpha = string.unpack(">I2I2I2I2", pixel)
    all_gray = all_gray and red == green and red == blue and alpha == 0xFFFF
    is_deep = is_deep or (red % 257 | green % 257 | blue % 257 | alpha % 257) ~= 0
    count, seen[pixel] = count + 1, ""
    return ""
  end
  local seen = setmetatable({}, { __index = note })
  for start = 1, #pixels, 1 << 16 do
    local _ = pixels:sub(start, start + (1 << 16) - 1):gsub("........", seen)
    if not all_gray and count > MAX_COLORS then
      break
    end
  end
  return all_gray and count or nil, is_deep
end

---@param sketch import.Sketch
---@param pixels string
---@param label string
---@param is_deep boolean
local function add_field(sketch, pixels, label, is_deep)
  local wish = { key = "field", otherwise = "value", suffix = "field" }
  local field, most =
    sketch.job.prefix .. names.symbol(sketch, "member", label, wish), is_deep and 65535 or 255
  local ground = sketch:layer()
  sketch:define("field", field, { label = label, overlay = { max = most } })
  local name = sketch:type(ground, field:sub(#sketch.job.prefix + 1) .. "__ground", {
    label = "Ground",
    color = "#000000",
    shade = { field = field, from = 0, to = most, color = "#ffffff" },
  })
  sketch:add_grid(ground, pixels, function(pixel)
    return name, { [field] = string.unpack(is_deep and ">I2" or "B", pixel) }
  end)
  sketch.remark = ('Its grays are the field "%s", from 0 to %d.'):format(field, most)
end

---@param sketch import.Sketch
---@param pixels string
local function add_types(sketch, pixels)
  local ground, count = sketch:layer(), 0
  sketch:add_grid(ground, pixels, function(pixel)
    local red, green, blue, alpha = string.unpack("BxBxBxBx", pixel)
    local color = ("%02x%02x%02x"):format(red, green, blue)
    local word = alpha < 255 and ("%s%02x"):format(color, alpha) or color
    count = count + 1
    if count > MAX_COLORS then
      sketches.fail("it has more than 4,096 colors; a map needs flat colors, or only grays")
    end
    local options =
      { label = "#" .. word, color = "#" .. color, opacity = alpha < 255 and alpha / 255 or nil }
    return alpha > 0 and sketch:type(ground, "color_" .. word, options) or nil
  end)
end

---@param job import.Job
---@param path string
return function(job, path)
  local bytes = documents.need(job, path)
  local sketch, width, height = sketches.create(job, path), pictures.size_of(bytes)
  if not width then
    error(
      ("it is %s, and not a PNG"):format(documents.kind_of(bytes) or "some other kind of file"),
      0
    )
  end
  sketch:set_size(width, height)
  local pixels, damage = host.read_png(bytes, true)
  if not pixels then
    error("the picture is damaged: " .. damage, 0)
  end
  local grays, is_deep = count_grays(pixels)
  local choices, options = sketch.choices, job.options
  -- Black and white alone are a plan, and more grays a height map; but the first choice stays.
  if options.field or options.types or choices.field == nil then
    choices.field = options.field or not options.types and (grays or 0) > 2 and "value"
  end
  if choices.field and not grays then
    error("it has colors or is not opaque, so it gives no field; --types makes types of them", 0)
  elseif choices.field then
    return add_field(sketch, pixels, names.valid(tostring(choices.field)), is_deep)
  elseif is_deep then
    sketch:lose("the low 8 bits of its 16-bit colors")
  end
  add_types(sketch, pixels)
end
