-- The engine's own views, from which a host can show a game that it knows nothing about.

local alerts = require("builtin.presentation.alerts")
local api = require("builtin.registry.api")
local declarations = require("builtin.presentation.views.declarations")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local goals = require("builtin.presentation.goals")
local panels = require("builtin.presentation.panels")
local loader = require("loader.loader")
local locale = require("loader.locale")
local looks = require("builtin.presentation.looks")
local maps = require("builtin.simulation.maps")
local native = require("native")
local notices = require("builtin.simulation.notices")
local origins = require("builtin.presentation.views.origins")
local previews = require("builtin.presentation.views.previews")
local profile = require("builtin.presentation.views.profile")
local raw_data = require("builtin.presentation.views.raw_data")
local reasons = require("builtin.presentation.views.reasons")
local sounds = require("builtin.presentation.sounds")
local totals = require("builtin.presentation.views.totals")
local validate = require("vm.values.validate")

local views = {
  ---@type string? the scenario that this game began as
  scenario = nil,
}

---@type table<string, fun(args: table): table?>
local BUILT_IN = {}
views.BUILT_IN = BUILT_IN

BUILT_IN["tilth:declarations"] = function()
  return declarations(views.scenario)
end

local as_text = display.as_text

---@param where string
---@param subject any a map or a tile
---@return table[]
local function readouts_for(where, subject)
  local rows = {}
  for _, readout in ipairs(definitions.list("readout")) do
    local spec, map = readout.spec, where == "status" and subject or subject.map

    if
      (spec.where or "status") == where
      and display.is_offered(readout, map)
      and (not spec.on or where == "status" or subject:is(spec.on))
    then
      local value = api.call_as_mod(false, readout, spec.run, subject)
      rows[#rows + 1] = value ~= nil
          and {
            name = readout.name,
            label = definitions.label(readout),
            description = spec.description,
            text = as_text(value),
          }
        or nil
    end
  end
  return rows
end

---@param view string
---@param args table
---@param required string[]? of x and y
---@return any? map
---@return any? tile
function views.place_of(view, args, required)
  local coordinate = validate.integer(0, native.LIMITS.map_side - 1)
  local wanted = { map = validate.integer(), x = coordinate, y = coordinate }
  wanted.name = view == "tilth:reasons" and validate.text or nil
  if view == "tilth:signs" then
    wanted.width, wanted.height = validate.integer(1), validate.integer(1)
  end
  wanted.opened = view == "tilth:panels" and validate.text or nil
  local valid, problem = pcall(
    validate.record(wanted, required),
    args,
    { subject = ('view "%s"'):format(view), path = "" }
  )
  if not valid then
    native.fail_host(problem)
  end
  local map = args.map and native.find_map(args.map) or not args.map and maps.main() or nil
  if not args.x and not args.y then
    return map
  elseif not (map and args.x and args.y and map:contains(args.x, args.y)) then
    native.fail_host("there is no such tile")
  end
  return map, assert(map):tile(args.x, args.y)
end

BUILT_IN["tilth:status"] = function(args)
  local map = views.place_of("tilth:status", args)
  return map and readouts_for("status", map) or {}
end

BUILT_IN["tilth:goals"] = function(args)
  local map = views.place_of("tilth:goals", args)
  return map and goals.statuses(map) or {}
end

BUILT_IN["tilth:ending"] = function()
  local map = maps.main()
  return map and goals.ending(map)
end

BUILT_IN["tilth:alerts"] = function(args)
  local map = views.place_of("tilth:alerts", args)
  return map and alerts.raised(map) or {}
end

BUILT_IN["tilth:signs"] = function(args)
  local map = assert(views.place_of("tilth:signs", args, { "x", "y", "width", "height" }))
  args.width = math.min(args.width, map.width - args.x)
  args.height = math.min(args.height, map.height - args.y)
  return alerts.signs(map, args)
end

BUILT_IN["tilth:charts"] = function(args)
  local map = views.place_of("tilth:charts", args)
  return map and goals.chart_values(map) or {}
end

BUILT_IN["tilth:data"] = function(args)
  return raw_data.tile((select(2, views.place_of("tilth:data", args, { "x", "y" }))))
end

BUILT_IN["tilth:reasons"] = function(args)
  return reasons(
    args.name,
    (select(2, views.place_of("tilth:reasons", args, { "name", "x", "y" })))
  )
end

BUILT_IN["tilth:prices"] = function(args)
  local map = views.place_of("tilth:prices", args)
  return map and previews.prices(map)
end

BUILT_IN["tilth:preview"] = previews.of_area
BUILT_IN["tilth:origins"] = origins
BUILT_IN["tilth:profile"] = profile
BUILT_IN["tilth:totals"] = totals

-- The kinds whose labels no player sees.
local UNSEEN = " action avatar blueprint component effect ending event handler kind migration "
  .. "property rule sign sound sprite test variable vehicle view "

BUILT_IN["tilth:texts"] = function(args)
  local mod, declared = loader.by_name[args.mod] or native.fail_host("there is no such mod"), {}
  for _, definition in ipairs(definitions.list()) do
    if definition.mod == mod and not UNSEEN:find(" " .. definition.kind.name .. " ", 1, true) then
      declared[#declared + 1] = definitions.label(definition)
      declared[#declared + 1] = definition.spec.description
    end
  end
  declared[#declared + 1] = mod.title
  declared[#declared + 1] = mod.description
  return { declared = declared, translated = locale.catalogs[mod.name] or {} }
end
BUILT_IN["tilth:avatar"] = panels.avatar
BUILT_IN["tilth:notices"] = notices.take
BUILT_IN["tilth:sounds"] = sounds.take

BUILT_IN["tilth:panels"] = function(args)
  local _, tile = views.place_of("tilth:panels", args)
  return panels.shown(tile, args.opened)
end

local particles = validate.record({
  color = validate.color,
  amount = validate.number(0, 1),
  size = validate.number(0, 16),
  dx = validate.number(),
  dy = validate.number(),
}, { "color", "amount" })

BUILT_IN["tilth:particles"] = function(args)
  local map, tile = views.place_of("tilth:particles", args, { "x", "y" })
  local list = {}
  for _, effect in ipairs(definitions.list("effect")) do
    local spec = effect.spec
    if spec.style == "particles" and (not spec.maps or assert(map):has_tag(spec.maps)) then
      list[#list + 1] = panels.evaluate(effect, tile, particles)
    end
  end
  return list
end

BUILT_IN["tilth:inspect"] = function(args)
  local tile = select(2, views.place_of("tilth:inspect", args, { "x", "y" }))
  local rows = readouts_for("inspector", tile)
  -- Where the mods never have anything to say, raw values are better than nothing.
  local is_described = false
  for _, readout in ipairs(definitions.list("readout")) do
    is_described = is_described or readout.spec.where == "inspector"
  end
  for _, kind in ipairs(is_described and {} or { "layer", "field" }) do
    for _, member in ipairs(definitions.list(kind)) do
      local value = tile[member.name]
      rows[#rows + 1] = value
          and { name = member.name, label = definitions.label(member), text = as_text(value) }
        or nil
    end
  end
  local type_of_tile = definitions.spaces.tile[tile.type]
  local known = type_of_tile and not type_of_tile.disabled
  return {
    type = tile.type,
    unexplored = not looks.is_explored(tile) or nil,
    label = known and definitions.label(type_of_tile) or ("%s (dormant)"):format(tile.type),
    description = known and type_of_tile.spec.description or nil,
    rows = rows,
  }
end

---Replaces invalid UTF-8. A mod may cut text within a character, which must not spoil the whole
---view.
---@param value any
---@return any
local function repair_utf8(value)
  if type(value) == "table" then
    local copy = {}
    for key, item in pairs(value) do
      copy[repair_utf8(key)] = repair_utf8(item)
    end
    return copy
  elseif type(value) ~= "string" or utf8.len(value) then
    return value
  end
  local parts, at = {}, 1
  while at <= #value do
    local bad = select(2, utf8.len(value, at)) or #value + 1
    parts[#parts + 1] = value:sub(at, bad - 1) .. (bad <= #value and "\u{FFFD}" or "")
    at = bad + 1
  end
  return table.concat(parts)
end

local FOR_TOOLS = { ["tilth:data"] = true, ["tilth:state"] = true, ["tilth:texts"] = true }

---@param name string
---@param args table
---@return string json
function views.query(name, args)
  if BUILT_IN[name] then
    local result = BUILT_IN[name](args)
    result = FOR_TOOLS[name] and result or locale.all(result)
    local written, json = pcall(native.to_json, result)
    return written and json or native.to_json(repair_utf8(result))
  end
  local view = api.find_for_host("view", name)
  return (
    api.call_as_mod(false, view, function()
      return native.to_json((view.spec.run(args)))
    end)
  )
end

return views
