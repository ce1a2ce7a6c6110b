-- Runs a mod's rules twice, compiled and in stock Lua on mock tiles, and compares the results.

local oracle = {}

local WIDTH, HEIGHT = 7, 5

-- What rules are written against, unless a test brings declarations of its own.
oracle.DECLARATIONS = [[
tilth.field("a", {}) tilth.field("b", {}) tilth.field("out", {})
tilth.field("whole", { integer = true }) tilth.field("large", { integer = true })
tilth.property("weight", { default = 1 }) tilth.property("rank", { default = -2, integer = true })
tilth.tile("grass", { groups = { "soft" } })
tilth.tile("rock", { weight = 5, rank = 300 })
tilth.tile("water", { groups = { "soft" }, weight = 2 })
tilth.layer("cover", {})
tilth.property("depth", { default = 0, layer = "cover" })
tilth.tile("moss", { layer = "cover", groups = { "living" } })
tilth.tile("snow", { layer = "cover", depth = 3 })
tilth.group("unused")
tilth.variable("wind", { default = 3 }) tilth.variable("level", { default = 2, per = "map" })
tilth.variable("year", { default = 5000000001, integer = true })
tilth.event("ping") tilth.event("pong")
for _, name in ipairs({ "ping", "pong" }) do
  tilth.on(name, function(event) print(name .. " " .. event.tile.x .. " " .. event.tile.y) end)
end
]]

local AROUND = { north = 1, northeast = 2, east = 3, southeast = 4, south = 5, southwest = 6 }
AROUND.west, AROUND.northwest = 7, 8
local DX, DY = { 0, 1, 1, 1, 0, -1, -1, -1 }, { -1, -1, 0, 1, 1, 1, 0, -1 }

local function short(name)
  return name and name:match("[^:]*$")
end

local function sorted_pairs(holder)
  local keys, index = {}, 0
  for key in pairs(holder) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return function()
    index = index + 1
    return keys[index], holder[keys[index]]
  end
end

-- Runs the mod's text against a `tilth` that only takes notes.
local function declare(source)
  local world = { field = {}, property = {}, tile = {}, layer = { type = {} }, rules = {} }
  local api = { settings = {}, variables = {}, on = function() end }
  world.tick, world.emits, world.map = 0, {}, { variables = {} }
  api.event, api.group = api.on, api.on
  for _, noun in ipairs({ "field", "property", "tile", "layer" }) do
    api[noun] = function(name, spec)
      world[noun][name] = spec or {}
    end
  end
  function api.setting(name, spec)
    api.settings[name] = spec.default
  end
  function api.variable(name, spec)
    (spec.per == "map" and world.map or api).variables[name] = spec.default
  end
  function api.rule(_, spec, run)
    table.insert(world.rules, { spec = spec, run = run })
  end
  function api.tick()
    return world.tick
  end
  local globals = setmetatable({ tilth = api, pairs = sorted_pairs }, { __index = _G })
  assert(load(source, "=oracle", "t", globals))()
  return world
end

local function is(world, cell, name)
  for layer in pairs(world.layer) do
    local own = short(cell[layer])
    for _, word in ipairs(own and { own, table.unpack(world.tile[own].groups or {}) } or {}) do
      if word == short(name) then
        return true
      end
    end
  end
  return false
end

local function copy(cell, keys)
  local result = {}
  for key in pairs(keys or cell) do
    result[key] = cell[key]
  end
  return result
end

local function value_of(world, cell, key)
  local property = world.property[key]
  if not property then
    return cell[key]
  end
  local own = world.tile[short(cell[property.layer or "type"])]
  local value = own and own[key] or property.default
  return property.integer and value or value + 0.0
end

local function store(world, cell, key, value)
  if world.layer[key] then
    cell[key] = value and "m:" .. short(value)
  elseif world.field[key].integer then
    cell[key] = math.tointeger(math.max(-2 ^ 31, math.min(2 ^ 31 - 1, (math.modf(value)))))
  else
    cell[key] = string.unpack("f", string.pack("f", value))
  end
end

local function weight_of(around, dx, dy)
  local radius, shape = around.radius, around.shape
  if around.weights then
    return around.weights[radius + 1 + dy][radius + 1 + dx]
  end
  local is_out = shape == "diamond" and math.abs(dx) + math.abs(dy) > radius
    or shape == "disc" and dx * dx + dy * dy > radius * radius
  return (is_out or dx == 0 and dy == 0) and 0 or 1
end

