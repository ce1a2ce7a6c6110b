-- Names the classes (metatables) of stored objects, so that saved objects get them back after a mod
-- is edited.
--
-- Any table of the baseline can be a class. It has a name for each way of reaching it: as a local
-- ("mod/file.lua:Sheep"), a global ("mod:_G.Sheep"), what a file returned ("mod/sheep.lua"), or a
-- key of one of those.

local baseline = require("session.save.baseline")
local data = require("vm.values.data")
local digests = require("session.save.digests")
local loader = require("loader.loader")
local messages = require("vm.messages")
local native = require("native")

local classes = {}

local MARKER = native.marker()

---@type table<table, string>, table<string, table|false> false for a name that several have
local names, by_name

---@param edge tilth.Edge
---@return string? name nil if its holder has none yet
local function name_by(edge)
  if not edge.holder then
    return edge.key
  elseif type(edge.holder) == "function" then
    return baseline.file_of(edge.holder) .. ":" .. debug.getupvalue(edge.holder, edge.key)
  elseif edge.key == MARKER then
    return names[edge.holder] and names[edge.holder] .. ".<metatable>"
  end
  return names[edge.holder] and data.path(names[edge.holder], edge.key)
end

---@param name string?
---@param class table
local function add(name, class)
  if name then
    by_name[name] = (by_name[name] == nil or rawequal(by_name[name], class)) and class
  end
end

---Prefers the name of a variable to that of a key, unless several tables have it.
---@param class table
---@param edges tilth.Edge[]
---@param counts table<string, integer>
---@param read fun(holder: table): table
---@return string
local function choose_name(class, edges, counts, read)
  for _, is_key in ipairs({ false, true }) do
    for _, edge in ipairs(edges) do
      local name = is_key == (type(edge.holder) == "table") and name_by(edge)
      if name and (rawequal(by_name[name], class) or by_name[name] == nil) then
        return name
      end
    end
  end
  -- A metatable with no unique name of its own is named after its __index, if that has a name.
  local methods = names[read(class).__index]
  if methods and by_name[methods .. ".<objects>"] == nil then
    return methods .. ".<objects>"
  end
  local name = assert(name_by(edges[1]))
  counts[name] = (counts[name] or 0) + 1
  return ("%s#%d"):format(name, counts[name])
end

