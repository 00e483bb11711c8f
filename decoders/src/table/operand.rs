//! An operand: its bits, the values that it takes, and what the instruction does with it.

use bitflags::bitflags;
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::Field;
use crate::Random;
use crate::text::{Line, NUMBER, Notation};

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Access: u8 {
        const READ = 1;
        const WRITE = 2;
    }
}

/// What an instruction takes the bits of a register for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    Integer,
    /// An integer whose upper half is in the next register.
    Pair,
    Float {
        bits: u8,
    },
    /// Lanes that are floats of so many bits, or integers if that is zero.
    Vector {
        float_bits: u8,
    },
    /// The base of an access to memory. An `aligned` one may trap unless it is.
    Address {
        bytes: u16,
        aligned: bool,
    },
    /// Added to the base, after whatever the ISA does to it.
    Index,
    /// The base of an indirect jump.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The low byte of the value numbers a register's first word; any higher bits are the ISA's own. An ISA's register
    /// files share one range of numbers.
    Register(Access, Data),
    Immediate,
    /// Added to the instruction's [`Data::Address`] or [`Data::Code`] register.
    Offset,
    /// The distance in bytes from this instruction to the one that it jumps to.
    Target,
    /// The distance in bytes from this instruction to so many bytes that it loads.
    Literal(u8),
    /// Picks a variant of the operation, such as a rounding mode.
    Mode,
}

/// A condition on an operand beyond the width of its field. Encodings that break it belong to another row, or to none.
#[derive(Clone, Copy, Debug)]
struct Rule {
    holds: fn(i64) -> bool,
    /// Completes "it must be …".
    wording: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// As in the manual.
    pub name: &'static str,
    pub role: Role,
    pub field: Field,
    /// The value that a field of zeros stands for.
    pub bias: i64,
    pub notation: &'static Notation,
    letter: u8,
    order: &'static str,
    signed: bool,
    rule: Option<Rule>,
    usual: &'static [i64],
}

/// A value that an operand cannot take.
#[derive(Clone, Debug, thiserror::Error)]
#[error("operand {} ({}) cannot be {value}: it must be {}", .position + 1, .operand.name, .operand.what_fits())]
pub struct OperandError {
    /// Among the row's operands, from 0.
    pub position: usize,
    pub operand: &'static Operand,
    pub value: i64,
}

impl Operand {
    /// An unsigned operand in the bits that a row's pattern marks with `letter`.
    pub const fn new(name: &'static str, letter: char, role: Role) -> Self {
        let (letter, field, notation) = (letter as u8, Field::EMPTY, &NUMBER);
        Self { name, role, field, bias: 0, notation, letter, order: "", signed: false, rule: None, usual: &[] }
    }

    pub const fn written(self, notation: &'static Notation) -> Self {
        Self { notation, ..self }
    }

    pub const fn signed(self) -> Self {
        Self { signed: true, ..self }
    }

    /// Which bits of the value the pattern holds, from the left: `"12|10:5|4:1|11"`.
    pub const fn bits(self, order: &'static str) -> Self {
        Self { order, ..self }
    }

    pub const fn plus(self, bias: i64) -> Self {
        Self { bias: self.bias + bias, ..self }
    }

    pub const fn only(self, wording: &'static str, holds: fn(i64) -> bool) -> Self {
        Self { rule: Some(Rule { holds, wording }), ..self }
    }

    /// The values to sample, where most of the others have no portable meaning.
    pub const fn usually(self, usual: &'static [i64]) -> Self {
        Self { usual, ..self }
    }

    /// This operand as part of the row with `pattern`.
    pub const fn placed(self, pattern: &str) -> Self {
        Self { field: Field::new(pattern, self.letter, self.order, self.signed), ..self }
    }

    #[inline(always)]
    pub fn extract(&self, word: u32) -> Option<i64> {
        Some(self.value(word)).filter(|&value| self.obeys_rule(value))
    }

    /// What the bits in `word` stand for, whether or not that fits.
    #[inline(always)]
    pub(crate) fn value(&self, word: u32) -> i64 {
        self.field.extract(word) + self.bias
    }

    #[inline]
    pub fn insert(&self, value: i64) -> Option<u32> {
        self.fits(value).then(|| self.field.insert(value - self.bias))
    }

    #[inline]
    pub fn fits(&self, value: i64) -> bool {
        self.field.holds(value.wrapping_sub(self.bias)) && self.obeys_rule(value)
    }

    #[inline]
    fn obeys_rule(&self, value: i64) -> bool {
        self.rule.is_none_or(|rule| (rule.holds)(value))
    }

    /// Every value that fits, from the least.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let held = (self.field.min()..=self.field.max()).step_by(self.field.step() as usize);
        held.map(|value| value + self.bias).filter(|&value| self.fits(value))
    }

    pub fn text(&self, value: i64) -> String {
        let mut text = String::new();
        Line::append_to(&mut text, |line| self.notation.print.append(value, line));
        text
    }

    /// Completes "it must be …".
    pub fn what_fits(&self) -> String {
        (self.notation.what_fits)(self)
    }

    /// What fits, as a list.
    pub fn choices(&self) -> String {
        let texts: Vec<_> = self.values().map(|value| self.text(value)).collect();
        format!("{}{}", if texts.len() > 1 { "one of " } else { "" }, texts.join(", "))
    }

    /// What fits, as a range of numbers.
    pub fn range(&self) -> String {
        let (min, max, step) = (self.field.min() + self.bias, self.field.max() + self.bias, self.field.step());
        let multiple = if step > 1 { format!("a multiple of {step} ") } else { String::new() };
        format!("{multiple}from {min} to {max}{}", self.condition())
    }

    /// What a value must be besides fitting the field, as the end of a sentence.
    pub fn condition(&self) -> String {
        self.rule.map(|rule| format!(", and {}", rule.wording)).unwrap_or_default()
    }

    /// A value that fits. Half of all numbers are at an edge: of the range, of a power of two, or zero.
    pub fn sample(&self, random: &mut Random) -> i64 {
        if let Some(&value) = self.usual.choose(random) {
            return value;
        }
        let is_number = matches!(self.role, Role::Immediate | Role::Offset | Role::Target | Role::Literal(_));
        let (min, max, step) = (self.field.min(), self.field.max(), self.field.step());
        loop {
            let draw = random.next_u64();
            let value = if is_number && draw >> 63 == 0 {
                let power = 1 << random.random_range(0..=max.max(1).ilog2());
                [0, step, -step, min, max, power, power - step, -power][draw as usize % 8]
            } else {
                self.field.extract(draw as u32)
            };
            if self.fits(value + self.bias) {
                return value + self.bias;
            }
        }
    }
}
