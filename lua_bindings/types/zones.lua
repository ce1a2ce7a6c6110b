---@meta _
-- Zones and blueprints
--
-- [Zones](../modding/zones.md) has a guide.

---@class tilth.Zone
---@field map? tilth.Map The map that it lies on.
---@field owner? tilth.Entity Whom it belongs to.
---@field size integer The number of its tiles.
---@field x integer The first column of the least rectangle around its tiles.
---@field y integer The first row of that.
---@field width integer Its width.
---@field height integer Its height.

---@class tilth.NewZone: tilth.Strict
---@field tiles? any A list of tiles, `{ x, y }` and `{ x, y, width, height }`.
---@field owner? tilth.Entity Whom it belongs to.
---@field components? table<string, table> Values by component, as for `tilth.spawn`.

---@class tilth.ZoneChange: tilth.Strict
---@field add? any Tiles and rectangles to add.
---@field remove? any Those to take out first.
---@field owner? tilth.Entity|false A new one, or `false` for none.
---@field map? tilth.Map|false Another map, which empties it first, or `false` for none.

---Makes a zone that has no map.
---@param prototype string
---@param options? tilth.NewZone
---@return tilth.Entity
function tilth.add_zone(prototype, options) end

---The zones that match, in order of id. This loads no map.
---```lua
---map:add_zone("tilth:zone", { tiles = { tile }, owner = sheep })
---for zone in tilth.zones({ tile = tile }) do
---  zone.zone.owner == sheep --> true
---end
---```
---@param query? string|tilth.Query
---@return fun(): tilth.Entity
function tilth.zones(query) end

---@class tilth.BlueprintEntity: tilth.Strict
---A word that nothing else in the blueprint has, for one that stands on one tile. It is then listed
---with the zones that `setup` and `stamp` give.
---@field id? string
---@field prototype string What it is.
---@field at? integer[] Its place, as `{ x, y }`.
---@field mark? string One stands on each tile with this character.
---Values by component. A field of the sort `"entity"` takes an id of this blueprint, and a `"tile"`
---takes `{ x, y }`.
---@field components? table<string, table>

---@class tilth.BlueprintZone: tilth.Strict
---@field id string A word that no other zone of the blueprint has.
---@field prototype string What it is.
---@field tiles? integer[][] Places and rectangles.
---@field mark? string It covers the tiles with this character too.
---Values by component. A field of the sort `"entity"` takes an id of this blueprint, and a `"tile"`
---takes `{ x, y }`.
---@field components? table<string, table>

---One of `layer`, `entities` and `sprite` is required.
---@class tilth.LookStep: tilth.Strict
---@field layer? string A layer of tiles to draw.
---The field that flips them, by bits: 2 on the diagonal, then 8 left to right and 4 top to bottom.
---@field flips? string
---@field entities? string The entities whose pose has this `layer`, by `depth`.
---@field by_y? boolean By `depth` plus their row.
---@field sprite? string A picture, drawn as on the tile 0, 0.
---@field repeats? "x"|"y"|"xy" The ways in which that repeats.
---@field opacity? number From 0 to 1.
---@field tint? string A color to multiply by.
---@field offset? number[] `{ x, y }`, in tiles.

---@class tilth.MapLook: tilth.Strict
---@field layers tilth.LookStep[] Bottom first. Layers that it does not list are drawn over them.
---@field background? string The color under all; black by default.
---Of tiles whose pictures overlap; the first by default.
---@field order? "right-down"|"right-up"|"left-down"|"left-up"
---How many tiles from its own a picture can be; 2 by default. For tiles, at most 64 counts.
---@field reach? integer

---@class tilth.BlueprintOptions: tilth.Labeled
---@field grid string Rows of characters. Shared indentation and blank lines around it are dropped.
---For each character a type, or values such as `{ type = "soil", wet = 1 }`.
---@field legend table<string, string|table>
---Further `{ grid, legend }` of the same size, laid over it in order. `{}` in a legend writes
---nothing.
---@field layers? { grid: string, legend: table }[]
---How maps made from it are drawn. With this or `live`, they have its full name as a tag.
---@field look? tilth.MapLook
---@field live? boolean Maps made from it [follow its edits](../modding/zones.md#live-blueprints).
---@field entities? tilth.BlueprintEntity[] Those that stand on it.
---@field zones? tilth.BlueprintZone[] Those that lie on it.

---Declares a map drawn in characters.
---```lua
---tilth.blueprint("moat", {
---  grid = [[
---    ~~~
---    ~s~
---    ~~~]],
---  legend = { ["~"] = "water", s = "grass" },
---  entities = { { id = "guard", prototype = "sheep", mark = "s" } },
---})
----- In play:
---map:stamp("moat", 4, 4).guard.x --> 5
---```
---@param name string
---@param options tilth.BlueprintOptions
---@return string full_name
function tilth.blueprint(name, options) end
