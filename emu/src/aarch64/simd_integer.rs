//! Advanced SIMD: integers. `T` is the narrowest lane, and `i128` stands for the manual's unbounded integers.

use super::family::families;
use super::simd::*;
use crate::crypto::carryless_product;
use crate::float::arm::{unsigned_reciprocal_estimate, unsigned_reciprocal_root_estimate};
use crate::lanes::{self, Int, Lane, Vector, from_fn, map, mask, pairwise, reverse, select, widen, zip, zip3};
use crate::machine::{Flow, Hart};

families! { super::simd_move::END, h;
    And "and" <u64> => same(h, |a: T, b| a & b);
    Bic "bic" <u64> => same(h, |a: T, b| a & !b);
    Orr "orr" <u64> => same(h, |a: T, b| a | b);
    Orn "orn" "not" <u64> => same(h, |a: T, b| a | !b);
    Eor "eor" <u64> => same(h, |a: T, b| a ^ b);
    Bsl "bsl" <u64> => set(h, select(d(h), a(h), b(h)));
    Bit "bit" <u64> => set(h, select(b(h), a(h), d(h)));
    Bif "bif" <u64> => set(h, select(b(h), d(h), a(h)));

    Add "add" <u8 u16 u32 u64> => same(h, T::wrapping_add);
    Sub "sub" "neg" <u8 u16 u32 u64> => same(h, T::wrapping_sub);
    Abs | "abs" <i8 i16 i32 i64> => set(h, map(a(h), T::wrapping_abs));
    Hadd "uhadd" | "shadd" <u8 u16 u32 i8 i16 i32> => same(h, |a: T, b| T::wrap((a.wide() + b.wide()) >> 1));
    Rhadd "urhadd" | "srhadd" <u8 u16 u32 i8 i16 i32> => same(h, |a: T, b| T::wrap((a.wide() + b.wide() + 1) >> 1));
    Hsub "uhsub" | "shsub" <u8 u16 u32 i8 i16 i32> => same(h, |a: T, b| T::wrap((a.wide() - b.wide()) >> 1));
    Max "umax" | "smax" <u8 u16 u32 i8 i16 i32> => same(h, T::max);
    Min "umin" | "smin" <u8 u16 u32 i8 i16 i32> => same(h, T::min);
    Abd "uabd" | "sabd" <u8 u16 u32 i8 i16 i32> => set(h, zip(a(h), b(h), T::abs_diff));
    Aba "uaba" | "saba" <u8 u16 u32 i8 i16 i32> =>
        set(h, zip3(d(h), a(h), b(h), |d: T, a, b| d.wrapping_add(a.abs_diff(b) as T)));
    Mul "mul" <u8 u16 u32> => set(h, zip(a(h), factor::<T>(h), T::wrapping_mul));
    Mla "mla" <u8 u16 u32> => set(h, zip3(d(h), a(h), factor::<T>(h), |d: T, a, b| d.wrapping_add(a.wrapping_mul(b))));
    Mls "mls" <u8 u16 u32> => set(h, zip3(d(h), a(h), factor::<T>(h), |d: T, a, b| d.wrapping_sub(a.wrapping_mul(b))));
    Pmul "pmul" <u8> => same(h, |a: T, b| byte_product(a, b) as T);
    Dot "udot" | "sdot" <u8 i8> => {
        let (a, b, d) = (a(h), factor::<u32>(h), d(h));
        let product = |at| (i32::from(a.lane::<T>(at)) * i32::from(b.lane::<T>(at))) as u32;
        set(h, from_fn(|lane| (4 * lane..4 * lane + 4).map(product).fold(d.lane(lane), u32::wrapping_add)))
    };

    Cmeq "cmeq" <u8 u16 u32 u64> => same(h, |a: T, b| mask(a == b));
    Cmtst "cmtst" <u8 u16 u32 u64> => same(h, |a: T, b| mask(a & b != 0));
    Cmgt "cmhi" | "cmgt" "cmlt" <u8 u16 u32 u64 i8 i16 i32 i64> => same(h, |a: T, b| mask(a > b));
    Cmge "cmhs" | "cmge" "cmle" <u8 u16 u32 u64 i8 i16 i32 i64> => same(h, |a: T, b| mask(a >= b));

    Qadd "uqadd" | "sqadd" <u8 u16 u32 u64 i8 i16 i32 i64> => saturated::<T>(h, b(h), |a, b| a + b);
    Qsub "uqsub" | "sqsub" "sqneg" <u8 u16 u32 u64 i8 i16 i32 i64> => saturated::<T>(h, b(h), |a, b| a - b);
    Qabs | "sqabs" <i8 i16 i32 i64> => saturated::<T>(h, b(h), |a, _| a.abs());
    // The addend has the other signedness.
    Suqadd | "suqadd" <i8 i16 i32 i64> => saturated::<T>(h, d(h), |a, d| d + (a & ((1 << T::BITS) - 1)));
    Usqadd "usqadd" <u8 u16 u32 u64> => saturated::<T>(h, d(h), |a, d| d + (a as T).cast_signed().wide());
    Qdmulh | "sqdmulh" <i16 i32> => saturated::<T>(h, factor::<T>(h), |a, b| (2 * a * b) >> T::BITS);
    Qrdmulh | "sqrdmulh" <i16 i32> => saturated::<T>(h, factor::<T>(h), |a, b| shifted_right(2 * a * b, T::BITS, true));
    Qrdmlah | "sqrdmlah" <i16 i32> => accumulate_high::<T>(h, 2);
    Qrdmlsh | "sqrdmlsh" <i16 i32> => accumulate_high::<T>(h, -2);

    Shl "shl" <u8 u16 u32 u64> => set(h, map(a(h), |a: T| a.wrapping_shl(amount(h))));
    Shr "ushr" | "sshr" <u8 u16 u32 u64 i8 i16 i32 i64> =>
        set(h, map(a(h), |a: T| a.wrapping_shr(amount(h).wrapping_sub(1)) >> 1));
    Sra "usra" | "ssra" <u8 u16 u32 u64 i8 i16 i32 i64> =>
        set(h, zip(d(h), a(h), |d: T, a| d.wrapping_add(a.wrapping_shr(amount(h).wrapping_sub(1)) >> 1)));
    Rshr "urshr" | "srshr" <u8 u16 u32 u64 i8 i16 i32 i64> =>
        set(h, map(a(h), |a: T| T::wrap(shifted_right(a.wide(), amount(h), true))));
    Rsra "ursra" | "srsra" <u8 u16 u32 u64 i8 i16 i32 i64> =>
        set(h, zip(d(h), a(h), |d: T, a| T::wrap(d.wide() + shifted_right(a.wide(), amount(h), true))));
    Sli "sli" <u8 u16 u32 u64> => insert(h, T::wrapping_shl);
    Sri "sri" <u8 u16 u32 u64> => insert(h, T::unbounded_shr);
    Shift "ushl" | "sshl" <u8 u16 u32 u64 i8 i16 i32 i64> => same(h, |a: T, b| T::wrap(shifted::<T>(a.wide(), b.wide(), false)));
    Rshl "urshl" | "srshl" <u8 u16 u32 u64 i8 i16 i32 i64> => same(h, |a: T, b| T::wrap(shifted::<T>(a.wide(), b.wide(), true)));
    Qshl "uqshl" | "sqshl" <u8 u16 u32 u64 i8 i16 i32 i64> => saturated::<T>(h, amounts(h), |a, b| shifted::<T>(a, b, false));
    Qrshl "uqrshl" | "sqrshl" <u8 u16 u32 u64 i8 i16 i32 i64> => saturated::<T>(h, b(h), |a, b| shifted::<T>(a, b, true));
    Qshlu "sqshlu" <u8 u16 u32 u64> =>
        saturated::<T>(h, amounts(h), |a, b| shifted::<T>((a as T).cast_signed().wide(), b, false));

    Clz "clz" <u8 u16 u32> => set(h, map(a(h), |a: T| a.leading_zeros() as T));
    Cls | "cls" <i8 i16 i32> => set(h, map(a(h), |a: T| (a ^ a >> (T::BITS - 1)).leading_zeros() as T - 1));
    Cnt "cnt" <u8> => set(h, map(a(h), |a: T| a.count_ones() as T));
    Rbit "rbit" <u8> => set(h, map(a(h), T::reverse_bits));
    Rev16 "rev16" <u8> => set(h, reverse::<T, _>(a(h), 2));
    Rev32 "rev32" <u8 u16> => set(h, reverse::<T, _>(a(h), 4 / size_of::<T>()));
    Rev64 "rev64" <u8 u16 u32> => set(h, reverse::<T, _>(a(h), 8 / size_of::<T>()));
    Urecpe "urecpe" <u32> => set(h, map(a(h), unsigned_reciprocal_estimate));
    Ursqrte "ursqrte" <u32> => set(h, map(a(h), unsigned_reciprocal_root_estimate));

    Addp "addp" <u8 u16 u32 u64> => pairs(h, T::wrapping_add);
    Maxp "umaxp" | "smaxp" <u8 u16 u32 i8 i16 i32> => pairs(h, T::max);
    Minp "uminp" | "sminp" <u8 u16 u32 i8 i16 i32> => pairs(h, T::min);
    Addlp "uaddlp" | "saddlp" <u8 u16 u32 i8 i16 i32> => set(h, pair_sums::<T>(a(h)));
    Adalp "uadalp" | "sadalp" <u8 u16 u32 i8 i16 i32> => set(h, zip(d(h), pair_sums::<T>(a(h)), Wide::<T>::wrapping_add));
    Addv "addv" <u8 u16 u32> => across(h, 0, |a: T| a, T::wrapping_add);
    Addlv "uaddlv" | "saddlv" <u8 u16 u32 i8 i16 i32> => across::<T, _>(h, 0, Wide::<T>::from, Wide::<T>::wrapping_add);
    Maxv "umaxv" | "smaxv" <u8 u16 u32 i8 i16 i32> => across(h, T::MIN, |a: T| a, T::max);
    Minv "uminv" | "sminv" <u8 u16 u32 i8 i16 i32> => across(h, T::MAX, |a: T| a, T::min);

    Addl "uaddl" | "saddl" <u8 u16 u32 i8 i16 i32> => set(h, long::<T>(h, |a, b| a + b));
    Subl "usubl" | "ssubl" <u8 u16 u32 i8 i16 i32> => set(h, long::<T>(h, |a, b| a.wrapping_sub(b)));
    Addw "uaddw" | "saddw" <u8 u16 u32 i8 i16 i32> => set(h, zip(a(h), widened::<T>(h, b(h)), Wide::<T>::wrapping_add));
    Subw "usubw" | "ssubw" <u8 u16 u32 i8 i16 i32> => set(h, zip(a(h), widened::<T>(h, b(h)), Wide::<T>::wrapping_sub));
    Abdl "uabdl" | "sabdl" <u8 u16 u32 i8 i16 i32> => set(h, long::<T>(h, |a, b| a.abs_diff(b) as _));
    Abal "uabal" | "sabal" <u8 u16 u32 i8 i16 i32> =>
        set(h, zip(d(h), long::<T>(h, |a, b| a.abs_diff(b) as _), Wide::<T>::wrapping_add));
    Mull "umull" | "smull" <u8 u16 u32 i8 i16 i32> => set(h, long::<T>(h, |a, b| a * b));
    Mlal "umlal" | "smlal" <u8 u16 u32 i8 i16 i32> => set(h, zip(d(h), long::<T>(h, |a, b| a * b), Wide::<T>::wrapping_add));
    Mlsl "umlsl" | "smlsl" <u8 u16 u32 i8 i16 i32> => set(h, zip(d(h), long::<T>(h, |a, b| a * b), Wide::<T>::wrapping_sub));
    Shll "ushll" "shll" | "sshll" <u8 u16 u32 i8 i16 i32> =>
        set(h, map(widened::<T>(h, a(h)), |a: Wide<T>| a.wrapping_shl(amount(h))));
    Pmull "pmull" <u8 u64> => set(h, long::<T>(h, |a, b| match T::BITS {
        8 => byte_product(a as u8, b as u8) as _,
        _ => carryless_product(a as u64, b as u64) as _,
    }));
    Qdmull | "sqdmull" <i16 i32> => doubled_product::<T>(h, V::ZERO, 1);
    Qdmlal | "sqdmlal" <i16 i32> => doubled_product::<T>(h, d(h), 1);
    Qdmlsl | "sqdmlsl" <i16 i32> => doubled_product::<T>(h, d(h), -1);

    Addhn "addhn" <u8 u16 u32> => high_halves::<T>(h, zip(a(h), b(h), Wide::<T>::wrapping_add), false);
    Raddhn "raddhn" <u8 u16 u32> => high_halves::<T>(h, zip(a(h), b(h), Wide::<T>::wrapping_add), true);
    Subhn "subhn" <u8 u16 u32> => high_halves::<T>(h, zip(a(h), b(h), Wide::<T>::wrapping_sub), false);
    Rsubhn "rsubhn" <u8 u16 u32> => high_halves::<T>(h, zip(a(h), b(h), Wide::<T>::wrapping_sub), true);
    // To extract is to shift by nothing.
    Shrn "shrn" "xtn" <u8 u16 u32> => set_half(h, lanes::narrow(a(h), V::ZERO, |a: Wide<T>| a.wrapping_shr(amount(h)) as T));
    Rshrn "rshrn" <u8 u16 u32> =>
        set_half(h, lanes::narrow(a(h), V::ZERO, |a: Wide<T>| T::wrap(shifted_right(a.wide(), amount(h), true))));
    Qshrn "uqshrn" "uqxtn" | "sqshrn" "sqxtn" <u8 u16 u32 i8 i16 i32> => narrowed::<T>(h, Int::wide, false);
    Qrshrn "uqrshrn" | "sqrshrn" <u8 u16 u32 i8 i16 i32> => narrowed::<T>(h, Int::wide, true);
    Qshrun "sqshrun" "sqxtun" <u8 u16 u32> => narrowed::<T>(h, |a| a.cast_signed().wide(), false);
    Qrshrun "sqrshrun" <u8 u16 u32> => narrowed::<T>(h, |a| a.cast_signed().wide(), true);
}

