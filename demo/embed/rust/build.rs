//! Finds Tilth. TILTH_FFI is the folder with the generated tilth.rs, and TILTH_LIBRARIES the one
//! with the shared libraries, unless they are where the linker looks anyway.

use std::{env, path::PathBuf};

fn folder(variable: &str) -> Option<PathBuf> {
    println!("cargo:rerun-if-env-changed={variable}");
    let path = PathBuf::from(env::var_os(variable)?);
    // Cargo runs this in the crate's folder, where a relative path would mean something else.
    assert!(path.is_absolute(), "{variable} must be an absolute path");
    Some(path)
}

fn main() {
    let declarations = folder("TILTH_FFI")
        .map(|ffi| ffi.join("tilth.rs"))
        .filter(|file| file.is_file())
        .expect("set TILTH_FFI to the folder with tilth.rs: build/ffi, or share/tilth/ffi");
    println!("cargo:rustc-env=TILTH_RS={}", declarations.display());

    if let Some(libraries) = folder("TILTH_LIBRARIES") {
        println!("cargo:rustc-link-search=native={}", libraries.display());
        if env::var_os("CARGO_CFG_UNIX").is_some() {
            // Cargo applies this only to this crate's own examples and tests.
            println!("cargo:rustc-link-arg=-Wl,-rpath,{}", libraries.display());
        }
    }
    println!("cargo:rustc-link-lib=tilth_lua");
    println!("cargo:rustc-link-lib=tilth");
}
