-- What a tile can be. Another mod's type joins in through these groups and properties.

local settings = tilth.settings

tilth.property("heat_made", { default = 0 })
tilth.property("rooms", { default = 0 })
tilth.property("job_capacity", { default = 0 })
tilth.property("skilled", { default = 0, description = "1 if its jobs need education." })
tilth.property("yield", { default = 0, description = "The further wealth from each shift." })
tilth.property("travel_cost", { default = settings.off_road_cost })
tilth.property("price", { default = settings.building_price })
tilth.property("upkeep", { default = settings.building_upkeep, description = "For each day." })

-- What the player gave for what stands on a tile.
tilth.field("paid", { integer = true })

-- 1 on a building that no road joins to the highway; see access.lua.
tilth.field("cut_off", { integer = true })

-- Upper floors multiply a building's rooms, jobs and upkeep; see density.lua.
tilth.layer("floors", { on = "developed", opacity = 0 })
tilth.property("density", { layer = "floors", default = 1, integer = true })
tilth.property("heat_factor", { layer = "floors", default = 1 })

-- The excess over the local climate.
tilth.field("heat", {
  diffusion = settings.alpha,
  overlay = {
    max = settings.critical_temperature * 2,
    colors = { "#2a2a58", "#6c2a7c", "#b93a55", "#f28a2e", "#fbf0a4" },
  },
})

tilth.field("health", {
  default = settings.max_health,
  overlay = {
    label = "Wild health",
    max = settings.max_health,
    colors = { "#4a2410", "#96621f", "#b3a847", "#9fe39a" },
    on = "wild",
  },
})

tilth.field("wealth", { integer = true, overlay = { on = "developed", max = 50 } })

tilth.tile("wild", {
  label = "Wild land",
  description = "Absorbs heat while it is healthy, and sickens when it gets too much.",
  groups = { "wild", "habitat" },
  soft = true,
  color = "#4a9d5f",
  shade = {
    field = "health",
    from = settings.max_health,
    to = settings.max_health * 0.3,
    color = "#8f6f3c",
  },
})

tilth.tile("water", {
  description = "Only a bridge crosses it.",
  groups = { "water" },
  soft = true,
  color = "#3f7fb5",
  travel_cost = 0,
})

tilth.tile("residential", {
  description = "Homes. People move in while they are cool and a job is within reach.",
  groups = { "developed", "home" },
  color = "#cfc9bf",
  heat_made = settings.residential_heat,
  rooms = settings.max_residents,
  upkeep = settings.home_upkeep,
})

tilth.tile("commercial", {
  description = "Shops, which sell the goods that factories send.",
  groups = { "developed", "shop" },
  color = "#8f9db0",
  heat_made = settings.commercial_heat,
  job_capacity = settings.commercial_jobs,
})

tilth.tile("industrial", {
  description = "Factories: jobs, and goods if a quarry sends them ore.",
  groups = { "developed", "industry" },
  color = "#63605f",
  heat_made = settings.industrial_heat,
  job_capacity = settings.industrial_jobs,
})

tilth.tile("quarry", {
  description = "Digs the ore that factories need: about enough for one.",
  groups = { "developed", "industry" },
  color = "#8a7662",
  heat_made = settings.industrial_heat,
  job_capacity = settings.industrial_jobs,
})

tilth.tile("office", {
  description = "Jobs that bring much wealth, for those who have been to school.",
  groups = { "developed" },
  color = "#7d7aa8",
  heat_made = settings.commercial_heat,
  job_capacity = settings.office_jobs,
  skilled = 1,
  yield = settings.office_yield,
  upkeep = settings.office_upkeep,
  price = settings.civic_price,
})

tilth.tile("school", {
  description = (
    "While it has staff, it educates the homes within a walk of %d tiles. "
    .. "The overlay Schools shows them."
  ):format(settings.school_range),
  groups = { "developed", "school" },
  color = "#c9ae72",
  heat_made = settings.residential_heat,
  job_capacity = settings.service_jobs,
  upkeep = settings.service_upkeep,
  price = settings.civic_price,
})

tilth.tile("clinic", {
  description = (
    "While it has staff, it heals the homes within a walk of %d tiles. "
    .. "The overlay Clinics shows them."
  ):format(settings.clinic_range),
  groups = { "developed", "clinic" },
  color = "#d6a0a4",
  heat_made = settings.residential_heat,
  job_capacity = settings.service_jobs,
  upkeep = settings.service_upkeep,
  price = settings.civic_price,
})

tilth.tile("road", {
  description = "Joins buildings to the highway, and keeps traffic off the wild. "
    .. "Animals do not cross it.",
  groups = { "way", "paved" },
  color = "#5c5e66",
  joins = "paved",
  over = "wild",
  travel_cost = 1,
  price = settings.road_price,
  upkeep = settings.road_upkeep,
})

tilth.tile("bridge", {
  description = "A road over water.",
  groups = { "way", "paved", "over_water" },
  color = "#8a6a48",
  joins = "paved",
  over = "city:water",
  travel_cost = 1,
  price = settings.bridge_price,
  upkeep = settings.bridge_upkeep,
})

tilth.tile("crossing", {
  description = "A green bridge, on which animals cross a road.",
  groups = { "way", "paved", "over_road", "habitat" },
  color = "#5c5e66",
  joins = "paved",
  over = "wild",
  travel_cost = 1,
  price = settings.crossing_price,
  upkeep = settings.bridge_upkeep,
})

tilth.layer("deposit", { on = "wild", opacity = 0 })
tilth.tile("outcrop", { layer = "deposit", description = "Rock that a quarry can dig." })
