---@meta _
-- Changing definitions
--
-- Where a name alone is ambiguous, the kind goes first: `tilth.patch("field", "city:heat", { ...
-- })`. In `patch` and `replace`, a bare function stands for `{ run = fn }`.

---Each is declared by the function of that name, and a `handler` by `tilth.on`. The migration to
---`"1.2.0"` is named `v1_2_0`. The name of a mod's own kind, such as `"city:recipe"`, will do as
---well.
---@alias tilth.KindName
---| "action"
---| "alert"
---| "chart"
---| "component"
---| "ending"
---| "event"
---| "field"
---| "goal"
---| "handler"
---| "kind"
---| "layer"
---| "migration"
---| "overlay"
---| "blueprint"
---| "sound"
---| "sprite"
---| "effect"
---| "panel"
---| "avatar"
---| "property"
---| "prototype"
---| "readout"
---| "region"
---| "rule"
---| "scenario"
---| "setting"
---| "sign"
---| "test"
---| "tile"
---| "tool"
---| "variable"
---| "vehicle"
---| "view"

---Lets an editor report a misspelled option, since no value is likely to have this type.
---@class tilth.Strict
---@field [string] "no such option"

---Lets an editor report a misspelled method, while any key can still be read and written.
---@alias tilth.Member any|fun(self: "no such method", ...: any): any

---The options of every definition.
---@class tilth.Labeled: tilth.Strict
---@field label? string The name that players see; by default the short name in words.
---@field description? string A sentence or two for players.

---The full names of the enabled definitions of a kind, in the order declared.
---```lua
---tilth.list("tile") --> { "farm:grass", "farm:water" }
---```
---@param kind tilth.KindName|string
---@return string[]
function tilth.list(kind) end

---A copy of a definition's options, with the patches so far.
---```lua
---tilth.get("vehicle", "hooves").speed --> 0.5
---```
---@param name string
---@return table
---@overload fun(kind: tilth.KindName|string, name: string): table
function tilth.get(name) end

---Changes some options of a definition, while mods load. Records merge key by key, and lists are
---replaced.
---```lua
---tilth.patch("hooves", { speed = 2 })
---tilth.get("hooves").speed --> 2
---```
---@param name string
---@param options table|function
---@overload fun(kind: tilth.KindName|string, name: string, options: table|function)
function tilth.patch(name, options) end

---Gives a definition these options in place of all that it had, while mods load.
---```lua
---tilth.replace("water", { color = "#3f7fb5" })
---tilth.get("water").effort --> 1
---```
---@param name string
---@param options table|function
---@overload fun(kind: tilth.KindName|string, name: string, options: table|function)
function tilth.replace(name, options) end

---Leaves a definition out of the game, while mods load. A setting cannot be disabled.
---```lua
---tilth.disable("action", "dig")
---```
---@param name string
---@overload fun(kind: tilth.KindName|string, name: string)
function tilth.disable(name) end

---@class tilth.KindKey: tilth.Strict
---Its sort: `"number"`, `"integer"`, `"boolean"`, `"text"`, `"color"`, `"function"` or `"data"`. Or
---a kind, for the name of one of its definitions, which `tilth.get` gives in full.
---@field is string
---@field list? boolean It is a list of such values.
---@field by? string It is a table of such values, with keys of this sort.
---@field min? number The least number allowed.
---@field max? number The greatest number allowed.
---@field choices? string[] The texts allowed.
---@field default? any The value if none is given.
---@field optional? boolean It may be left out, with no default.

---@class tilth.KindOptions: tilth.Labeled
---@field keys table<string, tilth.KindKey|string> The keys of its definitions, or only their sorts.

---Declares a kind of definition, and gives the function that declares one of it.
---```lua
---local breed = tilth.kind("breed", {
---  keys = { coat = "color", speed = { is = "number", default = 1 } },
---})
---breed("merino", { coat = "#f0ead8" })
----- In play:
---tilth.get("breed", "merino").speed --> 1
---```
---@param name string
---@param options tilth.KindOptions
---@return fun(name: string, options?: table): string
function tilth.kind(name, options) end
