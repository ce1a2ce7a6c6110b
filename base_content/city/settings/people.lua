-- The numbers of moving in, health and schooling. A weight is a share of `base_chance`.

tilth.setting("move_in", {
  default = 1,
  min = 0,
  description = "Scales moving in. At 0, the city stays empty of people and traffic.",
})
tilth.setting("max_residents", {
  default = 4,
  integer = true,
  min = 0,
  description = "The rooms of a home.",
})
tilth.setting("base_chance", {
  default = 0.02,
  min = 0,
  max = 1,
  description = "The chance in a tick that someone moves into a plain, cold home.",
})
tilth.setting("demand_weight", {
  default = 0.2,
  min = 0,
  description = "What the greatest demand for homes adds to that chance.",
})
tilth.setting("health_weight", {
  default = 0.01,
  min = 0,
  description = "What each point of health above a newcomer's adds.",
})
tilth.setting("supply_weight", {
  default = 0.2,
  min = 0,
  description = "What a full pantry adds.",
})
tilth.setting("patience", {
  default = 1500,
  integer = true,
  min = 1,
  description = "The ticks for which someone stays without a job.",
})

tilth.setting("newcomer_health", {
  default = 70,
  min = 0,
  max = 100,
  description = "The health of newcomers, and of those whom nothing helps or harms.",
})
tilth.setting("health_pace", {
  default = 0.05,
  min = 0,
  description = "The most that residents' health changes in a tick.",
})
tilth.setting("heat_harm", {
  default = 3,
  min = 0,
  description = "The health that each degree of heat costs.",
})
tilth.setting("traffic_harm", {
  default = 0.4,
  min = 0,
  description = "The health that each vehicle a day past the door costs.",
})
tilth.setting("wild_benefit", {
  default = 40,
  min = 0,
  description = "The health that a home gains from being amid healthy wild land.",
})
tilth.setting("clinic_benefit", {
  default = 30,
  min = 0,
  description = "The health that a home gains from a clinic in range.",
})
tilth.setting("clinic_range", {
  default = 16,
  integer = true,
  min = 0,
  description = "How far a staffed clinic serves, in tiles of road.",
})
tilth.setting("sick_below", {
  default = 40,
  min = 0,
  max = 100,
  description = "The health below which residents miss work.",
})
tilth.setting("sick_days", {
  default = 3,
  integer = true,
  min = 1,
  description = "The shifts that someone misses in a row before leaving.",
})

tilth.setting("school_range", {
  default = 24,
  integer = true,
  min = 0,
  description = "How far pupils go to a staffed school, in tiles of road.",
})
tilth.setting("school_chance", {
  default = 0.001,
  min = 0,
  max = 1,
  description = "The chance in a tick that a home sends a pupil.",
})
tilth.setting("lesson", {
  default = 20,
  min = 0,
  max = 100,
  description = "The education that a day at school brings a home, of 100.",
})
tilth.setting("skilled_education", {
  default = 50,
  min = 0,
  max = 100,
  description = "The education that a skilled job needs.",
})
tilth.setting("village_size", {
  default = 24,
  integer = true,
  min = 1,
  description = "The residents for the first goal of a new town.",
})
tilth.setting(
  "town_size",
  { default = 120, integer = true, min = 1, description = "The residents for its second goal." }
)
