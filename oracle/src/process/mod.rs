//! Oracles run in child processes, so that their crashes and hangs are findings and not ours.

mod confine;
mod watched;

pub use confine::{confine, exec_confined, only_from};
pub use watched::{End, Failure, Watched};
