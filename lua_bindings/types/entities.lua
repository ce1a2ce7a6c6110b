---@meta _
-- Entities
--
-- [State](../modding/state.md) has a guide.

---A thing with an identity. Any other key is a component, which reads as its fields or `nil`.
---Assign a table to add it or set some of its fields, and `nil` to take it away.
---@class tilth.Entity
---@field id integer Its number, from 1; never used again.
---@field exists boolean `false` once it is removed. Then only this and `id` can be read.
---@field prototype? string The full name of its prototype, or `nil`.
---@field tile? tilth.Tile Where it is, or `nil`. Can be written.
---@field map? tilth.Map That tile's map, or a zone's.
---@field x? integer That tile's column.
---@field y? integer That tile's row.
---The `map` and `id` under which a [live blueprint](../modding/zones.md#live-blueprints) made it,
---or `nil`.
---@field placed_by? { map: tilth.Map?, id: string }
---@field journey? tilth.Journey A copy of the state of its journey, or `nil`.
---@field zone? tilth.Zone A copy of what it has as a zone, or `nil`.
---@field [string] tilth.Member
local Entity = {}

---Whether a zone has a tile.
---@param tile tilth.Tile
---@return boolean
function Entity:covers(tile) end

---A zone's tiles, row after row.
---@return tilth.Tile[]
function Entity:tiles() end

---Changes a zone.
---```lua
---local pen = map:add_zone("tilth:zone", { tiles = { { 0, 0, 2, 2 } } })
---pen:reshape({ remove = { { 0, 0 } }, add = { tile } })
---#pen:tiles() --> 4
---```
---@param change tilth.ZoneChange
function Entity:reshape(change) end

---Whether it has a prototype, or one that descends from it.
---@param prototype string
---@return boolean
function Entity:is(prototype) end

---Removes it from the world.
function Entity:remove() end

---Raises an event for it, at its tile if it has one.
---@param name string
function Entity:emit(name) end

---Starts a journey, in place of any that it is on.
---```lua
---sheep:travel("hooves", { 7, 7 })
---sheep.journey.to.x --> 7
---```
---@param vehicle string
---@param to tilth.Place|tilth.Place[] the goal, or a whole route from its own tile
function Entity:travel(vehicle, to) end

---Halts its journey, or with `false` lets it go on.
---@param held? boolean
function Entity:hold(held) end

---Ends its journey, if any, with no event.
function Entity:stop() end

---@alias tilth.FieldSort "number"|"integer"|"boolean"|"text"|"type"|"entity"|"tile"|"map"

---@class tilth.ComponentField: tilth.Strict
---@field is? tilth.FieldSort What it holds; needed if there is no default.
---The first value; it implies `is`. Not for a list, entity, tile or map.
---@field default? boolean|number|string
---@field list? boolean It is a list of such values, which starts empty.
---@field label? string Shown beside its name in the demo's Data tab.

---@class tilth.ComponentOptions: tilth.Labeled
---Its fields by name. Each is a description, or just its default value.
---@field fields? table<string, tilth.ComponentField|boolean|number|string>
---@field on? string|string[] Only on entities of these prototypes, or of their descendants.

---Declares a record that an entity can have.
---```lua
---tilth.component("bell", { fields = { note = "C", rung_by = { is = "entity" } } })
----- In play:
---sheep.bell = { rung_by = sheep }
---sheep.bell.note --> "C"
---```
---@param name string
---@param options? tilth.ComponentOptions
---@return string full_name
function tilth.component(name, options) end

---@class tilth.PrototypeOptions: tilth.Labeled
---@field color? string Its entities are drawn as a mark of this color.
---Or as this picture, facing east; of several, each entity keeps to one. With neither, they are not
---drawn.
---@field sprite? string|string[]
---A component that says [how each one is drawn](../modding/presenting.md#layered-maps).
---@field pose? string
---@field parent? string The prototype whose components and values it inherits.
---The values of each component, by name; `false` drops an inherited one.
---@field components? table<string, table|false>

---Declares a kind of entity, and the components that one starts with.
---```lua
---tilth.prototype("ram", { parent = "sheep", components = { wool = { length = 9 } } })
----- In play:
---tilth.spawn("ram"):is("sheep") --> true
---```
---@param name string
---@param options? tilth.PrototypeOptions
---@return string full_name
function tilth.prototype(name, options) end

---Makes an entity.
---```lua
---local lamb = tilth.spawn("sheep", { tile = tile.east, wool = { length = 1 } })
---lamb.x --> 3
---```
---@param prototype? string
---@param values? table its `tile`, and the values of components by name
---@return tilth.Entity
---@overload fun(values: table): tilth.Entity
function tilth.spawn(prototype, values) end

---The entity with an id, if there is one.
---@param id integer
---@return tilth.Entity?
function tilth.entity(id) end

---An area may hang over the edge of the map, and goes on across a side that wraps.
---@class tilth.Query: tilth.Strict
---@field component? string Only those with this component.
---@field prototype? string Only those of this prototype, or of its descendants.
---@field map? tilth.Map Only those on this map.
---@field x? integer With `map`: the first column; 0 by default.
---@field y? integer With `map`: the first row; 0 by default.
---@field width? integer With `map`: in tiles; as far as the edge.
---@field height? integer With `map`: in tiles; as far as the edge.
---@field tile? tilth.Tile In place of `map`: only those on this tile.
---@field radius? integer With `tile`: or in the square that reaches this far from it.
---@field from? tilth.Tile Only those on a journey from this tile.
---@field to? tilth.Tile Only those on a journey to this tile.

---Iterates over entities, in the order of their ids.
---```lua
---for near in tilth.entities({ component = "wool", tile = tile, radius = 2 }) do
---  near.wool.length = 0
---end
---sheep.wool.length --> 0
---```
---@param query? tilth.Query|string a query, or only its component
---@return fun(): tilth.Entity
function tilth.entities(query) end

---How many entities there are.
---```lua
---tilth.count_entities("wool") --> 1
---```
---@param query? tilth.Query|string a query, or only its component
---@return integer
function tilth.count_entities(query) end
