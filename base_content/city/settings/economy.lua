-- The numbers of jobs, goods, demand and money.

tilth.setting("commercial_jobs", {
  default = 4,
  integer = true,
  min = 1,
  description = "The jobs of a shop.",
})
tilth.setting("industrial_jobs", {
  default = 8,
  integer = true,
  min = 1,
  description = "The jobs of a factory or a quarry.",
})
tilth.setting("office_jobs", {
  default = 8,
  integer = true,
  min = 1,
  description = "The jobs of an office.",
})
tilth.setting("service_jobs", {
  default = 2,
  integer = true,
  min = 1,
  description = "The jobs of a school or a clinic.",
})
tilth.setting("office_yield", {
  default = 4,
  integer = true,
  min = 0,
  description = "The further wealth that a shift in an office brings.",
})

tilth.setting("truck_load", {
  default = 4,
  integer = true,
  min = 1,
  description = "What a truck carries.",
})
tilth.setting("stock_limit", {
  default = 12,
  integer = true,
  min = 1,
  description = "The most of one good that a building makes or orders room for.",
})
tilth.setting("sale_wealth", {
  default = 3,
  integer = true,
  min = 0,
  description = "The wealth that a sale brings a shop.",
})
tilth.setting("pantry_ticks", {
  default = 2000,
  integer = true,
  min = 1,
  description = "The ticks that a home's shopping lasts.",
})

tilth.setting("census_ticks", {
  default = 50,
  integer = true,
  min = 1,
  description = "The ticks from one reckoning of demand to the next.",
})
tilth.setting("shop_share", {
  default = 0.4,
  min = 0,
  description = "The jobs in shops that each resident supports.",
})
tilth.setting("industry_share", {
  default = 0.6,
  min = 0,
  description = "The jobs in industry that each resident supports.",
})
tilth.setting("outside_demand", {
  default = 16,
  min = 0,
  description = "The jobs in industry that the outside world supports.",
})
tilth.setting("goods_weight", {
  default = 0.25,
  min = 0,
  description = "How much more industry empty shelves call for, and shops full ones.",
})
tilth.setting("growth_chance", {
  default = 0.01,
  min = 0,
  max = 1,
  description = "The chance in a tick that marked land develops, at the greatest demand.",
})

tilth.setting("tax_rate", {
  default = 0.25,
  min = 0,
  max = 1,
  description = "The share of each building's wealth that a tax takes, rounded up.",
})
tilth.setting("tax_ticks", {
  default = 100,
  integer = true,
  min = 1,
  description = "The ticks from one tax and upkeep to the next, which the budget calls a day.",
})
tilth.setting("building_price", {
  default = 20,
  integer = true,
  min = 0,
  description = "The price of a home, a shop, a factory or a quarry.",
})
tilth.setting("civic_price", {
  default = 80,
  integer = true,
  min = 0,
  description = "The price of an office, a school or a clinic.",
})
tilth.setting("road_price", {
  default = 2,
  integer = true,
  min = 0,
  description = "The price of a tile of road.",
})
tilth.setting("bridge_price", {
  default = 15,
  integer = true,
  min = 0,
  description = "The price of a tile of bridge.",
})
tilth.setting("mark_price", {
  default = 14,
  integer = true,
  min = 0,
  description = "The price of marking a tile for a use.",
})
tilth.setting("rewild_price", {
  default = 0,
  integer = true,
  min = 0,
  description = "What giving a tile back takes off its refund.",
})
tilth.setting("starting_money", {
  default = 600,
  integer = true,
  min = 0,
  description = "What the player has at first in the Valley; the others are in proportion.",
})
tilth.setting("crossing_price", {
  default = 60,
  integer = true,
  min = 0,
  description = "The price of a crossing for animals.",
})
tilth.setting("refund", {
  default = 0.5,
  min = 0,
  max = 1,
  description = "The share of its price that rewilding a tile gives back.",
})

tilth.setting("home_upkeep", {
  default = 0.1,
  min = 0,
  description = "What a home costs in a day.",
})
tilth.setting("building_upkeep", {
  default = 0.3,
  min = 0,
  description = "What a shop, a factory or a quarry costs in a day.",
})
tilth.setting("office_upkeep", {
  default = 1,
  min = 0,
  description = "What an office costs in a day.",
})
tilth.setting("service_upkeep", {
  default = 2,
  min = 0,
  description = "What a school or a clinic costs in a day.",
})
tilth.setting("road_upkeep", {
  default = 0.04,
  min = 0,
  description = "What a tile of road costs in a day.",
})
tilth.setting("bridge_upkeep", {
  default = 0.4,
  min = 0,
  description = "What a tile of bridge or a crossing costs in a day.",
})
tilth.setting("administration", {
  default = 3,
  integer = true,
  min = 0,
  description = "What running a town costs in a day, in a game with stakes.",
})

tilth.setting("loan_size", {
  default = 250,
  integer = true,
  min = 1,
  description = "What is borrowed or repaid at a time.",
})
tilth.setting("loan_limit", {
  default = 750,
  integer = true,
  min = 0,
  description = "The most that can be owed.",
})
tilth.setting("interest", {
  default = 0.008,
  min = 0,
  description = "The share of the loan that is due each day.",
})
