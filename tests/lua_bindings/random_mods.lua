-- Seeded random mods that write to every kind of state.

local HEAD = [[
tilth.tile("grass") tilth.tile("rock") tilth.field("wet", { diffusion = 0.1 })
tilth.variable("sum") tilth.variable("level", { per = "map" })
tilth.event("ring") tilth.event("ask", { cancelable = true })
tilth.component("bag", { fields = { n = 0, items = { is = "text", list = true } } })
tilth.vehicle("cart", { speed = 1 })
tilth.rule("dry", function(tile) tile.wet = math.max(tile.wet * 0.9 + tilth.variables.sum % 2 -
  0.5, 0) end)
tilth.rule("drift", { every = 2, phase = 1 }, function(tile)
  tile:give(tile.southeast, "wet", tile.wet / 4)
  if tile:random() < 0.1 then tile:swap(tile.west) end
end)
tilth.patch("tilth:ticks_per_day", { default = 3 })
tilth.scenario("s", { width = 20, height = 12, chunk_side = 8, fill = "grass" })
local Box = {}
Box.__index = Box
function Box:fill(n) self[#self + 1] = n return self end
local count, text, list, set, box, held, shared = 0, "", {}, {}, nil, nil, { n = 0 }
TOTAL = 0
local random = math.random
local function tile() return tilth.map():tile(random(0, 19), random(0, 11)) end
local function entity()
  local found = tilth.entity(random(math.max(count // 3, 1)))
  return found or tilth.spawn({ tile = tile(), bag = {} })
end
local function table_in_storage()
  local at = tilth.storage
  for _ = 1, random(0, 3) do
    local inner = at[random(3)]
    at = type(inner) == "table" and inner or at
  end
  return at
end
local function mix(n) tilth.variables.sum = (tilth.variables.sum * 31 + n) % 65521 end
]]

local WRITES = {
  "tile().wet = random(100)",
  'tile().type = random(2) == 1 and "rock" or "grass"',
  'tilth.map():fill("wet", random(9), random(0, 9), random(0, 5), 10, 6)',
  "tilth.map().variables.level = random(9)",
  'tilth.map():set_tag("t" .. random(3), random(2) == 1)',
  'if #tilth.maps() < 3 then tilth.add_map({ width = 3, height = 3, fill = "rock" }) \z
    else tilth.maps()[2]:remove() end',
  "entity():remove()",
  "entity().tile = tile()",
  'do local e = entity() e.bag = { n = random(9) } table.insert(e.bag.items, "i" .. count) end',
  'do local e = entity() e.tile = tile() e:travel("cart", tile()) end',
  'tilth.map():add_zone("zone", { tiles = { tile() } })',
  'held = tilth.after(random(4), "ring", { n = random(9), box = setmetatable({}, Box) })',
  "if held then mix(tilth.cancel(held) and 1 or 0) end",
  'tilth.emit("ring", { n = random(9) })',
  'mix(tilth.emit("ask") and 1 or 2)',
  'tilth.notify("notice " .. count)',
  "tilth.skip_days(random(0, 2))",
  "math.randomseed(count)",
  "table_in_storage()[random(3)] = { random(9), { count } }",
  "table_in_storage()[random(3)] = nil",
  "table_in_storage()[random(3)] = table_in_storage()",
  "table_in_storage()[random(3)] = setmetatable({}, Box):fill(count)",
  "table_in_storage()[tile()] = entity()",
  "table_in_storage()[random(3)] = shared shared.n = shared.n + 1",
  "mix(#table_in_storage() + (next(table_in_storage()) and 1 or 0))",
  "box = table_in_storage()",
  "if box then box.seen = count end",
  "count, TOTAL, text = count + 1, TOTAL + 2, (text .. random(9)):sub(-50)",
  "list[#list + 1] = { count }",
  "table.remove(list, 1)",
  "list = { list[#list] }",
  "if list[1] then set[list[1]] = (set[list[1]] or 0) + 1 mix(set[list[1]]) end",
}

local function writes(count)
  local lines = {}
  for index = 1, count do
    lines[index] = WRITES[math.random(#WRITES)] .. ";"
  end
  return table.concat(lines, "\n") .. "\ncount = count + 1\n"
end

-- Gives two texts. The second lacks the calls that refuse or fail, and so all that those write.
return function(seed)
  math.randomseed(seed)
  local parts, plain = { HEAD }, { HEAD }
  local function add(text, in_vain)
    parts[#parts + 1], plain[#plain + 1] = text, in_vain and "" or text
  end
  local function add_body(count, deepest)
    for _ = 1, count do
      add(writes(math.random(0, 3)))
      if deepest > 0 then
        local outcome = ({ "done", "refuse", "fail" })[math.random(3)]
        add(
          ('pcall(tilth.act, "a%d", { outcome = %q });\n'):format(math.random(deepest), outcome),
          outcome ~= "done"
        )
      end
    end
  end
  for number = 1, 4 do
    add(('tilth.action("a%d", { args = { outcome = "text" } }, function(args)\n'):format(number))
    add_body(2, number - 1)
    add(
      'assert(args.outcome ~= "fail", "failed on purpose") return args.outcome ~= "refuse" end)\n'
    )
  end
  add('tilth.on("ring", function(event) mix(event.n) tile().wet = 1 end)\n')
  add(
    'tilth.on("ask", function(event) count = count + 1 if random(2) == 1 then event:cancel() end \z
      end)\n'
  )
  add('tilth.on("changed", function() TOTAL = TOTAL + random(3) end)\n')
  add('tilth.on("day", function() list[#list + 1] = { tilth.date().days } end)\n')
  add('tilth.on("tick", function()\n')
  add_body(3, 4)
  add([[mix(count + TOTAL + #text + #list + shared.n + (box and box.seen or 0))
    assert(tilth.map():tile(0, 0).wet < 1e6, "failed on purpose") end)
    tilth.view("scribble", function() count, list[1], shared, TOTAL = -1, false, nil, -1 end)]])
  return table.concat(parts), table.concat(plain)
end
