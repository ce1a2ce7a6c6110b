-- No mod can make a repeat or more threads differ, so those faults are planted in the host.

local determinism = require("toolkit.determinism")
local host = require("host")

local FLAGS = { mods = { "life" }, settings = {}, actions = {}, seed = 1 }

-- Gives the problems when the nth game to be made has one cell flipped.
local function with_fault_in(nth)
  local create, made = host.create_game, 0
  function host.create_game(options)
    local core = create(options)
    made = made + 1
    return made ~= nth and core
      or setmetatable({
        start = function(_, ...)
          core:start(...)
          for x = 0, 2 do
            core:put(
              "tilth:type",
              x,
              1,
              core:type("tilth:type", x, 1) == "life:dead" and "life:alive" or "life:dead"
            )
          end
        end,
      }, {
        __index = function(_, key)
          return function(_, ...)
            return core[key](core, ...)
          end
        end,
      })
  end
  local problems = determinism.run(FLAGS, 3)
  host.create_game = create
  return problems
end

for index, variant in ipairs(determinism.VARIANTS) do
  test(('a difference is found when it is "%s", and only there'):format(variant.label), function()
    for other, problem in ipairs(with_fault_in(index + 1)) do
      if other == index then
        contains(problem, "At tick 1, tilth:type at tile ", variant.cause)
      else
        equal(problem, false)
      end
    end
  end)
end
