//! What lowering tells a meaning besides its operands. Flags are in the first word of `Extra`, and a hot kind has the
//! commonest as constants. The second word holds a rotation's mask, or else the operands that are no registers.

use crate::lanes::Int;
use crate::machine::{Hart, Input};

/// Set in every instruction, so that no signature is zero.
pub const ANY: u64 = 1;
/// `imm` stands in for `b`.
pub const IMMEDIATE: u64 = 1 << 1;
/// The mnemonic ends in a dot.
pub const RECORD: u64 = 1 << 2;
/// It has the suffix `o` (overflow, or round to odd) or `x` (inexact).
pub const SUFFIX: u64 = 1 << 3;
/// The address is written back.
pub const UPDATE: u64 = 1 << 4;
/// The access is big-endian.
pub const BIG: u64 = 1 << 5;
pub const SIGNATURE_BITS: u64 = (1 << 6) - 1;
/// An instruction of single precision that takes only singles, as those before VSX do.
pub const STRICT: u64 = 1 << 6;
pub const LINK: u64 = 1 << 7;
/// `imm` counts from this instruction.
pub const RELATIVE: u64 = 1 << 8;

/// From the first letters of the flags; a dot stands for [`RECORD`].
pub const fn signature(letters: &str) -> u64 {
    let (mut flags, mut rest) = (ANY, letters.as_bytes());
    while let [letter, after @ ..] = rest {
        flags |= match letter {
            b'i' => IMMEDIATE,
            b'.' => RECORD,
            b'u' => UPDATE,
            b'b' => BIG,
            _ => panic!("not a letter of a signature"),
        };
        rest = after;
    }
    flags
}

/// Whether it has any of `flags`.
#[inline(always)]
pub fn has<H: Hart>(flags: u64, hart: &H) -> bool {
    flags & if H::SIGNATURE != 0 && flags & !SIGNATURE_BITS == 0 { H::SIGNATURE } else { hart.extra()[0] } != 0
}

/// `b`, or the immediate that stands in for it.
#[inline(always)]
pub fn second(hart: &impl Hart) -> u64 {
    if has(IMMEDIATE, hart) { hart.imm() } else { hart.b() }
}

/// The low bits of a source. It does not matter if the others are undefined.
#[inline(always)]
pub fn low<T: Int>(input: Input, hart: &impl Hart) -> T {
    T::wrap(if hart.is_fast() { hart.input(input) } else { hart.read(hart.word(input), !0 >> (64 - T::BITS)) }.into())
}

#[inline(always)]
pub fn second_low<T: Int>(hart: &impl Hart) -> T {
    if has(IMMEDIATE, hart) { T::wrap(hart.imm().into()) } else { low(Input::B, hart) }
}

/// The operands that are neither registers nor suffixes, in the order of the text.
#[inline(always)]
pub fn numbers<const N: usize>(hart: &impl Hart) -> [u64; N] {
    std::array::from_fn(|at| hart.extra()[1] >> (16 * at) & 0xffff)
}

/// Writes some bits of a word that is never a destination.
#[inline(always)]
pub fn update(word: u8, mask: u64, bits: u64, hart: &mut impl Hart) {
    if hart.is_fast() {
        hart.put(word, hart.hidden(word) & !mask | bits & mask);
    } else {
        _ = hart.write(word, mask, bits);
    }
}
