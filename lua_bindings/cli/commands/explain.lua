-- `tilth explain`: says where a definition was set, what a rule compiles to, or what changed a
-- tile in a tick.

local flags = require("toolkit.flags")
local games = require("toolkit.games")
local text = require("toolkit.text")

---@param game toolkit.Game
---@param name string
local function explain_definitions(game, name)
  for index, definition in ipairs(game:view("tilth:origins", { name = name })) do
    print(
      ("%s%s, declared at %s"):format(
        index > 1 and "\n" or "",
        definition.subject,
        definition.place or "the start"
      )
    )
    local rows = {}
    for _, part in ipairs(definition.parts) do
      for age, setting in ipairs(part) do
        local format = age == 1 and "  %s = %s" or "    %swas %s"
        rows[#rows + 1] =
          { format:format(age == 1 and setting.path or "", setting.value), setting.place or "" }
      end
    end
    text.print_table(rows, "<<")
    if definition.disabled then
      print("  It is disabled at " .. definition.disabled)
    end
  end
end

---@param game toolkit.Game
---@param given table
local function print_code(game, given)
  game:run(math.max((given.tick or 0) - game:tick(), 0))
  for _, definition in ipairs(game:view("tilth:origins", { name = given[1] })) do
    local name = definition.subject:match('^rule "(.*)"$')
    if name then
      local listing = game.core:describe_rule(name, given.map or 1):gsub("\n$", "")
      local format = listing:find("For each entity:") and "%s"
        or "%s, in lanes for the values that map %d has at tick %d"
      print(format:format(definition.subject, given.map or 1, game:tick()))
      return print(listing)
    end
  end
  flags.refuse('--code is for a rule, and "%s" is none', given[1])
end

---@param game toolkit.Game
---@param given table
---@param tile { name: string, x: integer, y: integer, map: integer }
local function explain_derived(game, given, tile)
  game:run(math.max((given.tick or 0) - game:tick(), 0))
  local reasons = game:view("tilth:reasons", tile)
  local format = "%s at tile %d, %d after tick %d is %s"
  print(format:format(reasons.name, tile.x, tile.y, game:tick(), reasons.summary))
  for _, row in ipairs(reasons.rows or {}) do
    row[1] = "  " .. row[1]
  end
  text.print_table(reasons.rows or {}, "><<")
end

---The profile's clock is the value itself, so each rule and handler is charged with its change.
---@param game toolkit.Game
---@param given table
local function explain_change(game, given)
  local x, y = given.tile:match("^(%d+),%s*(%d+)$")
  local tick, map = given.tick or game:tick() + 1, given.map or 1
  if not x then
    flags.refuse('--tile takes X,Y, not "%s"', given.tile)
  end
  x, y = math.tointeger(x), math.tointeger(y)
  local tile = { name = given[1], x = x, y = y, map = map }
  if game:view("tilth:reasons", tile).name then
    return explain_derived(game, given, tile)
  elseif tick <= game:tick() then
    flags.refuse("the game begins after tick %d, so --tick must be later", game:tick())
  end
  local member = game:view("tilth:origins", { name = given[1], member = true })[1]
  local function read()
    return member.is_layer and game.core:type(member.name, x, y, map)
      or game.core:number(member.name, x, y, map)
  end
  read()
  game:run(tick - 1 - game:tick())
  local before, rows, rest = read(), {}, 0
  game.core:profile(member.name, x, y, map)
  game:run(1)
  for _, change in ipairs(game.core:timings()) do
    rest = rest + change.seconds
    rows[#rows + 1] = change.seconds ~= 0
        and {
          member.is_layer and "  changed by" or ("  %+.7g"):format(change.seconds),
          change.kind,
          change.name,
        }
      or nil
  end
  rest = member.is_layer and 0 or read() - before - rest
  rows[#rows + 1] = math.abs(rest) > 1e-9
      and { ("  %+.7g"):format(rest), "action", "of the recording" }
    or nil
  print(("%s at tile %d, %d in tick %d"):format(member.name, x, y, tick))
  table.insert(rows, 1, { "  " .. text.number(before), "before" })
  rows[#rows + 1] = { "  " .. text.number(read()), "after" }
  text.print_table(rows, "><<")
end

---@type toolkit.Command
return {
  usage = "NAME [OPTION]...",
  help = [[
Says which file and line set each part of a definition. With --tile, NAME is a field or layer, and
it says which rules and handlers changed that there in one tick, and by how much. Of a region, or
a field of distance or light, it says what gives the tile its value. With --code, NAME is a rule,
and it prints what that compiles to, with the bits in a lane of each value.

  --code            print the rule's code
  --tile X,Y        the tile
  --map N           on this map (1)
  --tick N          in this tick (the first)
]],
  flags = { ["--code"] = "switch", ["--tile"] = "text", ["--map"] = "whole", ["--tick"] = "whole" },
  plays = true,
  least = 1,
  run = function(given)
    if given.tile and given.code then
      flags.refuse("give --tile or --code, and not both")
    elseif not (given.tile or given.code) and (given.tick or given.map) then
      flags.refuse("--tick and --map go with --tile or --code")
    end
    local game <close> = games.begin(given.game)
    game:flush_log()
    if given.tile then
      return explain_change(game, given)
    elseif given.code then
      return print_code(game, given)
    end
    return explain_definitions(game, given[1])
  end,
}
