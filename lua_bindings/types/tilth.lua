---@meta _
-- The `tilth` table, and a mod's manifest. The other files here add the rest of its functions.

---@class tilth
---@field host table<string, (fun(value: any): any)?> The functions that the host offers.
---@field storage table The mod's own saved table, for plain data, handles and objects.
---@field mods table<string, string> The version of each loaded mod.
---@field settings table<string, any> The value of each setting; read-only.
---@field variables table<string, number> The variables of the world.
tilth = {}

---The number of the tick: 0 during setup, and 1 in the first.
---@return integer
function tilth.tick() end

---The seed of the game.
---@return integer
function tilth.seed() end

---`x` to the power `y`, with the same bits on every machine.
---@param x number
---@param y number
---@return number
function math.pow(x, y) end

---What mod.lua returns.
---@class tilth.Manifest
---@field name string The prefix of all that the mod declares.
---@field version string Such as "1.0.0".
---@field api integer The version of the API that the mod is written for.
---@field depends? string|string[] Such as "city >= 1.2, < 2", or "? city" if optional.
---@field title? string The name that players see.
---@field description? string What the mod does.
---@field author? string Who made it.
---@field license? string The terms of its use.
