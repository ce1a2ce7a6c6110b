---@meta _
-- Tiles, and the types that they can have.

---A place on a map. Its other keys are the names of fields, properties and layers.
---@class tilth.Tile
---@field x integer The column, from 0 in the west.
---@field y integer The row, from 0 in the north.
---@field type string The full name of its type; takes any name. Off the map it is nil.
---@field exists boolean False for a neighbor off the map.
---@field map tilth.Map Its map, of which a rule can read only `variables`.
---@field north tilth.Tile The neighbor at y - 1.
---@field northeast tilth.Tile The neighbor at x + 1, y - 1.
---@field east tilth.Tile The neighbor at x + 1.
---@field southeast tilth.Tile The neighbor at x + 1, y + 1.
---@field south tilth.Tile The neighbor at y + 1.
---@field southwest tilth.Tile The neighbor at x - 1, y + 1.
---@field west tilth.Tile The neighbor at x - 1.
---@field northwest tilth.Tile The neighbor at x - 1, y - 1.
---@field neighbors tilth.Tile[] The four that share a side, clockwise from north.
---@field neighbors8 tilth.Tile[] All eight, clockwise from north.
---@field [string] any
local Tile = {}

---Whether it has a type, or one of a group, in any layer.
---@param name string
---@return boolean
function Tile:is(name) end

---How many of its neighbors have a type, or one of a group.
---@param name string
---@param neighbors? 4|8 4 by default
---@return integer
function Tile:count(name, neighbors) end

---Raises an event at this tile.
---@param name string
function Tile:emit(name) end

---In a rule only: a number from 0 up to 1.
---@return number
function Tile:random() end

---Its other keys are the names of properties, with this type's values.
---@class tilth.TileOptions: tilth.Labeled
---@field soft? boolean Its edges are rounded and its color blends with its neighbors'.
---@field sprite? string|string[] Its picture; of several, the place picks one.
---@field stages? { field: string, max: number } A field picks the sprite instead.
---@field joins? string It is drawn as a strip toward neighbors of this group.
---@field thickness? number Of that strip, in tiles; 0.8.
---@field over? string The type that is drawn under its sprite or strip.
---@field layer? string The layer that it belongs to; "type".
---@field groups? string|string[] The groups that it is in.
---@field color? string Such as "#4a9d5f" or "#abc".
---@field shade? tilth.Shade Varies the color with a number.
---@field opacity? number How much of the tile its color covers; 1.
---@field data? any Plain data for the mod's own use.
---@field [string] number

---@class tilth.Shade
---@field field string The field or property to follow.
---@field from number The value at which a tile has its type's color.
---@field to number The value at which it has the shade's.
---@field color string The shade's color.

---Declares a type of tile.
---@param name string
---@param options? tilth.TileOptions
---@return string full_name
function tilth.tile(name, options) end

---@class tilth.LayerOptions: tilth.Labeled
---@field on? string Its colors show only on tiles of this type or group.
---@field blend? integer They blend over this many tiles, up to 8.
---@field opacity? number From 0 to 1.
---@field default? string The type that a new tile has in it; none.

---Declares a further type that each tile can have, such as a biome.
---@param name string
---@param options? tilth.LayerOptions
---@return string full_name
function tilth.layer(name, options) end

---@class tilth.PropertyOptions: tilth.Labeled
---@field default? number The value for a type that sets none; 0.
---@field layer? string The layer whose types have it; "type".

---Declares a constant number that each type of a layer has.
---@param name string
---@param options? tilth.PropertyOptions
---@return string full_name
function tilth.property(name, options) end

---Declares a group that may have no types yet.
---@param word string
function tilth.group(word) end
