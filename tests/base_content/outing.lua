-- Starts a game in the wide world, with a mod "lab" whose action runs a test's own functions.

local outing = {}

-- `body` is Lua for a table of functions of the arguments, which can use `biomes`, `map` and `me`.
function outing.start(body, options)
  options = options or {}
  local source = ([[
    local biomes = require("biomes:api")
    local map, me
    local calls = { %s }
    function calls.put(args) biomes.place_explorer(map:tile(args.x, args.y)) end
    function calls.where() return { me.x, me.y } end
    function calls.give(args) biomes.pack.add(args.item, args.count or 1) end
    function calls.has(args) return biomes.pack.count(args.item) end
    function calls.sky(args)
      for _, biome in ipairs(tilth.list("biomes:biome")) do biomes.set_weather(map, biome, args.name) end
    end
    tilth.action("call", { args = { name = "text", args = "data" } }, function(args)
      map, me = tilth.map(), biomes.explorer()
      return true, calls[args.name](args.args)
    end)
    %s]]):format(body or "", options.more or "")
  options[1] = {
    "lab",
    source,
    ('"%s"'):format(table.concat({ "biomes", table.unpack(options.with or {}) }, '", "')),
  }
  local game = prepare(options)
  for name, value in pairs(options.settings or {}) do
    game:set(name, tostring(value))
  end
  game:start(options.scenario or "biomes:world", options.seed)
  return game
end

function outing.json(args)
  local parts = {}
  for key, value in pairs(args or {}) do
    parts[#parts + 1] = ("%q: %s"):format(
      key,
      type(value) == "string" and ("%q"):format(value) or value
    )
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Gives the numbers in the result, or else its text.
function outing.call(game, name, args)
  local done, result =
    game:act("lab:call", ('{"name": %q, "args": %s}'):format(name, outing.json(args)))
  assert(done, result)
  local numbers = {}
  for number in result:gmatch("[-%d.e+]*%d") do
    numbers[#numbers + 1] = tonumber(number)
  end
  if result:find('"') or #numbers == 0 then
    return result
  end
  return table.unpack(numbers)
end

function outing.act(game, action, args)
  return game:act(action, outing.json(args))
end

return outing
