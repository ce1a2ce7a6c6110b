"""rust_layouts.py HEADER... writes layouts.c and layouts.rs, which must print the same.

Each prints what its own compiler makes of every constant, struct and member. The Rust program also
takes the address of every function, so it links only if the libraries have them all."""

import sys
from pathlib import Path

import for_rust
import headers

C_OPENING = r"""#include <stdio.h>
#include <tilth/mods.h>
#define KIND(value) _Generic(value, uint8_t: "u8", int32_t: "i32", uint32_t: "u32", \
    int64_t: "i64", uint64_t: "u64", float: "f32", double: "f64", default: "other")
#define CONSTANT(name) printf("%s %d\n", #name, name)
#define STRUCT(name) printf("%s %zu %zu\n", #name, sizeof(name), _Alignof(name))
#define MEMBER(name, member) printf("  %zu %zu %s\n", offsetof(name, member), \
    sizeof((name){0}.member), KIND((name){0}.member))
int main(void) {"""

RUST_OPENING = """use std::mem::{align_of, size_of, zeroed};
use tilth::sys::*;
fn member<S, M>(whole: &S, member: &M) {
    let offset = member as *const M as usize - whole as *const S as usize;
    let kind = std::any::type_name::<M>();
    let is_number = ["u8", "i32", "u32", "i64", "u64", "f32", "f64"].contains(&kind);
    println!("  {} {} {}", offset, size_of::<M>(), if is_number { kind } else { "other" });
}
fn main() {"""


def main(paths: list[str]) -> None:
    api = headers.read(paths)
    c, rust = [C_OPENING], [RUST_OPENING]
    for name in api.constants:
        c.append(f"CONSTANT({name});")
        rust.append(f'println!("{name} {{}}", {name});')
    for name, members in api.structs.items():
        c.append(f"STRUCT({name});")
        rust.append(f'println!("{name} {{}} {{}}", size_of::<{name}>(), align_of::<{name}>());')
        rust.append(f"let it: {name} = unsafe {{ zeroed() }};")
        c += [f"MEMBER({name}, {slot.name});" for slot in members]
        rust += [f"member(&it, &it.{for_rust.name_of(slot)});" for slot in members]
    rust += [f'eprintln!("{name} {{:p}}", {name} as *const ());' for name in api.functions]
    Path("layouts.c").write_text("\n".join([*c, "}\n"]), encoding="utf-8")
    Path("layouts.rs").write_text("\n".join([*rust, "}\n"]), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
