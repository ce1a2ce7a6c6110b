-- Each gives its seeds and `run`, which tells whether an input was accepted, and raises on a fault.

local container = require("container")
local host = require("host")
local mutate = require("mutate")
local oracle = require("rule_oracle")
local seeds = require("seeds")
local twins = require("twins")

local targets = {}

-- A refusal must name its cause. These words mean that Tilth's own Lua tripped over the input.
local SLIPS = {
  "attempt to ",
  "bad argument #",
  "no integer representation",
  "'for' ",
  "stack overflow",
  "^tilth/",
  "assertion failed",
  "invalid conversion",
}

local function accepted(ran, problem)
  for _, words in ipairs(not ran and SLIPS or {}) do
    assert(not tostring(problem):find(words), problem)
  end
  return ran, problem
end

local function open(options)
  options.max_instructions, options.max_lua_memory = 20000000, 1 << 27
  options.max_map_tiles, options.max_events = 1 << 18, 1 << 16
  return prepare(options)
end

-- Runs a text as a chunk of stock Lua with nothing in reach, to rule out its own mistakes.
local function is_data(text)
  local chunk = load("return {" .. text .. "}", "", "t", {})
    and load("return " .. text, "", "t", {})
  return chunk
    and not text:find("function")
    and not text:find(":%s*%a+%s*[(\"'{[]")
    and pcall(chunk)
end

local function start_and_step(game)
  game:start()
  game:step(2)
end

local KEEPSAKE = "/saves/keepsake"

function targets.saves(try_in_core)
  local game = open({ TEST_FOLDER .. KEEPSAKE, TEST_FOLDER .. "/saves/pocket" })
  game:start("keepsake:all")
  local first = game:save()
  game:step(3)
  return {
    seeds = { first, container.open(first), container.open(game:save()) },
    mutate = mutate.bytes,
    run = function(bytes)
      local save = bytes:find("^Tilth") and bytes or container.seal(bytes)
      if not try_in_core("save", save) then
        return false
      end
      local loaded = accepted(pcall(game.load, game, save))
      -- The mod's own checks may fail, but a load must leave a world that can be saved again.
      if loaded then
        local hash = game:hash()
        game:load(game:save())
        equal(game:hash(), hash)
        pcall(game.step, game, 3)
      end
      game.notices = {}
      return loaded
    end,
  }
end

-- An input is a recording's records, a script of format 1, or else its whole payload.
function targets.replays()
  local busy = require("busy_world")
  local game = open({
    { "busy", (busy.SOURCE:gsub("width = 90, height = 70", "width = 9, height = 7")) },
    max_history = 1 << 22,
  })
  game:start()
  for tick = 1, 4 do
    game:act(({ "light", "send", "wait", "gamble" })[tick], '{"x": 2, "y": 3}')
    game:put("tilth:type", tick, 1, "busy:fire")
    game:step()
  end
  local payload = container.open(game:record())
  local head, records, tail =
    payload:match("^(.-)\13tilth:records\1[\128-\255]*.(.-)(\11tilth:start.*)")
  local script = '{"actions":[[1,"light","{\\"x\\":2,\\"y\\":3}"]],"tick":4,"hash":"0"}'
  return {
    seeds = { "R" .. records, script, payload },
    mutate = function(bytes, all)
      return (bytes:find("^{") and mutate.text or mutate.bytes)(bytes, all)
    end,
    run = function(bytes)
      local blob = bytes:find("^{") and "\12tilth:script\1" .. container.counted(bytes)
        or bytes:find("^R") and "\13tilth:records\1" .. container.counted(bytes:sub(2))
      game.notices = {}
      local whole = container.seal(blob and head .. blob .. tail or bytes)
      local loaded, problem = accepted(pcall(game.load, game, whole))
      if loaded then
        accepted(pcall(game.step, game, 6))
      end
      return loaded, problem
    end,
  }
end

function targets.ops(try_in_core)
  return {
    seeds = seeds.ops,
    mutate = mutate.ops,
    rounds = 500,
    run = function(bytes)
      return try_in_core("ops", bytes)
    end,
  }
end

function targets.programs(try_in_core)
  return {
    seeds = seeds.programs,
    mutate = mutate.program,
    rounds = 500,
    run = function(bytes)
      return try_in_core("programs", bytes)
    end,
  }
end

local KINDS = {
  region = true,
  field = true,
  variable = true,
  scenario = true,
  sprite = true,
  tile = true,
  sound = true,
}

