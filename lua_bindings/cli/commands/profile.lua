-- `tilth profile`: measures what each rule and handler costs.

local games = require("toolkit.games")
local text = require("toolkit.text")

local TICKS = 200

---@type toolkit.Command
return {
  usage = "[DIR]... [OPTION]...",
  help = [[
Runs a world, and gives the mean time in a tick of each rule and handler, with the chunks that were
awake for it. DIR is short for --mod DIR.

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
    game:run(ticks)
    local timings = game.core:timings()
    for _, timing in ipairs(timings) do
      total, chunks = total + timing.seconds, chunks + timing.chunks
    end
    table.sort(timings, function(a, b)
      return a.seconds > b.seconds
    end)
    if given.json then
      return print(text.json({ ticks = ticks, timings = timings[1] and timings }))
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
    print(
      ("%s at %.3f ms each. Rules and diffusion ran on %.1f chunks a tick."):format(
        text.count(ticks, "tick"),
        total / ticks * 1e3,
        chunks / ticks
      )
    )
  end,
}
