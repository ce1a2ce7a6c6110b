"""The API for ctypes. Names lose their prefix, and a failure raises tilth.Error."""

import keyword

from headers import PASSING, Api, Signature, Slot

OPENING = '''import ctypes as c
import os
import sys
import threading
import traceback

_file = {"win32": "tilth_lua.dll", "darwin": "libtilth_lua.0.dylib"}.get(sys.platform)
_library = c.CDLL(os.path.join(os.getenv("TILTH_LIBRARIES", ""), _file or "libtilth_lua.so.0"))
_worlds = {}  # by the address of their mods or stage
_kept = {}  # the callbacks that a world may still call, by its address
_thread = threading.local()  # `raised` is what a callback raised during this call


class Error(Exception):
    def __init__(self, status, text):
        super().__init__(text)
        self.status = status


def _address(pointer):
    return c.cast(pointer, c.c_void_p).value


def _target(argument):
    """What was given by reference."""
    argument = getattr(argument, "_obj", argument)
    handles = (world, mods, drawer)
    is_reference = isinstance(argument, c._Pointer) and argument._type_ not in handles
    return argument.contents if is_reference and argument else argument


def _callback(result, parameters, failure):
    """A type of callback that turns an exception into a failure, and None into success."""
    plain = c.CFUNCTYPE(result, *parameters)

    def guard(function):
        def guarded(*arguments):
            guarded.last = arguments  # they hold any bytes that the function gives back
            try:
                return function(*arguments) or (None if failure == "nothing" else 0)
            except BaseException as error:
                _thread.raised = error
                if failure == "fault":
                    text = f"{type(error).__name__}: {error}".encode(errors="replace")
                    return world_fail(arguments[0], ERROR_FAULT, text)
                if failure != "file":
                    traceback.print_exc()
                return {"file": ERROR_FILE, "zero": 0}.get(failure)

        return guarded

    class Callback(plain):
        _flags_, _restype_, _argtypes_ = plain._flags_, result, tuple(parameters)

        def __new__(cls, *given):
            return super().__new__(cls, *(guard(it) if callable(it) else it for it in given))

    return Callback


def _keep(name, owner, arguments):
    given = [_target(argument) for argument in arguments]
    if name in ("tilth_mods_create", "tilth_stage_create"):
        _worlds[_address(given[2])] = c.cast(_address(owner), c.POINTER(world))
    elif name == "tilth_world_create":
        owner = given[1]
        _worlds.pop(_address(owner), None)
        _kept.pop(_address(owner), None)
    for it in given if name not in _PASSING else ():
        if isinstance(it, c._CFuncPtr):
            _kept.setdefault(_address(owner), {})[id(it)] = it
        elif isinstance(it, (world_options, mods_options)):
            _kept.setdefault(_address(owner), {})[object()] = dict(it._objects or {})


def _check(status, function, arguments):
    name, first = function.__name__, arguments[0]
    if name == "tilth_world_fail":
        return status
    raised = _thread.__dict__.pop("raised", None)
    is_handle = isinstance(first, (c.POINTER(world), c.POINTER(mods))) and first
    owner = _worlds.get(_address(first), first) if is_handle else None
    if status == 0:
        _keep(name, owner, arguments)
    if raised and not isinstance(raised, Exception):  # such as KeyboardInterrupt
        raise raised
    if status == 0:
        return status
    text = world_error(owner) if isinstance(owner, c.POINTER(world)) else status_text(status)
    text = drawer_error(first) if isinstance(first, c.POINTER(drawer)) else text
    raise Error(status, text.decode(errors="replace")) from raised


def _release(result, function, arguments):
    _kept.pop(_address(arguments[0]), None)


def _declare(name, result, parameters, checked):
    function = getattr(_library, name)
    function.restype, function.argtypes = result, parameters
    if checked:
        function.errcheck = _check
    elif name == "tilth_world_destroy":
        function.errcheck = _release
    return function

'''


def short(name: str) -> str:
    name = name.removeprefix("tilth_").removeprefix("TILTH_")
    return name + "_" if keyword.iskeyword(name) else name


def type_of(api: Api, slot: Slot) -> str:
    base, stars = api.resolve(slot), slot.stars
    if base == "void" and stars == 0:
        return "None"
    if base in ("void", "char"):
        text, stars = f"c.c_{base}_p", stars - 1
    elif base.startswith("tilth_"):
        text = short(base)
    else:
        text = "c.c_" + (base if base == "size_t" else base.removesuffix("_t"))
    return "c.POINTER(" * stars + text + ")" * stars


def types_of(api: Api, signature: Signature) -> tuple[str, str]:
    parameters = ", ".join(type_of(api, slot) for slot in signature.parameters)
    return type_of(api, signature.result), parameters


def write(api: Api) -> str:
    lines = [OPENING, f"_PASSING = {sorted(PASSING)}"]
    lines += [f"{short(name)} = {value}" for name, value in api.constants.items()]
    for name in [*api.handles, *api.structs]:
        lines.append(f"class {short(name)}(c.Structure): pass")
    for name, signature in api.callbacks.items():
        result, parameters = types_of(api, signature)
        lines.append(f'{short(name)} = _callback({result}, [{parameters}], "{api.failure(name)}")')
    for name, members in api.structs.items():
        fields = ", ".join(f'("{short(slot.name)}", {type_of(api, slot)})' for slot in members)
        lines.append(f"{short(name)}._fields_ = [{fields}]")
    for name, signature in api.functions.items():
        result, parameters = types_of(api, signature)
        checked = signature.result.base == "tilth_status"
        lines.append(f'{short(name)} = _declare("{name}", {result}, [{parameters}], {checked})')
    return "\n".join(lines) + "\n"
