//! Which results are still in host registers at each point of a trace.

use std::hint::select_unpredictable;

use super::kind::Source;
use crate::Isa;
use crate::machine::{Op, UNUSED, Writes};

/// The words whose values are in the cursor, or `UNUSED`.
#[derive(Clone, Copy)]
pub struct Forwarded {
    pub last: u8,
    pub previous: u8,
    pub last_float: u8,
    /// The form in which the cursor has `last_float`.
    float_source: Source,
}

impl Forwarded {
    pub const NONE: Self = Self { last: UNUSED, previous: UNUSED, last_float: UNUSED, float_source: Source::Registers };

    /// It does not branch, since a fuzzer's code is random and may run only once.
    #[inline]
    pub fn source<I: Isa>(self, word: u8) -> Source {
        let holders = [
            (self.last_float, self.float_source),
            (self.previous, Source::Previous),
            (self.last, Source::Last),
            (I::ZERO.unwrap_or(UNUSED), Source::Zero),
            (UNUSED, Source::Registers),
        ];
        holders.iter().fold(Source::Registers, |best, &(held, source)| select_unpredictable(held == word, source, best))
    }

    #[inline]
    pub fn after(mut self, op: &Op) -> Self {
        for word in [&mut self.last, &mut self.previous, &mut self.last_float] {
            *word = select_unpredictable(*word == op.also_writes, UNUSED, *word);
        }
        match op.writes {
            Writes::Nothing => self,
            Writes::Integer => Self { last: op.operands.d, previous: self.last, ..self },
            Writes::Float => Self { last_float: op.operands.d, float_source: Source::LastFloat, ..self },
            Writes::Single => Self { last_float: op.operands.d, float_source: Source::LastSingle, ..self },
            Writes::Several => Self::NONE,
        }
    }
}
