-- tilth.sound, tilth.play and a tool's price, and the views that hosts read them by.

local host = require("host")
local snippets = require("snippets")

local BEEP = 'tilth.sound("beep", { notes = { { pitch = 440, seconds = 0.1 } } }) '

local function view(game, name)
  return (host.read_json(game:view("tilth:" .. name)))
end

test("a sound waits once, is not hashed, and is not played again by a rewind", function()
  local game = snippets.load(
    BEEP .. 'tilth.on("tick", function() tilth.play("beep", tilth.map():tile(2, 1)) end)',
    { max_history = 1 << 24 }
  )
  local quiet = snippets.load(BEEP .. 'tilth.on("tick", function() end)')
  game:step(5)
  quiet:step(5)
  equal(game:hash(), quiet:hash())
  local sounds = view(game, "sounds")
  equal(("%d %s %d %d"):format(#sounds, sounds[1].name, sounds[1].x, sounds[1].y), "1 m:beep 2 1")
  game:rewind(3)
  equal(#view(game, "sounds"), 0)
end)

test("a sound that is undone is not played", function()
  local game = snippets.load(BEEP .. [[
    tilth.action("try", function() tilth.play("beep", tilth.map():tile(1, 1)) return false end)
    tilth.action("both", function() tilth.play("beep", tilth.map():tile(2, 1))
      tilth.act("try") end)]])
  pcall(game.act, game, "try")
  equal(#view(game, "sounds"), 0)
  game:act("both")
  local sounds = view(game, "sounds")
  equal(#sounds .. " " .. sounds[1].x, "1 2")
end)

test("a tool has a price and a refusal for each choice", function()
  local game = snippets.load([[
    tilth.action("put", { tile = true, args = { size = { is = "text", choices = { "a", "bb" } } } }, print)
    tilth.tool("one", { action = "put", price = function() return 2.5 end })
    tilth.tool("two", { action = "put", choose = "size", price = function(size)
      return #size, #size > 1 and "not yet"
    end })]])
  local prices = view(game, "prices")
  equal(prices["m:one"][1].text, "2.5")
  equal(prices["m:two"][1].refusal, nil)
  equal(prices["m:two"][2].text .. prices["m:two"][2].refusal, "2not yet")
end)

test("a property that has the name of a newer key of tiles keeps it", function()
  local game = snippets.load([[tilth.property("line") tilth.tile("track", { line = 7 })
    tilth.on("tick", function() print(tilth.get("tile", "track").line) end)]])
  game:step()
  contains(game:output(), "7")
end)

snippets.refusals(snippets.tick, { { 'tilth.play("bep")', 'no sound "bep"' } })
snippets.refusals(snippets.load, {
  { 'tilth.sound("a", { notes = { { pitch = 1, seconds = 1 } } })', "pitch", "20" },
  { 'tilth.sound("a", { notes = {}, plays_on = "gaol" })', '"goal"' },
})
