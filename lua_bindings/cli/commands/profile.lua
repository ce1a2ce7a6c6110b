-- `tilth profile`: measures what each rule and handler costs.

local games = require("toolkit.games")
local text = require("toolkit.text")

local TICKS = 200

-- A tick that takes this many times the median, and at least this long, is pointed out.
local SPIKE, LEAST_SECONDS = 4, 1e-4

---Runs the ticks one by one.
---@param game toolkit.Game
---@param ticks integer
---@return { tick: integer, seconds: number, median: number, name: string?, count: integer }
---slowest with its costliest rule or handler, and the number of rules that ran in it
local function find_slowest(game, ticks)
  local before, totals, slowest = {}, {}, { seconds = -1 }
  for index = 1, ticks do
    game:run(1)
    local tick, most = { tick = game.core:info(), seconds = 0, count = 0 }, 0
    for _, timing in ipairs(game.core:timings()) do
      local key = timing.kind .. " " .. tostring(timing.name)
      local seconds = timing.seconds - (before[key] or 0)
      before[key], tick.seconds = timing.seconds, tick.seconds + seconds
      tick.count = tick.count + (timing.kind == "rule" and seconds > 0 and 1 or 0)
      if seconds > most then
        most, tick.name, tick.kind = seconds, timing.name or timing.kind, timing.kind
      end
    end
    -- In the first tick, rules become machine code.
    local is_slowest = tick.seconds > slowest.seconds and (index > 1 or ticks == 1)
    totals[index], slowest = tick.seconds, is_slowest and tick or slowest
  end
  table.sort(totals)
  slowest.median = totals[(ticks + 1) // 2]
  return slowest
end

---@param slowest table
local function print_spike(slowest)
  if slowest.seconds > math.max(SPIKE * slowest.median, LEAST_SECONDS) then
    local format = "Tick %d took %.3f ms, and the median one %.3f. It ran %s, and %s took longest."
    local rules = text.count(slowest.count, "rule")
    print(
      format:format(slowest.tick, slowest.seconds * 1e3, slowest.median * 1e3, rules, slowest.name)
    )
    if slowest.count > 1 and slowest.kind == "rule" then
      print("Rules with the same `every` fall in the same tick, unless each has its own `phase`.")
    end
  end
end

-- Lines are timed in at most this many further ticks, since that slows them. A handler or line is
-- shown if it has this share.
local LINE_TICKS, LEAST_SHARE, MOST_LINES = 100, 0.05, 5

---Gives the handlers among the timings their `lines` and `could_be_rule`.
---@param game toolkit.Game
---@param ticks integer
---@param timings table[]
local function add_lines(game, ticks, timings)
  game:view("tilth:profile", { start = true })
  game:run(math.min(ticks, LINE_TICKS))
  for _, handler in ipairs(game:view("tilth:profile", {})) do
    for _, timing in ipairs(timings) do
      if timing.kind == "handler" and timing.name == handler.name then
        timing.lines, timing.could_be_rule = handler.lines, handler.could_be_rule
      end
    end
  end
end

---@param timing table
local function print_lines(timing)
  local rows = {}
  for index, line in ipairs(timing.lines) do
    rows[index] = index <= MOST_LINES
        and line.share >= LEAST_SHARE
        and { ("  %.0f%%"):format(100 * line.share), line.place, line.text }
      or nil
  end
  print(("In the handler %s:"):format(timing.name))
  text.print_table(rows, "><<")
  if timing.could_be_rule then
    print("  Its work for each entity could be an entity rule: tilth.rule(name, { each = ... }).")
  end
end

---@type toolkit.Command
return {
  usage = "[DIR]... [OPTION]...",
  help = [[
Runs a world, and gives the mean CPU time in a tick of each rule and handler, with the chunks that
were awake for it. It shows the costly lines of costly handlers, and which of those could be entity
rules. DIR is short for --mod DIR.

  --ticks N         measure this many ticks (200)
  --after N         run this many first
  --json            give it as JSON
]],
  flags = { ["--ticks"] = "whole", ["--after"] = "whole", ["--json"] = "switch" },
  plays = true,
  most = math.maxinteger,
  run = function(given)
    table.move(given, 1, #given, #given.game.mods + 1, given.game.mods)
    local game <close> = games.begin(given.game)
    local ticks, total, chunks = math.max(given.ticks or TICKS, 1), 0, 0
    game:run(given.after or 0)
    game.core:profile()
    local slowest = find_slowest(game, ticks)
    local timings = game.core:timings()
    for _, timing in ipairs(timings) do
      total, chunks = total + timing.seconds, chunks + timing.chunks
    end
    table.sort(timings, function(a, b)
      return a.seconds > b.seconds
    end)
    add_lines(game, ticks, timings)
    if given.json then
      return print(
        text.json({ ticks = ticks, timings = timings[1] and timings, slowest = slowest })
      )
    end
    local rows = { { "us a tick", "share", "calls", "awake chunks", "", "" } }
    for _, timing in ipairs(timings) do
      rows[#rows + 1] = {
        ("%.1f"):format(timing.seconds / ticks * 1e6),
        ("%.1f%%"):format(100 * timing.seconds / total),
        ("%.2f"):format(timing.calls / ticks),
        timing.chunks > 0 and ("%.1f"):format(timing.chunks / timing.calls) or "",
        timing.kind,
        timing.name,
      }
    end
    text.print_table(rows, ">>>><<")
    for _, timing in ipairs(timings) do
      if timing.chunks_off_gpu > 0 then
        print(("%s ran on the CPU, and not on the GPU."):format(timing.name))
      elseif timing.lines and timing.seconds >= LEAST_SHARE * total then
        print_lines(timing)
      end
    end
    print_spike(slowest)
    print(
      ("%s at %.3f ms each. Rules and diffusion ran on %.1f chunks a tick."):format(
        text.count(ticks, "tick"),
        total / ticks * 1e3,
        chunks / ticks
      )
    )
  end,
}
