---@meta _
-- What hosts show
--
-- None of it is saved or hashed. [Presenting](../modding/presenting.md) has a guide.

---@class tilth.OverlayLook: tilth.Strict
---@field label? string The name that players see.
---@field min? number The value of the first color; 0 by default.
---@field max? number The value of the last color; by default 100 more than `min`.
---@field colors? string[] 2 to 16, evenly spaced. The default ramp reads without color vision.
---@field on? string Only tiles of this type or group.

---@class tilth.OverlayOptions: tilth.OverlayLook, tilth.Labeled
---@field field string The field or property to show.

---Declares a way to color the map by a number.
---```lua
---tilth.overlay("warmth", { field = "heat", max = 40, colors = { "#2040a0", "#f0a030" } })
---```
---@param name string
---@param options tilth.OverlayOptions
---@return string full_name
function tilth.overlay(name, options) end

---@class tilth.ToolOptions: tilth.Labeled
---@field action string An action with `tile = true`.
---@field args? table Arguments to give it every time.
---@field choose? string An argument with a `group` or `choices`, which the player picks.
---`"trail"`, the default, acts on each tile passed; `"area"` on a rectangle, at the end; `"none"`
---on one tile.
---@field drag? "trail"|"area"|"none"
---An optional argument that is `"data"`. It is given the `x` and `y` at which a drag began.
---@field anchor? string
---`fn(uses)` gives text, such as a cost. `uses` has the arguments for each tile that `check`
---accepts.
---@field preview? (fun(uses: tilth.ActionArguments[]): any)
---`fn(choice)` gives a short text for the tooltip, such as a price; and then, if that choice cannot
---be used anywhere for now, the reason.
---@field price? (fun(choice: string?): any, string?)
---@field icon? string A sprite, for its button.
---@field color? string The tool's color.
---@field key? string The letter that selects it. Of two tools with one key, the first keeps it.
---@field maps? string|tilth.MapFilter The maps on which it is offered.

---Declares a tool, which runs an action on the tiles that the player clicks.
---```lua
---tilth.tool("spade", { action = "dig", key = "d", drag = "area" })
---```
---@param name string
---@param options tilth.ToolOptions
---@return string full_name
function tilth.tool(name, options) end

---@class tilth.ReadoutOptions: tilth.Labeled
---`"status"` (the default) is given the map, and `"inspector"` the tile.
---@field where? "status"|"inspector"
---@field on? string In the inspector: only tiles of this type or group.
---@field maps? string|tilth.MapFilter Only on these maps.
---@field run? (fun(subject: any): any) Its function; a patch can replace this.

---Declares a row of live text. Its function only reads, and hides the row by giving nil.
---```lua
---tilth.readout("ponds", function(map) return map:count("water") end)
---```
---@param name string
---@param options tilth.ReadoutOptions
---@param run? fun(subject: any): any
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): any): string
function tilth.readout(name, options, run) end

---@class tilth.ViewOptions: tilth.Labeled
---@field run? (fun(args: table): any) Its function; a patch can replace this.

---Declares a question that a host can ask. Its function only reads, and gives plain data.
---```lua
---tilth.view("flock", function() return { size = tilth.count_entities("wool") } end)
---```
---@param name string
---@param options tilth.ViewOptions
---@param run? fun(args: table): any
---@return string full_name
---@overload fun(name: string, run: fun(args: table): any): string
function tilth.view(name, options, run) end

---@class tilth.PanelOptions: tilth.Labeled
---It is shown while a tile of this type or group is selected; by default, any tile.
---@field on? string
---@field key? string The letter that opens it instead.
---@field icon? string A sprite, for the button that goes with that key.
---@field maps? string|tilth.MapFilter The maps on which that key is offered.
---@field run? (fun(tile: tilth.Tile): table[]?) Its function; a patch can replace this.

---Declares rows of text and buttons. Its function is given the selected tile, if any, and gives
---`nil` or a list of rows. A row can have a `label`, a `text` and `buttons`. In place of a text it
---can have a list of `cells`, which line up as the columns of a table.
---```lua
---tilth.panel("ground", { on = "grass" }, function(tile)
---  local dig = { label = "Dig", action = "dig", args = { x = tile.x, y = tile.y } }
---  return { { label = "Heat", text = tile.heat, buttons = { dig } } }
---end)
----- In play:
---t.panel("ground", tile)[1].label --> "Heat"
---```
---@param name string
---@param options tilth.PanelOptions
---@param run? fun(tile: tilth.Tile): table[]?
---@return string full_name
function tilth.panel(name, options, run) end

---@class tilth.AvatarOptions: tilth.Labeled
---An action that is given `dx` and `dy`, from -1 to 1, whenever the arrow keys change.
---@field steer? string
---@field run? (fun(): table?) Its function; a patch can replace this.