local function name_all()
  local loaded, read, tables, counts = baseline.get(), baseline.reader(), {}, {}
  for _, object in ipairs(loaded.order) do
    tables[#tables + 1] = type(object) == "table" and object or nil
  end
  names, by_name = {}, {}
  local function add_all_names()
    for _, class in ipairs(tables) do
      for _, edge in ipairs(loaded.edges[class]) do
        add(name_by(edge), class)
      end
    end
  end
  add_all_names()
  for _, class in ipairs(tables) do
    names[class] = choose_name(class, loaded.edges[class], counts, read)
    by_name[names[class]] = class
  end
  add_all_names()
  for class, name in unordered_next, names do
    by_name[name] = class
  end
end

---What a save says of a class besides its name, in order to find it after an edit.
---@class tilth.ClassInfo
---@field digest integer? of its contents and code
---@field index string? the name of its __index, if set in play, as by `self.__index = self`

---@type table<string, tilth.ClassInfo> by name: those that have been used, and those of the save
local used, saved = {}, {}

---@type table<string, table> the classes that the save's names resolve to
local found = {}

---@param class table
---@return string? name nil if loading did not make it
local function name_of(class)
  if not names then
    name_all()
  end
  if names[class] then
    used[names[class]] = used[names[class]] or {}
  end
  return names[class]
end

---@param value table
---@return boolean named it is a placeholder for a missing class, or held functions at load
local function is_named(value)
  local read, queue, seen = baseline.reader(), { value }, { [value] = true }
  if not baseline.get().ids[value] then
    return names ~= nil and names[value] ~= nil
  end
  for _, holder in ipairs(queue) do
    for key, item in unordered_next, read(holder) do
      if type(item) == "function" then
        return true
      elseif type(item) == "table" and key ~= MARKER and not seen[item] then
        queue[#queue + 1], seen[item] = item, true
      end
    end
  end
  return false
end

---@return string? bytes
function classes.encode()
  local notes, read, digest_of = data.copy(saved), nil, nil
  for name, note in pairs(used) do
    local class = by_name[name] --[[@as table]]
    if baseline.get().ids[class] then
      read, digest_of = read or baseline.reader(), digest_of or digests.create()
      note.digest = note.digest or digest_of(class)
      local is_later = rawget(class, "__index") ~= nil and read(class).__index == nil
      note.index, notes[name] = is_later and names[rawget(class, "__index")] or nil, note
    end
  end
  return next(notes) and native.encode(notes) or nil
end

---@param name string
---@return boolean
local function is_by_position(name)
  return (name:find("#%d") or name:find("%[%d")) ~= nil
end

---For when their code has changed.
---@return boolean settled none is known by a position, which could now be another's
function classes.forget_digests()
  local is_settled = true
  for name, note in pairs(used) do
    note.digest, is_settled = nil, is_settled and not is_by_position(name)
  end
  return is_settled
end

---@param bytes string?
function classes.decode(bytes)
  saved, found = {}, {}
  for name, note in pairs(bytes and native.decode(bytes) or {}) do
    saved[name] = type(note) == "table" and note or nil
  end
end

---The one table of the baseline that passes a test, if there is just one.
---@param test fun(name: string, class: table): any
---@return table?
local function find_only(test)
  local only = nil
  for name, class in unordered_next, by_name do
    if class and baseline.get().ids[class] and not rawequal(only, class) and test(name, class) then
      if only then
        return nil
      end
      only = class
    end
  end
  return only
end

---@param name string
---@return string? key its mod and its last word
local function short_form(name)
  local mod, word = name:match("^([^/:]+).*[:.]([%a_][%w_]*)$")
  return mod and word ~= "lua" and mod .. " " .. word or nil
end

---Finds the class for a saved name. A name with an index in it may now belong to another class, so
---then the digest of the contents counts for more.
---@param name string
---@return table?
local function look_up(name)
  local named, digest = by_name[name] or nil, (saved[name] or {}).digest
  local is_position = is_by_position(name)
  if named and not (is_position and digest) then
    return named
  end
  local digest_of, mod, word = digests.create(), name:match("^[^/:]*"), short_form(name)
  if named and digest_of(named) == digest then
    return named
  end
  local same = find_only(function(_, class)
    local is_taken = saved[names[class]] and saved[names[class]].digest == digest_of(class)
    return names[class]:match("^[^/:]*") == mod and digest_of(class) == digest and not is_taken
  end)
  if same and not is_position and short_form(names[same]) ~= word then
    messages.notice(
      "the class %s is gone; its objects now have %s, which is alike",
      name,
      names[same]
    )
  elseif named and not same then
    messages.warn("the class %s has changed, and is known only by its position", name)
  end
  return same
    or named
    or word and find_only(function(other)
      return short_form(other) == word
    end)
    or nil
end

---Returns the class of a saved name. A missing class gets an empty placeholder, which keeps the
---name.
---@param name string
---@return table
local function find(name)
  if not names then
    name_all()
  end
  found[name] = found[name] or look_up(name)
  if not found[name] then
    found[name] = native.class_of(native.set_class({}, {}))
    names[found[name]], by_name[name] = name, found[name]
    if loader.by_name[name:match("^[^/:]*")] then
      messages.warn(
        "the class %s is gone; its objects keep their data, and have no methods until it is back",
        name
      )
    end
  end
  local class, index = found[name], (saved[name] or {}).index
  if index and baseline.get().ids[class] and rawget(class, "__index") == nil then
    rawset(class, "__index", index == name and class or by_name[index] or nil)
  end
  return class
end

native.set_callbacks({ class_name = name_of, find_class = find, is_named = is_named })

return classes
