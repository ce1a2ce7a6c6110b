-- File-level locals and globals are state.

local snippets = require("snippets")

local KEEPER = [=[
local helper = require("helper")
local Counter = {}
Counter.__index = Counter
function Counter:add() self.n = self.n + 1 end
local function counter() local n = 0 return function() n = n + 1 return n end end
local n, text, list, by_table, object, entity, alias, chosen = 0, "", {}, {}, nil, nil, nil, nil
local own, next_id, gone = { n = 0 }, counter(), { a = 1 }
TOTAL = 0
tilth.on("init", function() tilth.storage.own, tilth.storage.inner = own, { n = 0 } end)
tilth.on("tick", function(event)
  n, text, list[#list + 1], TOTAL = n + 1, text .. "x", { event.tick }, TOTAL + 2
  object, entity = object or setmetatable({ n = 0 }, Counter), entity or tilth.spawn()
  alias, chosen, gone.a = alias or tilth.storage.inner, event.tick % 2 == 0
    and math.floor or helper.add, nil
  object:add() helper.add()
  by_table[list[1]] = (by_table[list[1]] or 0) + 1
  alias.n, own.n = alias.n + 1, own.n + 1
  tilth.storage.seen = table.concat({ n, text, #list, TOTAL, object.n, entity.id, next_id(),
    helper.count(),
    by_table[list[1]], tilth.storage.inner.n, tilth.storage.own.n, tostring(gone.a) }, " ")
end)
tilth.view("seen", function() return tilth.storage.seen .. " " .. tostring(chosen == math.floor)
  end)]=]

local function start(options)
  options[1] = { "m", snippets.WORLD .. "\n" .. KEEPER }
  local game = prepare(options)
  game.files["m/helper.lua"] =
    "local n = 0 return { add = function() n = n + 1 end, count = function() return n end }"
  game:start()
  return game
end

for name, upset in pairs({
  ["a load"] = function(game)
    local other = start({})
    other:load(game:save())
    other:load(other:save())
    return other
  end,
  ["a load with other line ends"] = function(game)
    local other = start({})
    other.files["m/init.lua"] = other.files["m/init.lua"]:gsub("\n", "\r\n")
    other:load(game:save())
    return other
  end,
  ["an unchanged reload"] = function(game)
    game:reload()
  end,
  ["a rewind"] = function(game)
    game:step(7)
    game:rewind(3)
  end,
}) do
  test("locals and globals of every kind outlast " .. name, function()
    local game = start({ max_history = 1 << 24, checkpoint_ticks = 2 })
    game:step(3)
    game = upset(game) or game
    game:step()
    equal(game:view("seen"), '"4 xxxx 4 8 4 1 4 4 4 4 4 nil true"')
    equal(game:log(), "")
  end)
end

test("the same game gives the same save", function()
  local one, other = start({}), start({})
  one:step(3)
  other:step(3)
  assert(one:save() == other:save())
end)

test("after an edit they start afresh, and one message names them", function()
  local game = start({})
  game:step(3)
  game.files["m/helper.lua"] = game.files["m/helper.lua"] .. " -- edited"
  game:reload()
  equal(#game.notices, 2)
  contains(
    game.notices[2],
    "start afresh",
    'the global "TOTAL" of mod "m"',
    'the local "list" of m/init.lua',
    "tilth.storage"
  )
  game:step()
  equal(game:view("seen"), '"1 x 1 2 1 2 1 1 1 4 3 nil true"')
end)

test("they are not hashed", function()
  local source = 'local cache = 0 tilth.on("tick", function() cache = cache + %d end)'
  local one, other = snippets.load(source:format(1)), snippets.load(source:format(2))
  one:step()
  other:step()
  equal(one:hash(), other:hash())
end)

test("a function made in play is named with its line, and savepoints still have it", function()
  local game = snippets.load(
    [[local jobs = {}
    tilth.on("tick", function(event)
      local runs = 0
      jobs[#jobs + 1] = function() runs = runs + 1 return runs end
      tilth.storage.runs = jobs[1]()
    end)
    tilth.view("runs", function() return tilth.storage.runs end)]],
    { max_history = 1 << 24, checkpoint_ticks = 2 }
  )
  game:step(9)
  game:rewind(5)
  game:reload()
  game:step()
  equal(game:view("runs"), "6")
  game:save()
  equal(#game.notices, 1)
  contains(
    game:log(),
    'the local "jobs" of m/init.lua holds a function (from m/init.lua:5)',
    "cannot be saved"
  )
end)

test("init runs once for each mod in each game, before setup and after migrations", function()
  local function source(more)
    return 'tilth.on("init", function(event) print("init", event.tick, #tilth.maps()) end) ' .. more
  end
  local game = play({
    {
      "m",
      source('tilth.tile("t") tilth.scenario("s", { width = 1, height = 1, fill = "t", \z
          setup = function() print("setup") end })'),
    },
    { "old", "" },
  })
  game:step(2)
  game:load(game:save())
  game:write_mod("new", source(""))
  game:add("new")
  game:reload()
  game:write_mod(
    "old",
    source('tilth.migration("2", function() print("migrated") end)'),
    "",
    "2.0.0"
  )
  game:load(game:save())
  game:load(game:save())
  equal(game:output(), "init\t0\t1\nsetup\ninit\t2\t1\nmigrated\ninit\t2\t1")
end)

test("a reload says so when a new or edited handler of init will not run", function()
  local game = snippets.load("")
  local first = '\ntilth.on("init", function() print("first") end)'
  for _, case in ipairs({
    { first, false },
    { first .. '\ntilth.on("init", function() print("second") end)', true },
    { first .. '\ntilth.on("init", function() print("edited") end)', true },
    { first, false },
  }) do
    local before = #game:log()
    game:write_mod("m", snippets.WORLD .. case[1])
    game:reload()
    equal(game:log():find("init has run", before + 1, true) ~= nil, case[2])
  end
  equal(game:output(), "first")
end)

test("a mod's own event named init is its own", function()
  local game = snippets.load([[tilth.event("init") tilth.on("init", function() print("mine") end)
    tilth.on("tick", function() tilth.emit("init") end)]])
  equal(game:output(), "")
  game:step()
  equal(game:output(), "mine")
end)

test("a global that has been nil can be set again, and what is set in tilth is undone", function()
  local game = snippets.load([[TARGET, LATER = "x", nil
    tilth.on("tick", function() TARGET, LATER = not TARGET and "y" or nil, 1 end)
    tilth.action("no", function() tilth.noise = nil return false end)
    tilth.view("all", function() return TARGET .. LATER .. type(tilth.noise) end)]])
  game:act("no")
  game:step(2)
  equal(game:view("all"), '"y1function"')
end)

test("an iterator that is kept from loading gets a warning", function()
  local game = snippets.load(
    'local names = ("a b"):gmatch("%a") tilth.view("v", function() return names() end)'
  )
  contains(game:log(), 'the local "names" of m/init.lua holds an iterator')
end)
