-- Timers and the calendar.

local snippets = require("snippets")

local ALARM =
  'tilth.event("alarm") tilth.on("alarm", function(e) print(e.tick, e.word, e.tile, e.entity) end) '

test("a timer fires once, on its tick, across a save and a load", function()
  local game = snippets.load(ALARM .. [[tilth.action("set", function()
    tilth.after(5, "alarm", { word = "up", tile = tilth.map():tile(2, 1), entity = tilth.spawn() })
  end)]])
  game:step(2)
  game:act("set")
  for _ = 1, 10 do
    game:load(game:save())
    game:step()
  end
  equal(game:output(), "7\tup\ttile 2, 1 of map 1\tentity 1")
end)

test("timers go in the order set, unless canceled or their entity is gone", function()
  local game = snippets.load(ALARM .. [[tilth.action("set", function()
    local gone = tilth.spawn()
    tilth.after(2, "alarm", { word = "b" })
    tilth.after(1, "alarm", { word = "a" })
    local canceled = tilth.after(2, "alarm", { word = "no" })
    tilth.after(2, "alarm", { entity = gone })
    tilth.after(2, "alarm")
    gone:remove()
    return { tilth.cancel(canceled), tilth.cancel(canceled) }
  end)]])
  equal(select(2, game:act("set")), "[true,false]")
  game:step(3)
  equal(game:output():gsub("\tnil", ""), "1\ta\n2\tb\n2")
end)

test("a handler's event is its own, however it keeps, changes or passes it", function()
  for _, use in ipairs({
    "kept[#kept + 1] = e",
    "kept[#kept + 1] = ({ it = e }).it",
    "table.insert(kept, e)",
    "local same = e.word or e table.insert(kept, same)",
    "table.insert(kept, (function() return e end)())",
    "local set = { [e] = true } kept[#kept + 1] = { tick = e.tick, tile = e.tile }",
    "kept[#kept + 1] = { tick = e[('tick'):rep(1)], tile = e.tile }",
    "kept[#kept + 1] = { tick = e.seen or e.tick, tile = e.tile } e.seen = 0",
    "tilth.act('nest') kept[#kept + 1] = { tick = e.tick, tile = e.tile }",
  }) do
    local game = snippets.load(([[local kept, is_nested = {}, false
      tilth.event("alarm")
      tilth.on("alarm", function(e) if is_nested then return end %s end)
      tilth.event("ring", { cancelable = true })
      tilth.on("ring", function() tilth.map():tile(0, 0):emit("alarm") end)
      tilth.action("nest", function() is_nested = true tilth.emit("ring") is_nested = false end)
      tilth.action("set", function()
        tilth.after(1, "alarm", { tile = tilth.map():tile(2, 1) })
        tilth.after(2, "alarm")
      end)
      tilth.action("tell", function()
        for _, e in ipairs(kept) do print(e.tick, e.tile) end
      end)]]):format(use))
    game:act("set")
    game:step(2)
    game:act("tell")
    equal(game:output(), "1\ttile 2, 1 of map 1\n2\tnil")
  end
end)

test("an edited handler gets the keys that it now reads", function()
  local source = snippets.WORLD .. 'tilth.on("tick", function(e) print(e.tick) end)'
  local game = play({ { "m", source } })
  game:step()
  game.files["m/init.lua"] = source:gsub("e%.tick", "e.name")
  game:reload()
  game:step()
  contains(game:output(), "1\n", "tilth:tick")
end)

local COUNTING = [[
  for _, period in ipairs({ "day", "week", "month", "year" }) do
    tilth.on(period, function()
      tilth.storage[period] = (tilth.storage[period] or 0) + 1
      tilth.storage.luck = math.random(1000)
    end)
  end
  tilth.action("skip", { args = { days = "integer" } }, function(args) tilth.skip_days(args.days) end)
  tilth.view("counts", function()
    local s = tilth.storage
    return table.concat({ s.day or 0, s.week or 0, s.month or 0, s.year or 0 }, " ")
  end)
  tilth.view("date", tilth.date)
]]

