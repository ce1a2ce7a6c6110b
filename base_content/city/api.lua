-- What the city offers to other mods, as require("city:api"). README.md describes it.

local challenge = require("challenge")
local goods = require("goods")
local jobs = require("jobs")
local money = require("money")
local people = require("people")

---@class city.Api
local api = {
  good = goods.declare,
  recipe = require("recipes").declare,
  term = require("appeal"),
  coverage = require("coverage"),
  goal = require("goals"),
  merit = challenge.merit,

  challenge = challenge.begin,
  lock = require("building").lock,
  lay_highway = require("access").lay_highway,

  settle = people.settle,
  move_out = people.move_out,
  take_job = jobs.take,
  start_trip = require("trips").start,
  deliver = goods.deliver,
  lay_out_town = require("town_plan"),

  balance = money.balance,
  grant = money.grant,
  can_pay = money.can_pay,
  pay = money.pay,
  quote = money.quote,
  accounts = money.accounts,
  ledger = goods.ledger,
}

return api