-- Gives the tile on which a rule runs, whose writes go to `own`.
local function mock(world, own, x, y)
  local function locate(dx, dy)
    local at_x = (world.wrap == true or world.wrap == "x") and (x + dx) % world.width or x + dx
    local at_y = (world.wrap == true or world.wrap == "y") and (y + dy) % world.height or y + dy
    local exists = at_x >= 0 and at_x < world.width and at_y >= 0 and at_y < world.height
    return dx == 0 and dy == 0 and own or exists and world.cells[at_y * world.width + at_x],
      at_x,
      at_y
  end

  local function tile_at(dx, dy, from)
    local cell, at_x, at_y = locate(dx, dy)
    local words = { x = at_x, y = at_y, exists = cell and true, map = world.map }
    cell = cell or copy(from == own and world.cells[y * world.width + x] or from, world.field)
    local function add_up(around, term)
      if type(around) ~= "table" then
        around = { radius = 1, shape = around ~= 8 and "diamond" or nil }
      end
      around = around.weights and { weights = around.weights, radius = #around.weights // 2 }
        or around
      local total = 0
      for ny = -around.radius, around.radius do
        for nx = -around.radius, around.radius do
          local other = locate(dx + nx, dy + ny)
          total = total + (other and weight_of(around, nx, ny) * term(other) or 0)
        end
      end
      return total
    end
    function words.is(_, name)
      return is(world, cell, name)
    end
    function words.at(_, east, south)
      return tile_at(dx + east, dy + south, cell)
    end
    function words.count(_, name, around)
      return add_up(around, function(other)
        return is(world, other, name) and 1 or 0
      end)
    end
    function words.sum(_, name, around)
      return add_up(around, function(other)
        return value_of(world, other, name)
      end)
    end
    function words.emit(_, name)
      table.insert(world.emits, ("%s %d %d"):format(name, x, y))
    end
    return setmetatable({}, {
      __index = function(_, key)
        if words[key] ~= nil then
          return words[key]
        elseif AROUND[key] then
          return words:at(DX[AROUND[key]], DY[AROUND[key]])
        elseif key == "neighbors" or key == "neighbors8" then
          words[key] = {}
          for index = 1, 8, key == "neighbors" and 2 or 1 do
            table.insert(words[key], words:at(DX[index], DY[index]))
          end
          return words[key]
        end
        return value_of(world, cell, key)
      end,
      __newindex = function(_, key, value)
        store(world, cell, key, value)
      end,
    })
  end
  return tile_at(0, 0)
end

local function step(world)
  world.tick = world.tick + 1
  for _, rule in ipairs(world.rules) do
    local cells = {}
    for index = 0, world.width * world.height - 1 do
      cells[index] = copy(world.cells[index])
      if not rule.spec.on or is(world, cells[index], rule.spec.on) then
        rule.run(mock(world, cells[index], index % world.width, index // world.width))
      end
    end
    world.cells = cells
  end
end

local function full_name(member)
  return member == "type" and "tilth:type" or "m:" .. member
end

-- Gives both worlds the same random types, and whole numbers from 0 to 9 in every field. The field
-- `large` has integers of up to `world.bits` bits instead.
local function scatter(world, game)
  world.cells = {}
  for index = 0, world.width * world.height - 1 do
    local cell = {}
    for name, spec in sorted_pairs(world.field) do
      cell[name] = math.random(0, 9) + (spec.integer and 0 or 0.0)
    end
    cell.large = cell.large and math.random(-1 << world.bits - 1, (1 << world.bits - 1) - 1)
    for layer in sorted_pairs(world.layer) do
      local types = {}
      for name, spec in sorted_pairs(world.tile) do
        types[#types + 1] = (spec.layer or "type") == layer and "m:" .. name or nil
      end
      cell[layer] = types[math.random(#types + (layer == "type" and 0 or 1))]
    end
    for member, value in pairs(cell) do
      game:put(full_name(member), index % world.width, index // world.width, value)
    end
    world.cells[index] = cell
  end
end

local function compare(world, game, tolerance)
  for index = 0, world.width * world.height - 1 do
    local x, y = index % world.width, index // world.width
    local function check(member, actual)
      local expected = world.cells[index][member]
      local close = world.field[member]
        and math.abs(actual - expected) <= tolerance * math.max(1, math.abs(expected))
      if actual ~= expected and not close then
        local text = "tick %d, %s at %d, %d: Lua gives %s, the compiled rule %s"
        error(text:format(world.tick, member, x, y, expected, actual), 0)
      end
    end
    for name in pairs(world.field) do
      check(name, game:number(full_name(name), x, y))
    end
    for name in pairs(world.layer) do
      check(name, game:type(full_name(name), x, y))
    end
  end
  equal(game:output(), table.concat(world.emits, "\n"))
end

-- Starts the mod "m". The source comes first in init.lua, so it keeps its line numbers.
-- Options: declarations, fill, width, height, wrap, chunk_side, seed, backend, gpu.
function oracle.start(source, options)
  options = options or {}
  local size = "width = %d, height = %d, fill = %q, wrap = %q, chunk_side = %q"
  local scenario = ("tilth.scenario('s', { " .. size .. " })"):format(
    options.width or WIDTH,
    options.height or HEIGHT,
    options.fill or "grass",
    options.wrap,
    options.chunk_side
  )
  local text = table.concat({ source, options.declarations or oracle.DECLARATIONS, scenario }, "\n")
  return play({ { "m", text }, seed = options.seed, backend = options.backend, gpu = options.gpu })
end

-- The text of a rule whose body starts on the first line.
function oracle.rule(body)
  return 'tilth.rule("r", {}, function(tile) ' .. body .. "\nend)"
end

-- Raises unless both agree after every tick. Further options: ticks, tolerance, bits, and `watch`,
-- which is given the game before the first tick and after each.
function oracle.check(source, options)
  options = options or {}
  local watch = options.watch or function() end
  local world = declare(source .. "\n" .. (options.declarations or oracle.DECLARATIONS))
  local game = oracle.start(source, options)
  world.width, world.height = options.width or WIDTH, options.height or HEIGHT
  world.wrap, world.bits = options.wrap, options.bits or 32
  math.randomseed(options.seed or 1)
  scatter(world, game)
  watch(game)
  for _ = 1, options.ticks or 2 do
    step(world)
    game:step()
    compare(world, game, options.tolerance or 0)
    watch(game)
  end
  game:close()
end

function oracle.sum(game, field)
  local sum = 0
  for index = 0, WIDTH * HEIGHT - 1 do
    sum = sum + game:number(field, index % WIDTH, index // WIDTH)
  end
  return sum
end

return oracle
