-- Manifests, load order and require.

local function announcing(name, depends, version)
  return { name, ("print(%q) tilth.field('f')"):format(name), depends, version }
end

test("the order in which mods are given changes neither the load order nor the hash", function()
  local a, b, c = announcing("a", '"c"'), announcing("b"), announcing("c", '"? b", "? absent"')
  local first = play({ a, b, c })
  equal(first:output(), "b\nc\na")
  for _, other in ipairs({ play({ c, b, a }), play({ b, a, c }) }) do
    equal(other:output(), first:output())
    equal(other:hash(), first:hash())
  end
end)

test("a bundled dependency is found, and a mod given by its name takes its place", function()
  contains(play({ announcing("a", '"city >= 0.1, < 2"') }):view("tilth:declarations"), "city:wild")
  equal(play({ announcing("a", '"city"'), announcing("city") }):output(), "city\na")
end)

test("a cycle names its mods", function()
  contains(
    failure(play, { announcing("a", '"b"'), announcing("b", '"c"'), announcing("c", '"a"') }),
    "a/mod.lua:5",
    "a -> b -> c -> a"
  )
end)

test("a dependency that is missing or too old names both mods and the versions", function()
  contains(
    failure(play, { announcing("a", '"nowhere"') }),
    "a/mod.lua:5",
    '"a"',
    '"nowhere"',
    "missing"
  )
  for _, depends in ipairs({ '"b >= 1.10"', '"? b >= 1.10"' }) do
    contains(
      failure(play, { announcing("a", depends), announcing("b", nil, "1.9.3") }),
      '"a" needs "b" >= 1.10',
      "1.9.3"
    )
  end
end)

test("using a mod that was not declared names both, whichever loads first", function()
  for _, user in ipairs({ "a", "z" }) do
    for _, use in ipairs({
      'tilth.patch("m:f", { default = 1 })',
      'require("m:init")',
      'tilth.rule("r", function(tile) tile["m:f"] = 1 end)',
      'tilth.rule("r", function(tile) tile.f = 1 end)',
    }) do
      contains(
        failure(play, { announcing("m"), { user, use } }),
        user .. "/init.lua:1",
        '"' .. user .. '"',
        '"m"',
        "depends"
      )
    end
  end
end)

test("two folders with one mod's name are refused", function()
  local game = prepare({ announcing("a") })
  game.files["copy/mod.lua"] = manifest("a")
  game:add("copy")
  contains(failure(game.start, game), 'two mods are named "a"', "copy")
end)

test("a manifest's mistakes name their line", function()
  for text, expected in pairs({
    ['return { name = "a",\n version = 1.0, api = 1 }'] = "a/mod.lua:2: "
      .. 'version of the manifest must be text such as "1.0.0"',
    ['return { name = "a", version = "1", api = 1,\n depend = {} }'] = "a/mod.lua:2: "
      .. 'the manifest has no key "depend"; did you mean "depends"?',
    ['return { name = "a", version = "1",\n api = 7 }'] = "a/mod.lua:2: api of the manifest is 7, "
      .. "so it needs a newer Tilth",
    ['return { name = "a", version = "1", api = 1,\n depends = { "b ~ 1" } }'] = "a/mod.lua:2: "
      .. "depends[1] of the manifest must be like",
    ["return {\n name = a }"] = "a/mod.lua:2: mod.lua holds only data",
    ['return { name = "a", api = 1 }'] = 'a/mod.lua:1: the manifest needs a value for "version"',
    [""] = "a/mod.lua:1: the manifest must return a table",
  }) do
    local game = prepare({ announcing("a") })
    game.files["a/mod.lua"] = text
    contains(failure(game.start, game), expected)
  end
end)

test("a file is run once, and what its functions declare belongs to the caller", function()
  local game = prepare({
    { "lib", 'require("api")' },
    {
      "user",
      'require("lib:api").add("moss") print(require("lib:api") == require("lib:api"))',
      '"lib"',
    },
  })
  game.files["lib/api.lua"] = 'print("ran") tilth.property("soggy") return { add = function(name) '
    .. "tilth.tile(name, { soggy = 1 }) end }"
  game:start()
  equal(game:output(), "ran\ntrue")
  contains(game:view("tilth:declarations"), '"name":"user:moss"')
end)

test("require stays within the mod", function()
  for _, name in ipairs({ "../b/init", "/etc/passwd", "..", "a\\\\b" }) do
    contains(
      failure(play, { { "a", ('require("%s")'):format(name) }, announcing("b") }),
      "a/init.lua:1",
      "not the name of a file within a mod"
    )
  end
  contains(failure(play, { { "a", 'require("init")' } }), "a/init.lua:1", "still loading")
  contains(failure(play, { { "a", 'require("gone.lua")' } }), "a/init.lua:1", 'leave ".lua" off')
end)

test("a file that is not UTF-8 is refused, at its first such line", function()
  for source, line in pairs({
    ["\255\254" .. ("x = 1\n"):gsub(".", "%0\0")] = 1,
    [("x = 1\n"):gsub(".", "%0\0")] = 1,
    ['x = 1\ntilth.tile("t", { label = "caf\233" })'] = 2,
  }) do
    contains(failure(play, { { "a", source } }), "a/init.lua:" .. line, "save the file as UTF-8")
  end
end)

test("files load as clean ones do, however an editor saved them", function()
  local source = 'tilth.tile("t", { color = "#ABC" })\nprint([[é\n🌱]])\n'
    .. 'tilth.scenario("s", { width = 1, height = 1, fill = "t" })\n'
    .. 'tilth.on("tick", function() error("here") end)\n'
  local clean = play({ { "a", source } })
  for _, resave in ipairs({
    function(text)
      return "\239\187\191" .. text
    end,
    function(text)
      return (text:gsub("\n", "\r\n"))
    end,
    function(text)
      return (text:gsub("\n", "\r"))
    end,
  }) do
    local game = prepare({})
    game.files["mes mods/été 2/mod.lua"], game.files["mes mods/été 2/init.lua"] =
      resave(manifest("a")), resave(source)
    game:add("mes mods/été 2")
    game:start()
    equal(game:output(), "é\n🌱")
    equal(game:hash(), clean:hash())
    equal(game:color(0, 0), "#aabbcc")
    contains(failure(game.step, game), "a/init.lua:5: here")
  end
  contains(failure(play, { { "a", '#!/usr/bin/lua\nerror("x")' } }), "a/init.lua:2: x")
end)

test("bytecode is refused", function()
  contains(failure(play, { { "a", string.dump(function() end) } }), "a/init.lua:1", "compiled Lua")
end)

test("a long path is not cut in a message", function()
  local name = ("long_"):rep(20)
  for _, source in ipairs({ "\nx = = 1", "\nlocal x = nil + 1" }) do
    local game = prepare({ { "a", ("require(%q)"):format(name) } })
    game.files["a/" .. name .. ".lua"] = source
    contains(failure(game.start, game), "a/" .. name .. ".lua:2:")
  end
end)

test("a mod that none depends on never changes the order of the others", function()
  local mods = { { "alpha", 'print("alpha")' }, { "beta", 'print("beta")' } }
  equal(play(mods):output(), "alpha\nbeta")
  mods[3] = { "aaa", 'print("aaa")', '"beta"' }
  equal(play(mods):output(), "alpha\nbeta\naaa")
end)
