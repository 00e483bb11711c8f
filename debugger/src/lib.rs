//! Symbols, source lines and backtraces.

mod backtrace;
mod isa;
pub mod symbols;

pub use backtrace::{Frame, backtrace, wasm_backtrace};
pub use isa::Debuggable;
