tilth.setting("money_unit", {
  default = 20,
  integer = true,
  min = 0,
  description = "The money for each 1 of a building's deed and tax.",
})
tilth.setting("warnings", {
  default = 2,
  integer = true,
  min = 0,
  description = "The unpaid bills that bring only a warning. One more closes the building.",
})
tilth.setting(
  "birth_odds",
  { default = 50, min = 1, description = "A breeder of power 1 bears in one month of this many." }
)
tilth.setting(
  "tiles_per_animal",
  { default = 4, integer = true, min = 1, description = "The room that an animal needs in a pen." }
)
tilth.setting("passers_by", {
  default = 0.5,
  min = 0,
  description = "The customers in a day of a shop of rank 0 with no residents near.",
})
tilth.setting(
  "custom",
  { default = 0.03, min = 0, description = "The further customers for each resident near." }
)
tilth.setting("catchment", {
  default = 24,
  integer = true,
  min = 0,
  max = 200,
  description = "How far customers come from, in tiles.",
})
tilth.setting("markup", {
  default = 2,
  min = 0,
  description = "A shop's price, as a multiple of the item's value, with a keeper of no skill.",
})
tilth.setting("admission", {
  default = 40,
  integer = true,
  min = 0,
  description = "What each rank of a museum pays on each pay day.",
})
tilth.setting(
  "seed_price",
  { default = 1, integer = true, min = 0, description = "The price of sowing a tile." }
)
tilth.setting("slowest_stage", {
  default = 7,
  min = 1,
  description = "The days of a crop's stage on poor, dry land.",
})
tilth.setting("fastest_stage", {
  default = 4,
  min = 1,
  description = "The same on good land in the rain.",
})
tilth.setting("harvest", {
  default = 2,
  integer = true,
  min = 1,
  description = "What a ripe tile yields.",
})
tilth.setting("pay_days", {
  default = 15,
  integer = true,
  min = 1,
  description = "The days between a museum's payments.",
})
tilth.setting("museum_rank", {
  default = 50,
  min = 1,
  description = "The worth of the exhibits that give a museum its first rank.",
})
tilth.setting("home_rank", {
  default = 15,
  min = 1,
  description = "The worth of the furniture that gives a home its first rank.",
})
tilth.setting("shop_rank", {
  default = 150,
  min = 1,
  description = "The takings that give a shop its first rank.",
})
tilth.setting("duplicates", {
  default = 3,
  min = 1,
  description = "How many further items of a kind are worth as much as the first.",
})
tilth.setting("skill_per_sale", {
  default = 0.25,
  min = 0,
  description = "What a keeper learns from a sale, on the way to 100.",
})
tilth.setting("variation", {
  default = 2,
  integer = true,
  min = 0,
  description = "How far a newborn's traits may differ from its parent's.",
})
tilth.setting("fence_price", {
  default = 2,
  integer = true,
  min = 0,
  description = "The price of a tile of fence, or a gate.",
})
