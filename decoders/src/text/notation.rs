//! How a kind of operand is written.

use super::{Parser, Problem};
use crate::Operand;

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub place: Place,
    pub print: fn(i64, &mut String),
    pub parse: fn(&mut Parser) -> Result<i64, Problem>,
    /// Completes "it must be …".
    pub what_fits: fn(&Operand) -> String,
    /// The value of a last operand that is left out.
    pub omitted: Option<i64>,
}

/// Where an operand stands in its row's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the list, after a comma.
    Listed,
    /// In parentheses, straight after its offset if it has one.
    Base,
    /// At the end of the mnemonic.
    Suffix,
    /// Nowhere: it has one value.
    Implied,
}

pub const NUMBER: Notation = Notation {
    place: Place::Listed,
    print: print_decimal,
    parse: |parser| parser.number(),
    what_fits: Operand::range,
    omitted: None,
};

/// A label, or a number of bytes from this instruction.
pub const TARGET: Notation = Notation {
    parse: |parser| {
        let target = parser.expression()?;
        Ok(if target.is_address() { parser.distance_to(target) } else { target.number })
    },
    what_fits: |operand| format!("a label or a distance in bytes, {}", operand.range()),
    ..NUMBER
};

pub fn print_decimal(value: i64, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(value));
}

/// Appends `value` without `0x`, in at least `width` digits.
pub fn print_hex(value: u64, width: u32, out: &mut String) {
    let digits = (value.max(1).ilog2() / 4 + 1).max(width);
    out.extend((0..digits).rev().map(|digit| char::from(b"0123456789abcdef"[(value >> (4 * digit) & 15) as usize])));
}
