-- tilth.notify and tilth.progress. Notices wait in a queue until the host takes them.

local api = require("builtin.registry.api")
local native = require("native")
local outbox = require("builtin.simulation.outbox")
local validate = require("vm.values.validate")

local notices = {}

local MAX_NOTICES = 64

local box = outbox.create(function(letters)
  local first = #letters - MAX_NOTICES + 1
  return first > 1 and table.move(letters, first, #letters, 1, {}) or letters
end)

notices.take = box.take

---@param notice table
function notices.add(notice)
  notice.tick = native.info()
  box.add(notice)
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

return notices
