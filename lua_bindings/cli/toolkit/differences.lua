-- Finds a value in which two games differ.

local text = require("toolkit.text")

local differences = {}

local BLOCK = 64

---@param game toolkit.Game
---@return table<string, string> kinds "field" or "layer", by name
local function members_of(game)
  local declarations, members = game:view("tilth:declarations"), {}
  for list, kind in pairs({ fields = "field", layers = "layer" }) do
    for _, member in ipairs(declarations[list]) do
      members[member.name] = kind
    end
  end
  return members
end

---@param game toolkit.Game
---@param map integer
---@param member string
---@param is_layer boolean
---@param x integer
---@param y integer
---@return string
local function cell_of(game, map, member, is_layer, x, y)
  if not is_layer then
    return text.number(game.core:number(member, x, y, map))
  end
  return game.core:type(member, x, y, map):match(".*:.*") or "nil"
end

---A rectangle of a field or layer, as a string to compare. Types go by name, since their ids
---differ from game to game.
---@param game toolkit.Game
---@param map integer
---@param member string
---@param is_layer boolean
---@param ... integer x, y, width and height
---@return string
local function cells_of(game, map, member, is_layer, ...)
  local cells = game.core:read(map, member, ...)
  local names = setmetatable({}, {
    __index = function(known, id)
      known[id] = game.core:name((string.unpack("I4", id))) .. " "
      return known[id]
    end,
  })
  return is_layer and (cells:gsub("....", names)) or cells
end

---Calls `visit(x, y, one, other)` for each tile that differs, until that returns true.
---@param pair toolkit.Game[]
---@param map integer
---@param member string
---@param is_layer boolean
---@param visit fun(x: integer, y: integer, one: string, other: string): boolean?
local function each_difference(pair, map, member, is_layer, visit)
  local west, north, width, height = pair[1].core:area(map)
  for top = north, north + height - 1, BLOCK do
    for left = west, west + width - 1, BLOCK do
      local across, down =
        math.min(BLOCK, west + width - left), math.min(BLOCK, north + height - top)
      local same = cells_of(pair[1], map, member, is_layer, left, top, across, down)
        == cells_of(pair[2], map, member, is_layer, left, top, across, down)
      for at = 0, same and -1 or across * down - 1 do
        local x, y = left + at % across, top + at // across
        local one, other =
          cell_of(pair[1], map, member, is_layer, x, y),
          cell_of(pair[2], map, member, is_layer, x, y)
        if one ~= other and visit(x, y, one, other) then
          return
        end
      end
    end
  end
end

---@param pair toolkit.Game[]
---@param map integer which both games must have, at the same size
---@param visit fun(member: string, x: integer, y: integer, one: string, other: string): boolean?
function differences.tiles(pair, map, visit)
  local members, others, done = members_of(pair[1]), members_of(pair[2]), false
  for _, member in ipairs(text.keys(members)) do
    if not done and others[member] == members[member] then
      each_difference(pair, map, member, members[member] == "layer", function(...)
        done = visit(member, ...) or false
        return done
      end)
    end
  end
end

---@param one table<string, string>
---@param other table<string, string>
---@return string? key the first whose values differ
function differences.first_key(one, other)
  local differing = {}
  for _, side in ipairs({ one, other }) do
    for key in pairs(side) do
      differing[key] = one[key] ~= other[key] or nil
    end
  end
  return text.keys(differing)[1]
end

---@param pair toolkit.Game[] whose hashes differ
---@return string what
---@return string? one nil where it could not be found
---@return string? other
function differences.first_value(pair)
  local states = { pair[1]:view("tilth:state"), pair[2]:view("tilth:state") }
  local key, found = differences.first_key(states[1].values, states[2].values), nil
  if key then
    return key, states[1].values[key] or "nil", states[2].values[key] or "nil"
  end
  for _, map in ipairs(states[1].maps) do
    differences.tiles(pair, map, function(member, x, y, one, other)
      found = found or { ("%s at tile %d, %d of map %d"):format(member, x, y, map), one, other }
      return true
    end)
  end
  key = differences.first_key(members_of(pair[1]), members_of(pair[2]))
  if found then
    return found[1], found[2], found[3]
  elseif key then
    return key .. ", which only one of them has"
  end
  return "a timer, a route, a map's tags, or the data of a missing mod"
end

return differences
