-- Turns the editor's names into words. Where two would give one word, the ledger of earlier imports
-- says which has it, so that no name comes to mean something else.
--
-- That needs all of them to be known first. So readers are given a mark, which they can join into
-- longer names as any text, and marks are replaced at the end. No UTF-8 has the byte \255.

local host = require("host")
local text = require("toolkit.text")

local names = {}

---@class import.Wish
---@field key string? tells it from others that have the same text
---@field path string? the file that it comes from; if that is gone, its word is free
---@field otherwise string? the word for a text that has none
---@field most integer? letters, if it is no part of a longer name
---@field suffix string? added to a word that is taken
---@field insists boolean? it takes the word in any case

---@class import.Symbol: import.Wish
---@field space string
---@field word string
---@field maps table<string, true> the keys of those that use it
---@field name string?

-- Words that Tilth or the import has a use for.
local RESERVED = {
  member = " count east emit exists is map neighbors neighbors8 north northeast northwest "
    .. "random south southeast southwest type west x y color data description flips groups "
    .. "joins label layer opacity over shade soft sprite stages thickness ",
  class = " covers exists hold id is journey map prototype remove reshape stop tile tiles "
    .. "travel x y zone pose placed_by ",
  tileset = " color state ",
  type = " empty ",
}

-- The plain letters for U+00C0 to U+00DF, and again for the next 32.
local UNACCENTED = "aaaaaaaceeeeiiiidnooooo_ouuuuyts"

-- Three of these fit in a name.
local MAX_WORD = 24

---@param given string
---@return string
local function hash(given)
  return ("%04x"):format(host.checksum(given) & 0xFFFF)
end

---Where letters are lost, a hash of the whole tells it from others.
---@param given string
---@param otherwise string
---@param most integer? letters
---@return string
function names.word(given, otherwise, most)
  most = most or MAX_WORD
  local word = given
    :gsub("\195([\128-\191])", function(letter)
      return UNACCENTED:sub(letter:byte() % 32 + 1, letter:byte() % 32 + 1)
    end)
    :gsub("(%l)(%u)", "%1_%2")
    :lower()
    :gsub("[^%w]+", "_")
  word = word:match("^_?(.*)"):match("^.*%w") or ""
  local short = word:sub(1, most):match("^.*%w") or otherwise
  local is_lossy = given:find("[\128-\255]") or #word > most
  return is_lossy and short .. "_" .. hash(given) or short
end

---@param given string such as a file's name
---@return string text that is UTF-8
function names.valid(given)
  return utf8.len(given) and given or (given:gsub("[\128-\255]", "\u{FFFD}"))
end

---@param sketch import.Sketch that uses it
---@param space string in which its word must be the only one; this may hold a mark
---@param given string
---@param wish import.Wish?
---@return string mark
function names.symbol(sketch, space, given, wish)
  wish = wish or {}
  local symbols, key = sketch.job.symbols, given .. "|" .. (wish.key or "")
  local index = symbols[space .. "|" .. key]
  if not index then
    index = #symbols + 1
    symbols[space .. "|" .. key] = index
    symbols[index] = {
      space = space,
      key = key,
      word = wish.insists and given or names.word(given, wish.otherwise or "unnamed", wish.most),
      path = wish.path,
      suffix = wish.suffix,
      insists = wish.insists,
      maps = {},
    }
  end
  symbols[index].maps[sketch.key] = true
  return ("\255%d\255"):format(index)
end

---A copy of a value, with names for marks.
---@param job import.Job
---@param value any
---@return any
function names.resolve(job, value)
  if type(value) == "string" and value:find("[\0\255]") then
    local resolved = value:gsub("\255(%d+)\255", function(index)
      return job.symbols[tonumber(index)].name
    end)
    return (resolved:gsub("\0", "\u{FFFD}"))
  elseif type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[names.resolve(job, key)] = names.resolve(job, item)
  end
  return copy
end

