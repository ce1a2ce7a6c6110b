---@meta _
-- Maps and scenarios
--
-- A call that ends in `x, y, width, height` works on that rectangle, or without one on the whole
-- map.

---@class tilth.Map
---@field id integer Its number, from 1.
---@field width integer In tiles.
---@field height integer In tiles.
---@field exists boolean `false` once it is removed.
---@field lazy boolean Its chunks are generated only when written.
---@field wrap boolean|"x"|"y" Which of its sides join the opposite ones.
---@field size integer The number of tiles that are generated.
---@field paused boolean Can be written. Rules and diffusion pass a paused map by.
---@field variables table<string, number> Its own variables, by name.
local Map = {}

---The tile at a place, which must be on the map.
---```lua
---map:tile(3, 4).south.y --> 5
---```
---@param x integer
---@param y integer
---@return tilth.Tile
function Map:tile(x, y) end

---Whether a place is on the map.
---@param x integer
---@param y integer
---@return boolean
function Map:contains(x, y) end

---The total of a field or property.
---```lua
---map:fill("heat", 2)
---map:sum("heat", 0, 0, 3, 3) --> 18
---```
---@param name string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return number
function Map:sum(name, x, y, width, height) end

---How many tiles have a type, or one of a group.
---@param name string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return integer
function Map:count(name, x, y, width, height) end

---The tiles that have a type, or one of a group, row after row.
---```lua
---map:fill("type", "water", 1, 0, 2, 1)
---map:find("water")[2].x --> 2
---```
---@param name string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return tilth.Tile[]
function Map:find(name, x, y, width, height) end

---@class tilth.TileChoice: tilth.Strict
---@field is? string Only tiles of this type or group.
---@field having? string Only those where this field or property is above 0.
---@field empty? boolean Only those with no entity.

---An even draw among the tiles that match, or `nil` if none does. It uses the stream of the mod's
---`math.random`. Land that is not generated yet is left out.
---```lua
---map:tile(1, 1).type = "water"
---map:random_tile({ is = "water", empty = true }).x --> 1
---```
---@param choice? tilth.TileChoice
---@return tilth.Tile?
function Map:random_tile(choice) end

---Sets a field or layer.
---```lua
---map:fill("type", "water", 0, 0, 8, 2)
---map:count("water") --> 16
---```
---@param name string
---@param value number|string|nil nil empties a layer other than "type"
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@overload fun(self: tilth.Map, name: string, value: number|string|nil)
function Map:fill(name, value, x, y, width, height) end

---A field, property or layer as a list, row after row. No type reads as `false`.
---@param name string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return any[]
function Map:read(name, x, y, width, height) end

---Sets a field or layer from such a list.
---```lua
---map:write("heat", { 1, 2, 3, 4 }, 0, 0, 2, 2)
---map:read("heat", 1, 0, 1, 2) --> { 2, 4 }
---```
---@param name string
---@param values any[]
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Map:write(name, values, x, y, width, height) end

---Runs a rule that has `when = "applied"` once, and gives whether that changed any tile.
---```lua
---tilth.rule("flood", { when = "applied" }, function(tile) tile.type = "water" end)
----- In play:
---map:apply("flood", 0, 0, 2, 2) --> true
---map:apply("flood", 0, 0, 2, 2) --> false
---```
---@param rule string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return boolean changed
function Map:apply(rule, x, y, width, height) end

---Generates the chunks of a rectangle of a lazy map.
---```lua
---local wide = tilth.add_map({ width = 9000, height = 9000, fill = "grass", lazy = true })
---wide:generate(0, 0, 10, 10)
---wide:is_generated(5000, 0) --> false
---```
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Map:generate(x, y, width, height) end

---Whether a place is on the map, and generated.
---@param x integer
---@param y integer
---@return boolean
function Map:is_generated(x, y) end

---The cheapest path, if there is one.
---```lua
---local tiles, cost = map:path({ from = { 0, 0 }, to = { 3, 0 }, cost = "effort" })
---{ #tiles, cost } --> { 4, 3 }
---```
---@param options tilth.PathOptions
---@return tilth.Tile[]? tiles both ends included
---@return number? cost
function Map:path(options) end

---The matching tile that is cheapest to reach, if there is one.
---```lua
---map:tile(7, 2).type = "water"
---map:nearest({ from = tile, is = "water" }).x --> 7
---```
---@param options tilth.NearestOptions
---@return tilth.Tile? tile
---@return number? cost
---@return integer? moves
function Map:nearest(options) end

