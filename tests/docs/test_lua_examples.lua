-- Runs each example of the Lua reference, as its opening says that it is run.

local host = require("host")

local PAGE = host.read_file(TEST_FOLDER .. "/../docs/reference/lua.md")
local FARM = host.read_file(TEST_FOLDER .. "/../docs/reference/farm.lua")

local TEST = [[
tilth.test("the example", { scenario = "meadow" }, function(t)
  local map, tile = t.map, t.map:tile(2, 2)
  local sheep = tilth.spawn("sheep", { tile = tile })
  %s
  t.step(2)
end)]]

local function run(loading, playing)
  local source = FARM
    .. loading:gsub("([^\n]*) %-%-> ([^\n]*)", "assert((%1) == %2)")
    .. TEST:format((playing:gsub("([^\n]*) %-%-> ([^\n]*)", "t.equal(%1, %2)")))
  local game = play({ { "farm", source } })
  for index = 1, select(2, source:gsub("tilth%.test%(", "")) do
    assert(game:act("tilth:test", ('{"name": "farm:test_%d"}'):format(index)))
  end
  equal(game:log(), "")
end

local count = 0
for name, text in PAGE:gsub("\n#+ ", "\0"):gmatch("%z`([%w_.:]+)%(%)`(%Z*)") do
  local example = text:match("```lua\n(.-)```")
  if example then
    count = count + 1
    test(name, function()
      local loading, playing = example:match("^(.*)%-%- In play:\n(.*)")
      if not loading and (text:find("\nDeclares ") or text:find("while mods load")) then
        loading, playing = example, ""
      end
      run(loading or "", playing or example)
    end)
  end
end

test("no example is passed over, and a wrong one fails", function()
  equal(count, select(2, PAGE:gsub("```lua", "")) - 1)
  contains(failure(run, "", "tile.x --> 3"), "expected 3")
  contains(failure(run, "tilth.seed == nil --> true\n", ""), "assertion failed")
end)
