"""The API for LuaJIT's FFI, under its C names."""

from headers import PASSING, Api, Signature

OPENING = '''
-- The library of the mods brings the core with it.
local folder = os.getenv("TILTH_LIBRARIES")
local file = ({ Windows = "tilth_lua.dll", OSX = "libtilth_lua.0.dylib" })[ffi.os]
local C = ffi.load((folder and folder .. "/" or "") .. (file or "libtilth_lua.so.0"))
local tilth = setmetatable({}, { __index = C })

-- Any call may call back, which LuaJIT allows only from code that it has not compiled.
jit.off(true, true)

local failures, callbacks = {}, {}

-- Makes a Lua function into a callback of that type, from which no error passes through Tilth.
-- The calls below do so themselves; use it for a member of an options struct.
function tilth.callback(name, run)
  if type(run) ~= "function" then
    return run
  end
  local failure = failures[name]
  callbacks[name] = callbacks[name] or {}
  callbacks[name][run] = callbacks[name][run] or ffi.cast(name, function(...)
    local ran, result = pcall(run, ...)
    if ran then
      return result or (name ~= "tilth_allocate_fn" and 0 or nil)
    elseif failure == "fault" then
      return C.tilth_world_fail((...), C.TILTH_ERROR_FAULT, tostring(result))
    end
    io.stderr:write(tostring(result), "\\n")
    return failure == "file" and C.TILTH_ERROR_FILE or name ~= "tilth_allocate_fn" and 0 or nil
  end)
  return callbacks[name][run]
end

-- LuaJIT has room for only so many, so one that Tilth does not keep is freed after the call.
local function call_once(name, run, call)
  local key = type(run) == "function" and function(...) return run(...) end or run
  local callback = tilth.callback(name, key)
  local status = call(callback)
  if key ~= run then
    callbacks[name][key] = nil
    callback:free()
  end
  return status
end
'''


def wrap(api: Api, name: str, signature: Signature) -> str:
    names = [f"a{index}" for index in range(len(signature.parameters))]
    pairs = zip(names, signature.parameters)
    given, kind = next(((a, it.base) for a, it in pairs if it.base in api.callbacks), ("", ""))
    call = f"C.{name}({', '.join(names)})"
    if name in PASSING:
        call = f'call_once("{kind}", {given}, function({given}) return ({call}) end)'
    first = f'{given} = tilth.callback("{kind}", {given}) ' if kind and name not in PASSING else ""
    return f"function tilth.{name}({', '.join(names)}) {first}return ({call}) end"


def write(api: Api) -> str:
    lines = ['local ffi = require("ffi")', f"ffi.cdef([[\n{api.text}]])", OPENING]
    lines += [f'failures.{name} = "{api.failure(name)}"' for name in api.callbacks]
    lines += [wrap(api, name, signature) for name, signature in api.functions.items()]
    return "\n".join(lines) + "\nreturn tilth\n"
