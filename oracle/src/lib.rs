//! Oracles, comparison, known faults and campaigns.
//!
//! An [`Oracle`] either executes code (`execution`, through an `agent`) or reads and writes its `text`. Both kinds give
//! a [`Verdict`] on one case, and check generated programs in bulk for a [`campaign`]. Those of WebAssembly are in `wasm`.

mod agent;
pub mod campaign;
mod execution;
mod known;
mod mismatch;
mod name;
mod open;
mod process;
mod reading;
mod replay;
mod report;
mod reproduce;
pub mod text;
mod unicorn;
mod version;
mod wasm;

pub use agent::protocol;
pub use known::KnownFaults;
pub use mismatch::{Examiner, Mismatch, Signature, Verdict};
pub use name::OracleName;
pub use open::{Options, Oracle, Testable, Work};
pub use process::exec_confined;
pub use replay::{Replay, Replayed, Said, replay};
pub use report::{Report, Row};
pub use reproduce::Reproducer;
pub use unicorn::serve as serve_unicorn;
pub use wasm::serve as serve_engine;
