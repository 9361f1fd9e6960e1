//! The C interface. `cbindgen.toml` holds the opening of its header, with the rules of every call.

// Those rules are the safety contract of each function, and are stated once.
#![allow(clippy::missing_safety_doc)]

mod failure;
mod handle;
mod jobs;
mod pointers;
mod sets;
mod solving;

// Only the header uses it.
pub use handle::SUDOKU_KIT_GRID_CAPACITY;
