---@meta _
-- Entities, their components and prototypes, and queries.

---A thing with an identity. Its other keys are the names of components.
---@class tilth.Entity
---@field id integer Its number, from 1; never used again.
---@field exists boolean False once it is removed.
---@field prototype? string The full name of its prototype.
---@field tile? tilth.Tile Where it is; can be written.
---@field map? tilth.Map That tile's map.
---@field x? integer That tile's column.
---@field y? integer That tile's row.
---@field placed_by? { map: tilth.Map?, id: string } Under which a live blueprint made it.
---@field journey? tilth.Journey A copy of the state of its journey.
---@field zone? tilth.Zone A copy of what it has as a zone.
---@field [string] any
local Entity = {}

---Whether a zone has a tile.
---@param tile tilth.Tile
---@return boolean
function Entity:covers(tile) end

---A zone's tiles, row after row.
---@return tilth.Tile[]
function Entity:tiles() end

---Changes a zone.
---@param change tilth.ZoneChange
function Entity:reshape(change) end

---Whether it has a prototype, or one that descends from it.
---@param prototype string
---@return boolean
function Entity:is(prototype) end

---Removes it from the world.
function Entity:remove() end

---Starts a journey, in place of any that it is on.
---@param vehicle string
---@param to tilth.Place|tilth.Place[] the goal, or a whole route from its own tile
function Entity:travel(vehicle, to) end

---Halts its journey, or with `false` lets it go on.
---@param held? boolean
function Entity:hold(held) end

---Ends its journey, if any, with no event.
function Entity:stop() end

---@alias tilth.FieldSort "number"|"integer"|"boolean"|"text"|"type"|"entity"|"tile"|"map"

---@class tilth.ComponentField
---@field is? tilth.FieldSort What it holds; needed if there is no default.
---@field default? boolean|number|string The first value.
---@field list? boolean It is a list of these, which starts empty.
---@field label? string Shown beside its name.

---@class tilth.ComponentOptions: tilth.Labeled
---@field fields? table<string, tilth.ComponentField|boolean|number|string> Or only defaults.
---@field on? string|string[] Only on these prototypes and their descendants.

---Declares a record that an entity can have.
---@param name string
---@param options? tilth.ComponentOptions
---@return string full_name
function tilth.component(name, options) end

---@class tilth.PrototypeOptions: tilth.Labeled
---@field color? string Its entities are drawn as a dot of this color.
---@field sprite? string Or as this picture.
---@field pose? string A component whose fields say how each entity is drawn.
---@field parent? string The prototype whose components and values it inherits.
---@field components? table<string, table|false> The values of each; false drops an inherited one.

---Declares a kind of entity, and the components that one starts with.
---@param name string
---@param options? tilth.PrototypeOptions
---@return string full_name
function tilth.prototype(name, options) end

---Makes an entity.
---@param prototype? string
---@param values? table its `tile`, and the values of components by name
---@return tilth.Entity
---@overload fun(values: table): tilth.Entity
function tilth.spawn(prototype, values) end

---The entity with an id, if there is one.
---@param id integer
---@return tilth.Entity?
function tilth.entity(id) end

---@class tilth.Query
---@field component? string Only those with this component.
---@field map? tilth.Map Only those on this map.
---@field x? integer With `map`: the first column; 0.
---@field y? integer With `map`: the first row; 0.
---@field width? integer With `map`: in tiles; as far as the edge.
---@field height? integer With `map`: in tiles; as far as the edge.
---@field tile? tilth.Tile In place of `map`: only those on this tile.
---@field radius? integer With `tile`: or in the square that reaches this far from it; 0.
---@field from? tilth.Tile Only those on a journey from this tile.
---@field to? tilth.Tile Only those on a journey to this tile.

---Iterates over entities, in the order of their ids.
---@param query? tilth.Query|string a query, or only its component
---@return fun(): tilth.Entity
function tilth.entities(query) end

---How many entities there are.
---@param query? tilth.Query|string a query, or only its component
---@return integer
function tilth.count_entities(query) end
