-- tilth.avatar and tilth.panel: the entity that a player steers, and panels with buttons.

local actions = require("builtin.simulation.actions")
local api = require("builtin.registry.api")
local definitions = require("builtin.registry.definitions")
local display = require("builtin.presentation.display")
local names = require("builtin.registry.names")
local native = require("native")
local validate = require("vm.values.validate")

local panels = {}

api.add_declaration_with_function({
  name = "avatar",
  keys = { steer = names.validator(actions.CLASS) },
})
api.add_declaration_with_function({
  name = "panel",
  keys = {
    key = display.letter,
    icon = names.validator(names.SPRITE),
    maps = validate.map_filter,
    on = names.validator(names.TYPE_OR_GROUP),
  },
})

---Runs a definition's function, and checks what that gives unless it is nil or false.
---@param definition tilth.Definition
---@param argument any
---@param validator tilth.Validator
---@param second any a further argument
---@return any
function panels.evaluate(definition, argument, validator, second)
  local run = definition.spec.run
  local result = api.call_as_mod(false, definition, second and function()
    return run(argument, second)
  end or run, argument)
  local at = definition.origins.run
  return result
      and validator(
        result,
        { place = at.place, subject = "the result of " .. at.subject, path = "", scope = at.scope }
      )
    or nil
end

local whole = validate.integer()

local focus = validate.record({
  entity = function(value, at)
    return native.handle_kind(value) == "entity" and value or validate.fail(at, "must be an entity")
  end,
  detail = validate.record(
    { x = whole, y = whole, width = whole, height = whole },
    { "x", "y", "width", "height" }
  ),
}, { "entity" })

---@return table? avatar the first whose entity has a place
function panels.avatar()
  for _, avatar in ipairs(definitions.list("avatar")) do
    local found = panels.evaluate(avatar, nil, focus)
    local tile = found and found.entity.exists and found.entity.tile
    if tile then
      found.name, found.steer = avatar.name, avatar.spec.steer
      found.map, found.x, found.y = tile.map.id, tile.x, tile.y
      return found
    end
  end
end

---@type tilth.Validator
function panels.tile(value, at)
  return native.handle_kind(value) == "tile" and value or validate.fail(at, "must be a tile")
end

---Replaces an entry's `tile` with its `map`, `x` and `y`.
---@param entry table
---@return table entry
function panels.locate(entry)
  local tile = entry.tile
  if tile then
    entry.map, entry.x, entry.y, entry.tile = tile.map.id, tile.x, tile.y, nil
  end
  return entry
end

local rows = validate.list(validate.record({
  label = validate.text,
  text = display.as_text,
  cells = validate.list(display.as_text),
  buttons = validate.list(
    validate.record(
      { label = validate.text, action = names.validator(actions.CLASS), args = validate.table },
      { "label", "action" }
    )
  ),
}))

---Returns a panel's rows. Each button that would be refused has the reason.
---@param panel tilth.Definition
---@param tile any?
---@return table[]?
function panels.rows(panel, tile)
  local list = panels.evaluate(panel, tile, rows)
  for _, row in ipairs(list or {}) do
    for _, button in ipairs(row.buttons or {}) do
      local action = definitions.spaces.action[button.action]
      button.refusal = select(2, actions.check(action, button.args, {}))
    end
  end
  return list
end

---A panel with a key is shown only when it is asked for, and any other only for a tile.
---@param tile any?
---@param opened string?
---@return table[]
function panels.shown(tile, opened)
  local list = {}
  for _, panel in ipairs(definitions.list("panel")) do
    local spec = panel.spec
    local shown = panel.name == opened
      or not spec.key and tile and (not spec.on or tile:is(spec.on))
    local filled = shown and panels.rows(panel, tile)
    list[#list + 1] = filled
        and { name = panel.name, label = definitions.label(panel), rows = filled }
      or nil
  end
  return list
end

return panels
