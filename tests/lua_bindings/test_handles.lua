-- Handles are plain values, whether they are light userdata or full ones.

local snippets = require("snippets")

test("handles and accessors are equal, and one key, across collections", function()
  local game = snippets.load([[tilth.component("box", { fields = { size = 1 } })
    tilth.component("lid")
    tilth.action("go", function()
      local map = tilth.map()
      local entity = tilth.spawn({ tile = map:tile(1, 2), box = {}, lid = {} })
      local names = { [map] = "m", [entity.tile] = "t", [entity] = "e", [entity.box] = "b" }
      for index = 1, 200000 do local _ = { map:tile(index % 4, 0) } end
      local again = map:tile(1, 2):entity("box")
      print(names[again.map], names[map:tile(1, 1).south], names[again], names[again.box], names[again.lid])
      print(type(again), getmetatable(again), getmetatable(again.tile), getmetatable(again.box))
      print(again, again.tile, again.box, map.variables, rawequal(again, entity))
    end)]])
  game:act("go")
  contains(
    game:output(),
    "m\tt\te\tb\tnil\nuserdata\tentity\ttile\tcomponent\n",
    "entity 1\ttile 1, 2 of map 1\tm:box of entity 1\tvariables\ttrue"
  )
end)

test("the other operand's metamethod still takes a handle", function()
  local game = snippets.tick([[local function second(_, other) return other.word end
    local object = setmetatable({ word = "yes" }, { __add = second, __concat = second, __lt = second })
    print(map + object, map .. object, map < object)]])
  contains(game:output(), "yes\tyes\ttrue")
end)

snippets.refusals(snippets.tick, {
  { 'print("at " .. map:tile(0, 0))', "attempt to concatenate a tile value" },
  { "print(tilth.spawn() + 1)", "attempt to perform arithmetic on an entity value" },
  { "local t = map:tile(0, 0); return t + 1", "arithmetic on a tile value (local 't')" },
  { "local t = map:tile(0, 0); return 'at ' .. t", "concatenate a tile value (local 't')" },
  { "local e = tilth.spawn(); (function() e() end)()", "call an entity value (upvalue 'e')" },
  { "local other = map; return -other", "arithmetic on a map value (mod" },
  { "print(1 < map)", "attempt to compare number with map" },
  { "print(#map)", "attempt to get length of a map value" },
  { "map:tile(0, 0)({})", "attempt to call a tile value" },
  { "print(math.max(1, map:tile(0, 0)))", "attempt to compare" },
  { "print(string.rep('a', map))", "number expected, got map" },
  { "for _ in pairs(map) do end", "table expected, got map" },
})
