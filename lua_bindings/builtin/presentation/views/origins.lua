-- The view tilth:origins: which line set each value of a definition, and what that replaced.

local data = require("vm.values.data")
local definitions = require("builtin.registry.definitions")
local inspect = require("vm.values.inspect")
local merging = require("builtin.registry.merging")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local settings = require("builtin.registry.settings")

---@param value any
---@return string
local function as_text(value)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  if info and info.source:match("^@") then
    return ("the function at %s:%d"):format(info.source:sub(2), info.linedefined)
  end
  local text = inspect(value)
  local cut = utf8.len(text) and utf8.offset(text, 101)
  return cut and cut <= #text and text:sub(1, cut - 1) .. "..." or text
end

---@param definition tilth.Definition
---@return table[] parts for each path, its settings from the newest back
local function parts_of(definition)
  local by_path, parts = {}, {}
  local function note(path, value, place)
    if type(value) == "table" and not data.is_list(value) then
      for key, item in pairs(value) do
        note(data.path(path, key), item, place)
      end
    else
      by_path[path] = by_path[path] or {}
      table.insert(by_path[path], 1, { path = path, value = as_text(value), place = place })
    end
  end
  for _, change in ipairs(definition.changes) do
    for path in pairs(change.replaces and by_path or {}) do
      note(path, nil, change.at.place)
    end
    for key, value in pairs(change.values) do
      local known, full_key = pcall(merging.find_key, definition.kind, key, change.at)
      note(known and full_key or tostring(key), value, change.at.place)
    end
  end
  for key, default in pairs(definition.kind.defaults or {}) do
    if not by_path[key] and definition.spec[key] == default then
      note(key, default, "the default of its kind")
    end
  end
  if definition.kind.name == "setting" then
    note(
      "value",
      settings.values[definition.name],
      settings.chosen[definition.name] and "chosen by the host or the save" or "its default"
    )
  end
  for _, part in pairs(by_path) do
    parts[#parts + 1] = part
  end
  return parts
end

---@param args table its `name` is full or short; with `member`, it is that of a field or layer
---@return table[]
return function(args)
  local found, valid = {}, {}
  if args.member then
    local name, member = names.find(names.MEMBER, args.name, {})
    if not name then
      native.fail_host(member --[[@as string]])
    end
    return { { name = name, is_layer = definitions.spaces.member[name].kind.name == "layer" } }
  end
  for _, space in pairs(definitions.spaces) do
    for name, definition in pairs(space) do
      valid[#valid + 1] = name
      if name == args.name or name:match("[^:]*$") == args.name then
        local at = definition.at
        found[#found + 1] = {
          name = name,
          subject = at.subject,
          place = at.place,
          disabled = definition.disabled,
          parts = parts_of(definition),
        }
      end
    end
  end
  if not found[1] then
    native.fail_host(
      ("nothing is named %s%s"):format(messages.show(args.name), messages.suggest(args.name, valid))
    )
  end
  return found
end
