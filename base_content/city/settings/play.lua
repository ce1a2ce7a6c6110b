-- The numbers of roads, density, wildlife and losing.

tilth.setting("access_weight", {
  default = 1.2,
  min = 0,
  description = "What having no road takes from the move-in chance, as a share of the base.",
})
tilth.setting("density", {
  default = 2,
  integer = true,
  min = 1,
  description = "How many times the rooms or jobs a building has with upper floors.",
})
tilth.setting("dense_heat", {
  default = 1.5,
  min = 0,
  description = "How many times the heat it then makes.",
})
tilth.setting("density_chance", {
  default = 0.002,
  min = 0,
  max = 1,
  description = "The chance in a tick that a well-served building gains upper floors.",
})

tilth.setting("woodland_ticks", {
  default = 6000,
  integer = true,
  min = 1,
  description = "The ticks in which bare, healthy land becomes woodland.",
})
tilth.setting("herd_habitat", {
  default = 60,
  integer = true,
  min = 1,
  description = "The tiles of connected habitat that elk need.",
})
tilth.setting("elk_forage", {
  default = 12,
  min = 0.1,
  description = "The forage that an elk needs. A tile of scrub has 1.",
})
tilth.setting("elk_births", {
  default = 0.0015,
  min = 0,
  description = "The chance in a tick that an elk bears young, on empty land.",
})
tilth.setting("hunter_habitat", {
  default = 250,
  integer = true,
  min = 1,
  description = "The tiles of connected habitat that cougars need.",
})
tilth.setting("hunter_territory", {
  default = 120,
  integer = true,
  min = 1,
  description = "The tiles that each cougar needs.",
})
tilth.setting("hunter_prey", {
  default = 5,
  integer = true,
  min = 0,
  description = "The elk that each cougar needs before it comes.",
})
tilth.setting("hunter_ticks", {
  default = 900,
  integer = true,
  min = 1,
  description = "The ticks between a cougar's meals. It leaves after twice as long.",
})

tilth.setting("campaign_days", {
  default = 150,
  integer = true,
  min = 1,
  description = "The days within which a scenario of the campaign has to be won.",
})
tilth.setting("debt_days", {
  default = 20,
  integer = true,
  min = 1,
  description = "The days of debt that are bankruptcy.",
})
tilth.setting("empty_days", {
  default = 30,
  integer = true,
  min = 0,
  description = "The days after which an empty town is given up.",
})
tilth.setting("living_share", {
  default = 0.25,
  min = 0,
  max = 1,
  description = "The share of the land that has to stay wild and healthy.",
})
tilth.setting("dying_days", {
  default = 15,
  integer = true,
  min = 1,
  description = "The days that the land lasts with less.",
})
