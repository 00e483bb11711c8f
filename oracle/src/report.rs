//! A mismatch as it is shown to a person. All text in it is safe to print.

use corpus::case::in_hex;
use emu::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// What is wrong, to follow the oracle's name.
    pub headline: String,
    /// The instructions that lead up to the guilty one, which is last.
    pub listing: Vec<(u64, String)>,
    /// What the guilty instruction read.
    pub inputs: Vec<(String, String)>,
    pub rows: Vec<Row>,
}

/// Something that differs. Numbers are in hex, and as wide on both sides.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub ours: String,
    pub theirs: String,
    /// For a register, the positions of the bits that differ, the highest first.
    pub bits: Vec<u32>,
}

impl Row {
    pub(crate) fn text(name: impl Into<String>, ours: impl ToString, theirs: impl ToString) -> Self {
        Self { name: name.into(), ours: ours.to_string(), theirs: theirs.to_string(), bits: Vec::new() }
    }

    /// `most` has the bits that the number can have.
    pub(crate) fn number(name: &str, ours: Value, theirs: Value, most: Value) -> Self {
        let digits = (Value::BITS - (most | ours | theirs).leading_zeros()).div_ceil(4) as usize;
        let bits = (0..Value::BITS).rev().filter(|bit| (ours ^ theirs) >> bit & 1 == 1).collect();
        Self { bits, ..Self::text(name, in_hex(ours, digits), in_hex(theirs, digits)) }
    }
}
