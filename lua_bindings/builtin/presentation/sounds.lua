-- tilth.sound and tilth.play. A sound that is played waits until the host takes it.

local api = require("builtin.registry.api")
local names = require("builtin.registry.names")
local native = require("native")
local outbox = require("builtin.simulation.outbox")
local panels = require("builtin.presentation.panels")
local validate = require("vm.values.validate")

local sounds = {}

local MAX_NOTES, MAX_SECONDS = 32, 10

local SOUND = names.class("sound")

local pitch = validate.number(20, 10000)
local notes = validate.list(validate.record({
  pitch = pitch,
  to = pitch,
  seconds = validate.number(0.005, MAX_SECONDS),
  at = validate.number(0, MAX_SECONDS),
  wave = validate.one_of({ "sine", "triangle", "square", "noise" }),
  volume = validate.number(0, 1),
}, { "pitch", "seconds" }))

api.add_declaration({
  name = "sound",
  is_common_word = true,
  required = { "notes" },
  keys = {
    notes = function(value, at)
      local list = notes(value, at)
      return #list <= MAX_NOTES and list or validate.fail(at, "can list up to %d", MAX_NOTES)
    end,
    plays_on = validate.one_of({ "refusal", "message", "goal", "alarm", "victory", "defeat" }),
  },
})

-- Each sound waits once, however often it is played.
local box = outbox.create(function(letters)
  local last, kept = {}, {}
  for _, letter in ipairs(letters) do
    last[letter.content.name] = letter
  end
  for _, letter in ipairs(letters) do
    kept[#kept + 1] = last[letter.content.name] == letter and letter or nil
  end
  return kept
end)

sounds.take = box.take

---@param name any
---@param tile any
function api.functions.play(name, tile)
  native.need_access(true, "tilth.play")
  local full_name = names.need(SOUND, name).name
  local at = { place = native.where(), subject = "the place of a sound", path = "" }
  box.add(panels.locate({ name = full_name, tile = tile ~= nil and panels.tile(tile, at) or nil }))
end

return sounds
