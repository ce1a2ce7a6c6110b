-- What mods declare for hosts to show: tilth.overlay, tool, readout and view. None of it is saved
-- or hashed.

local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local derived = require("builtin.simulation.derived")
local fields = require("builtin.simulation.fields")
local looks = require("builtin.presentation.looks")
local messages = require("vm.messages")
local names = require("builtin.registry.names")
local native = require("native")
local types = require("builtin.simulation.types")
local validate = require("vm.values.validate")

local display = {}

---@type tilth.Validator
function display.letter(value, at)
  if not validate.text(value, at):match("^%a$") then
    validate.fail(at, "must be one letter, not %s", messages.show(value))
  end
  return value:lower()
end

---@param value any
---@return string
function display.as_text(value)
  if math.type(value) == "float" then
    return (("%.2f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
  end
  return tostring(value)
end

---@param definition tilth.Definition that may have the key `maps`
---@param map any
---@return boolean
function display.is_offered(definition, map)
  local filter = definition.spec.maps or {}
  return (not filter.with or map:has_tag(filter.with))
    and not (filter.without and map:has_tag(filter.without))
end

local overlay_keys = { field = names.validator(names.QUANTITY) }
for key, validator in pairs(fields.OVERLAY_LOOK) do
  overlay_keys[key] = validator
end
api.add_declaration({ name = "overlay", keys = overlay_keys, required = { "field" } })

api.add_declaration({
  name = "tool",
  required = { "action" },
  keys = {
    action = names.validator(names.class("action")),
    args = validate.plain,
    choose = validate.word,
    drag = validate.one_of({ "trail", "area", "none" }),
    anchor = validate.word,
    preview = validate.callback,
    price = validate.callback,
    icon = names.validator(names.SPRITE),
    maps = validate.map_filter,
    color = validate.color,
    key = display.letter,
  },
})

api.add_declaration_with_function({
  name = "readout",
  keys = {
    where = validate.one_of({ "status", "inspector" }),
    maps = validate.map_filter,
    on = names.validator(names.TYPE_OR_GROUP),
  },
})

api.add_declaration_with_function({ name = "view", keys = {} })

-- From dark to light in even steps of brightness, so that it reads without color vision.
local DEFAULT_RAMP = { "#2a1a4a", "#33578c", "#25918a", "#6cc65c", "#f6e63a" }

local MAX_COLORS = native.PAINT_LIMITS.colors

---@type table[]
display.overlays = {}

---@param definition tilth.Definition an overlay, or a field that has one
---@param look table
---@param field string
local function add_overlay(definition, look, field)
  local least = look.min or 0
  local overlay = {
    name = definition.name,
    label = look.label or definitions.label(definition),
    field = field,
    min = least,
    max = look.max or least + 100,
    colors = look.colors or DEFAULT_RAMP,
    on = look.on,
  }
  if overlay.min == overlay.max or #overlay.colors < 2 or #overlay.colors > MAX_COLORS then
    validate.fail(
      definition.at,
      "needs an overlay with 2 to %d colors, and a min and max that differ",
      MAX_COLORS
    )
  end
  display.overlays[#display.overlays + 1] = overlay
end

---@param tool tilth.Definition
---@return table[] choices each with a label and the arguments that it adds
function display.choices_of(tool)
  local action, name = definitions.spaces.action[tool.spec.action], tool.spec.choose
  local argument, choices = name and (action.spec.args or {})[name], {}
  if not action.spec.tile then
    validate.fail(tool.origins.action, "must be an action with tile = true")
  elseif tool.spec.anchor and ((action.spec.args or {})[tool.spec.anchor] or {}).is ~= "data" then
    validate.fail(
      tool.origins.anchor,
      'must name an argument of %s that is "data"',
      action.at.subject
    )
  elseif name and not (argument and (argument.group or argument.choices)) then
    validate.fail(
      tool.origins.choose,
      "must name an argument of %s that has a group or choices",
      action.at.subject
    )
  end
  for _, tile in
    ipairs(argument and argument.group and types.members(table.unpack(argument.group)) or {})
  do
    choices[#choices + 1] = {
      label = definitions.label(tile),
      description = tile.spec.description,
      color = looks.color_of(tile),
      sprite = (tile.spec.sprite or {})[1],
      icon = tile.spec.icon,
      value = tile.name,
    }
  end
  for _, text in ipairs(argument and argument.choices or {}) do
    choices[#choices + 1] = { label = text, value = text }
  end
  return choices
end

local HUES = { "#e4654f", "#f0b840", "#7cc65c", "#38b8b0", "#5888e8", "#c070d8" }

---The overlay of a field or region, with defaults that suit it.
---@param definition tilth.Definition
---@return table
local function look_of(definition)
  local options = derived.options[definition] or {}
  local look = options.of and { max = 255, colors = HUES, on = options.of }
    or { max = options.max and math.min(options.max, 100) }
  for _, tile in ipairs(options.from and definitions.list("tile") or {}) do
    look.max = math.max(look.max or 1, tile.spec[options.from] or 0)
  end
  for key, value in pairs(definition.spec.overlay == true and {} or definition.spec.overlay) do
    look[key] = value
  end
  return look
end

function display.install()
  for _, definition in ipairs(definitions.list()) do
    local spec = definition.spec
    if definition.kind.name == "overlay" then
      add_overlay(definition, spec, spec.field)
    elseif definition.kind.name == "field" and spec.overlay then
      add_overlay(definition, look_of(definition), definition.name)
    elseif definition.kind.name == "region" and spec.overlay then
      add_overlay(definition, look_of(definition), derived.region_field(definition.name, "shade"))
    end
  end
  local keys, with_keys = {}, definitions.list("tool")
  for _, tool in ipairs(with_keys) do
    display.choices_of(tool)
  end
  for _, panel in ipairs(definitions.list("panel")) do
    with_keys[#with_keys + 1] = panel
  end
  for _, owner in ipairs(with_keys) do
    local key = owner.spec.key
    if keys[key] then
      messages.warn(
        '%s: %s gets no key, since %s has "%s"',
        owner.origins.key.place,
        owner.at.subject,
        keys[key].at.subject,
        key
      )
      owner.spec.key = owner.kind.name == "panel" and "" or nil
    elseif key then
      keys[key] = owner
    end
  end
end

---@param name string
---@return table? ramp with the id of what it is `on`
local function overlay_ramp(name)
  local known = {}
  for index, overlay in ipairs(display.overlays) do
    known[index] = overlay.name
    if name == overlay.name or name == overlay.name:match("[^:]*$") then
      local result = looks.ramp(overlay.colors, overlay.field, overlay.min, overlay.max)
      result.on = overlay.on and native.name_id(overlay.on)
      return result
    end
  end
  return native.fail_host(
    ("there is no overlay %s%s"):format(messages.show(name), messages.suggest(name, known))
  )
end

native.set_callbacks({ overlay_ramp = overlay_ramp })

return display
