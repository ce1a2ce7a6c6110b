---@meta _
-- Regions, distance and sight
--
-- [The manual](../modding/derived.md) has the rules.

---@class tilth.RegionOptions: tilth.Labeled
---@field of string|string[] The types or groups that it is made of.
---@field moves? 4|8 4, the default, or 8, with which tiles that touch at a corner are joined.
---`true`, or the look of an overlay, to offer one that tells the regions apart by color.
---@field overlay? boolean|tilth.OverlayLook

---Declares a kind of region: the connected tiles of some types.
---```lua
---tilth.region("pond", { of = "water" })
----- In play:
---map:fill("type", "water", 2, 2, 3, 1)
---tile:region("pond").size --> 3
---#map:regions("pond") --> 1
---```
---@param name string
---@param options tilth.RegionOptions
---@return string full_name
function tilth.region(name, options) end

---A region as it was when it was asked for; two are equal if all of this is. Once an edit has
---changed its size or its first tile, its methods are errors, so ask a tile again. Use its `id` as
---a table's key, and store a tile of it.
---@class tilth.Region
---@field id integer `y * width + x` of its first tile, row after row.
---@field size integer How many tiles it has.
---@field touches_edge boolean One move from it can leave the map, or the generated land.
local Region = {}

---The total of a field or property over its tiles, exact and rounded once.
---@param name string
---@return number
function Region:sum(name) end

---How many of its tiles have a type or group.
---@param name string
---@return integer
function Region:count(name) end

---Its tiles, row after row. Not for rules.
---@return tilth.Tile[]
function Region:tiles() end

---One of `to` and `having` is required.
---@class tilth.Distance: tilth.Strict
---@field to? string|string[] It leads to tiles of these types or groups.
---@field having? string It leads to tiles where this field or property is above 0.
---The property or field that entering a tile costs; 0 bars it. By default, 1 everywhere.
---@field cost? string
---@field moves? 4|8 4, the default, or 8.
---Gives `cost`, `moves` and, from its `max_cost`, `max`, where they are left out.
---@field vehicle? string
---@field max? number The value where there is no way that cheap; 1e9 by default.

---@class tilth.Light: tilth.Strict
---@field from string The field or property that says how bright each tile is.
---@field radius number Where the light has faded to 0; from 1 to 128.
---@field blocks? string|string[] The types or groups that cast shadows.

---@class tilth.Sight: tilth.Strict
---@field blocks? string The type or group that cannot be seen through.

---@class tilth.FieldOfView: tilth.Sight
---@field from tilth.Place Where the eye is.
---@field radius number How far it sees, up to 1024.
