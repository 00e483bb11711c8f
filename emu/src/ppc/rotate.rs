//! Rotations under a mask, and shifts.

use decoders::ppc::Ppc64le;

use super::fixed::{finish, set_carry};
use super::mode::{low, second_low};
use super::op;
use crate::lanes::{Int, mask};
use crate::machine::{Hart, Input, meanings};

meanings! { Ppc64le, h;
    Rlwinm => finish(rotated_word(h) & h.extra()[1], h);
    Rldicl => finish(rotated(h) & h.extra()[1], h);
    Rlwimi => finish(inserted(rotated_word(h), h), h);
    Rldimi => finish(inserted(rotated(h), h), h);

    Slw<u32> Sld<u64> => finish(low::<T>(Input::A, h).unbounded_shl(count::<T>(h)).wide() as u64, h);
    Srw<u32> Srd<u64> => finish(low::<T>(Input::A, h).unbounded_shr(count::<T>(h)).wide() as u64, h);
    Sraw<i32> Srad<i64> => {
        let (value, count) = (low::<T>(Input::A, h), count::<T>(h));
        let result = value.unbounded_shr(count);
        set_carry(mask((value < 0) & (result.unbounded_shl(count) != value)), h);
        finish(result as u64, h)
    };
    Extswsli => finish((low::<i32>(Input::A, h) as u64) << h.imm(), h);
}

#[inline(always)]
fn rotated(hart: &impl Hart) -> u64 {
    hart.a().rotate_left(second_low(hart))
}

/// Both halves hold the word.
#[inline(always)]
fn rotated_word(hart: &impl Hart) -> u64 {
    let word = u64::from(low::<u32>(Input::A, hart).rotate_left(second_low(hart)));
    word << 32 | word
}

#[inline(always)]
fn inserted(bits: u64, hart: &impl Hart) -> u64 {
    bits & hart.extra()[1] | hart.b() & !hart.extra()[1]
}

/// It has one bit more than the width needs.
#[inline(always)]
fn count<T>(hart: &impl Hart) -> u32 {
    second_low::<u32>(hart) % (16 * size_of::<T>() as u32)
}
