---@meta _
-- Zones and blueprints.

---@class tilth.Zone
---@field map? tilth.Map
---@field owner? tilth.Entity
---@field size integer In tiles.
---@field x integer Of the least rectangle around it.
---@field y integer
---@field width integer
---@field height integer

---@class tilth.NewZone
---@field tiles? any Tiles, `{ x, y }` and `{ x, y, width, height }`.
---@field owner? tilth.Entity
---@field components? table<string, table>

---@class tilth.ZoneChange
---@field add? any Tiles and rectangles to add.
---@field remove? any Those to take out first.
---@field owner? tilth.Entity|false
---@field map? tilth.Map|false Another map, which empties it first.

---Makes a zone that has no map.
---@param prototype string
---@param options? tilth.NewZone
---@return tilth.Entity
function tilth.add_zone(prototype, options) end

---The zones that match, in order of id. This loads no map.
---@param query? string|tilth.Query
---@return fun(): tilth.Entity
function tilth.zones(query) end

---@class tilth.BlueprintEntity
---@field id? string By which others refer to it.
---@field prototype string
---@field at? integer[] Its place.
---@field mark? string One stands on each tile with this character.
---@field components? table<string, table>

---@class tilth.BlueprintZone
---@field id string
---@field prototype string
---@field tiles? integer[][] Places and rectangles.
---@field mark? string It covers the tiles with this character too.
---@field components? table<string, table>

---@class tilth.LookStep
---@field layer? string A layer of tiles to draw.
---@field flips? string The field that flips them.
---@field entities? string Or the entities whose pose has this `layer`.
---@field by_y? boolean Those further south are in front.
---@field sprite? string Or a picture.
---@field repeats? "x"|"y"|"xy" The ways in which that repeats.
---@field opacity? number
---@field tint? string A color to multiply by.
---@field offset? number[] In tiles.

---@class tilth.MapLook
---@field layers tilth.LookStep[] Bottom first.
---@field background? string
---@field order? "right-down"|"right-up"|"left-down"|"left-up" Of the tiles of a layer.
---@field reach? integer How many tiles from its own a picture can be; 2.

---@class tilth.BlueprintOptions: tilth.Labeled
---@field grid string Rows of characters.
---@field legend table<string, string|table> A type for each, or values of layers and fields.
---@field layers? { grid: string, legend: table }[] Further grids, laid over it.
---@field look? tilth.MapLook How its maps are drawn.
---@field live? boolean Its maps follow its edits.
---@field entities? tilth.BlueprintEntity[]
---@field zones? tilth.BlueprintZone[]

---Declares a map drawn in characters.
---@param name string
---@param options tilth.BlueprintOptions
---@return string full_name
function tilth.blueprint(name, options) end