#[inline(always)]
fn same<T: Lane>(hart: &mut impl Hart, operation: impl FnMut(T, T) -> T) -> Flow {
    set(hart, zip(a(hart), b(hart), operation))
}

/// Of `a` and `second`.
#[inline(always)]
fn saturated<T: Int>(hart: &mut impl Hart, second: V, operation: impl Fn(i128, i128) -> i128) -> Flow {
    let a = a(hart);
    let result = saturating::<T>(hart, |lane, _| operation(a.lane::<T>(lane).wide(), second.lane::<T>(lane).wide()));
    set(hart, result)
}

#[inline(always)]
fn accumulate_high<T: Int>(hart: &mut impl Hart, times: i128) -> Flow {
    let operands = [d(hart), a(hart), factor::<T>(hart)];
    let result = saturating::<T>(hart, |lane, _| {
        let at = |operand: usize| operands[operand].lane::<T>(lane).wide();
        shifted_right((at(0) << T::BITS) + times * at(1) * at(2), T::BITS, true)
    });
    set(hart, result)
}

/// By less than 128 bits.
#[inline(always)]
fn shifted_right(value: i128, amount: u32, rounds: bool) -> i128 {
    (value + (i128::from(rounds).wrapping_shl(amount) >> 1)).wrapping_shr(amount)
}

