---@meta _
-- What mods declare for hosts to show. None of it is saved or hashed.

---@class tilth.OverlayLook
---@field label? string The name that players see.
---@field min? number The value of the first color; 0.
---@field max? number The value of the last color; 100 more than `min`.
---@field colors? string[] 2 to 16 colors, evenly spaced.
---@field on? string Only tiles of this type or group.

---@class tilth.OverlayOptions: tilth.OverlayLook, tilth.Labeled
---@field field string The field or property to show.

---Declares a way to color the map by a number.
---@param name string
---@param options tilth.OverlayOptions
---@return string full_name
function tilth.overlay(name, options) end

---@class tilth.ToolOptions: tilth.Labeled
---@field action string An action with `tile = true`.
---@field args? table Arguments to give it every time.
---@field choose? string An argument with a group or choices, which the player picks.
---@field drag? "trail"|"area"|"none" What a drag acts on; "trail".
---@field anchor? string An argument that is given the `x` and `y` at which a drag began.
---@field preview? (fun(uses: tilth.ActionArguments[]): any) Text about those it would accept.
---@field color? string The tool's color.
---@field key? string The letter that selects it.
---@field maps? string|tilth.MapFilter The maps on which it is offered.

---Declares a tool, which runs an action on the tiles that the player clicks.
---@param name string
---@param options tilth.ToolOptions
---@return string full_name
function tilth.tool(name, options) end

---@class tilth.ReadoutOptions: tilth.Labeled
---@field where? "status"|"inspector" Whether it is given a map or a tile; "status".
---@field on? string In the inspector: only tiles of this type or group.
---@field maps? string|tilth.MapFilter Only on these maps.
---@field run? (fun(subject: any): any) The function, as patches name it.

---Declares a row of live text. Its function only reads, and hides the row by giving nil.
---@param name string
---@param options tilth.ReadoutOptions
---@param run? fun(subject: any): any
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): any): string
function tilth.readout(name, options, run) end

---@class tilth.ViewOptions: tilth.Labeled
---@field run? (fun(args: table): any) The function, as patches name it.

---Declares a question that a host can ask. Its function only reads, and gives plain data.
---@param name string
---@param options tilth.ViewOptions
---@param run? fun(args: table): any
---@return string full_name
---@overload fun(name: string, run: fun(args: table): any): string
function tilth.view(name, options, run) end

---@class tilth.PanelOptions: tilth.Labeled
---@field on? string Shown while a tile of this type or group is selected.
---@field key? string The letter that opens it instead.
---@field maps? string|tilth.MapFilter The maps on which that key is offered.
---@field run? (fun(tile: tilth.Tile): table[]?) The function, as patches name it.

---Declares rows of text and buttons. Its function only reads.
---@param name string
---@param options tilth.PanelOptions
---@param run? fun(tile: tilth.Tile): table[]?
---@return string full_name
function tilth.panel(name, options, run) end

---@class tilth.AvatarOptions: tilth.Labeled
---@field steer? string An action that takes `dx` and `dy`, when the arrow keys change.
---@field run? (fun(): table?) The function, as patches name it.

---Declares an entity for the view to follow. Its function gives `{ entity, detail }`.
---@param name string
---@param options tilth.AvatarOptions
---@param run? fun(): table?
---@return string full_name
function tilth.avatar(name, options, run) end

---Tells the player something. It is neither saved nor hashed.
---@param text string
---@param tile? tilth.Tile
function tilth.notify(text, tile) end

---Lets the host draw a bar during long work. It changes nothing.
---@param work string
---@param share number from 0 to 1
function tilth.progress(work, share) end

---@class tilth.GoalOptions: tilth.Labeled
---@field maps? string|tilth.MapFilter Only in games whose first map is one of these.
---@field run? (fun(map: tilth.Map): table?) The function, as patches name it.

---Declares something to strive for. Its function gives `{ done, progress, text, tile }`, or nil.
---@param name string
---@param options tilth.GoalOptions
---@param run? fun(map: tilth.Map): table?
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): table?): string
function tilth.goal(name, options, run) end

---@class tilth.ChartOptions: tilth.Labeled
---@field color? string That of its line.
---@field maps? string|tilth.MapFilter Only in games whose first map is one of these.
---@field run? (fun(map: tilth.Map): number?) The function, as patches name it.

---Declares a number for the host to follow over time. Its function only reads.
---@param name string
---@param options tilth.ChartOptions
---@param run? fun(map: tilth.Map): number?
---@return string full_name
---@overload fun(name: string, run: fun(map: tilth.Map): number?): string
function tilth.chart(name, options, run) end

---@class tilth.SpriteShape
---@field color string
---@field opacity? number From 0 to 1.
---@field box? number[] x, y, width and height, where the tile is 16 by 16.
---@field oval? number[] The same.
---@field polygon? number[] x and y of each corner.

---@class tilth.SpriteOptions: tilth.Labeled
---@field shapes? tilth.SpriteShape[] Drawn in order.
---@field image? string A PNG file in the mod's folder.
---@field part? integer[] The x, y, width and height of the pixels to use; all of them.
---@field transparent? string A color of the image that is left out.
---@field size? number[] The image's width and height, in tiles; a tile wide.
---@field offset? number[] Of its lower left corner from the tile's, in tiles.
---@field frames? { image: string?, part: integer[]?, seconds: number }[] Shown in turn.
---@field shadow? boolean True by default.

---Declares a small picture.
---@param name string
---@param options tilth.SpriteOptions
---@return string full_name
function tilth.sprite(name, options) end

---@class tilth.EffectOptions: tilth.Labeled
---@field style "relief"|"fog"|"flow"|"particles"
---@field field? string What it shows; required but for particles.
---@field scale? number The slope that is half lit, or the value at which fog is gone; 1.
---@field on? string For relief and flow: only tiles of this type or group.
---@field maps? string Only maps with this tag; not for flow.
---@field run? (fun(tile: tilth.Tile): table?) For particles: the function, as patches name it.

---Declares something that is drawn across the map.
---@param name string
---@param options tilth.EffectOptions
---@param run? fun(tile: tilth.Tile): table?
---@return string full_name
function tilth.effect(name, options, run) end
