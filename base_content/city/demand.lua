-- Demand for homes, shops and industry, and marked land, which develops to meet it.

local CITY_MAPS = require("maps")
local icons = require("art.icons")
local jobs = require("jobs")
local money = require("money")
local shapes = require("shapes")

local settings = tilth.settings
local CENSUS_TICKS = settings.census_ticks

-- Demand moves in steps, since each change wakes every rule that reads it.
local STEPS = 20

tilth.layer("mark", { label = "Marked for" })

---@class city.Use
---@field name string
---@field builds string
---@field color string
---@field mark string? the type that marks land for it
---@field demand string? a variable of each map, from -1 to 1
---@field quota string? another: how many more buildings would meet that demand

---@type city.Use[]
local USES = {
  { name = "home", builds = "residential", color = "#8fc79a" },
  { name = "shop", builds = "commercial", color = "#62b0a8" },
  { name = "industry", builds = "industrial", color = "#8fa24f" },
}

tilth.event("develop")
tilth.variable("has_trade", { per = "map" })

for _, use in ipairs(USES) do
  use.demand = tilth.variable(use.name .. "_demand", { per = "map" })
  use.quota = tilth.variable(use.name .. "_quota", { per = "map" })
  use.mark = tilth.tile(use.name .. "_site", {
    description = "Develops by itself when there is demand.",
    layer = "mark",
    groups = { "marked" },
    icon = shapes.sprite(
      use.name .. "_site",
      { shapes.box(use.color, 0, 5, 16, 11), icons.flag("#f4efe4") },
      false
    ),
    color = use.color,
  })

  tilth.on("develop", { name = "develop_" .. use.name, on = use.mark }, function(event)
    local tile, variables = event.tile, event.map.variables
    if tile:is("wild") and variables[use.quota] > 0 then
      variables[use.quota] = variables[use.quota] - 1
      tile.type, tile.mark = use.builds, nil
      jobs.offer(tile)
    end
  end)
end

tilth.rule("roll_for_growth", { maps = CITY_MAPS, on = "wild" }, function(tile)
  local demand = 0
  for _, use in ipairs(USES) do
    demand = tile:is(use.mark) and tile.map.variables[use.demand] or demand
  end
  if demand > 0 and tile:random() < settings.growth_chance * demand then
    tile:emit("develop")
  end
end)

---@param map tilth.Map
---@param use city.Use
---@param wanted number of buildings
---@param built number
local function weigh(map, use, wanted, built)
  local balance = (wanted - built) / math.max(wanted, built, 1)
  -- Any lack at all counts as some demand.
  local steps = balance > 0 and math.ceil(balance * STEPS) or -math.floor(-balance * STEPS)
  map.variables[use.demand] = steps / STEPS
  map.variables[use.quota] = math.max(math.ceil(wanted - built), 0)
end

-- Jobs call for homes, and residents for shops and industry. Full shelves call for more shops, and
-- empty ones for more industry.
---@param map tilth.Map
local function take_census(map)
  local residents, shops = map:sum("residents"), map:count("shop")
  local stocked = math.min(map:sum("goods") / math.max(shops * settings.stock_limit, 1), 1)
  local shop_jobs = residents * settings.shop_share * (1 + settings.goods_weight * stocked)
  local industry_jobs = settings.outside_demand
    + residents * settings.industry_share * (1 + settings.goods_weight * (1 - stocked))
  map.variables.has_vacancies = map:sum("vacancies") > 0 and 1 or 0
  map.variables.has_trade = shops + map:count("quarry") > 0 and 1 or 0
  weigh(map, USES[1], map:sum("jobs") / math.max(settings.max_residents, 1), map:count("home"))
  weigh(map, USES[2], shop_jobs / settings.commercial_jobs, shops)
  weigh(map, USES[3], industry_jobs / settings.industrial_jobs, map:count("industry"))
end

tilth.on("tick", { name = "census", every = CENSUS_TICKS, phase = 1 % CENSUS_TICKS }, function()
  for _, map in ipairs(tilth.maps()) do
    if not map.paused and not map:has_tag(CITY_MAPS.without) then
      take_census(map)
    end
  end
end)

tilth.action("mark", {
  tile = true,
  args = { use = { is = "type", group = "marked" } },
  check = function(args)
    if not args.tile:is("wild") then
      return false, "only wild land can be marked"
    elseif args.tile.mark == args.use then
      return false, "it is marked for that already"
    end
    return money.can_pay(settings.mark_price)
  end,
}, function(args)
  args.tile.mark, args.tile.paid = args.use, money.balance() and settings.mark_price or 0
  money.pay(settings.mark_price, "Building")
  tilth.play("hammering", args.tile)
end)

tilth.tool("marker", {
  label = "Mark",
  description = "Click or drag to mark wild land for a use. It is cheaper than building, "
    .. "but develops only when there is demand.",
  key = "m",
  icon = shapes.sprite("marker", icons.flag("#62b0a8"), false),
  price = function()
    return money.balance() and ("%d a tile"):format(settings.mark_price)
  end,
  maps = CITY_MAPS,
  action = "mark",
  choose = "use",
  drag = "area",
  preview = function(uses)
    return money.quote(#uses, settings.mark_price)
  end,
})
