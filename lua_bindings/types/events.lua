---@meta _
-- Events and handlers

---What a handler is given. Any other key is from the data passed to `tilth.emit` or `tilth.after`.
---All handlers of an event from `tilth.emit` share one table, so they can answer in it.
---@class tilth.Event
---@field name string The event's full name.
---@field tick integer The tick; absent in "define".
---@field tile tilth.Tile Where it happened; absent if it has no place.
---@field map tilth.Map That tile's map.
---@field entity tilth.Entity Whom it is for; absent if no one.
---@field layer? string In "changed": the layer.
---@field from? string In "changed": the old type, if any.
---@field to? string In "changed": the new type, if any.
---@field vehicle? string In the events of a journey: its vehicle.
---@field canceled? boolean True once a handler has canceled it.
---@field [string] any
local Event = {}

---Skips the later handlers, and makes `tilth.emit` give `false`. The event must be cancelable.
function Event:cancel() end

---@class tilth.EventOptions: tilth.Labeled
---@field cancelable? boolean `tilth.emit` delivers it at once, and a handler can cancel it.

---Declares an event.
---```lua
---tilth.event("shear", { cancelable = true })
---tilth.on("shear", function(event) if event.entity.wool.length < 5 then event:cancel() end end)
----- In play:
---(tilth.emit("shear", { entity = sheep })) --> false
---```
---@param name string
---@param options? tilth.EventOptions
---@return string full_name
function tilth.event(name, options) end

---For `tick` and the calendar's events, `on` and `maps` need a `component`. `changed` takes no
---`component`.
---@class tilth.HandlerOptions: tilth.Labeled
---@field name? string Lets other mods patch it, disable it and order theirs around it.
---@field on? string Only at tiles of this type or group.
---@field maps? string Only on maps with this tag.
---@field component? string Once for each entity with it, or only for the one that the event names.
---@field every? integer For "tick": runs once in this many ticks.
---@field phase? integer For "tick": runs when `tick % every == phase`; 0 by default.
---With `every` and `component`: each entity has its turn once in `every` ticks, but not all in the
---same one.
---@field spread? boolean
---@field vehicle? string For `enter`, `arrived` and `blocked`: only with this vehicle.
---@field layer? string For "changed": only in this layer.
---@field from? string For "changed": only from this type or group.
---@field to? string For "changed": only to this type or group.
---@field before? string|string[] Handlers that must run later.
---@field after? string|string[] Handlers that must run earlier.
---@field event? string The event; a patch can replace this.
---@field run? fun(event: tilth.Event) Its function; a patch can replace this.

---The calendar's events come in this order.
---@alias tilth.BuiltInEvent
---| "tick" # Last in every tick.
---| "changed" # A tile's type changed: in `type`, unless the handler has `layer`, `from` or `to`.
---| "define" # All mods have loaded, and no rule is compiled. Handlers can still declare and patch.
---| "init" # Once for each mod in each game: before `setup`, or on joining, after migrations.
---| "enter" # An entity on a journey entered a tile that its vehicle's `enter` names.
---| "arrived" # A journey has reached its goal.
---| "blocked" # A journey has ended, with no way to its goal.
---| "day" # A day of the calendar has passed.
---| "week" # Every 7 days.
---| "month" # Every 30 days.
---| "year" # Every 360 days.

---Declares a handler of an event.
---```lua
---tilth.on("day", { component = "wool" }, function(event)
---  event.entity.wool.length = event.entity.wool.length + 1
---end)
----- In play:
---tilth.skip_days(2)
---```
---@param event tilth.BuiltInEvent|string
---@param options tilth.HandlerOptions
---@param run? fun(event: tilth.Event)
---@overload fun(event: tilth.BuiltInEvent|string, run: fun(event: tilth.Event))
function tilth.on(event, options, run) end

---Raises an event. One that is cancelable is delivered at once, and only that has results.
---```lua
---tilth.emit("bleat", { entity = sheep, loudness = 3 })
---```
---@param name string
---@param data? table keys for the handlers; `tile` gives the event a place, `entity` a subject
---@return boolean? not_canceled
---@return tilth.Event? event as the handlers left it
function tilth.emit(name, data) end
