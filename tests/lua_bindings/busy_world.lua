-- A mod that uses every kind of state, and a seeded player for it.

local busy = {}

busy.SOURCE = [[
local side = tilth.setting("chunk_side", 64)
tilth.tile("grass") tilth.tile("fire") tilth.tile("ash")
tilth.field("warmth", { diffusion = 0.2 }) tilth.variable("wind")
tilth.event("regrow") tilth.event("spark")
tilth.component("walker", { fields = { steps = 0, seen = { is = "type", list = true } } })
tilth.rule("burn", function(tile)
  tile.warmth = math.max(0, tile.warmth * 0.9 - 0.05 + (tile:is("fire") and 3 + tilth.variables.wind or 0))
  if tile:is("fire") and tile:random() < 0.2 then
    tile.type = "ash"
  elseif tile:is("grass") and tile.warmth > 4 and tile:random() < 0.1 then
    tile:emit("spark")
  end
end)
tilth.on("spark", function(event) event.tile.type = "fire" end)
tilth.on("changed", { to = "ash" }, function(event) tilth.after(math.random(9), "regrow", { tile = event.tile, was = event.from }) end)
tilth.on("regrow", function(event)
  event.tile.type = "grass"
  tilth.storage[event.was] = (tilth.storage[event.was] or 0) + 1
end)
tilth.on("day", function() tilth.variables.wind = math.random() end)
tilth.on("tick", { component = "walker" }, function(event)
  local entity, ahead = event.entity, event.tile.neighbors[math.random(4)]
  entity.walker.steps = entity.walker.steps + 1
  if not ahead.exists or ahead:is("fire") then return entity:remove() end
  entity.tile = ahead
  entity.walker.seen[math.min(#entity.walker.seen + 1, 3)] = ahead.type
end)
tilth.action("light", { tile = true }, function(args) args.tile.type = "fire" end)
tilth.action("send", { tile = true }, function(args) tilth.spawn({ tile = args.tile, walker = {} }) end)
tilth.action("wait", { tile = true }, function(args) tilth.skip_days(args.x % 3) end)
tilth.action("gamble", { tile = true }, function() return math.random() < 0.5, "lost" end)
tilth.patch("tilth:ticks_per_day", { default = 7 })
tilth.scenario("s", { width = 90, height = 70, fill = "grass", chunk_side = side, setup = function()
  tilth.add_map({ width = 90, height = 70, fill = "grass", chunk_side = side })
end })
]]

function busy.start(options)
  options[1] = { "busy", busy.SOURCE }
  local game = prepare(options)
  game:set("busy:chunk_side", tostring(options.chunk_side or 64))
  game:start(nil, options.seed)
  return game
end

-- Takes the actions that the seed gives for this tick.
function busy.act(game, seed)
  math.randomseed(seed, game:tick())
  for _ = 1, math.random(0, 2) do
    local action = ({ "light", "send", "wait", "gamble" })[math.random(4)]
    game:act(
      action,
      ('{"map":%d,"x":%d,"y":%d}'):format(math.random(2), math.random(0, 89), math.random(0, 69))
    )
  end
end

-- Plays on to a tick, and gives the hash after each.
function busy.play(game, seed, last)
  local hashes = { [game:tick()] = game:hash() }
  while game:tick() < last do
    busy.act(game, seed)
    game:step()
    hashes[game:tick()] = game:hash()
  end
  return hashes
end

return busy
