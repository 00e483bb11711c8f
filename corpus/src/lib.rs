//! The case file, the program generator and the shrinker.

pub mod case;
pub mod generate;
mod outcome;
mod setup;
pub mod shrink;

pub use case::Case;
pub use outcome::Outcome;
pub use setup::{DATA, DEFAULT_BASE, Setup, machine};
