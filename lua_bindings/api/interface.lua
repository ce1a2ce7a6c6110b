-- What a player steers, reads and presses: tilth.avatar, panel, notify and progress.

local actions = require("api.actions")
local definitions = require("registry.definitions")
local display = require("api.display")
local names = require("registry.names")
local native = require("native")
local noun = require("api.noun")
local shapes = require("values.shapes")

local interface = {}

noun.declared_with_function({ name = "avatar", keys = { steer = names.shape(actions.CLASS) } })
noun.declared_with_function({
  name = "panel",
  keys = { key = display.letter, maps = shapes.map_filter, on = names.shape(names.TYPE_OR_GROUP) },
})

local MAX_NOTICES = 64

---@type { number: integer, notice: table }[] those that the host has yet to take
local waiting = {}

local given = 0

---Savepoints have this count, so a notice with a higher number was undone.
---@param more integer
---@return integer
local function count_given(more)
  given = given + more
  return given
end

function interface.reset_notices()
  waiting, given = {}, 0
  native.watch(count_given)
end

local function drop_undone()
  while waiting[1] and waiting[#waiting].number > given do
    waiting[#waiting] = nil
  end
end

---Keeps the latest. It waits for the end of a tick or action, since a later notice may be undone.
function interface.trim_notices()
  if #waiting > MAX_NOTICES and not native.is_muted() then
    drop_undone()
    waiting = table.move(waiting, math.max(#waiting - MAX_NOTICES, 0) + 1, #waiting, 1, {})
  end
end

---@param notice table
function interface.add_notice(notice)
  notice.tick = native.info()
  if not native.is_muted() then
    drop_undone()
    waiting[#waiting + 1] = { number = given + 1, notice = notice }
  end
  count_given(1)
end

---@param text any
---@param tile any
function noun.functions.notify(text, tile)
  native.need(true, "tilth.notify")
  local at = { place = native.where(), subject = "a notice", path = "" }
  local notice = { text = shapes.text(text, at) }
  if native.handle_kind(tile) == "tile" then
    notice.map, notice.x, notice.y = tile.map.id, tile.x, tile.y
  elseif tile ~= nil then
    shapes.fail(at, "takes a tile as its place")
  end
  interface.add_notice(notice)
end

---@param work any
---@param share any
function noun.functions.progress(work, share)
  local at = { place = native.where(), subject = "tilth.progress", path = "" }
  native.progress(shapes.text(work, at), shapes.number(0, 1)(share, at))
end

---@return table[] notices those given since the last call
function interface.take_notices()
  local taken = {}
  drop_undone()
  for index = math.max(#waiting - MAX_NOTICES, 0) + 1, #waiting do
    taken[#taken + 1] = waiting[index].notice
  end
  waiting = {}
  return taken
end

---Runs a definition's function, and checks what that gives unless it is nil or false.
---@param definition tilth.Definition
---@param argument any
---@param shape tilth.Shape
---@return any
function interface.ask(definition, argument, shape)
  local result = noun.call(false, definition, definition.spec.run, argument)
  local at = definition.origins.run
  return result
      and shape(
        result,
        { place = at.place, subject = "the result of " .. at.subject, path = "", scope = at.scope }
      )
    or nil
end

local whole = shapes.integer()

local focus = shapes.record({
  entity = function(value, at)
    return native.handle_kind(value) == "entity" and value or shapes.fail(at, "must be an entity")
  end,
  detail = shapes.record(
    { x = whole, y = whole, width = whole, height = whole },
    { "x", "y", "width", "height" }
  ),
}, { "entity" })

---@return table? avatar the first whose entity has a place
function interface.avatar()
  for _, avatar in ipairs(definitions.list("avatar")) do
    local found = interface.ask(avatar, nil, focus)
    local tile = found and found.entity.exists and found.entity.tile
    if tile then
      found.name, found.steer = avatar.name, avatar.spec.steer
      found.map, found.x, found.y = tile.map.id, tile.x, tile.y
      return found
    end
  end
end

local rows = shapes.list(shapes.record({
  label = shapes.text,
  text = display.as_text,
  buttons = shapes.list(
    shapes.record(
      { label = shapes.text, action = names.shape(actions.CLASS), args = shapes.table },
      { "label", "action" }
    )
  ),
}))

---Its rows, in which each button that would be refused says why.
---@param panel tilth.Definition
---@param tile any?
---@return table[]?
function interface.fill_in(panel, tile)
  local list = interface.ask(panel, tile, rows)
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
function interface.panels(tile, opened)
  local list = {}
  for _, panel in ipairs(definitions.list("panel")) do
    local spec = panel.spec
    local shown = panel.name == opened
      or not spec.key and tile and (not spec.on or tile:is(spec.on))
    local filled = shown and interface.fill_in(panel, tile)
    list[#list + 1] = filled
        and { name = panel.name, label = definitions.label(panel), rows = filled }
      or nil
  end
  return list
end

return interface