/// Left by the low byte of `amount`, or right if that is negative. A longer shift than those made here gives the same
/// low bits, and saturates alike.
#[inline(always)]
fn shifted<T: Int>(value: i128, amount: i128, rounds: bool) -> i128 {
    match i32::from(amount as i8) {
        amount @ ..0 => shifted_right(value, amount.unsigned_abs().min(T::BITS + 1), rounds),
        amount if amount as u32 >= T::BITS => value.signum() << (T::BITS + 1),
        amount => value.wrapping_shl(amount as u32),
    }
}

/// `b`, or the immediate in the low byte of every lane.
#[inline(always)]
fn amounts(hart: &impl Hart) -> V {
    if Layout::of(hart).has(Layout::IMMEDIATE) { lanes::splat(amount(hart) as u8) } else { b(hart) }
}

/// The destination keeps the bits that `shift` empties.
#[inline(always)]
fn insert<T: Lane>(hart: &mut impl Hart, shift: impl Fn(T, u32) -> T) -> Flow {
    let shifted = |vector| map(vector, |lane| shift(lane, amount(hart)));
    set(hart, select(shifted([!0; 2]), shifted(a(hart)), d(hart)))
}

#[inline(always)]
fn byte_product(a: u8, b: u8) -> u16 {
    (0..8).fold(0, |product, bit| product ^ (u16::from(a) * u16::from(b & 1 << bit)))
}

