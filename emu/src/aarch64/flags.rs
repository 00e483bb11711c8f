//! NZCV. After a subtraction, which most are, its word only says so: a condition then compares the two sides.

use super::state::{LEFT, NZCV, RIGHT};
use crate::machine::{Effect, Hart};

pub const N: u64 = 1 << 31;
pub const Z: u64 = 1 << 30;
pub const C: u64 = 1 << 29;
pub const V: u64 = 1 << 28;

/// The flags are those of `LEFT - RIGHT`.
const COMPARED: u64 = 1;

/// For each condition, a bit for each value of the flags in which it holds: the manual's `ConditionHolds`.
pub const TABLES: [u16; 16] = {
    let (n, z, c, v) = (0xff00, 0xf0f0, 0xcccc, 0xaaaa_u16);
    let (hi, ge) = (c & !z, !(n ^ v));
    [z, !z, c, !c, n, !n, v, !v, hi, !hi, ge, !ge, ge & !z, !ge | z, !0, !0]
};

#[inline(always)]
pub fn of(negative: bool, zero: bool, carry: bool, overflow: bool) -> u64 {
    (u64::from(negative) << 3 | u64::from(zero) << 2 | u64::from(carry) << 1 | u64::from(overflow)) << 28
}

/// The flags, without a word to an observer.
#[inline(always)]
pub fn settled(hart: &impl Hart) -> u64 {
    match hart.hidden(NZCV.word) {
        COMPARED => {
            let (left, right) = (hart.hidden(LEFT), hart.hidden(RIGHT));
            let (difference, overflow) = (left as i64).overflowing_sub(right as i64);
            of(difference < 0, left == right, left >= right, overflow)
        }
        flags => flags,
    }
}

#[inline(always)]
pub fn get(hart: &impl Hart, mask: u64) -> u64 {
    hart.read(NZCV.word, mask);
    settled(hart) & mask
}

#[inline(always)]
pub fn set(hart: &mut impl Hart, flags: u64) {
    hart.put(NZCV.word, flags);
}

/// Sets only some.
#[inline(always)]
pub fn update(hart: &mut impl Hart, mask: u64, flags: u64) {
    hart.record(Effect::Write { word: NZCV.word, mask });
    hart.set_hidden(NZCV.word, settled(hart) & !mask | flags & mask);
}

/// Sets the flags of `left - right`. Narrower values must be at the top of their words.
#[inline(always)]
pub fn compare(hart: &mut impl Hart, left: u64, right: u64) {
    compare_if(hart, true, left, right, 0);
}

/// The same if `holds`, or else sets the flags to `otherwise`.
#[inline(always)]
pub fn compare_if(hart: &mut impl Hart, holds: bool, left: u64, right: u64, otherwise: u64) {
    hart.set_hidden(LEFT, left);
    hart.set_hidden(RIGHT, right);
    set(hart, std::hint::select_unpredictable(holds, COMPARED, otherwise));
}

/// Whether the condition with this one of [`TABLES`] holds.
#[inline(always)]
pub fn satisfy(hart: &impl Hart, table: u16) -> bool {
    observe(hart, table);
    u32::from(table) >> (settled(hart) >> 28 & 15) & 1 == 1
}

/// The same of a condition that is a constant.
#[inline(always)]
pub fn hold<const CONDITION: usize>(hart: &impl Hart) -> bool {
    if hart.hidden(NZCV.word) != COMPARED {
        return satisfy(hart, TABLES[CONDITION]);
    }
    observe(hart, TABLES[CONDITION]);
    let (left, right) = (hart.hidden(LEFT), hart.hidden(RIGHT));
    let holds = match CONDITION / 2 {
        0 => left == right,
        1 => left >= right,
        2 => (left.wrapping_sub(right) as i64) < 0,
        3 => (left as i64).checked_sub(right as i64).is_none(),
        4 => left > right,
        5 => left as i64 >= right as i64,
        _ => left as i64 > right as i64,
    };
    holds == CONDITION.is_multiple_of(2)
}

/// Tells of the flags that a condition depends on.
#[inline(always)]
fn observe(hart: &impl Hart, table: u16) {
    let matters = |distance: u16, where_clear: u16| (table ^ table >> distance) & where_clear != 0;
    hart.read(NZCV.word, of(matters(8, 0x00ff), matters(4, 0x0f0f), matters(2, 0x3333), matters(1, 0x5555)));
}
