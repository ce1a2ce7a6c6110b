-- What is wrong with each tile, as a type in the layer "trouble", and an alert for each.

local CITY_MAPS = require("maps")
local goods = require("goods")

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
---@field unmarked boolean? its tiles get no mark
---@field applies fun(tile: tilth.Tile): boolean compiled, as a rule is

---@type { name: string, applies: function }[] a tile has the first that applies
local troubles = {}

---@param name string
---@param options city.TroubleOptions
local function trouble(name, options)
  local type_name = tilth.tile(name, { layer = "trouble", description = options.description })
  troubles[#troubles + 1] = { name = type_name, applies = options.applies }
  tilth.alert(name, {
    description = options.description,
    maps = CITY_MAPS,
    on = not options.unmarked and type_name or nil,
    urgency = options.urgency,
  }, function(map)
    local count = map:count(type_name)
    return count > 0 and (count == 1 and options.one or options.many:format(count))
  end)
end

trouble("no_road", {
  one = "A building has no road to the highway",
  many = "%d buildings have no road to the highway",
  description = "Nobody comes to live or work where no road leads from the highway.",
  applies = function(tile)
    return tile.cut_off > 0
  end,
})

trouble("too_hot", {
  one = "A home is too hot to live in",
  many = "%d homes are too hot to live in",
  description = "Buildings and traffic make heat, and healthy wild land takes it away.",
  applies = function(tile)
    return tile.rooms > 0 and tile.heat >= settings.critical_temperature
  end,
})

trouble("sick_land", {
  one = "A wild tile is in poor health",
  many = "%d wild tiles are in poor health",
  description = "It has taken more heat than it can bear. It heals when it is given less.",
  applies = function(tile)
    return tile:is("wild") and tile.health < settings.healthy_share * settings.max_health
  end,
})

trouble("ill_health", {
  one = "People are falling ill in a home",
  many = "People are falling ill in %d homes",
  description = "Heat, traffic and bad air harm them; wild land and a clinic help. "
    .. "The sick miss work, and in the end leave.",
  applies = function(tile)
    return tile.residents > 0 and tile.wellbeing < settings.sick_below + AILING
  end,
})

trouble("no_work", {
  one = "A home stands empty for want of jobs",
  many = "%d homes stand empty for want of jobs",
  description = "People move in only when there is a free job that needs no education.",
  applies = function(tile)
    return tile.rooms > 0 and tile.residents == 0 and tile.map.variables.has_vacancies == 0
  end,
})

trouble("no_skills", {
  one = "An office finds nobody with an education",
  many = "%d offices find nobody with an education",
  description = "A staffed school teaches the homes near it, over some weeks.",
  applies = function(tile)
    return tile.skilled > 0 and tile.occupied_jobs == 0
  end,
})

trouble("no_workers", {
  one = "A workplace has no staff",
  many = "%d workplaces have no staff",
  description = "Each newcomer takes the nearest free job. Without staff, nothing is made.",
  applies = function(tile)
    return tile.jobs > 0 and tile.occupied_jobs == 0
  end,
})

-- Goods are of no concern where everything is free.
tilth.on("define", function()
  for name, good in pairs(goods.all) do
    local label = (good.label or name):lower()
    trouble("lacks_" .. name:gsub("%W", "_"), {
      one = ("A workplace has no %s"):format(label),
      many = ("%%d workplaces have no %s"):format(label:gsub("%%", "%%%%")),
      description = "Quarries dig ore, factories make it into goods, and shops sell those.",
      urgency = 1,
      applies = function(tile)
        return tilth.variables.uses_money > 0
          and tile[good.wanted] > 0
          and tile[good.stock] + tile[good.ordered] == 0
      end,
    })
  end
  trouble("no_shopping", {
    one = "A home finds no goods to buy",
    many = "%d homes find no goods to buy",
    description = "A shop with goods draws people to the town, and pays good taxes.",
    urgency = 1,
    unmarked = true,
    applies = function(tile)
      return tilth.variables.uses_money > 0 and tile.residents > 0 and tile.pantry == 0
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
