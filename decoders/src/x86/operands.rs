//! The values that each kind of operand takes. Samples are plain: no high byte, scale, segment or `rip`.

use super::memory::{NARROW, SEGMENT};
use super::opcode::Admits;
use super::registers::{HIGH_BYTE, MM0, NONE, RBX, RDI, RIP, RSI, RSP, YMM0};
use crate::{Operand, Role};

/// `COUNT` words, `step` apart.
const fn words<const COUNT: usize>(first: u8, step: i64) -> [i64; COUNT] {
    let (mut words, mut index) = ([first as i64; COUNT], 0);
    while index < COUNT {
        words[index] += step * index as i64;
        index += 1;
    }
    words
}

/// A number of `bits`. Its role is set where it is used.
const fn number(name: &'static str, bits: usize, signed: bool) -> Operand {
    let operand = Operand::new(name, 'i', Role::Immediate);
    (if signed { operand.signed() } else { operand }).placed("iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii".split_at(bits).0)
}

const fn choice(name: &'static str, wording: &'static str, usual: &'static [i64], fits: fn(i64) -> bool) -> Operand {
    number(name, 12, false).only(wording, fits).usually(usual)
}

pub const fn fixed(value: u8) -> Operand {
    Operand::new("fixed", '-', Role::Mode).plus(value as i64)
}

fn is_vector(value: i64) -> bool {
    (i64::from(YMM0)..MM0.into()).contains(&value) && value % 4 == 0
}

/// The word in a base, if its segment is one that there is.
fn base(value: i64) -> Option<u8> {
    (value & SEGMENT != SEGMENT).then_some(value as u8)
}

const GENERALS: &[i64] = &words::<16>(0, 1);
const VECTORS: &[i64] = &words::<16>(YMM0, 4);

pub const GENERAL: Operand = choice("register", "a general register", GENERALS, |value| value < 16);
pub const BYTE: Operand =
    choice("register", "a byte register", GENERALS, |value| value < 16 || value & !3 == HIGH_BYTE);
pub const NOT_RAX: Operand =
    choice("register", "a general register but the first", &words::<15>(1, 1), |value| (1..16).contains(&value));
pub const VECTOR: Operand = choice("register", "a vector register", VECTORS, is_vector);
pub const MM: Operand = choice("register", "an MMX register", &words::<8>(MM0, 2), |value| {
    (i64::from(MM0)..i64::from(MM0) + 16).contains(&value) && value % 2 == 0
});
pub const STACK: Operand = number("st(i)", 3, false);

pub const BASE: Operand = choice("base", "a general register, `rip` or none", GENERALS, |value| {
    matches!(base(value), Some(..16 | NONE | RIP))
});
pub const GATHER_BASE: Operand =
    choice("base", "a general register or none", GENERALS, |value| matches!(base(value), Some(..16 | NONE)));
pub const NO_BASE: Operand = choice("base", "none", &[NONE as i64], |value| base(value) == Some(NONE));
pub const AT_RSI: Operand = choice("base", "`rsi`", &[RSI as i64], |value| base(value) == Some(RSI));
pub const AT_RDI: Operand = choice("base", "`rdi`", &[RDI as i64], |value| base(value) == Some(RDI));
pub const AT_RBX: Operand = choice("base", "`rbx`", &[RBX as i64], |value| base(value) == Some(RBX));
pub const AT_ES_RDI: Operand = choice("base", "`es:[rdi]`", &[RDI as i64], |value| value & !NARROW == RDI.into());

const INDEXES: [i64; 30] = {
    let mut indexes = [NONE as i64; 30];
    indexes.split_at_mut(16).0.copy_from_slice(GENERALS);
    indexes[RSP as usize] = NONE as i64;
    indexes
};
pub const INDEX: Operand = choice("index", "a general register but `rsp`, or none", &INDEXES, |value| {
    value == NONE.into() || value & !0x30f == 0 && value as u8 != RSP
});
pub const GATHER_INDEX: Operand = choice("index", "a vector register", VECTORS, |value| is_vector(value & !0x300));
pub const OFFSET: Operand = number("offset", 32, true);

/// For 1, 2, 4 and 8 bytes.
pub const SIGNED: [Operand; 4] = [
    number("imm8", 8, true),
    number("imm16", 16, true),
    number("imm32", 32, true),
    number("imm64", 32, true).unbounded(),
];
pub const UNSIGNED: [Operand; 2] = [number("imm8", 8, false), number("imm16", 16, false)];
pub const SHORT_TARGET: Operand = number("target", 8, true).plus(2);
pub const TARGET: Operand = number("target", 32, true).plus(5);

impl Admits {
    /// The values of [`super::Prefixes`] that have a meaning, as a set.
    pub const fn set(self) -> u8 {
        match self {
            Self::Nothing => 0b00_0001,
            Self::Lock => 0b10_1011,
            Self::Locked => 0b11_1111,
            Self::Release => 0b00_0101,
            Self::Repeat => 0b01_0101,
        }
    }

    pub const fn operand(self) -> Option<Operand> {
        macro_rules! prefixes {
            ($admits:ident, $wording:literal, $usual:expr) => {
                Some(
                    const {
                        choice("prefixes", $wording, &$usual, |value| {
                            value < 8 && Admits::$admits.set() >> value & 1 == 1
                        })
                    },
                )
            };
        }
        match self {
            Self::Nothing => None,
            Self::Lock => prefixes!(Lock, "`lock`, with or without a hint", [0, 0, 0, 0, 1, 1, 3, 5]),
            Self::Locked => prefixes!(Locked, "`lock` or a hint", [0, 0, 0, 1, 2, 3, 4, 5]),
            Self::Release => prefixes!(Release, "`xrelease`", [0, 0, 0, 0, 0, 0, 0, 2]),
            Self::Repeat => prefixes!(Repeat, "`rep` or `repne`", [0, 0, 2, 2, 4]),
        }
    }
}
