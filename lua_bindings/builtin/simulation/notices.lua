-- tilth.notify and tilth.progress. Notices wait in a queue until the host takes them.

local api = require("builtin.registry.api")
local native = require("native")
local validate = require("vm.values.validate")

local notices = {}

local MAX_NOTICES = 64

---@type { number: integer, notice: table }[] those that the host has yet to take
local waiting = {}

local given = 0

---Savepoints restore this function's upvalue, so a notice with a higher number has been undone.
---@param more integer
---@return integer
local function count_given(more)
  given = given + more
  return given
end

function notices.reset()
  waiting, given = {}, 0
  native.watch(count_given)
end

local function drop_undone()
  while waiting[1] and waiting[#waiting].number > given do
    waiting[#waiting] = nil
  end
end

---Drops all but the latest. That waits for the end of a tick or action, since a later notice may
---yet be undone.
function notices.trim()
  if #waiting > MAX_NOTICES and not native.is_rerunning() then
    drop_undone()
    waiting = table.move(waiting, math.max(#waiting - MAX_NOTICES, 0) + 1, #waiting, 1, {})
  end
end

---@param notice table
function notices.add(notice)
  notice.tick = native.info()
  if not native.is_rerunning() then
    drop_undone()
    waiting[#waiting + 1] = { number = given + 1, notice = notice }
  end
  count_given(1)
end

---@param text any
---@param tile any
function api.functions.notify(text, tile)
  native.need_access(true, "tilth.notify")
  local at = { place = native.where(), subject = "a notice", path = "" }
  local notice = { text = validate.text(text, at) }
  if native.handle_kind(tile) == "tile" then
    notice.map, notice.x, notice.y = tile.map.id, tile.x, tile.y
  elseif tile ~= nil then
    validate.fail(at, "takes a tile as its place")
  end
  notices.add(notice)
end

---@param work any
---@param share any
function api.functions.progress(work, share)
  local at = { place = native.where(), subject = "tilth.progress", path = "" }
  native.progress(validate.text(work, at), validate.number(0, 1)(share, at))
end

---@return table[] notices those given since the last call
function notices.take()
  local taken = {}
  drop_undone()
  for index = math.max(#waiting - MAX_NOTICES, 0) + 1, #waiting do
    taken[#taken + 1] = waiting[index].notice
  end
  waiting = {}
  return taken
end

return notices
