-- Holds lua_bindings/types, from which the reference is made, to the running bindings.
--
-- A subject is a class or alias in the types. Each entry of SUBJECTS asks the running bindings for
-- the names that one really has.

local snippets = require("snippets")

---@param files string a pattern for the shell, from the project's root
local function read(files)
  local pipe <close> = assert(io.popen(("cd '%s/..' && cat %s"):format(TEST_FOLDER, files)))
  return pipe:read("a")
end

local function set_of(text, pattern)
  local set = {}
  for name in text:gmatch(pattern or "[%w_]+") do
    set[name] = true
  end
  return set
end

local function sorted(set)
  local list = {}
  for name in pairs(set) do
    list[#list + 1] = name
  end
  table.sort(list)
  return list
end

-- Gives each subject's own names, and each one's parents. The modules that C offers are left out.
local function read_types()
  local subjects, parents, current = { tilth = {} }, {}, nil
  local variables = { tilth = subjects.tilth }
  for line in
    read("$(ls lua_bindings/types/*.lua | grep -v -e native.lua -e host.lua)"):gmatch("[^\n]+")
  do
    local name, rest = line:match("^%-%-%-@class ([%w_.]+)(.*)")
    name = name or line:match("^%-%-%-@alias ([%w_.]+)$")
    local member = line:match("^%-%-%-@field ([%w_]+)") or line:match('^%-%-%-| "([%w_]+)"')
    local variable = line:match("([%w_]+) = {}$")
    local owner, method = line:match("^function ([%w_]+)[.:]([%w_]+)")
    if name then
      current, parents[name] = subjects[name] or {}, set_of(rest or "", "[%w_.]+")
      subjects[name] = current
    elseif member then
      current[member] = true
    elseif variable then
      variables[variable] = current
    elseif owner and owner ~= "math" then
      assert(variables[owner], line)[method] = true
    end
  end
  return subjects, parents
end

local TYPES, PARENTS = read_types()

local function with_inherited(subjects, name, into)
  for member in pairs(subjects[name] or {}) do
    into[member] = true
  end
  for parent in pairs(PARENTS[name] or {}) do
    with_inherited(subjects, parent, into)
  end
  return into
end

-- A handle cannot be listed. But whatever it answers to is spelled out in the bindings.
local WORDS = table.concat(
  sorted(
    set_of(read("$(find lua_bindings/bind lua_bindings/builtin lua_bindings/session -type f)"))
  ),
  " "
)

-- The words for which a statement about `word` raises no error in the first tick. The mod declares
-- no fields, which a tile would answer to as well.
local function accepted(statement)
  return function()
    local source = ([[
      tilth.tile("_") tilth.scenario("_", { width = 3, height = 3, fill = "_" })
      tilth.region("_r", { of = "_" })
      tilth.on("tick", function()
        local map = tilth.map()
        for word in (%q):gmatch("%%S+") do
          if pcall(function() %s end) then print(word) end
        end
      end)]]):format(WORDS, statement)
    local game = play({ { "m", source }, max_instructions = 0 })
    game:step()
    return set_of(game:output())
  end
end

-- The keys of the tables that some lines pass to `show`, while loading or in the first tick.
local function shown(lines)
  return function()
    local game =
      snippets.load("local function show(t) for key in pairs(t) do print(key) end end " .. lines)
    game:step()
    return set_of(game:output())
  end
end

-- It is like no valid key, so its refusal lists them all.
local WRONG_KEY = ("_"):rep(40) .. " = 1"

local function choices_in(problem)
  return set_of(problem:match("the choices are ([%w_, ]*)") or error(problem, 0))
end

-- The keys of the options at `?` in a call, and any that it takes out before they are checked.
local function options(call, taken_out)
  return function()
    local lines = call:gsub("%?", "{ " .. WRONG_KEY .. " }")
    local game = prepare({ { "m", 'tilth.tile("t") ' .. lines } })
    local keys = choices_in(failure(game.start, game))
    for key in pairs(set_of(taken_out or "")) do
      keys[key] = true
    end
    return keys
  end
end

local SUBJECTS = {
  ["tilth.MapLook"] = options(
    'tilth.blueprint("b", { grid = "t", legend = { t = "t" }, look = ? })'
  ),
  ["tilth.LookStep"] = options(
    'tilth.blueprint("b", { grid = "t", legend = { t = "t" }, look = { layers = { ? } } })'
  ),
  tilth = accepted("return tilth[word]"),
  ["tilth.KindName"] = accepted("tilth.list(word)"),
  ["tilth.BuiltInEvent"] = accepted('tilth.get("event", "tilth:" .. word)'),
  ["tilth.Map"] = accepted("return map[word]"),
  ["tilth.Entity"] = accepted("return tilth.spawn()[word]"),
  ["tilth.Tile"] = accepted("return map:tile(1, 1)[word]"),
  ["tilth.Region"] = accepted('return map:regions("_r")[1][word]'),

  ["tilth.ActionArguments"] = shown([[
    tilth.action("a", { tile = true }, show)
    tilth.on("tick", function() tilth.act("a", { x = 0, y = 0 }) end)]]),
  ["tilth.Date"] = shown('tilth.on("tick", function() show(tilth.date()) end)'),
  ["tilth.Journey"] = shown([[
    tilth.vehicle("v", { speed = 0.1 })
    tilth.patch("s", { setup = function(map)
      tilth.spawn({ tile = map:tile(0, 0) }):travel("v", { 3, 2 })
    end })
    tilth.on("tick", function() show(tilth.entity(1).journey) end)]]),
  ["tilth.Event"] = shown([[
    tilth.event("e", { cancelable = true })
    tilth.on("e", function(event) event:cancel() show(event) end)
    tilth.on("changed", show) tilth.on("define", show) tilth.on("tick", show)
    tilth.on("day", show)
    tilth.vehicle("v", { speed = 1 }) tilth.on("arrived", show)
    tilth.patch("s", { setup = function(map)
      tilth.spawn({ tile = map:tile(0, 0) }):travel("v", { 0, 0 })
    end })
    tilth.on("tick", function()
      tilth.map():tile(0, 0).type = "rock"
      tilth.emit("e", { entity = tilth.spawn() })
      tilth.skip_days(1)
    end)]]),

  ["tilth.ActionOptions"] = options('tilth.action("a", ?, print)'),
  ["tilth.Argument"] = options('tilth.action("a", { args = { b = ? } }, print)'),
  ["tilth.Around"] = options(
    [[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:tile(0, 0):count("t", ?) end })]]
  ),
  ["tilth.Near"] = options([[tilth.prototype("p") tilth.scenario("a", { width = 1, height = 1,
    fill = "t", setup = function(map) map:tile(0, 0):count_entities("p", ?) end })]]),
  ["tilth.TileChoice"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:random_tile(?) end })]]),
  ["tilth.AvatarOptions"] = options('tilth.avatar("a", ?, print)'),
  ["tilth.AlertOptions"] = options('tilth.alert("a", ?, print)'),
  ["tilth.EndingOptions"] = options('tilth.ending("a", ?, print)'),
  ["tilth.SignOptions"] = options('tilth.sign("a", ?, print)'),
  ["tilth.ChartOptions"] = options('tilth.chart("a", ?, print)'),
  ["tilth.GoalOptions"] = options('tilth.goal("a", ?, print)'),
  ["tilth.EffectOptions"] = options('tilth.effect("a", ?)'),
  ["tilth.PanelOptions"] = options('tilth.panel("a", ?, print)'),
  ["tilth.SoundOptions"] = options('tilth.sound("a", ?)'),
  ["tilth.Note"] = options('tilth.sound("a", { notes = { ? } })'),
  ["tilth.SpriteOptions"] = options('tilth.sprite("a", ?)'),
  ["tilth.SpriteShape"] = options('tilth.sprite("a", { shapes = { ? } })'),
  ["tilth.BlueprintOptions"] = options('tilth.blueprint("a", ?)'),
  ["tilth.BlueprintEntity"] = options('tilth.blueprint("a", { entities = { ? } })'),
  ["tilth.BlueprintZone"] = options('tilth.blueprint("a", { zones = { ? } })'),
  ["tilth.NewZone"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:add_zone("zone", ?) end })]]),
  ["tilth.ZoneChange"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t",
    setup = function(map) map:add_zone("zone"):reshape(?) end })]]),
  ["tilth.Zone"] = shown([[
    tilth.on("tick", function()
      show(tilth.map():add_zone("zone", { owner = tilth.spawn() }).zone)
    end)]]),
  ["tilth.ComponentField"] = options('tilth.component("a", { fields = { b = ? } })'),
  ["tilth.ComponentOptions"] = options('tilth.component("a", ?)'),
  ["tilth.Diffusion"] = options('tilth.field("a", { diffusion = ? })'),
  ["tilth.Distance"] = options('tilth.field("a", { distance = ? })'),
  ["tilth.Light"] = options('tilth.field("a", { light = ? })'),
  ["tilth.RegionOptions"] = options('tilth.region("a", ?)'),
  ["tilth.Sight"] = options([[tilth.scenario("a", { width = 1, height = 1,
    fill = "t", setup = function(map) map:sees({ 0, 0 }, { 0, 0 }, ?) end })]]),
  ["tilth.FieldOfView"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:visible(?) end })]]),
  ["tilth.EventOptions"] = options('tilth.event("a", ?)'),
  ["tilth.FieldOptions"] = options('tilth.field("a", ?)'),
  ["tilth.HandlerOptions"] = options('tilth.on("tick", ?, print)', "name"),
  ["tilth.KindKey"] = options('tilth.kind("a", { keys = { b = ? } })'),
  ["tilth.KindOptions"] = options('tilth.kind("a", ?)'),
  ["tilth.LayerOptions"] = options('tilth.layer("a", ?)'),
  ["tilth.MapFilter"] = options('tilth.rule("a", { maps = ? }, print)'),
  ["tilth.MapOptions"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function() tilth.add_map(?) end })]]),
  ["tilth.MigrationOptions"] = options('tilth.migration("1", ?)'),
  ["tilth.OverlayLook"] = options('tilth.field("a", { overlay = ? })'),
  ["tilth.OverlayOptions"] = options('tilth.overlay("a", ?)'),
  ["tilth.NearestOptions"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:nearest(?) end })]]),
  ["tilth.PathOptions"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function(map) map:path(?) end })]]),
  ["tilth.PropertyOptions"] = options('tilth.property("a", ?)'),
  ["tilth.PrototypeOptions"] = options('tilth.prototype("a", ?)'),
  ["tilth.Query"] = options([[tilth.scenario("a", {
    width = 1, height = 1, fill = "t", setup = function() tilth.entities(?) end })]]),
  ["tilth.ReadoutOptions"] = options('tilth.readout("a", ?, print)'),
  ["tilth.Renames"] = options('tilth.migration("1", { rename = ? })'),
  ["tilth.RuleOptions"] = options('tilth.rule("a", ?, print)'),
  ["tilth.ScenarioOptions"] = options('tilth.scenario("a", ?)'),
  ["tilth.SettingOptions"] = options('tilth.setting("a", ?)'),
  ["tilth.Shade"] = options('tilth.tile("a", { shade = ? })'),
  ["tilth.TestOptions"] = options('tilth.test("a", ?, print)'),
  ["tilth.Test"] = function()
    local game =
      snippets.load('tilth.test("a", function(t) for key in pairs(t) do print(key) end end)')
    game:act("tilth:test", '{"name": "m:test_1"}')
    return set_of(game:output())
  end,
  ["tilth.TileOptions"] = options('tilth.tile("a", ?)'),
  ["tilth.ToolOptions"] = options('tilth.tool("a", ?)'),
  ["tilth.VariableOptions"] = options('tilth.variable("a", ?)'),
  ["tilth.VehicleOptions"] = options('tilth.vehicle("a", ?)'),
  ["tilth.ViewOptions"] = options('tilth.view("a", ?, print)'),

  ["tilth.Manifest"] = function()
    local game = prepare({ { "m", "" } })
    game.files["m/mod.lua"] = "return { " .. WRONG_KEY .. " }"
    return choices_in(failure(game.start, game))
  end,
}

