//! Fast, observable interpreters.

pub mod float;
