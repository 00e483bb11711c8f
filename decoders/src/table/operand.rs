//! An operand: its bits, the values that it takes, and what the instruction does with it.

use bitflags::bitflags;
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{Field, Pattern};
use crate::Random;
use crate::text::{Line, NUMBER, Notation, UNWRITTEN};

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

/// From the number in the bits to the value and back, where the two differ. Several numbers may give one value.
#[derive(Clone, Copy, Debug)]
struct Codec {
    decode: fn(i64) -> i64,
    encode: fn(i64) -> i64,
}

/// Something that follows from an instruction's shape (see [`Operand::SHAPE`]), such as the width of a register.
pub type View = fn(u32) -> i64;

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// As in the manual.
    pub name: &'static str,
    pub role: Role,
    pub field: Field,
    /// The value that a field of zeros stands for.
    pub bias: i64,
    pub notation: &'static Notation,
    pub view: Option<View>,
    codec: Option<Codec>,
    letter: u8,
    order: &'static str,
    signed: bool,
    unbounded: bool,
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
    /// The bits that a pattern marks with capitals: sizes and amounts that bear on each other, and so are chosen
    /// together. It comes first in its row, and its value is the word without the other operands. It is not written:
    /// they show it through their views, and parsing looks for the shape that gives all that it read.
    pub const SHAPE: Self = Self::new("shape", 'A', Role::Mode).written(&UNWRITTEN);

    /// Where the notation of an operand with bits of its own finds the view, above the value.
    pub const VIEW_SHIFT: u32 = 16;

    /// An unsigned operand in the bits that a row's pattern marks with `letter`.
    pub const fn new(name: &'static str, letter: char, role: Role) -> Self {
        let (letter, field, notation) = (letter as u8, Field::EMPTY, &NUMBER);
        let (view, codec, rule, signed, unbounded) = (None, None, None, false, false);
        Self {
            name,
            role,
            field,
            bias: 0,
            notation,
            view,
            codec,
            letter,
            order: "",
            signed,
            unbounded,
            rule,
            usual: &[],
        }
    }

    /// An operand that has no bits, and only shows `view`.
    pub const fn showing(name: &'static str, view: View) -> Self {
        Self::new(name, ' ', Role::Mode).viewed(view)
    }

    pub const fn viewed(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    pub const fn coded(self, decode: fn(i64) -> i64, encode: fn(i64) -> i64) -> Self {
        Self { codec: Some(Codec { decode, encode }), ..self }
    }

    pub const fn written(self, notation: &'static Notation) -> Self {
        Self { notation, ..self }
    }

    pub const fn signed(self) -> Self {
        Self { signed: true, ..self }
    }

    /// It takes any 64 bits, which lie outside the word.
    pub const fn unbounded(self) -> Self {
        Self { unbounded: true, ..self }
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

    pub fn is_usually(&self, value: i64) -> bool {
        self.usual.is_empty() || self.usual.contains(&value)
    }

    /// This operand as part of the row with `pattern`.
    pub const fn placed(self, pattern: &str) -> Self {
        if self.is_shape() {
            return Self { field: Field::capitals(pattern), bias: Pattern::new(pattern).bits as i64, ..self };
        }
        Self { field: Field::new(pattern, self.letter, self.order, self.signed), ..self }
    }

    pub const fn is_shape(&self) -> bool {
        self.letter == Self::SHAPE.letter
    }

    /// Whether it is nothing but a view.
    pub const fn only_shows(&self) -> bool {
        self.view.is_some() && self.letter == b' '
    }

    /// What the notation writes for `value`, in an instruction of this shape.
    #[inline]
    pub fn shown(&self, value: i64, shape: u32) -> i64 {
        match self.view {
            None => value,
            Some(view) if self.only_shows() => view(shape),
            Some(view) => value | view(shape) << Self::VIEW_SHIFT,
        }
    }

    #[inline(always)]
    pub fn extract(&self, word: u32) -> Option<i64> {
        Some(self.value(word)).filter(|&value| self.obeys_rule(value))
    }

    /// What the bits in `word` stand for, whether or not that fits.
    #[inline(always)]
    pub(crate) fn value(&self, word: u32) -> i64 {
        self.decoded(self.field.extract(word))
    }

    #[inline(always)]
    fn decoded(&self, number: i64) -> i64 {
        match self.codec {
            None => number + self.bias,
            Some(codec) => (codec.decode)(number + self.bias),
        }
    }

    /// The number in the bits for `value`, if it fits.
    #[inline]
    fn encoded(&self, value: i64) -> Option<i64> {
        let number = self.codec.map_or(value, |codec| (codec.encode)(value)).wrapping_sub(self.bias);
        let comes_back = || self.codec.is_none() || self.decoded(number) == value;
        ((self.field.holds(number) || self.unbounded) && comes_back() && self.obeys_rule(value)).then_some(number)
    }

    #[inline]
    pub fn insert(&self, value: i64) -> Option<u32> {
        self.encoded(value).map(|number| self.field.insert(number))
    }

    #[inline]
    pub fn fits(&self, value: i64) -> bool {
        self.encoded(value).is_some()
    }

    #[inline]
    fn obeys_rule(&self, value: i64) -> bool {
        self.rule.is_none_or(|rule| (rule.holds)(value))
    }

    /// Every value that fits, from the least.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let value = |number| Some(self.decoded(number)).filter(|&value| self.encoded(value) == Some(number));
        self.field.values().filter_map(value)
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
        let (min, max) = if self.unbounded { (i64::MIN, i64::MAX) } else { (self.field.min(), self.field.max()) };
        let step = self.field.step();
        loop {
            let draw = random.next_u64();
            let number = if is_number && draw >> 63 == 0 {
                let power = 1 << random.random_range(0..=max.max(1).ilog2());
                [0, step, -step, min, max, power, power - step, -power][draw as usize % 8]
            } else if self.unbounded {
                random.random()
            } else {
                self.field.extract(draw as u32)
            };
            let value = self.decoded(number);
            if self.fits(value) {
                return value;
            }
        }
    }
}
