---@meta _
-- Paths and vehicles
--
-- [Travel](../modding/travel.md) has the rules.

---A tile, `{ 3, 4 }` or `{ x = 3, y = 4 }`.
---@alias tilth.Place tilth.Tile|integer[]|{ x: integer, y: integer }

---The options of every search.
---@class tilth.Search: tilth.Strict
---The property or field that entering a tile costs; 0 bars it. By default, 1 everywhere.
---@field cost? string
---@field moves? 4|8 4, the default, or 8.
---Uses only tiles that open ground would put within this many moves of the first.
---@field reach? integer
---@field max_cost? number The most that a path may cost.

---@class tilth.PathOptions: tilth.Search
---@field from tilth.Place The first place.
---@field to tilth.Place The last.
---@field vehicle? string Searches as this vehicle would, except for the keys given.

---One of `is` and `having` is required.
---@class tilth.NearestOptions: tilth.Search
---@field from tilth.Place Where the search begins.
---@field is? string A type or group that the tile must have.
---@field having? string A field or property that must be above 0 there.
---@field vehicle? string Searches as this vehicle would, except for the keys given.

---@class tilth.VehicleOptions: tilth.Search, tilth.Labeled
---@field speed number Tiles a tick, above 0 and up to 64.
---What it adds to fields of each tile that it enters, as `{ wear = 1 }`.
---@field deposits? table<string, number>
---@field enter? string A type or group. Entering such a tile raises "enter".
---@field color? string For hosts to draw it; white by default.
---@field size? number For hosts to draw it, as a share of a tile; 0.4 by default.
---Its picture from close by, heading east. Of several, each entity keeps to one.
---@field sprite? string|string[]

---Declares a way for entities to travel.
---```lua
---tilth.vehicle("cart", { speed = 0.25, cost = "effort", moves = 8, deposits = { heat = 1 } })
---```
---@param name string
---@param options tilth.VehicleOptions
---@return string full_name
function tilth.vehicle(name, options) end

---@class tilth.Journey
---@field vehicle string Its full name.
---@field from tilth.Tile Where it began.
---@field to tilth.Tile Where it is bound.
---@field waiting boolean Whether it waits for a route.
---@field held boolean Whether `entity:hold` has halted it.
---@field next? tilth.Tile The tile that it enters next, once it has a route.
---@field steps_left integer 0 while it has no route.
