---@meta _
-- Maps, and the scenarios that make the first one.

---@class tilth.Map
---@field id integer Its number, from 1.
---@field width integer In tiles.
---@field height integer In tiles.
---@field exists boolean False once it is removed.
---@field lazy boolean Its chunks are generated only when written.
---@field size integer The number of tiles that are generated.
---@field paused boolean Rules and diffusion pass it by; can be written.
---@field variables table<string, number> Its own variables.
local Map = {}

---The tile at a place, which must be on the map.
---@param x integer
---@param y integer
---@return tilth.Tile
function Map:tile(x, y) end

---Whether a place is on the map.
---@param x integer
---@param y integer
---@return boolean
function Map:contains(x, y) end

---The total of a field or property in a rectangle, or without one over all tiles.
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
---@param name string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return tilth.Tile[]
function Map:find(name, x, y, width, height) end

---Sets a field or layer in a rectangle, or without one on the whole map.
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
---@param name string
---@param values any[]
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Map:write(name, values, x, y, width, height) end

---Runs a rule that has `when = "applied"`.
---@param rule string
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return boolean changed
function Map:apply(rule, x, y, width, height) end

---Generates the chunks of a rectangle of a lazy map.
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
---@param options tilth.PathOptions
---@return tilth.Tile[]? tiles both ends included
---@return number? cost
function Map:path(options) end

---The matching tile that is cheapest to reach, if there is one.
---@param options tilth.NearestOptions
---@return tilth.Tile? tile
---@return number? cost
---@return integer? moves
function Map:nearest(options) end

---Makes a zone on it.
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

---Calls a function with it. If it was unloaded, it is again afterward, even after an error.
---@param run fun(map: tilth.Map): ...
---@return any ...
function Map:borrow(run) end

---Whether it has a tag.
---@param tag string
---@return boolean
function Map:has_tag(tag) end

---Gives it a tag, or with `false` takes the tag away.
---@param tag string
---@param present? boolean
function Map:set_tag(tag, present) end

---Packs it to save memory; or only what sleeps outside a rectangle. No result changes.
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Map:unload(x, y, width, height) end

---Removes it from the world.
function Map:remove() end

---@class tilth.MapOptions
---@field width? integer In tiles; required without a blueprint, as are the next two.
---@field height? integer In tiles.
---@field fill? string The type of every tile.
---@field blueprint? string Is drawn in its northwest corner.
---@field tags? string|string[] Words by which rules and handlers choose maps.
---@field chunk_side? integer 1 to 64; the default, 64, is fastest, and none changes a result.
---@field lazy? boolean Generates a chunk only when it is written or asked for.

---@class tilth.ScenarioOptions: tilth.MapOptions, tilth.Labeled
---@field setup? fun(map: tilth.Map, zones: table<string, tilth.Entity>) Runs once, on the new map.

---Declares a way to start a game.
---@param name string
---@param options tilth.ScenarioOptions
---@return string full_name
function tilth.scenario(name, options) end

---Makes another map.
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
---@param x number
---@param y number
---@param channel? number Each is unrelated to the others; 0.
---@return number
function tilth.noise(x, y, channel) end