---Whether all who had a word have been imported again without it, or its file is gone.
---@param job import.Job
---@param entry table
---@return boolean
local function is_abandoned(job, entry)
  for map in pairs(entry.maps) do
    if not job.by_key[map] then
      return entry.path ~= nil and not host.exists(job.root .. "/" .. entry.path)
    end
  end
  return true
end

---@param job import.Job
---@param space string
---@param symbols import.Symbol[]
local function settle_space(job, space, symbols)
  local entries, by_key, taken = job.ledger.names[space] or {}, {}, {}
  job.ledger.names[space] = entries
  local function give(symbol, name)
    local entry = entries[name]
    entry = entry and entry.key == symbol.key and entry or { key = symbol.key, maps = {} }
    for map in pairs(symbol.maps) do
      entry.maps[map] = true
    end
    symbol.name, taken[name], entries[name], entry.path = name, true, entry, symbol.path
  end
  for name, entry in pairs(entries) do
    by_key[entry.key] = name
  end
  table.sort(symbols, function(a, b)
    local first, second =
      a.key:find(a.word .. "|", 1, true) == 1, b.key:find(b.word .. "|", 1, true) == 1
    return first and not second or first == second and a.key < b.key
  end)
  for _, symbol in ipairs(symbols) do
    if by_key[symbol.key] or symbol.insists then
      give(symbol, symbol.insists and symbol.word or by_key[symbol.key])
    end
  end
  for _, symbol in ipairs(symbols) do
    local name, tries = symbol.word, symbol.suffix and 0 or 1
    while not symbol.name do
      local is_reserved = (RESERVED[space] or ""):find(" " .. name .. " ", 1, true)
      if
        not is_reserved
        and not taken[name]
        and (not entries[name] or is_abandoned(job, entries[name]))
      then
        give(symbol, name)
      end
      name = symbol.word .. "_" .. (tries == 0 and symbol.suffix or hash(tries .. symbol.key))
      name, tries = tries > 8 and name .. hash(name .. tries) or name, tries + 1
    end
  end
end

-- What the names of a space are, where a mod's code may depend on them.
local NOUNS = { member = "layer or property", tileset = "tileset", fields = "field" }

---Takes the imported maps off the names that they no longer use, and notes those that matter.
---@param job import.Job
---@param space string
---@param symbols import.Symbol[]
local function release(job, space, symbols)
  local by_name, by_label, noun = {}, {}, NOUNS[space:match("^%a+")]
  for _, symbol in ipairs(symbols) do
    by_name[symbol.name] = symbol
    for map in pairs(symbol.maps) do
      by_label[map .. "|" .. symbol.key:match("^[^|]*")] = symbol
    end
  end
  for _, name in ipairs(text.keys(job.ledger.names[space])) do
    local entry = job.ledger.names[space][name]
    for _, map in ipairs(text.keys(entry.maps)) do
      if job.by_key[map] and not (by_name[name] and by_name[name].maps[map]) then
        local heir = noun and by_label[map .. "|" .. entry.key:match("^[^|]*")]
        local format = heir and '%s: the %s "%s" is now "%s", as another map has it otherwise'
          or space == "member" and '%s: the %s "%s" is gone from it'
        local label = text.quote(job.by_key[map].label)
        job.notes[#job.notes + 1] = format and format:format(label, noun, name, heir and heir.name)
          or nil
        entry.maps[map] = nil
      end
    end
  end
end

---Gives each symbol its name, and brings the ledger up to date.
---@param job import.Job
function names.settle(job)
  local used = {}
  for _, is_inner in ipairs({ false, true }) do
    local spaces = {}
    for _, symbol in ipairs(job.symbols) do
      if (symbol.space:find("\255", 1, true) ~= nil) == is_inner then
        local space = names.resolve(job, symbol.space)
        spaces[space] = spaces[space] or {}
        table.insert(spaces[space], symbol)
      end
    end
    for _, space in ipairs(text.keys(spaces)) do
      settle_space(job, space, spaces[space])
      used[space] = spaces[space]
    end
  end
  for _, space in ipairs(text.keys(job.ledger.names)) do
    release(job, space, used[space] or {})
  end
end

return names