#[inline(always)]
fn pairs<T: Lane>(hart: &mut impl Hart, operation: impl FnMut(T, T) -> T) -> Flow {
    let (low, high) = adjoined(hart);
    set(hart, pairwise(low, high, operation))
}

#[inline(always)]
fn pair_sums<T: Narrow<Wide: Int> + Int>(a: V) -> V {
    from_fn(|lane| T::Wide::wrap(a.lane::<T>(2 * lane).wide() + a.lane::<T>(2 * lane + 1).wide()))
}

/// `neutral` stands for the lanes that a short vector lacks.
#[inline(always)]
fn across<T: Lane, R: Lane>(
    hart: &mut impl Hart,
    neutral: T,
    convert: impl Fn(T) -> R,
    combine: impl Fn(R, R) -> R,
) -> Flow {
    let [low, high] = a(hart);
    let all = [low, if is_full(hart) { high } else { lanes::splat::<T, [u64; 1]>(neutral)[0] }];
    let result = (0..V::count::<T>()).map(|lane| convert(all.lane(lane))).fold(convert(neutral), combine);
    set(hart, V::ZERO.with_lane(0, result))
}

#[inline(always)]
fn widened<T: Narrow<Wide: From<T>>>(hart: &impl Hart, narrow: V) -> V {
    widen(half(hart, narrow), 0, T::Wide::from)
}