---Declares the entity that the player steers and the view follows. Its function gives `nil` or `{
---entity, detail }`. Hosts show the entity's map. Outside the rectangle `detail`, if given, they
---leave out entities and the sprites of further layers.
---```lua
---tilth.avatar("leader", {}, function()
---  return { entity = tilth.entity(1), detail = { x = 0, y = 0, width = 8, height = 8 } }
---end)
---```
---@param name string
---@param options tilth.AvatarOptions
---@param run? fun(): table?
---@return string full_name
function tilth.avatar(name, options, run) end

---Tells the player something. It is neither saved nor hashed.
---```lua
---tilth.notify("A sheep is stuck.", sheep.tile)
---t.notices() --> { "A sheep is stuck." }
---```
---@param text string
---@param tile? tilth.Tile
function tilth.notify(text, tile) end

---@class tilth.Note: tilth.Strict
---@field pitch number In hertz, from 20 to 10,000.
---@field seconds number How long it takes to fade, up to 10.
---@field to? number The pitch to which it slides.
---@field at? number The second at which it begins; by default when the note before it ends.
---@field wave? "sine"|"triangle"|"square"|"noise" `"sine"` by default.
---@field volume? number From 0 to 1; 0.5 by default.

---@class tilth.SoundOptions: tilth.Labeled
---@field notes tilth.Note[] Up to 32.
---What hosts play it for by themselves. Of several sounds for one occasion, the last is played.
---@field plays_on? "refusal"|"message"|"goal"|"alarm"|"victory"|"defeat"

---Declares a sound that hosts make from notes.
---```lua
---tilth.sound("cheer", { plays_on = "goal", notes = {
---  { pitch = 523, seconds = 0.1 },
---  { pitch = 784, seconds = 0.3, wave = "triangle" },
---} })
---```
---@param name string
---@param options tilth.SoundOptions
---@return string full_name
function tilth.sound(name, options) end

---Has the host play a sound: once in a frame, however often this is called, and with a tile only
---while that is in view. It is neither saved nor hashed.
---```lua
---tilth.sound("splash", { notes = { { pitch = 900, to = 200, seconds = 0.2, wave = "noise" } } })
----- In play:
---tilth.play("splash", tile)
---#t.sounds() --> 1
---```
---@param name string
---@param tile? tilth.Tile
function tilth.play(name, tile) end

---Lets the host draw a bar during long work. It changes nothing.
---@param work string
---@param share number from 0 to 1
function tilth.progress(work, share) end

---@class tilth.GoalOptions: tilth.Labeled
---@field maps? string|tilth.MapFilter Only in games whose main map is one of these.
---@field run? (fun(map: tilth.Map): table?) Its function; a patch can replace this.

---Declares something for the player to reach. Its function is given the main map, and gives `nil`
---to hide the goal, or `{ done, progress, text, tile }`; each key is optional. Unless it has an
---ending, a game is won when all its goals are done. Nothing is saved, so a goal that should stay
---reached has to be remembered by its mod, as
---[`city.goal`](../../base_content/city/README.md#building-on-the-city) does.
---```lua
---tilth.goal("lake", function(map)
---  local dug = map:count("water")
---  return { done = dug >= 4, progress = dug / 4, text = dug .. " of 4" }
---end)
----- In play:
---t.goal("lake").text --> "0 of 4"
---```
---@param name string
---@param options tilth.GoalOptions
---@param run? fun(map: tilth.Map): table?
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): table?): string
function tilth.goal(name, options, run) end

---@class tilth.EndingOptions: tilth.Labeled
---@field maps? string|tilth.MapFilter Only in games whose main map is one of these.
---@field run? (fun(map: tilth.Map): table?) Its function; a patch can replace this.

---Declares how a game ends, in place of winning when all goals are done. Its function is given the
---main map, and gives `nil` while the game goes on, or `{ won, text, score, rows, back_to }`. Each
---key is optional. `rows` have a `label` and a `text`, and `back_to` is a tick to which a player
---who has lost can rewind. Hosts show it, and the world can still run.
---```lua
---tilth.ending("drowned", function(map)
---  return map:count("grass") == 0 and { text = "The sheep have nowhere to stand." } or nil
---end)
----- In play:
---map:fill("type", "water")
---t.ending().won --> false
---```
---@param name string
---@param options tilth.EndingOptions
---@param run? fun(map: tilth.Map): table?
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): table?): string
function tilth.ending(name, options, run) end

---@class tilth.AlertOptions: tilth.Labeled
---It is raised only while some tiles have this type or group, and hosts mark those: with the
---sprite of that type, if it has one.
---@field on? string
---@field urgency? integer 1 for advice; 2, the default, for trouble; 3 if the game is at stake.
---@field maps? string|tilth.MapFilter Only on these maps.
---@field run? (fun(map: tilth.Map, count: integer?): any) Its function; a patch can replace this.

