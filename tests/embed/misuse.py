"""Makes every call of the headers with null pointers, stale ids and sizes of 0, and from a hook."""

import ctypes as c
import re
import sys
from pathlib import Path

import headers
import tilth

API = headers.read(sys.argv[1:])
TEXT = "".join(Path(path).read_text() for path in sys.argv[1:])

world, mods = c.POINTER(tilth.world)(), c.POINTER(tilth.mods)()
tilth.world_create(None, c.byref(world))
tilth.mods_create(world, None, c.byref(mods))
tilth.mods_add(mods, b"life")
tilth.mods_start(mods, None, 1)
drawer, view = c.POINTER(tilth.drawer)(), tilth.view()
tilth.drawer_create(mods, c.byref(drawer))
tilth.view_init(c.byref(view), c.sizeof(view))
view.width = view.height = 8


def digest():
    value = c.c_uint64()
    tilth.world_hash(world, c.byref(value))
    return value.value


def call(name, handles, number, room, callbacks=False):
    """Gives the sentence of the failure, if any."""
    function, arguments = getattr(tilth, name.removeprefix("tilth_")), []
    for slot, kind in zip(API.functions[name].parameters, function.argtypes):
        if slot.base in API.handles and slot.stars == 1:
            handle = {"tilth_world": world, "tilth_mods": mods, "tilth_drawer": drawer}[slot.base]
            arguments.append(handle if handles else None)
        elif slot.base in API.callbacks:
            arguments.append(kind(lambda *_: 0) if callbacks else kind())
        elif slot.base == "tilth_view" and callbacks:
            arguments.append(c.byref(view))
        elif slot.stars:
            arguments.append(c.cast(c.create_string_buffer(4096), kind) if room else None)
        else:
            arguments.append(0 if slot.base == "size_t" else number)
    tilth.world_fail(world, 0, b"")
    try:
        function(*arguments)
    except tilth.Error as error:
        assert str(error), f"{name} gives no sentence"
        return str(error)
    return None


def takes_handle(name):
    parameters = API.functions[name].parameters
    return parameters and parameters[0].base in API.handles


CHECKED = [name for name, it in API.functions.items()
           if it.result.base == "tilth_status" and takes_handle(name)]
CHECKED.remove("tilth_world_fail")

for name in API.functions:
    assert call(name, False, 0, False) or name not in CHECKED, f"{name} takes a null handle"

# These need no more than their handle, and do change things.
WHOLE = {"tilth_world_step", "tilth_mods_step", "tilth_mods_start", "tilth_mods_reload"}
refused = 0
for name in sorted(set(CHECKED) - WHOLE):
    for number, room in ((0, False), (987654, False), (987654, True), (1, False)):
        before = digest()
        succeeds = ("tilth_stage_create", "tilth_mods_create", "tilth_drawer_create",
                    "tilth_map_remove")
        if name.startswith(succeeds) and (room or number == 1):
            continue
        if call(name, True, number, room):
            refused += 1
            assert digest() == before, f"{name} failed, and changed the world"
assert refused > 3 * len(CHECKED), refused

IDLE = re.findall(r"\[idle\] \*/\nTILTH_API tilth_status (\w+)", TEXT)
allowed = []


@tilth.hook_fn
def from_hook(_world, _user):
    allowed.extend(name for name in IDLE
                   if not re.search("inside|callback", call(name, True, 1, True, True) or ""))
    return 0


tilth.world_call(world, from_hook, None)
assert len(IDLE) > 25 and not allowed, allowed
tilth.mods_step(mods)
