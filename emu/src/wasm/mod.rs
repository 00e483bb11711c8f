//! WebAssembly.
//!
//! A [`Store`] holds instances and runs one call at a time. On its first call a function goes through `lower`, which
//! turns its stack code into operations on the slots of a frame, and `dispatch`, which chains a handler for each.
//! What an instruction computes is in `meaning`.
//!
//! ```
//! use decoders::wasm::{Valid, Value, text};
//! use isadiff_emu::wasm::{Pace, Stop, Store};
//!
//! let text = r#"(func (export "f") (param i32) (result i32) (i32.clz (local.get 0)))"#;
//! let module = Valid::read(text::assemble_module(text).unwrap())?;
//! let mut store = Store::new(Pace::Fast)?;
//! let instance = store.instantiate(&module, &[])?;
//! store.begin(store.function(instance, "f").unwrap(), &[Value::i32(1)]);
//! assert_eq!((store.resume(100), store.results()), (Stop::Returned, vec![Value::i32(31)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dispatch;
mod lower;
mod meaning;
mod memory;
mod open;
mod step;
mod store;
mod trap;
pub mod wasi;

pub use memory::Memory;
pub use open::Open;
pub use step::Step;
pub use store::{Extern, Frame, Func, Instance, LinkError, Pace, Snapshot, Store, Variable};
pub use trap::{Stop, Trap};
