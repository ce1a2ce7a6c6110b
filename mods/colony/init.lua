local OUTSIDE, COZY, HUNGRY = -10, 15, 120

tilth.property("walk", { default = 1 })
tilth.property("supply")
tilth.property("demand")
tilth.layer("wiring", { opacity = 0.3 })

local lit = { field = "lit", from = 0, to = 1, color = "#ffe2a0" }
local OPEN = { "open", "build" }
tilth.tile("ground", { color = "#343c4e", shade = lit, groups = OPEN })
tilth.tile("wall", { color = "#8d8577", walk = 0, groups = { "solid", "build" } })
tilth.tile("door", { color = "#9a6432", walk = 3, groups = { "solid", "build" } })
tilth.tile("generator", { color = "#52b8c4", supply = 10, walk = 0, groups = OPEN })
tilth.tile("heater", { color = "#d9553b", demand = 3, walk = 0, groups = OPEN })
tilth.tile("lamp", { color = "#fff6d8", demand = 1, walk = 0, groups = OPEN })
tilth.tile("bush", { color = "#3d6a45", walk = 2, groups = OPEN })
tilth.tile("berries", { color = "#c2477f", walk = 2, groups = "open" })
tilth.tile("wire", { layer = "wiring", color = "#e0a030" })

-- Power. A grid that asks for more than it makes goes dark as a whole.
tilth.region("grid", { of = "wire", overlay = { label = "Grids" } })
tilth.field("glow")
tilth.field("heating")
tilth.field("lit", { light = { from = "glow", radius = 9, blocks = "solid" }, overlay = true })

tilth.rule("power", function(tile)
  local grid = tile:region("grid")
  local has_power = grid and grid:sum("supply") >= grid:sum("demand")
  tile.glow = has_power and tile:is("lamp") and 0.9 or 0
  tile.heating = has_power and tile:is("heater") and 2500 or 0
end)

-- Warmth. A closed room shares out its heat, and loses it slowly.
tilth.region("room", { of = "open", overlay = { label = "Rooms" } })
tilth.field("warmth", { default = OUTSIDE, overlay = { min = OUTSIDE, max = 25 } })
tilth.field("cozy", { integer = true })

tilth.rule("warm", function(tile)
  local room, warmth = tile:region("room"), OUTSIDE
  if room and not room.touches_edge then
    local goal = math.min(OUTSIDE + room:sum("heating") / room.size, 22)
    local mean = room:sum("warmth") / room.size
    warmth = math.abs(goal - mean) < 0.1 and goal or mean + (goal - mean) / 30
  end
  tile.warmth, tile.cozy = warmth, warmth >= COZY and tile.lit > 0.3 and 1 or 0
end)

-- Colonists. All of them share two distance fields, which follow every wall that is built.
tilth.field("to_food", { distance = { to = "berries", cost = "walk", moves = 8 }, overlay = true })
tilth.field("to_home", { distance = { having = "cozy", cost = "walk", moves = 8 }, overlay = true })
tilth.component("needs", { fields = { hunger = 0 } })
tilth.prototype("colonist", { color = "#7be08a", components = { needs = {} } })
tilth.variable("meals", { integer = true })

tilth.rule("live", { each = "colonist", order = "random" }, function(colonist)
  local here, needs = colonist.tile, colonist.needs
  local is_hungry = needs.hunger > HUNGRY
  needs.hunger = needs.hunger + math.random(0, 2)
  if is_hungry and here:is("berries") then
    here.type, needs.hunger = "bush", 0
    tilth.variables.meals = tilth.variables.meals + 1
  end
  local stroll = here.neighbors[math.random(12)]
  local to = is_hungry and here:downhill("to_food") or here:downhill("to_home") or stroll
  if to and to.exists and to.walk > 0 then
    colonist.tile = to
  end
end)

tilth.rule("ripen", { on = "bush", every = 10 }, function(tile)
  if tile:random() < 0.05 then
    tile.type = "berries"
  end
end)

-- Building.
local choice = { tile = true, args = { what = { is = "type", group = "build" } } }
tilth.action("build", choice, function(args)
  args.tile.type = args.what
end)
tilth.action("wire", { tile = true }, function(args)
  args.tile.wiring = not args.tile.wiring and "wire" or nil
end)
tilth.tool("builder", { label = "Build", key = "b", action = "build", choose = "what" })
tilth.tool("wirer", { label = "Lay or cut wire", key = "l", action = "wire" })

tilth.readout("meals", function()
  return tilth.variables.meals
end)
tilth.readout("this_room", { where = "inspector" }, function(tile)
  local room = tile:region("room")
  return room and (room.touches_edge and "outdoors" or ("%d tiles"):format(room.size))
end)

local function add_room(map, x, y, width, height)
  map:fill("type", "wall", x, y, width, height)
  map:fill("type", "ground", x + 1, y + 1, width - 2, height - 2)
  map:tile(x + width // 2, y + height - 1).type = "door"
  map:tile(x + width // 2, y + 3).type = "lamp"
end

local function setup(map)
  add_room(map, 8, 6, 12, 9)
  add_room(map, 19, 6, 9, 12)
  map:fill("wiring", "wire", 4, 9, 34, 1)
  map:tile(4, 9).type, map:tile(10, 9).type, map:tile(37, 9).type = "generator", "heater", "lamp"
  map:tile(35, 11).type, map:tile(39, 8).type, map:tile(19, 12).type = "wall", "wall", "door"
  for _ = 1, 30 do
    map:tile(math.random(2, 45), math.random(21, 29)).type = "berries"
  end
  for _ = 1, 12 do
    local tile = map:random_tile({ is = "ground" })
    tilth.spawn("colonist", { tile = tile, needs = { hunger = math.random(HUNGRY) } })
  end
end
tilth.scenario("camp", { width = 48, height = 32, fill = "ground", setup = setup })
