-- `tilth diff`: replays a recording under two versions of a mod, and reports where they diverge.

local differences = require("toolkit.differences")
local flags = require("toolkit.flags")
local games = require("toolkit.games")
local host = require("host")
local text = require("toolkit.text")

local PANEL, GAP, MARK, BACKDROP = 400, 8, "\255\64\200\255", "\16\19\24\255"

---@param game toolkit.Game
---@return boolean
local function is_replaying(game)
  return (select(4, game.core:history()))
end

---The library raises an error if a replay ends with a different hash. Here that is expected.
---@param game toolkit.Game
local function step(game)
  local stepped, problem = pcall(game.core.step, game.core)
  if not stepped and is_replaying(game) then
    error(problem, 0)
  end
end

---@param pair toolkit.Game[]
---@return boolean diverged
local function replay(pair)
  local diverged, first, last = false, pair[1]:tick(), select(6, pair[1].core:history())
  local function compare()
    if not diverged and pair[1].core:hash() ~= pair[2].core:hash() then
      local what, old, new = differences.first_value(pair)
      host.progress()
      print(
        ("They part at tick %d: %s%s."):format(
          pair[1]:tick(),
          what,
          old and (" is %s in the old and %s in the new"):format(old, new) or ""
        )
      )
      diverged = true
    end
  end
  compare()
  while is_replaying(pair[1]) do
    host.progress("Replaying", (pair[1]:tick() - first) / math.max(last - first, 1))
    step(pair[1])
    step(pair[2])
    compare()
  end
  host.progress()
  return diverged
end

---@param pair toolkit.Game[]
local function print_totals(pair)
  local totals, rows = {}, { { "At tick " .. pair[1]:tick(), "old", "new", "change" } }
  for side, game in ipairs(pair) do
    for _, total in ipairs(game:view("tilth:totals", { all = true })) do
      local key = ("%s %s"):format(total.kind, total.name)
      totals[key] = totals[key] or {}
      totals[key][side] = total.value
    end
  end
  for _, key in ipairs(text.keys(totals)) do
    local old, new = totals[key][1], totals[key][2]
    local change = old and new and ("%+.6g"):format(new - old) or ""
    rows[#rows + 1] = old ~= new
        and {
          key,
          old and ("%.6g"):format(old) or "none",
          new and ("%.6g"):format(new) or "none",
          change,
        }
      or nil
  end
  text.print_table(rows[2] and rows or { { "The totals are the same." } }, "<>>>")
end

---Draws three panels: the old map, the new one, and the new one in gray with differences marked.
---@param pair toolkit.Game[]
---@param path string
local function draw(pair, path)
  local west, north, width, height = pair[1].core:area(1)
  local marked, count, lines = {}, 0, {}
  if
    not west
    or table.concat({ pair[2].core:area(1) }, " ")
      ~= table.concat({ west, north, width, height }, " ")
  then
    error("the two have no first map of one size, so there is no picture", 0)
  end
  differences.tiles(pair, 1, function(_, x, y)
    local at = (y - north) * width + x - west
    count, marked[at] = count + (marked[at] and 0 or 1), true
  end)
  local grow = math.max(PANEL // math.max(width, height), 1)
  for y = 0, height - 1 do
    local at = y * width - 1
    local old, new =
      pair[1].core:paint(1, west, north + y, width, 1),
      pair[2].core:paint(1, west, north + y, width, 1)
    local difference = new:gsub("(.)(.)(.).", function(red, green, blue)
      local gray = (red:byte() + green:byte() + blue:byte()) // 7
      at = at + 1
      return marked[at] and MARK or string.char(gray, gray, gray, 255)
    end)
    local panels = {}
    for index, panel in ipairs({ old, new, difference }) do
      panels[index] = panel:gsub("....", ("%0"):rep(grow))
    end
    lines[y + 1] = table.concat(panels, BACKDROP:rep(GAP)):rep(grow)
  end
  host.write_png(path, 3 * width * grow + 2 * GAP, table.concat(lines))
  print(
    ("%s shows the old, the new, and the %s in which they differ."):format(
      path,
      text.count(count, "tile")
    )
  )
end

---@type toolkit.Command
return {
  usage = "RECORDING OLD_DIR NEW_DIR [OPTION]...",
  help = [[
Replays a recording of "tilth run --record" under two versions of a mod. It says where they first
part, and how the totals differ at the end. --mod adds a mod to both. The recording is the game, so
--scenario, --seed, --load and --act do not apply.

  --png FILE        draw the first map under each, and where they differ
]],
  flags = { ["--png"] = "text" },
  plays = true,
  least = 3,
  run = function(given)
    local pair = {}
    if given.game.scenario or given.game.load or given.game.actions[1] or given.game.seed ~= 1 then
      flags.refuse(
        "the recording is the game, so --scenario, --seed, --load and --act do not apply"
      )
    elseif given.png then
      host.check_output(given.png, "picture")
    end
    given.game.load = given[1]
    for side = 1, 2 do
      pair[side] =
        games.begin(given.game, { mods = { given[side + 1], table.unpack(given.game.mods) } })
      pair[side]:flush_log()
    end
    if not is_replaying(pair[1]) then
      error(("%s is a save, and not a recording"):format(given[1]), 0)
    elseif replay(pair) then
      print_totals(pair)
    else
      print(("They are the same to the end, at tick %d."):format(pair[1]:tick()))
    end
    if given.png then
      draw(pair, given.png)
    end
  end,
}
