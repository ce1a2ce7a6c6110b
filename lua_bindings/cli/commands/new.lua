-- `tilth new`: writes a small working mod.

local host = require("host")
local text = require("toolkit.text")
local writing = require("toolkit.writing")

local INIT = [[
-- Moss creeps over bare rock. Save this file while the demo runs, and it follows at once.

local spread = tilth.setting("spread", {
  default = 0.02,
  min = 0,
  max = 1,
  description = "The chance in a tick that moss spreads to the rock beside it.",
})

tilth.tile("rock", { color = "#8a8578", soft = true })
tilth.tile("moss", { color = "#4f9a4a", soft = true })

-- A rule runs on every tile in every tick.
tilth.rule("creep", { on = "rock" }, function(tile)
  if tile:random() < spread * tile:count("moss") then
    tile.type = "moss"
  end
end)

-- An action is how the player changes the world, and a tool puts it in their hand.
tilth.action("sow", {
  tile = true,
  check = function(args)
    return args.tile:is("rock"), "moss grows there already"
  end,
}, function(args)
  args.tile.type = "moss"
end)

tilth.tool("sower", { label = "Sow", key = "s", action = "sow", color = "#4f9a4a" })

tilth.readout("moss", function(map)
  return map:count("moss")
end)

tilth.scenario("garden", {
  width = 48,
  height = 32,
  fill = "rock",
  setup = function(map)
    map:tile(24, 16).type = "moss"
  end,
})
]]

local TESTS = [[
-- "tilth test" runs each of these in a fresh world.

tilth.test("moss spreads to the rock beside it", { settings = { spread = 1 } }, function(t)
  t.step(1)
  t.equal(t.map:count("moss"), 5)
end)

tilth.test("moss can be sown only on rock", function(t)
  assert(tilth.act("sow", { x = 0, y = 0 }))
  t.equal(tilth.act("sow", { x = 0, y = 0 }), false)
end)
]]

-- With this separator, an editor finds "city:api" as city/api.lua among the bundled mods.
local EDITOR = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": [%s, %s],
  "completion.requireSeparator": ":",
  "workspace.checkThirdParty": false
}
]]

---@param word string
---@return string
local function for_shell(word)
  word = word:gsub("^%-", "./-")
  return word:match("^[%w_./-]+$") or ("'%s'"):format((word:gsub("'", "'\\''")))
end

---@type toolkit.Command
return {
  usage = "DIR",
  help = "Writes a small working mod into a folder, with tests and settings for editors.\n",
  least = 1,
  run = function(given)
    local folder = given[1]:gsub("(.)/+$", "%1")
    local name, types = writing.name_for(folder), host.bundled .. "/types"
    writing.files({
      [folder .. "/mod.lua"] = writing.manifest(name),
      [folder .. "/init.lua"] = INIT,
      [folder .. "/tests/moss.lua"] = TESTS,
      [folder .. "/.luarc.json"] = EDITOR:format(
        text.json(
          host.real_path(host.exists(types) and types or host.bundled .. "/lua_bindings/types")
        ),
        text.json(host.real_path(host.bundled .. "/base_content"))
      ),
    }, "choose another folder")
    print(('Made the mod "%s". Next:'):format(name))
    text.print_table({
      { "  tilth-demo --mod " .. for_shell(folder), "# play it, and edit init.lua meanwhile" },
      { "  tilth test " .. for_shell(folder), "# run its tests" },
      { "  tilth check " .. for_shell(folder), "# prove that it saves and reloads" },
    }, "<<")
  end,
}
