//! The fast path of every register machine: traces of predecoded slots, run by handlers that tail-call each other.
//!
//! Read `slot`, `fast`, `handler` and `jumps` for how a trace runs, then `kind`, `table`, `forward`, `plan` and
//! `traces` for how one is made.

mod fast;
mod forward;
mod handler;
mod jumps;
mod kind;
mod plan;
mod slot;
mod table;
mod traces;

#[cfg(not(debug_assertions))]
pub(crate) use handler::fast;
pub(crate) use handler::{One, Run};
pub(crate) use jumps::JumpCache;
pub(crate) use kind::{Coded, Shape};
pub(crate) use slot::Handler;
pub use table::Dispatch;
pub(crate) use table::{Hot, Row, hot};
pub(crate) use traces::Traces;
