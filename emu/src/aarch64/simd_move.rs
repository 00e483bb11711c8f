//! Advanced SIMD: copies, immediates and permutations.

use decoders::aarch64::registers::after;

use super::family::families;
use super::simd::*;
use crate::lanes::{self, Lane, Vector, from_fn, splat};
use crate::machine::{Flow, Hart, Input};

families! { super::structure::END, h;
    // The lane of the source is the index, and that of the destination is the amount.
    Dup <u8 u16 u32 u64> => set(h, splat(element::<T>(h, Input::A, Layout::of(h).index)));
    DupGeneral <u8 u16 u32 u64> => set(h, splat(h.a() as T));
    Ins <u8 u16 u32 u64> => insert(h, element::<T>(h, Input::A, Layout::of(h).index));
    InsGeneral <u8 u16 u32 u64> => insert(h, h.a() as T);
    // `extra` masks the width.
    ToGeneral <u8 u16 u32 u64 i8 i16 i32> => h.set(element::<T>(h, Input::A, Layout::of(h).index) as u64 & h.extra()[0]);

    // Here `extra` is the bits of each word of `a` to keep, and those to flip.
    Constant <u64> => {
        let [low, high] = a(h).map(|word| word & h.extra()[0] ^ h.extra()[1]);
        h.set_vector(h.word(Input::D), [low, if is_full(h) { high } else { 0 }]);
        h.nothing()
    };

    Uzp1 "uzp1" <u8 u16 u32 u64> => unzip::<T>(h, 0);
    Uzp2 "uzp2" <u8 u16 u32 u64> => unzip::<T>(h, 1);
    Trn1 "trn1" <u8 u16 u32 u64> => set(h, lanes::transpose::<T, _>(a(h), b(h), 0));
    Trn2 "trn2" <u8 u16 u32 u64> => set(h, lanes::transpose::<T, _>(a(h), b(h), 1));
    Zip1 "zip1" <u8 u16 u32 u64> => set(h, lanes::interleave::<T, _>(a(h), b(h), 0));
    Zip2 "zip2" <u8 u16 u32 u64> => {
        let upper = |[low, high]: V| [if is_full(h) { high } else { low >> 32 }, 0];
        set(h, lanes::interleave::<T, _>(upper(a(h)), upper(b(h)), 0))
    };
    Ext "ext" <u8> => {
        let (low, high) = adjoined(h);
        set(h, lanes::window(low, high, amount(h) as usize % 16))
    };
    // The amount is the length of the list.
    Tbl "tbl" <u8> => look_up(h, V::ZERO);
    Tbx "tbx" <u8> => look_up(h, d(h));
}

#[inline(always)]
fn insert<T: Lane>(hart: &mut impl Hart, value: T) -> Flow {
    let chosen = from_fn(|lane| lanes::mask::<T>(lane as u32 == amount(hart)));
    hart.set_vector(hart.word(Input::D), lanes::select(chosen, splat(value), d(hart)));
    Ok(())
}

#[inline(always)]
fn unzip<T: Lane>(hart: &mut impl Hart, parity: usize) -> Flow {
    let (low, high) = adjoined(hart);
    set(hart, lanes::deinterleave::<T, _>(low, high, parity))
}

#[inline(always)]
fn look_up(hart: &mut impl Hart, otherwise: V) -> Flow {
    let (first, length) = (hart.word(Input::A), 16 * amount(hart));
    let result = lanes::zip(b(hart), otherwise, |index: u8, otherwise| {
        let within = index % 64 * u8::from(u32::from(index) < length);
        let word = hart.read(after(first, within / 16) | (within / 8 % 2), !0);
        std::hint::select_unpredictable(u32::from(index) < length, (word >> (within % 8 * 8)) as u8, otherwise)
    });
    set(hart, result)
}
