-- Runs one game under several variants side by side, such as saving and loading as it goes. Each
-- variant must give the same hash and output as the plain run, after every tick.

local differences = require("toolkit.differences")
local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

local determinism = {}

local UNSAVED = "a local that holds a function made in play, or a region, which cannot be saved"
local IN_TILTH = "a fault in Tilth; please report it"

local SAVE_TICKS, PLAYER_REACH = 10, 12

---@class toolkit.Variant
---@field label string
---@field cause string the likely cause of a difference
---@field options table? for its world
---@field before_tick (fun(game: toolkit.Game, flags: table, turn: toolkit.Turn): toolkit.Game?)?

---@class toolkit.Turn
---@field tile table with an x and a y, if there is a map
---@field action string?
---@field args table?
---@field tool string? whose action it is

---Calls every view that a host might.
---@param game toolkit.Game
---@param _ table
---@param turn toolkit.Turn
local function call_views(game, _, turn)
  local tile = turn.tile
  if turn.tool then
    game:view("tilth:preview", { tool = turn.tool, args = turn.args })
  end
  local declarations = game:view("tilth:declarations")
  for _, view in ipairs({
    "status",
    "goals",
    "charts",
    "avatar",
    "notices",
    "sounds",
    "ending",
    "alerts",
    "prices",
  }) do
    game:view("tilth:" .. view)
  end
  for _, view in ipairs(tile.x and { "inspect", "panels", "particles", "data" } or {}) do
    game:view("tilth:" .. view, tile)
  end
  if tile.x then
    game:view(
      "tilth:signs",
      { x = tile.x, y = tile.y, width = PLAYER_REACH, height = PLAYER_REACH }
    )
  end
  for _, panel in ipairs(declarations.panels) do
    game:view("tilth:panels", { opened = panel.key and panel.name })
  end
  -- A view that needs arguments fails without them, so errors are ignored here.
  for _, view in ipairs(declarations.views) do
    pcall(game.view, game, view.name)
  end
end

---@type toolkit.Variant[]
determinism.VARIANTS = {
  { label = "repeated", cause = "a fault in Tilth or in this machine; please report it" },
  {
    label = "saved and loaded",
    cause = UNSAVED,
    before_tick = function(game, flags)
      if game:tick() % SAVE_TICKS == 1 then
        local loaded = games.create(flags)
        loaded.core:load(game.core:save())
        game.core:close()
        return loaded
      end
    end,
  },
  {
    label = "reloaded at every tick",
    cause = UNSAVED,
    before_tick = function(game, flags)
      -- Reloading unchanged mods does nothing, so change the list of mods to force a real reload.
      local folder = flags.mods[#flags.mods]
      if game:tick() % 2 == 1 then
        game.core:drop(folder)
      end
      game.core:add(folder)
      game.core:reload()
    end,
  },
  {
    label = "on more threads, with no land asleep",
    cause = IN_TILTH,
    options = { threads = 4, sleep = 0 },
  },
  {
    label = "with views on",
    cause = IN_TILTH,
    before_tick = call_views,
  },
}

local STEPS = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }

---A player who steers the avatar at random, and uses the tools near the middle of the first map.
---@param game toolkit.Game
---@param seed integer
---@return fun(): toolkit.Turn
function determinism.random_player(game, seed)
  local tools = game:view("tilth:declarations").tools
  local west, north, width, height = game.core:area(1)
  math.randomseed(seed)
  local function near_middle(first, size)
    return first
      + math.min(math.max(size // 2 + math.random(-PLAYER_REACH, PLAYER_REACH), 0), size - 1)
  end
  return function()
    local tile = game.core:area(1)
        and { x = near_middle(west, width), y = near_middle(north, height) }
      or {}
    local tool = tile.x and tools[1] and tools[math.random(#tools)]
    local avatar = game:view("tilth:avatar")
    if type(avatar) == "table" and avatar.steer and (not tool or math.random(4) == 1) then
      local step = STEPS[math.random(#STEPS)]
      return { tile = tile, action = avatar.steer, args = { dx = step[1], dy = step[2] } }
    elseif not tool then
      return { tile = tile }
    end
    local args = tool.args or {}
    args.x, args.y = tile.x, tile.y
    if tool.choices[1] then
      args[tool.choose] = tool.choices[math.random(#tool.choices)].value
    end
    return { tile = tile, action = tool.action, args = args, tool = tool.name }
  end
end

---@param game toolkit.Game
---@param action string?
---@param args table?
---@return table outcome the hash, and what was printed
local function take_turn(game, action, args)
  table.move({}, 1, #game.printed, 1, game.printed)
  if action then
    game.core:act(action, text.json(args))
  end
  game.core:step()
  return { hash = game.core:hash(), printed = table.concat(game.printed, "\n") }
end

---@param variant toolkit.Variant
---@param pair toolkit.Game[]
---@param outcomes table[]
---@return string? problem
local function compare(variant, pair, outcomes)
  ---@type string, string?, string?
  local what, plain, other =
    "what is printed", text.quote(outcomes[1].printed), text.quote(outcomes[2].printed)
  if outcomes[1].hash ~= outcomes[2].hash then
    what, plain, other = differences.first_value(pair)
  elseif plain == other then
    return nil
  end
  local values = plain and (" is %s, and %s in the plain run"):format(other, plain) or " differs"
  return ("%s%s\nThe likely cause: %s"):format(what, values, variant.cause)
end

---@param flags table
---@param ticks integer
---@return (string|false)[] problems for each variant
function determinism.run(flags, ticks)
  local plain <close> = games.begin(flags)
  local copies, problems, next_turn = {}, {}, determinism.random_player(plain, flags.seed)
  for index, variant in ipairs(determinism.VARIANTS) do
    copies[index], problems[index] = games.begin(flags, variant.options), false
  end
  for done = 0, ticks - 1 do
    host.progress("Checking", done / ticks)
    local turn = next_turn()
    local action, args = turn.action, turn.args
    local expected = take_turn(plain, action, args)
    for index, variant in ipairs(determinism.VARIANTS) do
      local ran, problem = pcall(function()
        if not problems[index] then
          copies[index] = variant.before_tick and variant.before_tick(copies[index], flags, turn)
            or copies[index]
          local outcome = take_turn(copies[index], action, args)
          return compare(variant, { plain, copies[index] }, { expected, outcome })
        end
      end)
      if problem then
        problems[index] = (ran and "At tick %d, %s" or "At tick %d: %s"):format(
          plain:tick(),
          problem
        )
      end
    end
  end
  for _, copy in ipairs(copies) do
    copy.core:close()
  end
  return problems
end

return determinism
