-- tilth.alert, tilth.sign, tilth.ending, and the views that hosts read them by.

local host = require("host")
local snippets = require("snippets")

local function view(game, name, args)
  return (host.read_json(game:view("tilth:" .. name, args)))
end

test("alerts come most urgent first, and one on a type only while there is any", function()
  local game = snippets.load([[
    tilth.alert("advice", { urgency = 1 }, function() return "first declared" end)
    tilth.alert("rocks", { on = "rock" }, function(_, count) return count .. " rocks" end)
    tilth.alert("quiet", function() end)
    tilth.alert("elsewhere", { maps = "cave" }, function() return "unseen" end)
    tilth.alert("doom", function(map) return { tile = map:tile(2, 1), urgency = 3 } end)]])
  equal(#view(game, "alerts"), 2)
  game:put("tilth:type", 0, 0, "m:rock")
  local list = view(game, "alerts")
  equal(("%s %d %d"):format(list[1].text, list[1].x, list[1].y), "Doom 2 1")
  equal(("%s %s %d"):format(list[2].text, list[2].on, list[2].count), "1 rocks m:rock 1")
  equal(list[3].text, "first declared")
end)

test("signs are asked for the part of the map that is in view", function()
  local game = snippets.load([[tilth.sign("size", function(area)
    return { { text = area.width * area.height, tile = area.map:tile(area.x, area.y) } }
  end)]])
  local sign = view(game, "signs", '{"x": 1, "y": 2, "width": 99, "height": 99}')[1]
  equal(("%s %d %d"):format(sign.text, sign.x, sign.y), "3 1 2")
  contains(
    failure(view, game, "signs", '{"map": 9, "x": 0, "y": 0, "width": 1, "height": 1}'),
    "no such"
  )
end)

local GOAL = 'tilth.goal("g", function() return { done = tilth.tick() > 0 } end) '

test("all goals win a game, unless it declares an ending", function()
  local plain = snippets.load(GOAL)
  local own = snippets.load(GOAL .. [[tilth.ending("e", function()
    return tilth.tick() > 1 and { text = "late", score = 3, rows = { { label = "a", text = 3 } } }
  end)]])
  equal(view(plain, "ending"), nil)
  plain:step()
  own:step()
  equal(view(plain, "ending").won, true)
  equal(view(own, "ending"), nil)
  own:step()
  local ending = view(own, "ending")
  equal(
    ("%s %s %d %s"):format(ending.won, ending.text, ending.score, ending.rows[1].text),
    "false late 3 3"
  )
end)

test("a wrong result names the definition and the key", function()
  local game = snippets.load('tilth.alert("a", function() return { urgency = 4 } end)')
  contains(failure(view, game, "alerts"), "m/init.lua:", "urgency", '"m:a"')
end)

test("the inspector has raw values only where no mod describes tiles", function()
  local game = snippets.load('tilth.readout("r", { where = "inspector", on = "rock" }, print)')
  equal(#view(game, "inspect", '{"x": 0, "y": 0}').rows, 0)
  assert(#view(snippets.load(""), "inspect", '{"x": 0, "y": 0}').rows > 0)
end)

snippets.refusals(snippets.load, {
  { 'tilth.patch("s", { next = "sequel" })', "no scenario" },
  { 'tilth.alert("a", { on = "rokc" }, print)', '"m:rock"' },
})
