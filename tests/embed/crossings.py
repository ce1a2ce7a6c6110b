"""What crosses between Python and the library: text, exceptions, and callbacks nobody holds."""

import ctypes as c
import gc
import json

import tilth

lines = []
world, mods, options = c.POINTER(tilth.world)(), c.POINTER(tilth.mods)(), tilth.world_options()
tilth.world_options_init(c.byref(options), c.sizeof(options))
options.log = tilth.log_fn(lambda _user, _level, text, _length: lines.append(text))
tilth.world_create(c.byref(options), c.byref(world))
del options
tilth.mods_create(world, None, c.byref(mods))


def twice(_world, argument, result, _user):
    result[0] = json.dumps(json.loads(argument) * 2).encode()


tilth.mods_add_function(mods, b"twice", tilth.function_fn(twice), None)
tilth.mods_add(mods, b"life")
tilth.mods_start(mods, None, 1)


def run(code):
    tilth.mods_act(mods, b"tilth:console", json.dumps({"code": code}).encode(), None)


def failure(kind, call, *arguments):
    try:
        call(*arguments)
    except kind as error:
        return error
    raise AssertionError("it did not fail")


def tick():
    info = tilth.world_info()
    tilth.world_get_info(world, c.byref(info), c.sizeof(info))
    return info.tick


raising = []


def on_tick(_world, _user):
    if raising:
        raise raising.pop()


tilth.hook_add(world, tilth.HOOK_TICK, tilth.hook_fn(on_tick), None)
gc.collect()
litter = [tilth.hook_fn(lambda *_: 1) for _ in range(100)]
tilth.mods_step(mods)
run("print(tilth.host.twice(('ab'):rep(500)))")
assert lines[-1] == b"ab" * 1000, lines

assert "bad \ufffd" in str(failure(tilth.Error, run, "error('bad \\255')"))

raising.append(ValueError("no luck"))
error = failure(tilth.Error, tilth.mods_step, mods)
assert "ValueError: no luck" in str(error) and isinstance(error.__cause__, ValueError)
raising.append(KeyboardInterrupt())
failure(KeyboardInterrupt, tilth.mods_step, mods)
assert tick() == 1
tilth.mods_step(mods)
assert tick() == 2
tilth.mods_destroy(mods)
tilth.world_destroy(world)
assert not tilth._kept
