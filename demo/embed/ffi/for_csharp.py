"""The API for P/Invoke, under its C names, with a SafeHandle for each opaque pointer."""

from headers import PASSING, Api, Signature, Slot

SCALARS = {
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
}

OPENING = """using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Tilth {

// A stage and a tilth_mods hold their world, and a drawer its mods, so they may be disposed or
// collected in any order.
public abstract class Owned : SafeHandle {
    Owned owner;
    readonly Dictionary<Delegate, Delegate> callbacks = new Dictionary<Delegate, Delegate>();
    protected Owned(bool owns) : base(IntPtr.Zero, owns) {}
    public override bool IsInvalid => handle == IntPtr.Zero;
    protected abstract void Destroy();

    // The call that makes this does so.
    public void Hold(Owned given) {
        bool held = false;
        if (owner != null || IsInvalid)
            return;
        given.DangerousAddRef(ref held);
        owner = given;
    }

    protected override bool ReleaseHandle() {
        Destroy();
        owner?.DangerousRelease();
        return true;
    }

    // After the library has freed it.
    internal void Forget() {
        SetHandle(IntPtr.Zero);
        Dispose();
        owner?.DangerousRelease();
    }

    // One guarded delegate for each that is given, alive for as long as the world.
    internal T Keep<T>(T given, Func<T, T> guard) where T : class {
        Delegate key = given as Delegate, kept;
        if (owner != null || key == null)
            return owner?.Keep(given, guard);
        if (!callbacks.TryGetValue(key, out kept))
            callbacks[key] = kept = guard(given) as Delegate;
        return kept as T;
    }
}

public sealed class tilth_world : Owned {
    public tilth_world() : base(true) {}
    // For the pointer that a callback is given, which stays the library's.
    public tilth_world(IntPtr borrowed) : base(false) { SetHandle(borrowed); }
    protected override void Destroy() => Native.tilth_world_destroy(handle);
}

public sealed class tilth_mods : Owned {
    public tilth_mods() : base(true) {}
    protected override void Destroy() => Native.tilth_mods_destroy(handle);
}

public sealed class tilth_drawer : Owned {
    public tilth_drawer() : base(true) {}
    protected override void Destroy() => Native.tilth_drawer_destroy(handle);
}
"""

GUARD = """    // No exception may pass through the library. IL2CPP can call only static methods.
    static {name} Guard({name} run) {{
#if ENABLE_IL2CPP
        return run;
#else
        return run == null ? null : new {name}(({slots}) => {{
            try {{ return run({slots}); }} catch (Exception error) {{ {failure} }}
        }});
#endif
    }}"""

FAILURES = {
    "fault": "return tilth_world_fail(new tilth_world(@world), TILTH_ERROR_FAULT, error.Message);",
    "zero": "Console.Error.WriteLine(error); return 0;",
}

# What follows a call that succeeds.
AFTERWARD = {
    "tilth_mods_create": "@mods.Hold(@world);",
    "tilth_drawer_create": "@drawer.Hold(@mods);",
    "tilth_stage_create": "@stage.Hold(@world);",
    "tilth_stage_commit": "@stage.Forget();",
}


def plain_type(api: Api, slot: Slot) -> str:
    """As it lies in memory."""
    base = api.resolve(slot)
    return "IntPtr" if slot.stars or base in api.callbacks else SCALARS.get(base, base)


def parameter_type(api: Api, slot: Slot, following: str) -> str:
    base = SCALARS.get(api.resolve(slot), api.resolve(slot))
    if slot.stars == 0:
        return base
    if base in api.handles:
        return "out " * (slot.stars - 1) + base
    if slot.stars == 2:
        return "out IntPtr"
    if base == "char" and slot.const:
        return "[MarshalAs(UnmanagedType.LPUTF8Str)] string"
    if base in ("void", "char"):
        return "IntPtr"
    if slot.const and following == "count":
        return f"[In] {base}[]"
    return ("in " if slot.const else "out ") + base


def declare_callback(api: Api, name: str, signature: Signature) -> str:
    slots = ", ".join(f"{plain_type(api, slot)} @{slot.name}" for slot in signature.parameters)
    return (
        "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n"
        f"public delegate {plain_type(api, signature.result)} {name}({slots});"
    )


def declare_guard(api: Api, name: str) -> str:
    slots = ", ".join(f"@{slot.name}" for slot in api.callbacks[name].parameters)
    return GUARD.format(name=name, slots=slots, failure=FAILURES[api.failure(name)])


def declare_form(api: Api, name: str, types: list[str]) -> str:
    """A call that takes a callback, or makes or frees a handle, has a wrapper."""
    signature = api.functions[name]
    slots, result = signature.parameters, plain_type(api, signature.result)
    is_lua = name.startswith(("tilth_mods", "tilth_paint", "tilth_drawer", "tilth_view"))
    library = "tilth_lua" if is_lua else "tilth"
    form = ", ".join(f"{text} @{slot.name}" for text, slot in zip(types, slots))
    start = f'    [DllImport("{library}", CallingConvention = CallingConvention.Cdecl'
    callback = next((f"@{slot.name}" for slot in slots if slot.base in api.callbacks), None)
    if not callback and name not in AFTERWARD:
        return f"{start})]\n    public static extern {result} {name}({form});"
    passed = ", ".join(
        f"{text[:4] if text[:4] in ('out ', 'ref ') else ''}@{slot.name}"
        for text, slot in zip(types, slots)
    )
    guard = f"Guard({callback})" if name in PASSING else f"@{slots[0].name}.Keep({callback}, Guard)"
    return "\n".join(
        [
            f'{start}, EntryPoint = "{name}")]',
            f"    static extern {result} native_{name}({form});",
            f"    public static {result} {name}({form}) {{",
            *([f"        {callback} = {guard};"] if callback else []),
            f"        {result} status = native_{name}({passed});",
            *([f"        if (status == 0) {AFTERWARD[name]}"] if name in AFTERWARD else []),
            "        return status;\n    }",
        ]
    )


def declare_function(api: Api, name: str, signature: Signature) -> list[str]:
    """A second form takes IntPtr.Zero for each struct that may be left out."""
    names = [slot.name for slot in signature.parameters]
    types = [
        parameter_type(api, slot, following)
        for slot, following in zip(signature.parameters, [*names[1:], ""])
    ]
    if name.endswith("_destroy"):
        types = ["IntPtr"]
    if name.endswith("_next"):
        types = [text.replace("out ulong", "ref ulong") for text in types]
    full = tuple("ref " + text[3:] if text[:3] == "in " else text for text in types)
    bare = tuple("IntPtr" if text[:3] == "in " else text for text in types)
    return [declare_form(api, name, list(form)) for form in dict.fromkeys([full, bare])]


def write(api: Api) -> str:
    lines = [OPENING]
    lines += [declare_callback(api, name, signature) for name, signature in api.callbacks.items()]
    for name, members in api.structs.items():
        lines.append(f"[StructLayout(LayoutKind.Sequential)]\npublic struct {name} {{")
        lines += [f"    public {plain_type(api, slot)} @{slot.name};" for slot in members]
        lines.append("}")
    lines.append("public static class Native {")
    lines += [f"    public const int {name} = {value};" for name, value in api.constants.items()]
    taken = {slot.base for signature in api.functions.values() for slot in signature.parameters}
    lines += [declare_guard(api, name) for name in api.callbacks if name in taken]
    for name, signature in api.functions.items():
        lines += declare_function(api, name, signature)
    return "\n".join(lines) + "\n}\n\n}\n"