#[inline(always)]
fn long<T: Narrow<Wide: From<T>>>(hart: &impl Hart, operation: impl FnMut(T::Wide, T::Wide) -> T::Wide) -> V {
    zip(widened::<T>(hart, a(hart)), widened::<T>(hart, factor::<T>(hart)), operation)
}

/// The doubled product saturates, and then so does its sum with `addend`.
#[inline(always)]
fn doubled_product<T: Narrow<Wide: Int> + Int>(hart: &mut impl Hart, addend: V, sign: i128) -> Flow {
    let (a, b) = (half(hart, a(hart)), half(hart, factor::<T>(hart)));
    let result = saturating::<T::Wide>(hart, |lane, saturated| {
        let product = T::Wide::saturate(2 * a.lane::<T>(lane).wide() * b.lane::<T>(lane).wide(), saturated);
        addend.lane::<T::Wide>(lane).wide() + sign * product.wide()
    });
    set(hart, result)
}

#[inline(always)]
fn high_halves<T: Narrow<Wide: Int> + Int>(hart: &mut impl Hart, wide: V, rounds: bool) -> Flow {
    set_half(hart, lanes::narrow(wide, V::ZERO, |lane: T::Wide| T::wrap(shifted_right(lane.wide(), T::BITS, rounds))))
}

/// Shifts right by the amount, and saturates.
#[inline(always)]
fn narrowed<T: Narrow + Int>(hart: &mut impl Hart, value: impl Fn(T::Wide) -> i128, rounds: bool) -> Flow {
    let (a, amount) = (a(hart), amount(hart) % 64);
    let result = saturating::<T>(hart, |lane, _| shifted_right(value(a.lane(lane)), amount, rounds));
    set_half(hart, result)
}
