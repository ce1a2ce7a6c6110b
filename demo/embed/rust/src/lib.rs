//! A safe wrapper of as much of Tilth as a game's host needs. [`sys`] has all of the C API.
//!
//! A [`Game`] owns a world, its mods and their drawer. Each call that Tilth forbids in a callback
//! takes `&mut Game`, and a callback is given only a [`World`] to read, so the compiler enforces
//! that rule. A game stays on the thread that made it, which needs 1 MB of stack.

mod callbacks;
mod drawer;
mod error;
mod game;
mod text;
mod world;

pub use drawer::{Picture, View};
pub use error::{Error, Result};
pub use game::{Game, Savepoint};
pub use world::World;

/// The raw declarations, generated from Tilth's headers.
#[allow(non_camel_case_types)]
pub mod sys {
    include!(env!("TILTH_RS"));
}
