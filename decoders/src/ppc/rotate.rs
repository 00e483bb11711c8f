//! Rotations under a mask. Their amounts are a shape, since each extended mnemonic shows them in its own way.

use super::operands::*;
use crate::Operand;
use crate::table::forms;

const SHAPE: Operand = Operand::SHAPE;
const SH: Operand = Operand::showing("SH", shift);
const MB: Operand = Operand::showing("MB", begin);
const ME: Operand = Operand::showing("ME", end);

forms! { rotate;
    [Base] {
        Rlwinm       "rlwinm"  "010101 ttttt aaaaa SSSSS BBBBB EEEEE 0"  [SHAPE, RA_RESULT, RS, SH, MB, ME];
        RlwinmRecord "rlwinm." "010101 ttttt aaaaa SSSSS BBBBB EEEEE 1"  [SHAPE, RA_RESULT, RS, SH, MB, ME];
        Rlwnm        "rlwnm"   "010111 ttttt aaaaa bbbbb BBBBB EEEEE 0"  [SHAPE, RA_RESULT, RS, RB, MB, ME];
        RlwnmRecord  "rlwnm."  "010111 ttttt aaaaa bbbbb BBBBB EEEEE 1"  [SHAPE, RA_RESULT, RS, RB, MB, ME];
        Rlwimi       "rlwimi"  "010100 ttttt aaaaa SSSSS BBBBB EEEEE 0"  [SHAPE, both(RA_RESULT), RS, SH, MB, ME];
        RlwimiRecord "rlwimi." "010100 ttttt aaaaa SSSSS BBBBB EEEEE 1"  [SHAPE, both(RA_RESULT), RS, SH, MB, ME];
        Rldicl       "rldicl"  "011110 ttttt aaaaa SSSSS BBBBBB 000 S r" [SHAPE, RECORD, RA_RESULT, RS, SH, MB];
        Rldicr       "rldicr"  "011110 ttttt aaaaa SSSSS EEEEEE 001 S r" [SHAPE, RECORD, RA_RESULT, RS, SH, ME];
        Rldic        "rldic"   "011110 ttttt aaaaa SSSSS BBBBBB 010 S r" [SHAPE, RECORD, RA_RESULT, RS, SH, MB];
        Rldimi       "rldimi"  "011110 ttttt aaaaa SSSSS BBBBBB 011 S r" [SHAPE, RECORD, both(RA_RESULT), RS, SH, MB];
        Rldcl        "rldcl"   "011110 ttttt aaaaa bbbbb BBBBBB 1000 r"  [SHAPE, RECORD, RA_RESULT, RS, RB, MB];
        Rldcr        "rldcr"   "011110 ttttt aaaaa bbbbb EEEEEE 1001 r"  [SHAPE, RECORD, RA_RESULT, RS, RB, ME];
    }
}

/// How many bits are rotated.
pub(super) fn width(shape: u32) -> i64 {
    if shape >> 26 == 30 { 64 } else { 32 }
}

pub fn shift(shape: u32) -> i64 {
    (shape >> 11 & 31 | if width(shape) == 64 { shape << 4 & 32 } else { 0 }).into()
}

pub(super) fn begin(shape: u32) -> i64 {
    (shape >> 6 & 31 | if width(shape) == 64 { shape & 32 } else { 0 }).into()
}

pub(super) fn end(shape: u32) -> i64 {
    if width(shape) == 64 { begin(shape) } else { (shape >> 1 & 31).into() }
}

/// The manual's `MASK`: ones from bit `first` to bit `last`, around the end if need be.
pub fn mask_from(first: u32, last: u32) -> u64 {
    let (from, to) = (u64::MAX >> first, u64::MAX << (63 - last));
    if first <= last { from & to } else { from | to }
}

pub fn mask(shape: u32) -> u64 {
    let (first, last) = match (width(shape), shape >> 1 & 15) {
        (32, _) => (begin(shape) + 32, end(shape) + 32),
        (_, 0 | 1 | 8) => (begin(shape), 63),
        (_, 2 | 3 | 9) => (0, end(shape)),
        _ => (begin(shape), 63 - shift(shape)),
    };
    mask_from(first as u32, last as u32)
}
