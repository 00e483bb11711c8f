//! Vector operands. The manual numbers elements from the left, so its first is our last lane.

use super::state::{SAT, VSCR};
use crate::lanes::{Lane, Vector, map, zip, zip3};
use crate::machine::{Flow, Hart, Input};

pub type V = [u64; 2];

#[inline(always)]
pub fn read(input: Input, hart: &impl Hart) -> V {
    read_bits(input, !0, hart)
}

/// Only `mask` of each doubleword.
#[inline(always)]
pub fn read_bits(input: Input, mask: u64, hart: &impl Hart) -> V {
    [0, 1].map(|half| hart.read(hart.word(input).wrapping_add(half), mask))
}

/// One lane, whatever is undefined in the others.
#[inline(always)]
pub fn read_lane<T: Lane>(input: Input, index: usize, hart: &impl Hart) -> T {
    let wanted = V::ZERO.with_lane(index, crate::lanes::mask::<T>(true));
    [0, 1].map(|half| hart.read(hart.word(input).wrapping_add(half), wanted[usize::from(half)])).lane(index)
}

#[inline(always)]
pub fn whole(input: Input, hart: &impl Hart) -> u128 {
    read(input, hart).lane(0)
}

#[inline(always)]
pub fn set(value: V, hart: &mut impl Hart) -> Flow {
    (0..).zip(value).for_each(|(half, word)| hart.put(hart.word(Input::D).wrapping_add(half), word));
    Ok(())
}

#[inline(always)]
pub fn set_whole(value: u128, hart: &mut impl Hart) -> Flow {
    set(V::ZERO.with_lane(0, value), hart)
}

#[inline(always)]
pub fn set_partly(value: u128, undefined: u128, hart: &mut impl Hart) -> Flow {
    if undefined != 0 {
        hart.will_leave_open()?;
    }
    set_whole(value, hart)?;
    let words = (0..).zip(V::ZERO.with_lane(0, undefined));
    words.for_each(|(half, mask)| hart.leave_undefined(hart.word(Input::D) + half, mask));
    Ok(())
}

/// All of it is undefined if there is no value.
#[inline(always)]
pub fn set_if_defined(value: Option<u128>, hart: &mut impl Hart) -> Flow {
    set_partly(value.unwrap_or(0), if value.is_some() { 0 } else { !0 }, hart)
}

/// Doubleword 0. The other is undefined; ours is zero, as version 3.1 has it.
#[inline(always)]
pub fn set_scalar(bits: u64, hart: &mut impl Hart) -> Flow {
    hart.will_leave_open()?;
    let other = hart.word(Input::D).wrapping_sub(1);
    hart.put(other, 0);
    hart.leave_undefined(other, !0);
    hart.set_float(bits)
}

#[inline(always)]
pub fn unary<T: Lane>(hart: &mut impl Hart, operation: impl FnMut(T) -> T) -> Flow {
    set(map(read(Input::A, hart), operation), hart)
}

#[inline(always)]
pub fn binary<T: Lane>(hart: &mut impl Hart, operation: impl FnMut(T, T) -> T) -> Flow {
    set(zip(read(Input::A, hart), read(Input::B, hart), operation), hart)
}

#[inline(always)]
pub fn ternary<T: Lane>(hart: &mut impl Hart, operation: impl FnMut(T, T, T) -> T) -> Flow {
    set(zip3(read(Input::A, hart), read(Input::B, hart), read(Input::C, hart), operation), hart)
}

/// `operation` takes the first sources, and says whether it saturated.
#[inline(always)]
pub fn saturating<const N: usize>(hart: &mut impl Hart, operation: impl FnOnce([V; N], &mut bool) -> V) -> Flow {
    let mut saturated = false;
    let result = operation(std::array::from_fn(|at| read([Input::A, Input::B, Input::C][at], hart)), &mut saturated);
    hart.accrue(VSCR, SAT, SAT * u64::from(saturated));
    set(result, hart)
}

/// In a record form, says in field 6 whether the comparison held in all lanes, or in none.
#[inline(always)]
pub fn summarise(result: V, hart: &mut impl Hart) {
    use super::condition::{CR0, EQ, LT, write};
    if super::mode::has(super::mode::RECORD, hart) {
        write(CR0 + 6, 0xf, (LT * u64::from(result == [!0; 2])) | (EQ * u64::from(result == [0; 2])), hart);
    }
}
