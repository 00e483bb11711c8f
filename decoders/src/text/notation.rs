//! How a kind of operand is written.

use super::{Line, Parser, Problem, Short};
use crate::Operand;

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub place: Place,
    pub print: Print,
    pub parse: fn(&mut Parser) -> Result<i64, Problem>,
    /// Completes "it must be …".
    pub what_fits: fn(&Operand) -> String,
    /// The value of a last operand that is left out.
    pub omitted: Option<i64>,
}

/// How a value becomes text. The usual ways need no call.
#[derive(Clone, Copy, Debug)]
pub enum Print {
    Decimal,
    /// A name for each value from 0.
    Names(&'static [Short<8>]),
    With(fn(i64, &mut Line)),
}

impl Print {
    #[inline(always)]
    pub fn append(self, value: i64, out: &mut Line) {
        match self {
            Self::Decimal => out.decimal(value),
            Self::Names(names) => out.push(names.get(value as usize).unwrap_or(const { &Short::new("?") })),
            Self::With(print) => print(value, out),
        }
    }
}

/// Where an operand stands in its row's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the list, after a comma.
    Listed,
    /// In parentheses, straight after its offset if it has one.
    Base,
    /// In the list, opening a square bracket that this text closes.
    Opening(&'static str),
    /// After a comma, within the open bracket.
    Inside,
    /// In square brackets, straight after the operand before it.
    Subscript,
    /// At the end of the mnemonic.
    Suffix,
    /// Nowhere: it has one value.
    Implied,
    /// Nowhere: other operands show it.
    Shown,
}

pub const NUMBER: Notation = Notation {
    place: Place::Listed,
    print: Print::Decimal,
    parse: |parser| parser.number(),
    what_fits: Operand::range,
    omitted: None,
};

pub const UNWRITTEN: Notation = Notation { place: Place::Shown, what_fits: |_| "a valid encoding".into(), ..NUMBER };

/// A label, or a number of bytes from this instruction.
pub const TARGET: Notation = Notation {
    parse: |parser| {
        let target = parser.expression()?;
        Ok(if target.is_address() { parser.distance_to(target) } else { target.number })
    },
    what_fits: |operand| format!("a label or a distance in bytes, {}", operand.range()),
    ..NUMBER
};
