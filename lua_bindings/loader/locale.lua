-- Translates text on its way to the host. Mods and the state only ever hold the original, so the
-- language cannot change a game.

local loader = require("loader.loader")
local messages = require("vm.messages")
local source = require("loader.source")

local locale = {
  ---@type table<string, table<string, string>> each mod's own entries
  catalogs = {},
}

-- A directive of string.format.
local DIRECTIVE = "%%([-+#0]*%d*%.?%d*[dfgis%%])"

-- English, and what a system with no language reports.
local NEEDS_NO_CATALOG = { en = true, c = true, posix = true }

local MAX_CACHED, MAX_LENGTH, MAX_DEPTH = 4096, 500, 3

---@type table<string, string>, table<string, table>
local exact, by_format = {}, {}

---@type { pattern: string, weight: integer, pieces: table }[] the most specific first
local formats = {}

local cache, cached = {}, 0

---Reads a translation. A directive takes the next part; %2, or %2$d as gettext has it, the second.
---@param original string
---@param translation string
---@param count integer of the original's parts
---@param place string
---@return (string|integer)[] pieces text, and the positions of parts
local function read_translation(original, translation, count, place)
  local pieces, used, at = {}, 0, 1
  local function refuse(format, ...)
    messages.fail_at(place, "the translation of %s " .. format, messages.show(original), ...)
  end
  while at <= #translation do
    local plain = translation:match("^[^%%]+", at)
    local numbered, rest = translation:match("^%%(%d+)%$()", at)
    local directive = not plain and ("%" .. translation:sub(rest or at + 1)):match("^" .. DIRECTIVE)
    local position = tonumber(numbered or not directive and translation:match("^%%([1-9])", at))
    if numbered and (not directive or directive == "%") then
      refuse("has %%%s$ with no d, f or s after it", numbered)
    elseif directive and directive ~= "%" and not numbered then
      used = used + 1
      position = used
    end
    if position and (position < 1 or position > count) then
      refuse("uses part %s, and that has %d", position, count)
    end
    pieces[#pieces + 1] = plain or position or "%"
    at = plain and at + #plain
      or (rest or at + 1) + (directive and #directive or position and 1 or 0)
  end
  return pieces
end

---@param original string
---@param translation string
---@param place string
local function add_entry(original, translation, place)
  local count = 0
  local pattern = original:gsub(DIRECTIVE, function(directive)
    count = count + (directive == "%" and 0 or 1)
    return directive == "%" and "%" or directive:match("s$") and "\1" or "\2"
  end)
  local pieces = read_translation(original, translation, count, place)
  if count == 0 then
    exact[original] = translation
    return
  end
  by_format[original] = {
    pattern = "^"
      .. pattern:gsub("%p", "%%%0"):gsub("\1", "(.-)"):gsub("\2", "([-+]?[%%d.]*%%d)")
      .. "$",
    weight = #pattern:gsub("\1", ""),
    pieces = pieces,
  }
end

---@param mod tilth.Mod
---@param language string
---@return boolean found
local function read_catalog(mod, language)
  local file = ("locale/%s.lua"):format(language)
  local chunk = source.load(mod.folder .. "/" .. file, mod.name .. "/" .. file, {})
  local entries, place = chunk and chunk(), ("%s/%s:1"):format(mod.name, file)
  if chunk and type(entries) ~= "table" then
    messages.fail_at(place, 'a catalog returns a table, as in return { ["Money"] = "Geld" }')
  end
  locale.catalogs[mod.name] = locale.catalogs[mod.name] or {}
  for original, translation in pairs(entries or {}) do
    if type(original) ~= "string" or type(translation) ~= "string" or not utf8.len(translation) then
      messages.fail_at(
        place,
        "the entry for %s must be text in UTF-8 on both sides",
        messages.show(original)
      )
    elseif translation ~= "" then
      locale.catalogs[mod.name][original] = translation
      add_entry(original, translation, place)
    end
  end
  return chunk ~= nil
end

---A later mod's entry wins, and that of "de_AT" over that of "de".
---@param language string?
function locale.load(language)
  local general, region = (language or ""):match("^(%a+)[-_]?(%w*)")
  if not general then
    return
  end
  general = general:lower()
  local found = NEEDS_NO_CATALOG[general]
  for _, mod in ipairs(loader.mods) do
    found = read_catalog(mod, general) or found
    if region ~= "" then
      found = read_catalog(mod, general .. "_" .. region:upper()) or found
    end
  end
  if not found then
    messages.warn("no mod has a file locale/%s.lua, so all text stays as written", general)
  end
  for _, format in pairs(by_format) do
    formats[#formats + 1] = format
  end
  table.sort(formats, function(a, b)
    return a.weight > b.weight
  end)
end

local translate

---The parts that fill a format are translated in their turn.
---@param text string
---@param depth integer
---@return string?
local function by_pattern(text, depth)
  for _, format in ipairs(formats) do
    local parts = { text:match(format.pattern) }
    if parts[1] then
      local filled = {}
      for index, piece in ipairs(format.pieces) do
        filled[index] = parts[piece] and translate(parts[piece], depth + 1) or piece
      end
      return table.concat(filled)
    end
  end
end

---Also tries the other case of the first letter, a leading count, and each item of a list, since
---mods often build text in those ways.
---@param text string
---@param depth integer
---@return string
function translate(text, depth)
  local found = exact[text]
    or exact[text:gsub("^%l", string.upper)]
    or exact[text:gsub("^%u", string.lower)]
  if found or depth > MAX_DEPTH or #text > MAX_LENGTH then
    return found or text
  end
  local count, counted = text:match("^(%d+ )([^,]*)$")
  return by_pattern(text, depth)
    or count and count .. translate(counted, depth + 1)
    or text:find(", ", 1, true) and (text:gsub("([^, ][^,]*)", function(item)
      return translate(item, depth + 1)
    end))
    or text
end

---@param text string
---@return string
function locale.text(text)
  if not formats[1] and unordered_next(exact) == nil then
    return text
  elseif cached == MAX_CACHED then
    cache, cached = {}, 0
  end
  if not cache[text] then
    cache[text], cached = translate(text, 1), cached + 1
  end
  return cache[text]
end

local FOR_PEOPLE = { label = true, description = true, title = true, text = true, refusal = true }

---Copies a view's result, and translates the text in it that is meant for people.
---@param value any
---@return any
function locale.all(value)
  if type(value) ~= "table" or not formats[1] and unordered_next(exact) == nil then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = FOR_PEOPLE[key] and type(item) == "string" and locale.text(item)
      or key == "args" and item
      or locale.all(item)
  end
  return copy
end

return locale
