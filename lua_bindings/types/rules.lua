---@meta _
-- Rules
--
-- [Rules](../modding/rules.md) and [Agents](../modding/agents.md) say what Lua a rule can use.

---Rules run in the order declared, except where `before` or `after` moves one.
---@class tilth.RuleOptions: tilth.Labeled
---A component or prototype. The rule runs for [one such entity after
---another](../modding/agents.md), rather than for tiles.
---@field each? string
---@field order? "id"|"random" With `each`: by id, the default, or shuffled anew in each tick.
---@field on? string|string[] Only tiles of these types or groups, or the entities on them.
---@field maps? string|tilth.MapFilter Only some maps; a word is a tag that they must have.
---@field every? integer Runs once in this many ticks; 1 by default.
---@field phase? integer Runs when `tick % every == phase`; 0 by default.
---`"tick"`, the default; or [`"applied"` or `"generated"`](../modding/worlds.md).
---@field when? "tick"|"applied"|"generated"
---@field before_diffusion? boolean Runs before fields spread, rather than after.
---@field before? string|string[] Rules that must run later.
---@field after? string|string[] Rules that must run earlier.
---@field run? fun(subject: tilth.Subject) Its function; a patch can replace this.

---What a rule with options is given: a tile, or with `each` an entity.
---@class tilth.Subject: tilth.Tile, tilth.Entity

---@class tilth.MapFilter: tilth.Strict
---@field with? string A tag that the map must have.
---@field without? string A tag that it must not have.

---Declares a function that is compiled at load, and runs on every tile, or for each entity.
---```lua
---tilth.rule("boil", { on = "water" }, function(tile)
---  if tile.heat > 100 then tile.type = "grass" end
---end)
---tilth.rule("grow", { each = "wool" }, function(entity)
---  entity.wool.length = entity.wool.length + 1
---end)
---```
---@param name string
---@param options tilth.RuleOptions
---@param run? fun(subject: tilth.Subject)
---@return string full_name
---@overload fun(name: string, run: fun(tile: tilth.Tile)): string
function tilth.rule(name, options, run) end
