-- The game's sounds, all short and quiet.

---Declares a tune.
---@param name string
---@param occasion string?
---@param seconds number from each note to the next
---@param steps integer[] semitones from middle C
local function tune(name, occasion, seconds, steps)
  local notes = {}
  for index, step in ipairs(steps) do
    notes[index] = {
      pitch = 261.6 * 2 ^ (step / 12),
      at = (index - 1) * seconds,
      seconds = seconds * (index == #steps and 5 or 2),
      wave = "triangle",
    }
  end
  tilth.sound(name, { notes = notes, plays_on = occasion })
end

tune("refusal", "refusal", 0.04, { -5, -8 })
tune("message", "message", 0.05, { 14 })
tune("goal", "goal", 0.09, { 7, 12, 16 })
tune("alarm", "alarm", 0.14, { 10, 4, 10, 4 })
tune("victory", "victory", 0.16, { 0, 4, 7, 12, 7, 12, 16 })
tune("defeat", "defeat", 0.28, { 3, 2, 0, -5 })

tilth.sound("hammering", {
  notes = {
    { pitch = 190, to = 90, seconds = 0.09, volume = 0.8 },
    { pitch = 2600, at = 0, seconds = 0.04, wave = "noise", volume = 0.3 },
  },
})
tilth.sound("rustling", {
  notes = { { pitch = 5200, to = 1800, seconds = 0.22, wave = "noise", volume = 0.25 } },
})
