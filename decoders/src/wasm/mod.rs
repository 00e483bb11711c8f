//! WebAssembly 2.0, with tail calls and atomics: its instructions and its modules.
//!
//! It has no registers and no addresses, so it does not implement [`Encoding`](crate::Encoding). `wasmparser` validates
//! modules and `wast` reads the text format.

mod codec;
mod instruction;
mod module;
mod print;
mod table;
pub mod text;
mod value;

pub use codec::Malformed;
pub use instruction::{BlockType, Immediate, Instruction, instructions};
pub use module::*;
pub use table::{Layout, Op, Row, Space, forms, op, rows, select_forms};
pub use value::{Signature, Type, Value};

#[derive(Clone, Copy, Debug)]
pub struct Wasm32;
