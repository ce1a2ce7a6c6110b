"""The API as raw declarations for Rust, under its C names."""

from headers import Api, Signature, Slot

SCALARS = {
    "void": "c_void",
    "char": "c_char",
    "uint8_t": "u8",
    "int32_t": "i32",
    "uint32_t": "u32",
    "int64_t": "i64",
    "uint64_t": "u64",
    "size_t": "usize",
    "float": "f32",
    "double": "f64",
}

# Those of Rust's keywords that C allows as names.
KEYWORDS = set(
    """abstract as async await become box crate dyn final fn gen impl in let loop macro match mod
    move mut override priv pub ref self super trait try type typeof unsafe unsized use virtual
    where yield""".split()
)

OPENING = """// Link tilth_lua and tilth, and allow non_camel_case_types where this is included.
use std::os::raw::{c_char, c_void};
"""

# The marker keeps a handle from being Send, Sync or Unpin.
HANDLE = """#[repr(C)]
pub struct {name} {{
    _opaque: [u8; 0],
    _marker: std::marker::PhantomData<(*mut u8, std::marker::PhantomPinned)>,
}}"""


def name_of(slot: Slot) -> str:
    return slot.name + "_" if slot.name in KEYWORDS else slot.name


def type_of(slot: Slot) -> str:
    """C's const belongs to the innermost pointer."""
    base = SCALARS.get(slot.base, slot.base)
    if slot.stars == 0:
        return base
    return "*mut " * (slot.stars - 1) + ("*const " if slot.const else "*mut ") + base


def form_of(signature: Signature) -> str:
    parameters = ", ".join(f"{name_of(slot)}: {type_of(slot)}" for slot in signature.parameters)
    result = type_of(signature.result)
    return f"({parameters})" if result == "c_void" else f"({parameters}) -> {result}"


def write(api: Api) -> str:
    lines = [OPENING]
    lines += [f"pub type {name} = {SCALARS[base]};" for name, base in api.aliases.items()]
    lines += [f"pub const {name}: i32 = {value};" for name, value in api.constants.items()]
    lines += [HANDLE.format(name=name) for name in api.handles]
    for name, signature in api.callbacks.items():
        lines.append(f'pub type {name} = Option<unsafe extern "C" fn{form_of(signature)}>;')
    for name, members in api.structs.items():
        lines.append(f"#[repr(C)]\n#[derive(Clone, Copy, Debug)]\npub struct {name} {{")
        lines += [f"    pub {name_of(slot)}: {type_of(slot)}," for slot in members]
        lines.append("}")
    lines.append('extern "C" {')
    lines += [f"    pub fn {name}{form_of(it)};" for name, it in api.functions.items()]
    return "\n".join(lines) + "\n}\n"
