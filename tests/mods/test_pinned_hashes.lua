-- Each bundled scenario has the hash in pinned_hashes.txt after some ticks. A change that is meant
-- to alter a game renews that file, by running this with TILTH_REPIN=1.

local host = require("host")

local TICKS, FILE = 40, TEST_FOLDER .. "/mods/pinned_hashes.txt"

test("every bundled scenario has its pinned hash", function()
  local lines = {}
  for _, folder in ipairs({ "base_content", "mods" }) do
    for _, mod in ipairs(host.list_folder(TEST_FOLDER .. "/../" .. folder)) do
      local is_mod = host.exists(("%s/../%s/%s/mod.lua"):format(TEST_FOLDER, folder, mod))
      local game = is_mod and prepare({ mod })
      for index, scenario in ipairs(game and host.read_json(game:describe()).scenarios or {}) do
        -- The first of all shows what a mod with none of its own does to another's.
        if index == 1 or scenario.name:match("^[^:]*") == mod then
          game:start(scenario.name)
          game:step(TICKS)
          lines[#lines + 1] = ("%s %s %s\n"):format(mod, scenario.name, game:hash())
        end
      end
    end
  end
  if os.getenv("TILTH_REPIN") then
    host.write_file(FILE, table.concat(lines))
  end
  equal(table.concat(lines), (host.read_file(FILE)))
end)
