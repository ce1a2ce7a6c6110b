---@meta _
-- Actions: what players, hosts and other mods can ask a mod to do.

---@alias tilth.ArgumentSort "integer"|"number"|"boolean"|"text"|"type"|"entity"|"data"

---@class tilth.Argument
---@field is tilth.ArgumentSort What it must be.
---@field min? number The least number allowed.
---@field max? number The greatest number allowed.
---@field choices? string|string[] The texts allowed.
---@field group? string|string[] The group that a type must be in.
---@field default? any The value if none is given.
---@field optional? boolean It may be left out, with no default.

---The checked arguments. An action with `tile = true` also has these.
---@class tilth.ActionArguments
---@field x integer The column.
---@field y integer The row.
---@field map tilth.Map The map; the first, unless the caller gave another.
---@field tile tilth.Tile The tile there.
---@field [string] any

---@class tilth.ActionOptions: tilth.Labeled
---@field args? table<string, tilth.ArgumentSort|tilth.Argument> Its arguments, by name.
---@field tile? boolean It takes `x`, `y` and an optional `map`.
---@field check? (fun(args: tilth.ActionArguments): boolean?, string?) False or nil declines.
---@field run? (fun(args: tilth.ActionArguments): ...) The function, as patches name it.

---Declares an action. Its function gives a result, or false and a reason.
---@param name string
---@param options tilth.ActionOptions
---@param run? fun(args: tilth.ActionArguments): ...
---@return string full_name
---@overload fun(name: string, run: fun(args: tilth.ActionArguments): ...): string
function tilth.action(name, options, run) end

---Runs an action at once. If it refuses or fails, all that it did is undone.
---@param name string
---@param args? table
---@return boolean done
---@return any result or the reason why not
function tilth.act(name, args) end
