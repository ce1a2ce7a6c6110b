-- Prototypes, components and queries.

local snippets = require("snippets")

local ZOO = [[
tilth.prototype("animal", { components = { body = { legs = 4 }, voice = {} } }) ]] .. [[
tilth.prototype("bird", { parent = "animal", components = { body = { legs = 2, tags = { "feathered" } }, wings = {} } }) ]] .. [[
tilth.prototype("swan", { parent = "bird", components = { voice = false, body = { food = "grass" } } }) ]] .. [[
tilth.component("wings", { on = "bird", fields = { span = 1.5 } }) tilth.component("voice") ]] .. [[
tilth.component("body", { fields = { legs = 0, name = "nobody", tame = false, serial = { is = "integer" }, ]] .. [[
food = { is = "type" }, mate = { is = "entity" }, den = { is = "tile" }, range = { is = "map" }, ]] .. [[
tags = { is = "text", list = true }, young = { is = "entity", list = true } } }) ]]

local function in_zoo(lines)
  local game = snippets.load(
    ZOO .. 'tilth.on("tick", function() local map = tilth.map(); ' .. lines .. "\nend)"
  )
  game:step()
  return game
end

local function prints(lines, expected)
  equal(in_zoo(lines):output():gsub("\t", " "), expected)
end

test("a prototype inherits components, overrides their values, and can drop one", function()
  prints(
    [[local swan = tilth.spawn("swan", { body = { name = "Odette" } })
    print(swan.body.legs, swan.body.name, swan.body.food, swan.body.tags[1], swan.wings.span, swan.voice)
    print(swan.prototype, swan:is("animal"), tilth.spawn("animal"):is("bird"))]],
    "2 Odette m:grass feathered 1.5 nil\nm:swan true false"
  )
end)

test("a number with a whole default reads as an integer, and still takes fractions", function()
  prints(
    [[local body = tilth.spawn("animal").body
    print(body.legs); body.legs = body.legs + 0.5; print(body.legs)
    body.legs = 6 / 2; print(body.legs)]],
    "4\n4.5\n3"
  )
end)

test("every sort of field survives a save and a reload", function()
  local game = snippets.load(ZOO .. [[
    tilth.on("tick", function(event)
      local map, first = tilth.map(), tilth.storage.first
      if not first then
        local other = tilth.spawn("bird")
        tilth.storage.first = tilth.spawn("animal", { tile = map:tile(3, 2), body = {
          legs = 0.1 + 0.2, name = "Zoë", tame = true, serial = math.mininteger, food = "rock",
          mate = other, den = map:tile(1, 2), range = map, tags = { "a", "" }, young = { other, other } } })
        return
      end
      local body = first.body
      print(body.legs == 0.1 + 0.2, body.name, body.tame, body.serial == math.mininteger, body.food,
        body.mate.id, body.den == map:tile(1, 2), body.range == map, #body.tags,
        body.young[2] == body.mate, first.x, first.y)
    end)]])
  game:step()
  local hash = game:hash()
  game:load(game:save())
  game:reload()
  equal(game:hash(), hash)
  game:step()
  equal(game:output():gsub("\t", " "), "true Zoë true true m:rock 1 true true 2 true 3 2")
end)

