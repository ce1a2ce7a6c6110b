---@meta _
-- Tiles and their types
--
-- [Modding](../modding/README.md) introduces them, and [Presenting](../modding/presenting.md) shows
-- how they are drawn.

---A place on a map. Any other key is a field, a property (read-only) or a layer: `tile.heat`, or
---`tile["city:heat"]`. A layer reads as a full name or `nil`, and takes any name. A tile off the
---map has no type, the default properties, and the fields of the tile that it was reached from.
---
---A tile rule writes only its own tile. Of those [up to 16 away](../modding/rules.md#reach), it can
---read values and call `is`, `at`, `count` and `sum`, and it can swap with one or give to it.
---@class tilth.Tile
---@field x integer The column, from 0 in the west.
---@field y integer The row, from 0 in the north.
---@field type string The full name of its type; takes any name. Off the map it is nil.
---@field exists boolean `false` for a tile off the map.
---@field map tilth.Map Its map, of which a rule can read only `width`, `height` and `variables`.
---@field north tilth.Tile The neighbor at y - 1.
---@field northeast tilth.Tile The neighbor at x + 1, y - 1.
---@field east tilth.Tile The neighbor at x + 1.
---@field southeast tilth.Tile The neighbor at x + 1, y + 1.
---@field south tilth.Tile The neighbor at y + 1.
---@field southwest tilth.Tile The neighbor at x - 1, y + 1.
---@field west tilth.Tile The neighbor at x - 1.
---@field northwest tilth.Tile The neighbor at x - 1, y - 1.
---@field neighbors tilth.Tile[] The four that share a side, clockwise from north; never fewer.
---@field neighbors8 tilth.Tile[] All eight, clockwise from north.
---@field [string] tilth.Member
local Tile = {}

---Whether it has a type, or one of a group, in any layer.
---```lua
---tile:is("grass") --> true
---```
---@param name string|string[] of a list, any will do
---@return boolean
function Tile:is(name) end

---The tile at an offset, which may be off the map. In a rule the offset must be known at load.
---```lua
---tile:at(2, 1) == tile.east.southeast --> true
---tile:at(-100, 0).exists --> false
---```
---@param dx integer toward the east
---@param dy integer toward the south
---@return tilth.Tile
function Tile:at(dx, dy) end

---The tiles around one that a count or a sum covers. Give a `radius` or `weights`.
---@class tilth.Around: tilth.Strict
---@field radius? integer All the tiles so near, but for the one in the middle.
---`"square"` (the default), `"diamond"`, or `"disc"`, where `dx^2 + dy^2 <= radius^2`.
---@field shape? "square"|"diamond"|"disc"
---An odd square of factors, north row first. It is centered on the tile, and includes that.
---@field weights? number[][]

---How many of the tiles around it have a type, or one of a group.
---```lua
---tile.northeast.type = "water"
---tile:count("water") --> 0
---tile:count("water", 8) --> 1
---tile.south:count("water", { radius = 3, shape = "disc" }) --> 1
---```
---@param name string|string[] of a list, any will do
---@param neighbors? 4|8|tilth.Around its 4 nearest by default
---@return integer
function Tile:count(name, neighbors) end

---The total of a field or property over the tiles around it that are on the map.
---```lua
---tile.heat, tile.east.heat = 1, 4
---tile:sum("heat", { radius = 2 }) --> 4
---tile:sum("heat", { weights = { { 0, 0, 0 }, { 0, 2, 0.5 }, { 0, 0, 0 } } }) --> 4
---```
---@param field string
---@param around? 4|8|tilth.Around its 4 nearest neighbors by default
---@return number
function Tile:sum(field, around) end

---@class tilth.Near: tilth.Strict
---@field radius? integer Also the square that reaches this far from the tile.

---How many entities with a component, or of a prototype, are on it.
---```lua
---sheep.tile:count_entities("wool") --> 1
---sheep.tile.east:count_entities("sheep", { radius = 2 }) --> 1
---```
---@param name string
---@param near? tilth.Near
---@return integer
function Tile:count_entities(name, near) end

---Of the entities on it with a component or of a prototype, the one with the lowest id. A tile
---rule cannot call this.
---```lua
---sheep.tile:entity("wool") == sheep --> true
---```
---@param name string
---@return tilth.Entity?
function Tile:entity(name) end

---The neighbor where a field or property is highest, if that beats this tile. A tie goes to the
---first clockwise from north.
---```lua
---tile.east.heat = tile.heat + 1
---tile:uphill("heat") == tile.east --> true
---```
---@param field string
---@param neighbors? 4|8 4 by default
---@return tilth.Tile?
function Tile:uphill(field, neighbors) end

---The same for the lowest. Down a distance field it is the next step of a cheapest path, by the
---field's own moves.
---@param field string
---@param neighbors? 4|8 4 by default
---@return tilth.Tile?
function Tile:downhill(field, neighbors) end

---The [region](#tilthregion) of a kind that it is part of, if any.
---@param name string
---@return tilth.Region?
function Tile:region(name) end

---Exchanges its `type`, and every field and layer that is `carried`, with another tile. Nothing
---happens if that is off the map. In a rule it is a [request](../modding/rules.md#swapping), and
---elsewhere it happens at once.
---```lua
---tile.type = "water"
---tile:swap(tile.south)
---tile.south:is("water") --> true
---```
---@param other tilth.Tile
function Tile:swap(other) end

---Takes an amount from one of its fields, and adds that to another tile's. Nothing happens if that
---is off the map. In a rule it happens [after the rule's
---writes](../modding/rules.md#moving-a-quantity), and elsewhere at once.
---```lua
---tile.heat = 8
---tile:give(tile.east, "heat", tile.heat / 4)
---{ tile.heat, tile.east.heat } --> { 6, 2 }
---```
---@param other tilth.Tile
---@param field string
---@param amount number a whole one for an integer field
function Tile:give(other, field, amount) end

---Raises an event at this tile.
---@param name string
function Tile:emit(name) end

---A number from 0 up to 1. It works only in a tile rule; elsewhere use `math.random`.
---@return number
function Tile:random() end

---Its other keys are the names of properties, with this type's values.
---@class tilth.TileOptions: tilth.Labeled
---Up close, its edges are rounded and its color blends with its neighbors'. In a further layer, its
---color tints the ground under its sprite.
---@field soft? boolean
---@field sprite? string|string[] Its picture; of several, the place picks one.
---`{ field, max }`: the field picks from that list, the first at 0 and the last at `max`.
---@field stages? { field: string, max: number }
---Up to 4 further pictures over it, each with a `sprite` and `stages` as above.
---@field details? { sprite: string|string[], stages: { field: string, max: number }? }[]
---@field icon? string The sprite for it among a tool's choices; by default its first.
---@field joins? string It is drawn as a strip toward neighbors of this group.
---@field thickness? number Of that strip, in tiles; 0.8 by default.
---@field curb? string The color of the strip's edge. With one, it has curves and diagonals.
---@field line? string The color of its center line, and of the crosswalks at junctions.
---@field over? string The type that is drawn under its sprite or strip.
---@field layer? string The layer that it belongs to; `"type"` by default.
---@field groups? string|string[] The groups that it is in.
---Such as `"#4a9d5f"` or `"#abc"`. In the layer `type`, the name gives a default.
---@field color? string
---@field shade? tilth.Shade Varies the color with a number.
---@field opacity? number How much of the tile its color covers, from 0 to 1.
---Any plain data, for `tilth.get("tile", name).data`. If the mod has a property named `data`,
---`opacity`, `details`, `icon`, `curb` or `line`, the key means that property.
---@field data? any
---@field [string] number

---@class tilth.Shade: tilth.Strict
---@field field string The field or property to follow.
---@field from number The value at which a tile has its type's color.
---@field to number The value at which it has the shade's.
---@field color string The shade's color.

---Declares a type of tile.
---```lua
---tilth.tile("lava", { color = "#e8552b", groups = "hot", effort = 0 })
---```
---@param name string
---@param options? tilth.TileOptions
---@return string full_name
function tilth.tile(name, options) end

---@class tilth.LayerOptions: tilth.Labeled
---@field on? string Its colors show only on this type or group, and lie below layers without `on`.
---@field carried? boolean It goes with the type in a swap.
---@field blend? integer They blend over this many tiles, up to 8.
---@field opacity? number How far they cover what is below, from 0 to 1.
---@field default? string The type that a new tile has in it; none by default.

---Declares a further type that each tile can have, such as a biome.
---```lua
---tilth.layer("cover")
---tilth.tile("snow", { layer = "cover" })
----- In play:
---tile.cover = "snow"
---tile:is("snow") and tile:is("grass") --> true
---```
---@param name string
---@param options? tilth.LayerOptions
---@return string full_name
function tilth.layer(name, options) end

---@class tilth.PropertyOptions: tilth.Labeled
---@field default? number The value for a type that sets none; 0 by default.
---@field integer? boolean Its values are integers, of at most 2^24 in size.
---@field layer? string The layer whose types have it; `"type"` by default.

---Declares a constant number that each type of a layer has.
---```lua
---tilth.property("fuel")
---tilth.patch("grass", { fuel = 2 })
----- In play:
---tile.fuel --> 2
---```
---@param name string
---@param options? tilth.PropertyOptions
---@return string full_name
function tilth.property(name, options) end

---Declares a group that may have no types yet.
---@param word string
function tilth.group(word) end
