//! Lowered code, and the handlers that run it.
//!
//! A function is an array of [`Cell`]s. Each names a handler, which is an [`Action`] built for the places that its
//! inputs come from, and which tail-calls the next. Rust does not promise tail calls, so fuel bounds a chain.
//!
//! # Safety
//! The module was validated and `lower` laid out its frames, so every slot, cell, global, table and function that a
//! cell names exists. Only the addresses and indices that guest code computes are checked as it runs.

pub mod actions;
pub mod calls;
mod cursor;
mod datum;
mod handler;
#[cfg(not(debug_assertions))]
mod hot;
mod select;

pub use cursor::{Callee, Cell, Context, Cursor, Fields, Flow, Link, Registers, SLOT, Slot, Why};
pub(crate) use datum::with_datum;
pub use datum::{Datum, V128};
pub use handler::{Action, Family, run};
pub use select::{Draft, Input, Task, select};

/// Fuel is counted at jumps, so `lower` puts one in every run of so many instructions.
pub const MAX_STRAIGHT: u32 = if cfg!(debug_assertions) { 128 } else { 4096 };
/// The most fuel that a chain starts with.
pub const MAX_FUEL: u64 = if cfg!(debug_assertions) { 256 } else { 16_384 };
/// After an instruction that moves so many bytes or elements, the caller gets to look at its clock.
pub const BULK: u32 = 1 << 16;
