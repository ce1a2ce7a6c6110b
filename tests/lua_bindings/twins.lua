-- Runs a function for entities twice, as a rule and from a handler, and compares the worlds.

local oracle = require("rule_oracle")

local twins = {}

twins.DECLARATIONS = oracle.DECLARATIONS
  .. [[
tilth.component("body", { fields = {
  mass = 1.5, age = 0, count = { is = "integer" }, name = "", goal = { is = "tile" }, kind = { is = "type" },
  friend = { is = "entity" }, trail = { is = "number", list = true } } })
tilth.component("mark", { fields = { level = 3 } })
tilth.prototype("sheep", { components = { body = { name = "dolly" } } })
tilth.prototype("lamb", { parent = "sheep", components = { body = { mass = 0.5 }, mark = {} } })
tilth.vehicle("legs", { speed = 1 })
tilth.vehicle("cart", { speed = 0.75, cost = "a", moves = 8, deposits = { b = 1 } })
local function setup(map)
  for _, tile in ipairs(map:find("grass")) do
    tile.a, tile.b, tile.whole = math.random(0, 9), math.random(0, 9), math.random(0, 9)
    tile.large, tile.type = math.random(-9999, 9999), ({ "grass", "rock", "water" })[math.random(3)]
    tile.cover = math.random(3) == 1 and "moss" or nil
  end
  for index = 1, 12 do
    tilth.spawn(index % 3 == 0 and "lamb" or "sheep", { tile = map:random_tile() })
  end
end
tilth.scenario("s", { width = 7, height = 5, fill = "grass", setup = setup, WORLD })]]

-- What random rules read.
twins.CONSTANTS = [[
local WAYS, COSTS = { { cost = 1 }, { cost = 2.5 }, { cost = 4 } }, { ["m:rock"] = 5, ["m:water"] = 2 }
local MOVES = { function(n) return n + 1 end, function(n) return n * 2 % 13 end }
]]

twins.AS_RULE = 'tilth.rule("r", { each = "body" }, act)'
local LOOP = 'function() for own in tilth.entities("body") do act(own) end end'
twins.AS_HANDLER = 'tilth.on("tick", ' .. LOOP .. ")"

-- The source defines `act`. Options: world, with more keys for the scenario; and those of play.
function twins.start(source, way, options)
  local own = {
    {
      "m",
      table.concat({ source, way, (twins.DECLARATIONS:gsub("WORLD", options.world or "")) }, "\n"),
    },
  }
  for key, value in pairs(options) do
    own[key] = value
  end
  return play(own)
end

-- The text of `act`, whose body starts on the first line.
function twins.act(body)
  return "local function act(own) " .. body .. "\nend"
end

-- Journeys move after the rules and before the event `tick`. So a twin that is to come before them
-- is an action, ahead of each tick.
local function start_twin(source, options)
  if not options.before_journeys then
    local game = twins.start(source, twins.AS_HANDLER, options)
    return game, game.step
  end
  local early = source:gsub("tilth%.tick%(%)", "(%0 + 1)")
  local function step(game)
    assert(game:act("m:turns"))
    game:step()
  end
  return twins.start(early, 'tilth.action("turns", ' .. LOOP .. ")", options), step
end

-- Gives what both printed. Further options: ticks, may_fail, and before_journeys.
function twins.check(source, options)
  options = options or {}
  local rule = twins.start(source, twins.AS_RULE, options)
  local handler, step = start_twin(source, options)
  for _ = 1, options.ticks or 3 do
    local ran, problem = pcall(step, handler)
    if not ran then
      equal(failure(rule.step, rule):match("^m/init.lua:%d+:"), problem:match("^m/init.lua:%d+:"))
      assert(options.may_fail, problem)
      break
    end
    rule:step()
    equal(rule:output(), handler:output())
    equal(rule:hash(), handler:hash())
  end
  local output = rule:output()
  rule:close()
  handler:close()
  return output
end

return twins
