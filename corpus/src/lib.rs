//! The case file, the program generator and the shrinker.

mod built_in;
pub mod case;
pub mod export;
pub mod generate;
mod outcome;
pub mod race;
mod setup;
pub mod shrink;
mod subject;
pub mod wasm;

pub use built_in::{built_in_cases, known_faults};
pub use case::Case;
pub use outcome::Outcome;
pub use setup::{DATA, DEFAULT_BASE, Setup, machine};
pub use subject::{Start, Subject};
