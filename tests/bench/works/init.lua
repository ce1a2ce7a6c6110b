-- Disables everything in a tick but one workload. The city's own rules are used unchanged.

local work = tilth.setting("work", "heat")
local side = tilth.setting("side", { default = 512, integer = true })
local wrap = tilth.setting("wrap", false)

local KEPT = {
  wild_health = { ["city:wild_health"] = true },
  heat = { ["city:wild_health"] = true, ["city:heat_balance"] = true, ["city:comfort"] = true },
}
for _, rule in ipairs(tilth.list("rule")) do
  if not (KEPT[work] and KEPT[work][rule]) then
    tilth.disable("rule", rule)
  end
end
for _, handler in ipairs(tilth.list("handler")) do
  tilth.disable("handler", handler)
end
if work ~= "heat" then
  tilth.patch("field", "city:heat", { diffusion = 0 })
end
if not KEPT[work] then
  require(work)
end

tilth.scenario("map", { width = side, height = side, fill = "city:wild", wrap = wrap })