-- Raises with every name that is in some of the places but not in all.
local function agree(places)
  local problems = {}
  for place, names in pairs(places) do
    for _, others in pairs(places) do
      for name in pairs(others) do
        problems[("%s is missing from %s"):format(name, place)] = not names[name] or nil
      end
    end
  end
  if next(problems) then
    error(table.concat(sorted(problems), "\n"), 0)
  end
end

for _, name in ipairs(sorted(SUBJECTS)) do
  test("the bindings and types agree on " .. name, function()
    agree({
      ["the bindings"] = SUBJECTS[name](),
      ["lua_bindings/types"] = with_inherited(TYPES, name, {}),
    })
  end)
end

test("every subject is checked, itself or as the parent of another", function()
  local checked = { ["tilth.Strict"] = true, ["tilth.Subject"] = true }
  for name in pairs(SUBJECTS) do
    checked[name] = true
    for parent in pairs(PARENTS[name] or {}) do
      checked[parent] = true
    end
  end
  agree({ SUBJECTS = checked, ["lua_bindings/types"] = TYPES })
end)

test("the options of every kind of definition are a subject", function()
  for kind in pairs(SUBJECTS["tilth.KindName"]()) do
    local name = ("tilth.%sOptions"):format((kind:gsub("%f[%a]%a", string.upper):gsub("_", "")))
    assert(SUBJECTS[name], name .. " is missing from SUBJECTS")
  end
end)
