//! The ways to drive the engine.

pub mod gdb;
pub mod prompt;
pub mod screen;
