//! Symbols, backtraces, and a debugger that travels in time.
//!
//! A [`target::Target`] is a program of any ISA, and the [`engine::Engine`] moves it through its history. A [`Session`]
//! has the commands, and `faces` has the ways to give them.

mod backtrace;
pub mod engine;
pub mod expression;
pub mod faces;
mod isa;
mod session;
pub mod symbols;
pub mod target;
pub mod value;
mod witness;

pub use backtrace::{Frame, backtrace, wasm_backtrace};
pub use isa::Debuggable;
pub use session::Session;
pub use witness::{Opinion, Witness};