---Declares something that can be wrong. Its function is given the map, and how many tiles it is
---`on`. It gives `nil`, a text, or `{ text, tile, urgency }`. Hosts list the most urgent first.
---```lua
---tilth.alert("flooded", { on = "water" }, function(_, count) return count .. " under water" end)
----- In play:
---tile.type = "water"
---t.alerts() --> { "1 under water" }
---```
---@param name string
---@param options tilth.AlertOptions
---@param run? fun(map: tilth.Map, count: integer): any
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): any): string
function tilth.alert(name, options, run) end

---@class tilth.SignOptions: tilth.Labeled
---@field maps? string|tilth.MapFilter Only on these maps.
---@field run? (fun(area: table): table[]?) Its function; a patch can replace this.

---Declares text on the map, such as the names of zones. Its function is given the `map`, `x`, `y`,
---`width` and `height` in view, which serve as a query. It gives a list of `{ text, tile, color }`.
---```lua
---tilth.sign("sheep_ids", function(area)
---  local signs = {}
---  for entity in tilth.entities(area) do
---    signs[#signs + 1] = { text = entity.id, tile = entity.tile }
---  end
---  return signs
---end)
---```
---@param name string
---@param options tilth.SignOptions
---@param run? fun(area: table): table[]?
---@return string full_name
---@overload fun(name: string, run: fun(area: table): table[]?): string
function tilth.sign(name, options, run) end

---@class tilth.ChartOptions: tilth.Labeled
---@field color? string That of its line.
---@field maps? string|tilth.MapFilter Only in games whose main map is one of these.
---@field run? (fun(map: tilth.Map): number?) Its function; a patch can replace this.

---Declares a number that hosts plot over time. Its function is given the main map, and gives a
---number or `nil`.
---```lua
---tilth.chart("total_heat", function(map) return map:sum("heat") end)
---```
---@param name string
---@param options tilth.ChartOptions
---@param run? fun(map: tilth.Map): number?
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): number?): string
function tilth.chart(name, options, run) end

---One of `box`, `oval` and `polygon` is required. The tile runs from 0 to 16 each way, and a shape
---can reach from -16 to 32.
---@class tilth.SpriteShape: tilth.Strict
---@field color string Such as `"#4a9d5f"`.
---@field opacity? number From 0 to 1.
---@field box? number[] `{ x, y, width, height }`.
---@field oval? number[] The same.
---@field polygon? number[] `{ x1, y1, x2, y2, ... }`, with 3 to 32 corners.

---@class tilth.SpriteOptions: tilth.Labeled
---@field shapes? tilth.SpriteShape[] Drawn in order, over any image.
---A PNG in the mod's folder, of up to 33,554,432 pixels. Sprites can share one.
---@field image? string
---@field part? integer[] `{ x, y, width, height }`: the pixels to use; by default all.
---@field transparent? string A color of the image that is left out.
---@field size? number[] The image's width and height, in tiles; by default it is a tile wide.
---From the tile's lower left corner to its own, in tiles. What lies over a tile away is cut off,
---unless it has no shapes or shadow and the map has a `look`.
---@field offset? number[]
---A list of `{ seconds, part, image, shapes }`, shown in turn while the game runs. A frame's shapes
---are drawn over the sprite's own.
---@field frames? { image: string?, part: integer[]?, shapes: table[]?, seconds: number }[]
---@field flip? boolean Mirrors it from left to right.
---@field tint? string A color by which all of its colors are multiplied.
---`false` for something flat, or for a vehicle, whose shadow would turn with it.
---@field shadow? boolean

---Declares a small picture.
---```lua
---tilth.sprite("tree", { shapes = {
---  { color = "#6b4a2b", box = { 7, 9, 2, 6 } },
---  { color = "#2f6b3c", oval = { 3, 1, 10, 10 } },
---} })
---```
---@param name string
---@param options tilth.SpriteOptions
---@return string full_name
function tilth.sprite(name, options) end

---@class tilth.EffectOptions: tilth.Labeled
---@field style "relief"|"fog"|"flow"|"particles" What is drawn.
---Heights; how far a tile is explored; or directions, 1 to 8 clockwise from north.
---@field field? string
---For relief, the slope that is half lit. For fog, the value at which it is gone.
---@field scale? number
---@field on? string For relief and flow: only tiles of this type or group.
---@field maps? string Only maps with this tag; not for flow.
---For particles: gives `nil` or `{ color, amount, size, dx, dy }`. `amount` is from 0 to 1, `size`
---in tiles, and `dx` and `dy` in tiles a second. With no size, particles are streaks.
---@field run? (fun(tile: tilth.Tile): table?)

---Declares something that is drawn across the map.
---```lua
---tilth.effect("steam", { style = "particles" }, function()
---  return { color = "#ffffff", amount = 0.2, size = 0.1, dx = 0, dy = -1 }
---end)
---```
---@param name string
---@param options tilth.EffectOptions
---@param run? fun(tile: tilth.Tile): table?
---@return string full_name
function tilth.effect(name, options, run) end