function targets.declarations()
  local game = open({ { "m", "" } })
  local source = oracle.DECLARATIONS
    .. [[
    for _, item in ipairs(%s) do tilth[item[1] ](item[2], item[3]) end
    tilth.scenario("s", { width = 9, height = 9, fill = "grass" })
    tilth.on("tick", function()
      local tile = tilth.map():random_tile()
      tile.type, tile.a = "rock", 2
      for _, name in ipairs(tilth.list("field")) do print(tile.east[name]) end
      for _, name in ipairs(tilth.list("region")) do print(#tile.map:regions(name)) end
    end)]]
  return {
    seeds = seeds.declarations,
    run = function(text)
      local items = is_data(text) and load("return " .. text, "", "t", {})()
      if type(items) ~= "table" then
        return false
      end
      for _, item in ipairs(items) do
        if type(item) ~= "table" or not KINDS[item[1]] then
          return false
        end
      end
      game.files["m/init.lua"], game.printed, game.notices = source:format(text .. "\n"), {}, {}
      return accepted(pcall(function()
        start_and_step(game)
        game:view("tilth:declarations")
      end))
    end,
  }
end

local SCENARIO = 'tilth.tile("t") tilth.scenario("s", { width = 2, height = 2, fill = "t" })'

function targets.manifests()
  local game = open({ { "other", "" }, { "m", SCENARIO } })
  return {
    seeds = seeds.manifests,
    run = function(text)
      game.files["m/mod.lua"], game.notices = "return " .. text, {}
      local ran, problem = pcall(game.start, game)
      return is_data(text) and accepted(ran, problem)
    end,
  }
end

function targets.blueprints()
  local game = open({ { "m", "" } })
  local source = oracle.DECLARATIONS
    .. [[
    tilth.component("herd", { fields = { size = 0, kind = { is = "type" }, names = { is = "text", list = true } } })
    tilth.prototype("cow", { components = { herd = {} } }) tilth.prototype("pen", { parent = "tilth:zone" })
    tilth.blueprint("b", (require("given"))) tilth.scenario("s", { blueprint = "b" })]]
  return {
    seeds = seeds.blueprints,
    run = function(text)
      game.files["m/init.lua"], game.files["m/given.lua"], game.notices =
        source, "return " .. text, {}
      local ran, problem = pcall(start_and_step, game)
      return is_data(text) and accepted(ran, problem)
    end,
  }
end

-- The name of an action or view, then its arguments.
function targets.actions()
  local source = [[
    tilth.action("all", { tile = true, args = { whole = { is = "integer", min = 0, max = 9 }, number = "number", flag = "boolean",
      text = { is = "text", choices = { "a", "b" } }, type = "type", entity = "entity", data = { is = "data", optional = true } } },
      function(args) tilth.storage.last = args return args.data end)
    tilth.scenario("s", { width = 9, height = 9, fill = "wild",
      setup = function() tilth.spawn() end })]]
  local game = open({ { "m", source, '"city"' } })
  game:start()
  return {
    seeds = seeds.actions,
    rounds = 1000,
    run = function(text)
      local name, arguments = text:match("^(%S*)(.*)$")
      if name:find("console") or name:find("test") then
        return false
      end
      local before = game:hash()
      local ran, result =
        accepted(pcall(game[name:find("^tilth:") and "view" or "act"], game, name, arguments))
      assert(ran and result or game:hash() == before, "what was refused changed the world")
      return ran, result
    end,
  }
end

-- `source_of` gives a mod's source around the body of a rule.
local function rule_target(kind, source_of)
  local game, random_rule, all = open({ { "m", "" } }), require("random_rules"), {}
  for seed = 1, 200 do
    local body = random_rule(seed, 2, kind)
    game.files["m/init.lua"] = source_of(body)
    all[#all + 1] = pcall(start_and_step, game) and body or nil
    if #all == 24 then
      break
    end
  end
  return {
    seeds = all,
    run = function(body)
      if not load("return function(tile) " .. body .. "\nend") then
        return false
      end
      game.files["m/init.lua"], game.printed, game.notices = source_of(body), {}, {}
      local ran, problem = pcall(start_and_step, game)
      -- The compiler repeats Lua's own words for a rule's mistakes, so only the place tells.
      assert(ran or problem:find("m/init.lua:%d+:") and not problem:find("tilth/"), problem)
      return ran
    end,
  }
end

function targets.rules()
  return rule_target(nil, function(body)
    return oracle.rule(body)
      .. oracle.DECLARATIONS
      .. 'tilth.scenario("s", { width = 3, height = 2, fill = "grass" })'
  end)
end

function targets.entity_rules()
  return rule_target("entity", function(body)
    return twins.CONSTANTS
      .. twins.act("local tile = own.tile\n" .. body)
      .. "\n"
      .. twins.AS_RULE
      .. twins.DECLARATIONS:gsub("WORLD", "")
  end)
end

local FORMATS = { ["<"] = "tmx", ["{"] = "json", ["#"] = "rle", t = "map", ["\137"] = "png" }

-- Whatever is imported must load, in a new game and into the one before it.
function targets.importers(_, scratch)
  local command, game = require("commands.import"), open({ scratch .. "/m" })
  local quiet, has_begun = { write = function() end }, false
  for _, name in ipairs({ "t", "u" }) do
    host.write_png(("%s/%s.png"):format(scratch, name), 7, ("abcdefg\255"):rep(14))
  end
  return {
    seeds = { host.read_file(scratch .. "/t.png"), table.unpack(seeds.importers) },
    rounds = 300,
    run = function(bytes)
      local file = assert(io.open(scratch .. "/map", "wb"))
      file:write(bytes):close()
      os.remove(scratch .. "/m/imported/ledger.json")
      local given = { scratch .. "/map", o = scratch .. "/m", name = "m", force = true }
      given.format = FORMATS[bytes:sub(1, 1)] or "yml"
      -- luacheck: push ignore 122
      local stderr, stdout = io.stderr, print
      io.stderr, _G.print = quiet, quiet.write
      local ran, problem = pcall(command.run, given)
      io.stderr, _G.print = stderr, stdout
      -- luacheck: pop
      assert(ran or not problem:find("%a%.[%w_]+:%d+:"), problem)
      if ran and #(host.read_file(scratch .. "/m/imported/m.lua") or "") < 1 << 16 then
        if has_begun then
          game:reload()
        end
        has_begun = true
        start_and_step(game)
      end
      return accepted(ran, problem)
    end,
  }
end

return targets