test("days follow the ticks, as many to a day as the setting says", function()
  local game = prepare({ { "m", snippets.WORLD .. COUNTING } })
  game:set("tilth:ticks_per_day", "3")
  game:start()
  game:step(3 * 30 - 1)
  equal(game:view("counts"), '"29 4 0 0"')
  game:reload()
  game:step()
  equal(game:view("counts"), '"30 4 1 0"')
  equal(game:view("date"), '{"day":1,"days":30,"month":2,"time":0.0,"year":1}')
end)

test("one skip of a year equals 360 of a day, and takes no tick", function()
  local once, often = snippets.load(COUNTING), snippets.load(COUNTING)
  once:act("skip", '{"days":360}')
  for _ = 1, 360 do
    often:act("skip", '{"days":1}')
  end
  equal(once:view("counts"), '"360 51 12 1"')
  equal(once:hash(), often:hash())
  equal(once:tick(), 0)
end)

test("a skip runs at once from an action, and from a handler when its dispatch ends", function()
  local game = snippets.load([[tilth.on("day", function() print("day") end)
    tilth.action("skip", function() tilth.skip_days(1) print("acted") end)
    tilth.on("tick", function() tilth.skip_days(1) tilth.act("skip") end)
    tilth.on("tick", function() print("second") end)]])
  game:act("skip")
  game:step()
  equal(game:output(), "day\nacted\nacted\nsecond\nday\nday")
end)

test(
  "a month reaches each entity with a component, each handler with a budget of its own",
  function()
    local game = snippets.load(
      [[tilth.component("garden", { fields = { blooms = 0 } })
    tilth.on("month", { component = "garden" }, function(event)
      for _ = 1, 50000 do end
      event.entity.garden.blooms = event.entity.garden.blooms + 1
    end)
    tilth.action("go", function()
      for _ = 1, 20 do tilth.spawn({ garden = {} }) end
      tilth.skip_days(90)
      return tilth.entity(20).garden.blooms
    end)]],
      { max_instructions = 1000000 }
    )
    equal(select(2, game:act("go")), "3")
  end
)

test("a mod can patch the length of a day", function()
  local game = snippets.load('tilth.patch("tilth:ticks_per_day", { default = 2 }) ' .. COUNTING)
  game:step(4)
  equal(game:view("counts"), '"2 0 0 0"')
end)

test("days that skip days without end are a fault", function()
  local game = snippets.load(COUNTING .. 'tilth.on("day", function() tilth.skip_days(1) end)')
  contains(failure(game.step, game, 100), "m/init.lua:", "keep skipping")
  local loop = snippets.load(
    'tilth.action("go", function() while true do tilth.skip_days(1) end end)',
    { max_instructions = 1000000 }
  )
  contains(failure(loop.act, loop, "go"), "m/init.lua:2: ", "budget")
end)

test("a fault in a day's handler names its own line and entity", function()
  local game = snippets.load(
    'tilth.component("c") tilth.on("day", { component = "c" }, function() error("wilt") end)\n'
      .. 'tilth.action("go", function() tilth.spawn({ c = {} }) tilth.skip_days(1) end)'
  )
  contains(failure(game.act, game, "go"), "m/init.lua:2: wilt", "entity 1")
end)

local function with_alarm(lines)
  snippets.load(ALARM .. 'tilth.on("tick", function() ' .. lines .. " end)"):step()
end

snippets.refusals(with_alarm, {
  { 'tilth.after(0, "alarm")', "at least 1 tick" },
  { 'tilth.after(1.5, "alarm")', "whole number" },
  { "tilth.after(1, function() end)", "function cannot be saved" },
  { 'tilth.after(1, "alram")', 'did you mean "m:alarm"' },
  { 'tilth.after(1, "day")', "no event that a timer can raise" },
  { 'tilth.after(1, "alarm", { deep = { print } })', "data.deep[1] is a function" },
  { 'tilth.after(1, "alarm", { tick = 1 })', 'key "tick"' },
  { "tilth.skip_days(-1)", "whole number from 0" },
})
