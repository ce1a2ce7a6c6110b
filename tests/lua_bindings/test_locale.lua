-- Translations of the text that goes to the host.

local function with_catalog(catalog, language)
  local game = prepare({ "estates", { "words", "" }, language = language or "de" })
  game.files["words/locale/de.lua"] = catalog
  game.files["words/locale/de_CH.lua"] = 'return { Money = "Stutz" }'
  return game
end

local GERMAN = [[return {
  Money = "Geld", Wood = "Holz", Stone = "Stein", ["Wild land"] = "",
  ["%d of %d"] = "%d von %d", ["0 of 0"] = "keine", ["%.0f%%"] = "%s Prozent",
  ["that takes %s"] = "dazu braucht es %s",
  ["that costs %d, and you have %d"] = "du hast %2, und das kostet %1",
  ["Leave %d %s, at %d"] = "%d %s zu %d hinlegen",
  ["%d days have passed."] = "%d Tage sind um.",
}]]

local function refusal(game, action, args)
  return select(2, game:act(action, args))
end

test("the base game's labels, readouts, refusals, buttons and notices are translated", function()
  local game = with_catalog(GERMAN)
  game:start("estates:homestead")
  contains(game:view("tilth:status"), '"Geld"', '"Wild land"', " von ", ' Prozent"')
  contains(game:view("tilth:declarations"), '"label":"Geld"')
  equal(
    refusal(game, "biomes:craft", '{"item": "biomes:staff"}'),
    "dazu braucht es 2 Stein, 4 Holz"
  )
  game:act("estates:buy_deed", '{"kind": "estates:shop"}')
  equal(
    refusal(game, "estates:buy_deed", '{"kind": "estates:shop"}'),
    "du hast 700, und das kostet 4000"
  )
  contains(
    game:view("tilth:panels", '{"map": 2, "x": 16, "y": 5}'),
    '"12 Holz zu 4 hinlegen"',
    '"item":"biomes:wood"'
  )
  game:act("estates:wait", '{"days": 3}')
  contains(game:view("tilth:notices"), "3 Tage sind um.")
end)

test("parts are reordered as gettext does it", function()
  local game =
    with_catalog([[return { ["that costs %d, and you have %d"] = "%2$d: %1$s, 5 %, 6%%" }]])
  game:start("estates:homestead")
  game:act("estates:buy_deed", '{"kind": "estates:shop"}')
  equal(refusal(game, "estates:buy_deed", '{"kind": "estates:shop"}'), "700: 4000, 5 %, 6%")
end)

test("the language changes no game, and a region's entry wins", function()
  local swiss, plain = with_catalog(GERMAN, "de-ch.UTF-8"), with_catalog(GERMAN, "fr")
  for _, game in ipairs({ swiss, plain }) do
    game:start("city:valley")
    game:step(20)
  end
  contains(swiss:view("tilth:status"), '"Stutz"', '"keine"')
  contains(plain:view("tilth:status"), '"Money"', '"0 of 0"')
  equal(swiss:hash(), plain:hash())
end)

test("a language with no catalog gets a warning, unless it is English", function()
  for language, warns in pairs({ fr_CA = true, de_AT = false, en_US = false, C = false }) do
    local game = with_catalog(GERMAN, language)
    game:start("city:valley")
    equal(game:log():match("no mod has a file (%S+),"), warns and "locale/fr.lua" or nil)
  end
end)

test("a wrong catalog is refused with its file", function()
  for catalog, words in pairs({
    ["return 3"] = "returns a table",
    ["return { Money = 3 }"] = '"Money"',
    ['return { ["%d cows"] = "%2 Kühe" }'] = "uses part 2",
    ['return { ["%d cows"] = "%2$d Kühe" }'] = "uses part 2",
    ['return { ["%d cows"] = "%0$d Kühe" }'] = "uses part 0",
    ['return { ["%d cows"] = "%1$ Kühe" }'] = "%1$ with no d, f or s",
    ["return {"] = "expected",
  }) do
    local game = with_catalog(catalog)
    contains(failure(game.start, game), "words/locale/de.lua:1", words)
  end
end)
