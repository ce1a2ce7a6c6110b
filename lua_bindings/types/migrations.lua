---@meta _
-- Migrations
--
-- A migration is what a mod's new version does to a game that an older one played.
-- [State](../modding/state.md#migrations) says when one runs.

---Each table gives the new name under the old one. A name is the mod's own, or a full one.
---@class tilth.Renames: tilth.Strict
---@field field? table<string, string> Fields of tiles.
---@field layer? table<string, string> Layers.
---@field variable? table<string, string> Variables.
---@field tile? table<string, string> Types of tile.
---@field component? table<string, string> Components.
---Fields, under the component's new name: `{ pot = { old = "new" } }`.
---@field component_field? table<string, table<string, string>>
---@field prototype? table<string, string> Prototypes.
---@field vehicle? table<string, string> Vehicles.
---@field event? table<string, string> The event of waiting timers.
---@field storage? table<string, string> Keys at the top of the mod's storage.

---@class tilth.MigrationOptions: tilth.Labeled
---@field rename? tilth.Renames Names that have changed.
---@field each_map? fun(map: tilth.Map) `each_map(map)` runs for every map, after the renames.
---@field run? fun() Runs last; its function, which a patch can replace.
---@field version? string The version; a patch can replace this.

---Declares what to do, once, to a game that the mod joined before a version.
---```lua
---tilth.migration("1.0.0", { rename = { field = { warmth = "heat" } } })
---```
---@param version string such as "1.2.0"
---@param options tilth.MigrationOptions
---@param run? fun()
---@overload fun(version: string, run: fun())
function tilth.migration(version, options, run) end
