---@meta _
-- The `tilth` table
--
-- A name that a mod declares becomes `"mod:name"`. A short name means the mod's own, else the one
-- such name among its direct dependencies, then among theirs. Two candidates at one level are an
-- error that asks for the full name. Groups and tags are plain words that all mods share. Wherever
-- a list of names is wanted, one name will do.
--
-- A function that declares something works only while mods load, and its options can be left out if
-- none is required. `tilth.mods`, `tilth.settings`, `tilth.list` and `tilth.get` work at any time,
-- and the rest once a game runs. The functions of readouts, views, panels, goals and charts, and an
-- action's `check`, can only read.

---@class tilth
---The functions that [the host offers](../embedding/README.md#functions-for-mods), by name; `nil`
---for one that it lacks.
---@field host table<string, (fun(value: any): any)?>
---@field storage table The mod's own saved table, for plain data, handles and objects.
---@field mods table<string, string> The version of each loaded mod, by name.
---@field settings table<string, any> The value of each setting, by name; read-only.
---@field variables table<string, number> The variables of the world, by name.
tilth = {}

---The number of the tick: 0 during setup, and 1 in the first.
---@return integer
function tilth.tick() end

---The seed of the game.
---@return integer
function tilth.seed() end

---What `mod.lua` returns. That file can use no globals; `init.lua` runs after it.
---@class tilth.Manifest: tilth.Strict
---The prefix of all that the mod declares: up to 64 letters, digits, `_` and `-`.
---@field name string
---@field version string Text such as `"1.0.0"`.
---@field api integer The version of the API that the mod is written for: 1.
---A list such as `{ "city >= 1.2, < 2", "? smog" }`; `?` marks an optional one.
---@field depends? string|string[]
---@field title? string The name that players see.
---@field description? string What the mod does.
---@field author? string Who made it.
---@field license? string The terms of its use.
