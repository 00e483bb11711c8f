//! The fast path of every register machine: traces of predecoded slots, run by handlers that tail-call each other.
//!
//! Read `slot`, `fast` and `handler` for how a trace runs, then `kind`, `table`, `plan` and `traces` for how one is made.

mod fast;
mod handler;
mod kind;
mod plan;
mod slot;
mod table;
mod traces;

pub(crate) use handler::{One, Run, fast};
pub(crate) use kind::{Coded, Shape, Variant};
pub(crate) use slot::{Handler, JumpCache};
pub use table::Dispatch;
pub(crate) use table::{Hot, Row, hot};
pub(crate) use traces::Traces;