test("a list works with the table library", function()
  prints(
    [[local tags = tilth.spawn("animal").body.tags
    table.insert(tags, "c"); tags[#tags + 1] = "a"; table.insert(tags, 1, "d"); table.insert(tags, "b")
    print(table.remove(tags, 2)); table.sort(tags); print(table.concat(tags, ","), tags[9])
    for index, tag in pairs(tags) do print(index, tag) end
    local copy = tilth.spawn("animal").body; copy.tags = tags; tags[1] = "z"; print(copy.tags[1])]],
    "c\na,b,d nil\n1 a\n2 b\n3 d\na"
  )
end)

test("a list with a bad item is left as it was", function()
  prints(
    [[local body = tilth.spawn("bird").body
    print((pcall(function() body.tags = { "x", 5 } end)), #body.tags, body.tags[1])]],
    "false 1 feathered"
  )
end)

test("an assignment with a bad field changes nothing", function()
  prints(
    [[local e = tilth.spawn()
    print(pcall(function() e.body = { legs = 1, tame = 2, name = 3 } end)); print(e.body)]],
    "false m/init.lua:3: name must be text with no zero byte, not 3\nnil"
  )
end)

test("text in components cannot take all of the host's memory", function()
  local lines =
    'local text = ("x"):rep(1 << 20) for _ = 1, 99 do tilth.spawn({ body = { name = text } }) end'
  local game = snippets.load(
    ZOO .. 'tilth.on("tick", function() ' .. lines .. " end)",
    { max_lua_memory = 16 << 20 }
  )
  contains(failure(game.step, game), "m/init.lua:2: out of memory: the data of entities and timers")
end)

test("pairs goes through a component's fields in order", function()
  prints(
    [[for key, value in pairs(tilth.spawn("bird").wings) do print(key, value) end]],
    "span 1.5"
  )
end)

test("components come and go, and ids are never used again", function()
  prints(
    [[local one = tilth.spawn(); one.body = { legs = 3 }; one.body = { tame = true }
    print(one.body.legs, one.prototype); one.body = nil; print(one.body)
    local two = tilth.spawn({ body = { mate = one } }); one:remove()
    print(one.exists, two.body.mate.exists, tilth.entity(1), tilth.entity(2) == two,
      tilth.spawn().id)]],
    "3 nil\nnil\nfalse false nil true 3"
  )
end)

test("a spawn that fails leaves no entity", function()
  prints(
    [[pcall(tilth.spawn, "bird", { body = { legs = "two" } }); print(tilth.count_entities())]],
    "0"
  )
end)

test("queries agree with a look at every entity", function()
  prints(
    [[local big, all = tilth.add_map({ width = 40, height = 30, fill = "grass" }), {}
    for i = 1, 300 do
      all[i] = tilth.spawn(i % 3 == 0 and "bird" or "animal", { tile = big:tile(math.random(0, 39), math.random(0, 29)) })
    end
    for i = 1, 300, 7 do all[i].tile = i % 2 == 0 and map:tile(1, 1) or nil end
    local total = 0
    for _ = 1, 50 do
      local middle, radius, wanted = big:tile(math.random(0, 39), math.random(0, 29)), math.random(0, 12), {}
      for _, e in ipairs(all) do
        if e.map == big and e.wings and math.max(math.abs(e.x - middle.x), math.abs(e.y - middle.y)) <= radius then
          wanted[#wanted + 1] = e
        end
      end
      local query = { component = "wings", map = big, x = middle.x - radius, y = middle.y - radius,
        width = 2 * radius + 1, height = 2 * radius + 1 }
      assert(tilth.count_entities(query) == #wanted)
      total = total + #wanted
      for e in tilth.entities({ component = "wings", tile = middle, radius = radius }) do
        assert(e == table.remove(wanted, 1))
      end
      assert(#wanted == 0)
    end
    print(total > 100, tilth.count_entities("wings"), tilth.count_entities({ map = map }))]],
    "true 100 21"
  )
end)

test("a loop over entities passes over those removed or made on the way", function()
  prints(
    [[for _ = 1, 4 do tilth.spawn("bird") end
    for bird in tilth.entities("wings") do
      print(bird.id); tilth.spawn("bird")
      if bird.id == 1 then tilth.entity(2):remove(); tilth.entity(3).wings = nil end
    end]],
    "1\n4"
  )
end)

test("a handler with a component hears an event once for each such entity, in order", function()
  local game = snippets.load(ZOO .. [[tilth.event("call")
    tilth.on("call", { component = "wings" }, function(event) print("wings", event.entity.id, event.tile) end)
    tilth.on("call", function(event) print("all", event.entity) end)
    tilth.on("tick", function()
      local first = tilth.spawn("bird", { tile = tilth.map():tile(1, 1) })
      local cow = tilth.spawn("animal"); tilth.spawn("swan")
      tilth.emit("call"); tilth.emit("call", { entity = cow }); tilth.emit("call", { entity = first })
    end)]])
  game:step()
  equal(
    game:output():gsub("\t", " "),
    "wings 1 tile 1, 1 of map 1\nwings 3 nil\nall nil\nall entity 2\nwings 1 nil\nall entity 1"
  )
end)

test("an action takes an entity by id, and gives one as its id", function()
  local game = snippets.load(ZOO .. [[
    tilth.action("make", function() return { made = tilth.spawn("bird") } end)
    tilth.action("legs", { args = { of = "entity" } }, function(args)
      return args.of.body.legs
    end)]])
  equal(select(2, game:act("make")), '{"made":1}')
  equal(select(2, game:act("legs", '{"of":1}')), "2")
  contains(select(2, game:act("legs", '{"of":2}')), "entity that does not exist")
end)

test("another mod can add a field and patch a prototype", function()
  local game = play({
    { "m", snippets.WORLD .. ZOO },
    {
      "n",
      [[tilth.patch("m:wings", { fields = { color = "white" } })
      tilth.patch("m:animal", { components = { body = { tame = true } } })
      tilth.on("tick", function()
        local swan = tilth.spawn("swan"); print(swan.wings.color, swan.wings.span, swan.body.tame)
      end)]],
      '"m"',
    },
  })
  game:step()
  equal(game:output(), "white\t1.5\ttrue")
end)

test("a component cannot be stored in place of its entity", function()
  local problem = failure(in_zoo, 'tilth.storage.kept = { tilth.spawn("bird").wings }')
  contains(problem, "tilth.storage.kept[1] is a component of an entity")
end)

snippets.refusals(in_zoo, {
  { 'tilth.spawn("brid")', 'did you mean "m:bird"' },
  { 'tilth.spawn("bird", { wigns = {} })', 'did you mean "m:wings"' },
  { 'print(tilth.spawn("bird").wings.spam)', 'no field "spam"; did you mean "span"' },
  { 'tilth.spawn("animal").wings = {}', 'goes only on "m:bird", and not on "m:animal"' },
  { 'local e = tilth.spawn("bird") e:remove() print(e.body)', "entity 1 has been removed" },
  { 'local e = tilth.spawn("bird") local b = e.body e:remove() b.legs = 1', "has been removed" },
  { 'tilth.spawn("bird").body.legs = 0/0', "NaN" },
  { 'tilth.spawn("bird").body.legs = math.maxinteger', 'is = "integer"' },
  { 'tilth.spawn("bird").body.serial = 2.5', "whole number" },
  { 'tilth.spawn("bird").body.name = 5', "name must be text" },
  { 'tilth.spawn("bird").body.mate = map', "mate must be an entity" },
  { 'tilth.spawn("bird").body.den = map:tile(0, 0).west', "den must be a tile on a map" },
  { 'tilth.spawn("bird").body.tags[5] = "x"', "hole" },
  { 'tilth.spawn("bird").x = 1', "set entity.tile" },
  { 'tilth.entities({ componet = "body" })', 'did you mean "component"' },
  { "tilth.entities({ map = map, radius = 2 })", "a tile with a radius" },
  { 'tilth.spawn("bird").body.tags = { x = "y" }', "no named keys" },
})

snippets.refusals(snippets.load, {
  {
    'tilth.prototype("a", { parent = "b" }) tilth.prototype("b", { parent = "a" })',
    "m:a -> m:b -> m:a",
  },
  { 'tilth.component("c", { fields = { x = {} } })', "needs a default or a sort" },
  { 'tilth.component("c", { fields = { x = { is = "text", default = 1 } } })', "must be text" },
  { 'tilth.component("tile")', "needs another name" },
  { 'tilth.component("c") tilth.prototype("p", { components = { c = { x = 1 } } })', 'no key "x"' },
  {
    'tilth.prototype("a") tilth.component("c", { on = "a" }) '
      .. 'tilth.prototype("p", { components = { c = {} } })',
    "goes only on",
  },
  { "tilth.spawn()", "while mods load" },
})
