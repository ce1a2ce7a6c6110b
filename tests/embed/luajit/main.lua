-- Callbacks from loops that LuaJIT would compile, and errors in them.

local ffi = require("ffi")
local GENERATED = "tilth"
local tilth = require(GENERATED)

local function try()
  local made = ffi.new("tilth_world *[1]")
  tilth.tilth_world_create(nil, made)
  local world, ticks, seen = made[0], 0, 0
  -- It is first called once the loop is hot.
  local function hook()
    seen = seen + 1
    assert(ticks ~= 3000, "no luck")
  end
  tilth.tilth_world_seal(world)
  for _ = 1, 3 do
    for _ = 1, 1000 do
      assert(tilth.tilth_world_step(world) == tilth.TILTH_OK)
      ticks = ticks + 1
    end
    tilth.tilth_hook_remove(world, tilth.TILTH_HOOK_TICK, hook, nil)
    tilth.tilth_hook_add(world, tilth.TILTH_HOOK_TICK, hook, nil)
  end
  assert(seen == 2000, seen)
  for index = 1, 5000 do
    tilth.tilth_world_call(world, function()
      seen = index
    end, nil)
  end
  assert(seen == 5000)
  assert(tilth.tilth_world_step(world) == tilth.TILTH_ERROR_FAULT)
  assert(ffi.string(tilth.tilth_world_error(world)):find("no luck"))
  tilth.tilth_world_destroy(world)
end

local passed, problem = pcall(try)
print(passed and "all is well" or problem)
love.event.quit()
