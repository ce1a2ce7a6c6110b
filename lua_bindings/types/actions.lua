---@meta _
-- Actions
--
-- An action is what a player, a host or another mod can ask a mod to do.

---@alias tilth.ArgumentSort "integer"|"number"|"boolean"|"text"|"type"|"entity"|"data"

---@class tilth.Argument: tilth.Strict
---A `"type"` is a type's name, an `"entity"` is one or its id, and `"data"` is any plain data.
---@field is tilth.ArgumentSort
---@field min? number The least number allowed.
---@field max? number The greatest number allowed.
---@field choices? string|string[] The texts allowed.
---@field group? string|string[] The groups, of which a type must be in one.
---@field default? any The value if none is given.
---@field optional? boolean It may be left out, with no default.

---The checked arguments, with types as full names. An action with `tile = true` also has these.
---@class tilth.ActionArguments
---@field x integer The column.
---@field y integer The row.
---@field map tilth.Map The map; the first, unless the caller gave another.
---@field tile tilth.Tile The tile there.
---@field [string] any

---@class tilth.ActionOptions: tilth.Labeled
---@field args? table<string, tilth.ArgumentSort|tilth.Argument> Its arguments, by name.
---@field tile? boolean It takes `x`, `y` and an optional `map`, which is a map or its id.
---`check(args)` only reads. `false` or `nil`, and a reason, declines; no result allows.
---@field check? (fun(args: tilth.ActionArguments): boolean?, string?)
---@field run? (fun(args: tilth.ActionArguments): ...) Its function; a patch can replace this.

---Declares an action. Its function gives a result; or it refuses, with false or nil and a reason.
---```lua
---tilth.action("warm", { tile = true, args = { by = { is = "number", min = 0 } } }, function(args)
---  args.tile.heat = args.tile.heat + args.by
---  return args.tile.heat
---end)
----- In play:
---{ tilth.act("warm", { x = 1, y = 1, by = 5 }) } --> { true, 5 }
---```
---@param name string
---@param options tilth.ActionOptions
---@param run? fun(args: tilth.ActionArguments): ...
---@return string full_name
---@overload fun(name: string, run: fun(args: tilth.ActionArguments): ...): string
function tilth.action(name, options, run) end

---Runs an action at once. If it refuses or fails, all that it did is undone.
---```lua
---tilth.act("dig", { x = 2, y = 2 })
---{ tilth.act("dig", { x = 2, y = 2 }) } --> { false, "it is too wet" }
---```
---@param name string
---@param args? table
---@return boolean done
---@return any result or the reason why not
function tilth.act(name, args) end
