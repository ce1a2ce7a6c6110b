-- What wears the explorer's vigor down: the land, the weather and fierce creatures.

local explorer = require("explorer")
local kinds = require("kinds")
local pack = require("pack")
local weather = require("weather")

local CHECK_TICKS = 10

---The definitions, of any of those kinds, that would do harm on a tile.
---@param tile tilth.Tile
---@return table[]
local function threats_at(tile)
  local threats = { weather.at(tile) }
  for _, hazard in ipairs(tile:is("biome") and kinds.all.hazard or {}) do
    threats[#threats + 1] = hazard.applies(tile) and hazard or nil
  end
  for animal in tilth.entities({ component = "creature", tile = tile, radius = 1 }) do
    threats[#threats + 1] = not animal.creature.tame and kinds.named.creature[animal.prototype]
      or nil
  end
  return threats
end

---@param entity tilth.Entity
local function collapse(entity)
  local home = entity.explorer.home
  tilth.notify("The explorer collapsed, and was carried home.", entity.tile)
  entity.explorer.vigor = explorer.FULL_VIGOR / 4
  if home and home.map.exists then
    explorer.place(home)
  end
end

tilth.on("tick", { name = "suffer", every = CHECK_TICKS }, function()
  local entity = explorer.get()
  if not entity then
    return
  end
  local state, harm, worst = entity.explorer, 0, nil
  for _, threat in ipairs(threats_at(entity.tile)) do
    if threat.harm * tilth.settings.danger > 0 and pack.count(threat.protection) == 0 then
      harm, worst = harm + threat.harm, worst and worst.harm >= threat.harm and worst or threat
    end
  end
  if worst and worst.label ~= state.suffering then
    local advice = worst.protection
      and (" Protection: %s."):format(pack.label(worst.protection):lower())
    tilth.notify(
      ("%s is wearing the explorer down.%s"):format(worst.label, advice or ""),
      entity.tile
    )
  end
  state.suffering = worst and worst.label or ""
  state.vigor = math.min(
    state.vigor + (worst and -harm * tilth.settings.danger or tilth.settings.recovery),
    explorer.FULL_VIGOR
  )
  if state.vigor <= 0 then
    collapse(entity)
  end
end)
