//! The extended mnemonics of rotations. `n` is a count of bits, and `b` the first of them.

use super::fixed;
use crate::ppc::op::*;
use crate::ppc::rotate::{begin, end, mask, shift, width};
use crate::text::{Alias, NUMBER, Notation, lasting};
use crate::{FormId, Operand};

const fn n(view: fn(u32) -> i64) -> Operand {
    Operand::showing("n", view)
}

const fn b(view: fn(u32) -> i64) -> Operand {
    Operand::showing("b", view)
}

/// The rotation to the right.
fn right(shape: u32) -> i64 {
    -shift(shape) & (width(shape) - 1)
}

/// How many bits the mask has from its first to the end.
fn kept(shape: u32) -> i64 {
    width(shape) - begin(shape)
}

/// Whether the mask ends where the rotated bits that came round begin.
fn is_shift_left(shape: u32) -> bool {
    end(shape) == width(shape) - 1 - shift(shape)
}

const LEFT: &[Operand] = &[n(shift)];
const RIGHT: &[Operand] = &[n(right)];
const CLEARED_LEFT: &[Operand] = &[n(begin)];
const CLEARED_RIGHT: &[Operand] = &[n(|s| width(s) - 1 - end(s))];
const EXTRACT_LEFT: &[Operand] = &[n(|s| end(s) + 1), b(shift)];
const EXTRACT_RIGHT: &[Operand] = &[n(kept), b(|s| (shift(s) - kept(s)) & (width(s) - 1))];
const INSERT: &[Operand] = &[n(|s| mask(s).count_ones().into()), b(begin)];
const CLEAR_AND_SHIFT: &[Operand] = &[b(|s| begin(s) + shift(s)), n(shift)];
/// A word's mask as a number, in place of its two ends.
const MASK: &[Operand] = &[Operand::showing("mask", |s| (mask(s) as u32).into()).written(&Notation {
    parse: |parser| parser.number_in("the mask", i32::MIN.into()..=u32::MAX.into()).map(|it| it & 0xffff_ffff),
    ..NUMBER
})];

type Entry = (&'static str, &'static str, FormId, &'static [Operand], fn(u32) -> bool);

#[rustfmt::skip]
const PRINTED: &[Entry] = &[
    ("rotlwi", "n",  Rlwinm, LEFT,         |s| begin(s) == 0 && end(s) == 31),
    ("clrlwi", "n",  Rlwinm, CLEARED_LEFT, |s| shift(s) == 0 && end(s) == 31),
    ("slwi",   "n",  Rlwinm, LEFT,         |s| begin(s) == 0 && is_shift_left(s)),
    ("srwi",   "n",  Rlwinm, RIGHT,        |s| begin(s) == right(s) && end(s) == 31),
    ("rotlw",  "RB", Rlwnm,  &[],          |s| begin(s) == 0 && end(s) == 31),
    ("rotldi", "n",  Rldicl, LEFT,         |s| begin(s) == 0),
    ("clrldi", "n",  Rldicl, CLEARED_LEFT, |s| shift(s) == 0),
    ("srdi",   "n",  Rldicl, RIGHT,        |s| begin(s) == right(s)),
    ("sldi",   "n",  Rldicr, LEFT,         is_shift_left),
    ("rotld",  "RB", Rldcl,  &[],          |s| begin(s) == 0),
];

#[rustfmt::skip]
const READ: &[Entry] = &[
    ("rotrwi",   "n",        Rlwinm, RIGHT,           |s| begin(s) == 0 && end(s) == 31),
    ("clrrwi",   "n",        Rlwinm, CLEARED_RIGHT,   |s| shift(s) == 0 && begin(s) == 0),
    ("extlwi",   "n, b",     Rlwinm, EXTRACT_LEFT,    |s| begin(s) == 0),
    ("extrwi",   "n, b",     Rlwinm, EXTRACT_RIGHT,   |s| end(s) == 31),
    ("clrlslwi", "b, n",     Rlwinm, CLEAR_AND_SHIFT, is_shift_left),
    ("inslwi",   "n, b",     Rlwimi, INSERT,          |s| begin(s) <= end(s) && begin(s) == right(s)),
    ("insrwi",   "n, b",     Rlwimi, INSERT,          |s| begin(s) <= end(s) && is_shift_left(s)),
    ("rlwinm",   "SH, mask", Rlwinm, MASK,            |_| true),
    ("rlwimi",   "SH, mask", Rlwimi, MASK,            |_| true),
    ("rlwnm",    "RB, mask", Rlwnm,  MASK,            |_| true),
    ("rotrdi",   "n",        Rldicl, RIGHT,           |s| begin(s) == 0),
    ("extrdi",   "n, b",     Rldicl, EXTRACT_RIGHT,   |_| true),
    ("clrrdi",   "n",        Rldicr, CLEARED_RIGHT,   |s| shift(s) == 0),
    ("extldi",   "n, b",     Rldicr, EXTRACT_LEFT,    |_| true),
    ("clrlsldi", "b, n",     Rldic,  CLEAR_AND_SHIFT, |_| true),
    ("insrdi",   "n, b",     Rldimi, INSERT,          |s| begin(s) <= 63 - shift(s)),
];

pub fn all() -> Vec<Alias> {
    let mut all = Vec::new();
    for (entries, new) in [(PRINTED, Alias::printed as fn(_, _) -> _), (READ, Alias::read)] {
        for &(name, rest, form, views, holds) in entries {
            let alias =
                |dot, form| new(lasting(format!("{name}{dot} RA, RS, {rest}")), form).using(views).shaped(holds);
            // A word's rotation has a row of its own that records.
            let recording =
                if form < Rldicl { alias(".", FormId(form.0 + 1)) } else { alias(".", form).with(fixed(&[("Rc", 1)])) };
            all.extend([alias("", form), recording]);
        }
    }
    all
}
