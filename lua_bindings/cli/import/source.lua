-- Sketches and definitions as the Lua of a mod. Text from a map reaches it only through text.quote.

local names = require("import.names")
local text = require("toolkit.text")

local source = {}

-- In the order that they are written.
source.KINDS = { "group", "layer", "field", "property", "sprite", "tile", "component", "prototype" }

local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or "
  .. "repeat return then true until while "

local FIRST_KEYS = { id = "1", prototype = "2", label = "3", at = "4", tiles = "4" }

---@param a string
---@param b string
---@return boolean
local function key_order(a, b)
  return (FIRST_KEYS[a] or "9") .. a < (FIRST_KEYS[b] or "9") .. b
end

---@param key string
---@return string
local function key_of(key)
  local is_word = key:match("^[%a_][%w_]*$") and not KEYWORDS:find(" " .. key .. " ", 1, true)
  return is_word and key or "[" .. text.quote(key) .. "]"
end

---@param value any
---@return string literal on one line
local function literal(value)
  if type(value) == "string" then
    return text.quote(value)
  elseif math.type(value) == "float" then
    local short = ("%.14g"):format(value + 0)
    return tonumber(short) == value and (value == 0 and "0" or short) or ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local items = {}
  if value[1] ~= nil then
    for index, item in ipairs(value) do
      items[index] = literal(item)
    end
  else
    for key in pairs(value) do
      items[#items + 1] = key
    end
    table.sort(items, key_order)
    for index, key in ipairs(items) do
      items[index] = key_of(key) .. " = " .. literal(value[key])
    end
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param definitions table<string, table<string, table>>
---@return string
function source.definitions(definitions)
  local lines = {}
  for _, kind in ipairs(source.KINDS) do
    for _, name in ipairs(text.keys(definitions[kind] or {})) do
      local options = kind ~= "group" and ", " .. literal(definitions[kind][name]) or ""
      lines[#lines + 1] = ("tilth.%s(%s%s)"):format(kind, literal(name), options)
    end
    lines[#lines + 1] = next(definitions[kind] or {}) and "" or nil
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param sketch import.Sketch
---@return string chunk that leaves the blueprint's name in the local `blueprint`
function source.map(sketch)
  local lines, indent = {}, ""
  local function add(line)
    lines[#lines + 1] = indent .. line
  end
  local function block(opening, closing, write, ...)
    add(opening)
    indent = indent .. "  "
    write(...)
    indent = indent:sub(3)
    add(closing)
  end
  local function add_each(list, write)
    for _, item in ipairs(list) do
      (write or add)(item)
    end
  end
  local function add_item(item)
    add(literal(names.resolve(sketch.job, item)) .. ",")
  end
  local function add_keys(record)
    for _, key in ipairs(text.keys(record)) do
      if key ~= "layers" then
        add(("%s = %s,"):format(key_of(key), literal(names.resolve(sketch.job, record[key]))))
      end
    end
  end
  local function add_grid(grid)
    block("grid = [[", "]],", add_each, grid.rows)
    block("legend = {", "},", add_keys, grid.legend)
  end
  local name = literal(names.resolve(sketch.job, sketch.name))
  block(("local blueprint = tilth.blueprint(%s, {"):format(name), "})\n", function()
    add("live = true,")
    add_grid(sketch.grid)
    if sketch.layers[1] then
      block("layers = {", "},", add_each, sketch.layers, function(grid)
        block("{", "},", add_grid, grid)
      end)
    end
    for _, key in ipairs({ "entities", "zones" }) do
      if sketch[key][1] then
        block(key .. " = {", "},", add_each, sketch[key], add_item)
      end
    end
    if sketch.look then
      sketch:reach((sketch.look.reach or 0) + math.min(sketch.shift or 0, 65536))
      block("look = {", "},", function()
        add_keys(sketch.look)
        block("layers = {", "},", add_each, sketch.look.layers, add_item)
      end)
    end
  end)
  block(("tilth.scenario(%s, {"):format(name), "})\n", function()
    add_keys({ label = sketch.label, description = sketch.description })
    add("blueprint = blueprint,")
  end)
  return table.concat(lines, "\n") .. "\n"
end

return source
