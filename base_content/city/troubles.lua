-- What is wrong with each tile, as a type in the layer "trouble", and an alert for each.

local CITY_MAPS = require("maps")
local goods = require("goods")
local icons = require("art.icons")

local settings = tilth.settings

local CHECK_TICKS = 20

-- How far above the health at which they miss work residents count as ailing.
local AILING = 10

tilth.layer("trouble", { opacity = 0 })

---@class city.TroubleOptions
---@field one string the alert for a single tile
---@field many string that for several, with %d
---@field description string
---@field urgency integer?
---@field picture city.Shapes? over each tile; with none, its tiles get no mark
---@field applies fun(tile: tilth.Tile): boolean compiled, as a rule is

---@type { name: string, applies: function }[] a tile has the first that applies
local troubles = {}

---@param name string
---@param options city.TroubleOptions
local function trouble(name, options)
  local rim = options.urgency == 1 and "#3d8bf0" or "#ff8a1f"
  local type_name = tilth.tile(name, {
    layer = "trouble",
    description = options.description,
    sprite = options.picture and icons.badge(name, options.picture, rim),
  })
  troubles[#troubles + 1] = { name = type_name, applies = options.applies }
  tilth.alert(name, {
    description = options.description,
    maps = CITY_MAPS,
    on = options.picture and type_name or nil,
    urgency = options.urgency,
  }, function(map)
    local count = map:count(type_name)
    return count > 0 and (count == 1 and options.one or options.many:format(count))
  end)
end

trouble("no_road", {
  picture = icons.road,
  one = "A building has no road to the highway",
  many = "%d buildings have no road to the highway",
  description = "Nobody comes to live or work where no road leads from the highway.",
  applies = function(tile)
    return tile.cut_off > 0
  end,
})

trouble("too_hot", {
  picture = icons.flame,
  one = "A home is too hot to live in",
  many = "%d homes are too hot to live in",
  description = "Buildings and traffic make heat, and healthy wild land takes it away.",
  applies = function(tile)
    return tile.rooms > 0 and tile.heat >= settings.critical_temperature
  end,
})

trouble("sick_land", {
  picture = icons.dead_leaf,
  one = "A wild tile is in poor health",
  many = "%d wild tiles are in poor health",
  description = "It soaks up more heat than it can bear, so it looks cool while it sickens. "
    .. "Rewild a building beside it, or keep traffic away.",
  applies = function(tile)
    return tile:is("wild") and tile.health < settings.healthy_share * settings.max_health
  end,
})

trouble("ill_health", {
  picture = icons.cross,
  one = "People are falling ill in a home",
  many = "People are falling ill in %d homes",
  description = "Heat, traffic and bad air harm them; wild land and a clinic help. "
    .. "The sick miss work, and in the end leave.",
  applies = function(tile)
    return tile.residents > 0 and tile.wellbeing < settings.sick_below + AILING
  end,
})

trouble("no_work", {
  picture = icons.case,
  one = "A home stands empty for want of jobs",
  many = "%d homes stand empty for want of jobs",
  description = "People move in only when there is a free job that needs no education.",
  applies = function(tile)
    return tile.rooms > 0 and tile.residents == 0 and tile.map.variables.has_vacancies == 0
  end,
})

trouble("no_skills", {
  picture = icons.cap,
  one = "An office finds nobody with an education",
  many = "%d offices find nobody with an education",
  description = "A staffed school teaches the homes near it, over some weeks.",
  applies = function(tile)
    return tile.skilled > 0 and tile.occupied_jobs == 0
  end,
})

trouble("no_workers", {
  picture = icons.person,
  one = "A workplace has no staff",
  many = "%d workplaces have no staff",
  description = "Each newcomer takes the nearest free job. Without staff, nothing is made.",
  applies = function(tile)
    return tile.jobs > 0 and tile.occupied_jobs == 0
  end,
})

local ADVICE = {
  ["city:ore"] = "A factory makes goods only of ore. Build a quarry for each, and staff it.",
  ["city:goods"] = "A shop sells what factories make. Staff a factory, and a quarry for it.",
}

---Goods are of no concern until the town has a quarry or a shop, and where everything is free.
---@param tile tilth.Tile
---@return boolean
local function trades(tile)
  return tilth.variables.uses_money > 0 and tile.map.variables.has_trade > 0
end

tilth.on("define", function()
  for name, good in pairs(goods.all) do
    local label = (good.label or name):lower()
    trouble("lacks_" .. name:gsub("%W", "_"), {
      one = ("A workplace has no %s"):format(label),
      many = ("%%d workplaces have no %s"):format(label:gsub("%%", "%%%%")),
      description = ADVICE[name] or "Nothing that makes it has sent any.",
      picture = icons[name:match("[^:]*$")] or icons.goods,
      urgency = 1,
      applies = function(tile)
        return trades(tile) and tile[good.wanted] > 0 and tile[good.stock] + tile[good.ordered] == 0
      end,
    })
  end
  trouble("no_shopping", {
    one = "A home finds no goods to buy",
    many = "%d homes find no goods to buy",
    description = "No shop has goods for these people. One that has draws more, and pays taxes.",
    urgency = 1,
    applies = function(tile)
      return trades(tile) and tile.residents > 0 and tile.pantry == 0
    end,
  })
end)

tilth.rule("find_troubles", { maps = CITY_MAPS, every = CHECK_TICKS, phase = 7 }, function(tile)
  tile.trouble = nil
  for index = #troubles, 1, -1 do
    if troubles[index].applies(tile) then
      tile.trouble = troubles[index].name
    end
  end
end)

tilth.alert("jobless", {
  description = "They look for work for two weeks, and then leave.",
  maps = CITY_MAPS,
}, function(map)
  local count = map:sum("residents") - map:sum("occupied_jobs")
  return count > 0
    and ("%.0f %s no job"):format(count, count == 1 and "resident has" or "residents have")
end)

tilth.readout("tile_trouble", { label = "Trouble", where = "inspector" }, function(tile)
  return tile.trouble and tilth.get("tile", tile.trouble).description
end)
