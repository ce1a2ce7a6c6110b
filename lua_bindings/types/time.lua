---@meta _
-- Timers and the calendar

---Sets a timer, which is saved with the world.
---```lua
---local timer = tilth.after(30, "bleat", { entity = sheep })
---tilth.cancel(timer) --> true
---```
---@param ticks integer at least 1
---@param event string a mod's event that is not cancelable
---@param data? table plain data and handles for the handlers; `tile` and `entity` as for `emit`
---@return integer timer
function tilth.after(ticks, event, data) end

---Takes a timer back.
---@param timer integer
---@return boolean was_waiting
function tilth.cancel(timer) end

---@class tilth.Date
---@field days integer The days that have passed, from 0.
---@field day integer 1 to 30.
---@field month integer 1 to 12.
---@field year integer From 1.
---@field time number The share of this day that has passed, from 0 to 1.

---Where the calendar stands.
---```lua
---tilth.skip_days(30)
---tilth.date().month --> 2
---```
---@return tilth.Date
function tilth.date() end

---Lets days pass, with their events but no ticks.
---@param days integer 0 to 100,000
function tilth.skip_days(days) end
