---@meta _
-- Fields, variables and settings

---@class tilth.FieldOptions: tilth.Labeled
---@field default? number The value on a new tile; 0 by default.
---@field integer? boolean Holds int32 rather than float32.
---@field carried? boolean It goes with the type in a swap.
---@field diffusion? number|tilth.Diffusion How it spreads; a number is the alpha.
---@field distance? tilth.Distance It holds the cost of the way to a goal, and cannot be written.
---@field light? tilth.Light It holds the light that reaches the tile, and cannot be written.
---`true`, or the look of an overlay, to offer one of this field.
---@field overlay? boolean|tilth.OverlayLook

---Give `alpha`, or both `distance` and `ticks`. A patch in either form replaces the rate.
---@class tilth.Diffusion: tilth.Strict
---The share of a difference that flows between two tiles in a tick, from 0 to 64.
---@field alpha? number
---@field distance? number The root mean square of how far a value spreads in `ticks`.
---@field ticks? number The time that `distance` takes.
---@field conductivity? string A property, never negative, that scales the flow.

---Declares a number that each tile has.
---```lua
---tilth.field("smoke", { diffusion = { distance = 3, ticks = 30 }, overlay = true })
---```
---@param name string
---@param options? tilth.FieldOptions
---@return string full_name
function tilth.field(name, options) end

---@class tilth.VariableOptions: tilth.Labeled
---@field default? number The first value; 0 by default.
---@field integer? boolean It holds an integer, below 2^53 in size. A fraction is truncated.
---`"world"` (the default) puts it in `tilth.variables`; `"map"` in `map.variables`.
---@field per? "world"|"map"

---Declares a saved number that rules can read and other code can write.
---```lua
---tilth.variable("wind", { default = 1 })
---tilth.rule("cool", function(tile) tile.heat = tile.heat - tilth.variables.wind end)
----- In play:
---tilth.variables.wind = 3
---```
---@param name string
---@param options? tilth.VariableOptions
---@return string full_name
function tilth.variable(name, options) end

---@class tilth.SettingOptions: tilth.Labeled
---@field default boolean|number|string A number, boolean or text, which fixes the setting's type.
---@field min? number The least number allowed.
---@field max? number The greatest number allowed.
---@field integer? boolean Allows only whole numbers.
---@field choices? string|string[] The texts allowed.

---Declares a value that players and other mods can choose, and gives it.
---```lua
---tilth.setting("lives", { default = 3, min = 1, integer = true }) --> 3
---```
---@param name string
---@param options tilth.SettingOptions|boolean|number|string the options, or only the default
---@return any value
function tilth.setting(name, options) end
