-- `tilth texts`: prints a mod's texts as a catalog for translators.

local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

---Collects the string literals that look like prose. Literals joined by `..` count as one.
---@param source string
---@param found table<string, boolean>
local function gather_literals(source, found)
  local code = ("\n" .. source)
    :gsub("\n%s*%-%-[^\n]*", "\n")
    :gsub('\\"', "\1")
    :gsub('"%s*%.%.%s*"', "")
  for before, literal in code:gmatch('([^"\n]*)"([^"\n]*)"') do
    local words = literal:gsub("%%[-+.%d]*%a", "")
    local is_prose = words:match("%a%a") and (literal:match("%s") or literal:match("^%u%l+$"))
    if
      is_prose
      and not literal:find("\\", 1, true)
      and not before:match("error%(")
      and not before:match("assert%(")
    then
      found[literal:gsub("\1", '"')] = true
    end
  end
end

---@type toolkit.Command
return {
  usage = "DIR [OPTION]...",
  help = [[
Prints a catalog of a mod's texts, to be filled in and saved as locale/LANGUAGE.lua. With
--language, it keeps what is translated already. Texts that the code pieces together have to be
added by hand, with %s or %d for the parts that vary.
]],
  plays = true,
  least = 1,
  run = function(given)
    local mod, found = games.find_mod(given[1]), {}
    table.insert(given.game.mods, mod.folder)
    local game <close> = games.begin(given.game)
    local texts = game:view("tilth:texts", { mod = mod.name })
    for _, file in ipairs(games.lua_files(mod.folder)) do
      if not file:match("^tests/") and not file:match("^locale/") and file ~= "mod.lua" then
        gather_literals(host.read_file(mod.folder .. "/" .. file) or "", found)
      end
    end
    for _, original in ipairs(texts.declared) do
      found[original] = true
    end
    for original in pairs(texts.translated) do
      found[original] = true
    end
    print("return {")
    for _, original in ipairs(text.keys(found)) do
      print(
        ("  [%s] = %s,"):format(text.quote(original), text.quote(texts.translated[original] or ""))
      )
    end
    print("}")
  end,
}