---All [regions](#tilthregion) of a kind, in order of id.
---@param name string
---@return tilth.Region[]
function Map:regions(name) end

---Whether two places see each other. The answer is the same both ways.
---```lua
---tile.east.type = "water"
---map:sees(tile, tile.east.east, { blocks = "water" }) --> false
---```
---@param a tilth.Place
---@param b tilth.Place
---@param options tilth.Sight
---@return boolean
function Map:sees(a, b, options) end

---The tiles that are seen within a disc, row after row, with the walls that bound the view.
---```lua
---#map:visible({ from = tile, radius = 1, blocks = "water" }) --> 5
---```
---@param options tilth.FieldOfView
---@return tilth.Tile[]
function Map:visible(options) end

---Makes a zone on it.
---```lua
---local pen = map:add_zone("tilth:zone", { tiles = { { 1, 1, 3, 2 } } })
---pen.zone.size --> 6
---pen:covers(tile) --> true
---```
---@param prototype string One that descends from "tilth:zone".
---@param options? tilth.NewZone
---@return tilth.Entity
function Map:add_zone(prototype, options) end

---Draws a blueprint on it.
---@param blueprint string
---@param x? integer
---@param y? integer
---@return table<string, tilth.Entity> zones by id
function Map:stamp(blueprint, x, y) end

---Calls `run(map)`. A map that was unloaded before is unloaded again after, even on an error.
---```lua
---map:unload()
---map:borrow(function() tile.heat = 5 end)
---```
---@param run fun(map: tilth.Map): ...
---@return any ...
function Map:borrow(run) end

---Whether it has a tag.
---@param tag string
---@return boolean
function Map:has_tag(tag) end

---Gives it a tag, or with `false` takes the tag away.
---```lua
---map:set_tag("winter")
---map:has_tag("winter") --> true
---```
---@param tag string
---@param present? boolean
function Map:set_tag(tag, present) end

---[Packs](../modding/state.md#packing) it to save memory; or only what sleeps outside a rectangle.
---No result changes.
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Map:unload(x, y, width, height) end

---Removes it from the world.
function Map:remove() end

---@class tilth.MapOptions: tilth.Strict
---@field width? integer In tiles. Without a blueprint, this and the next two are required.
---@field height? integer In tiles.
---@field fill? string The type of every tile.
---@field blueprint? string Is drawn in its northwest corner.
---@field tags? string|string[] Words by which rules and handlers choose maps.
---1 to 64. The default, 64, is fastest, and none changes a result unless the map is lazy.
---@field chunk_side? integer
---[Generates](../modding/worlds.md#lazy-maps) a chunk only when it is written or asked for.
---@field lazy? boolean
---Its sides [join the opposite ones](../modding/rules.md#maps-that-wrap): all, or with `"x"` only
---east and west.
---@field wrap? boolean|"x"|"y"

---@class tilth.ScenarioOptions: tilth.MapOptions, tilth.Labeled
---`setup(map, zones)` runs once, on the new map, with any blueprint's zones by id.
---@field setup? fun(map: tilth.Map, zones: table<string, tilth.Entity>)
---@field next? string The scenario that hosts offer once this one is won.

---Declares a way to start a game.
---```lua
---tilth.scenario("pond", {
---  width = 20, height = 20, fill = "grass",
---  setup = function(map) map:fill("type", "water", 5, 5, 10, 10) end,
---})
---```
---@param name string
---@param options tilth.ScenarioOptions
---@return string full_name
function tilth.scenario(name, options) end

---Makes another map.
---```lua
---local cave = tilth.add_map({ width = 4, height = 4, fill = "water", tags = "indoors" })
---tilth.map(cave.id) == cave --> true
---```
---@param options tilth.MapOptions
---@return tilth.Map
---@return table<string, tilth.Entity> zones of its blueprint, by id
function tilth.add_map(options) end

---The scenario's first map; or the map with an id, if there is one.
---@return tilth.Map
---@overload fun(id: integer): tilth.Map?
function tilth.map() end

---All maps, in the order of their ids.
---@return tilth.Map[]
function tilth.maps() end

---Perlin noise from -1 to 1, which the seed fixes. It works in rules too.
---```lua
---tile.heat = 20 + 10 * tilth.noise(tile.x / 16, tile.y / 16)
---```
---@param x number
---@param y number
---@param channel? number each channel is a separate pattern; 0 by default
---@return number
function tilth.noise(x, y, channel) end
