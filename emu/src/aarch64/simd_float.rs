//! Advanced SIMD: floats. Only active lanes are computed, since the others must raise no flag.

use std::cmp::Ordering;

use super::family::families;
use super::float::{Conversion, compute, compute_rounded, integral, to_integer};
use super::simd::*;
use super::state::FPCR;
use crate::float::arm::*;
use crate::float::*;
use crate::lanes::{Lane, Vector, joined, map, mask, try_from_fn};
use crate::machine::{Flow, Hart, Input};

/// A format, and the integers of its width.
trait Format: Float + Lane {
    type Signed: Integer + Lane;
    type Unsigned: Integer + Lane;
}

macro_rules! formats {
    ($($format:ty: $signed:ty, $unsigned:ty;)*) => {$(
        impl Format for $format {
            type Signed = $signed;
            type Unsigned = $unsigned;
        }
    )*};
}

formats! { F16: i16, u16; F32: i32, u32; F64: i64, u64; }

families! { super::simd_integer::END, h;
    Fabs "fabs" <F16 F32 F64> => set(h, map(a(h), |a: T| a.with_sign(false)));
    Fneg "fneg" <F16 F32 F64> => set(h, map(a(h), T::negated));
    Fsqrt "fsqrt" <F16 F32 F64> => unary(h, |h, a: T| compute(Sqrt(a), h));
    Frecpe "frecpe" <F16 F32 F64> => unary(h.general()?, |h, a: T| compute(ReciprocalEstimate(a), h));
    Frsqrte "frsqrte" <F16 F32 F64> => unary(h.general()?, |h, a: T| compute(ReciprocalRootEstimate(a), h));
    Frecpx "frecpx" <F16 F32 F64> => unary(h.general()?, |h, a: T| compute(ReciprocalExponent(a), h));
    Frint "frint" <F16 F32 F64> => unary(h, |h, a: T| integral(a, Conversion::of(h), h));
    ToSigned "fcvts" <F16 F32 F64> => unary(h, |h, a| to_integer::<T, <T as Format>::Signed>(a, Conversion::of(h), h));
    ToUnsigned "fcvtu" <F16 F32 F64> => unary(h, |h, a| to_integer::<T, <T as Format>::Unsigned>(a, Conversion::of(h), h));
    Scvtf "scvtf" <F16 F32 F64> => unary(h, |h, a: <T as Format>::Signed| compute(FromInt::<_, T>::fixed(a, amount(h)), h));
    Ucvtf "ucvtf" <F16 F32 F64> => unary(h, |h, a: <T as Format>::Unsigned| compute(FromInt::<_, T>::fixed(a, amount(h)), h));
    Fcvtl "fcvtl" <F16 F32> => {
        let a = half(h, a(h));
        each(h, |h, lane| compute(Convert::<T, Wide<T>>::new(a.lane(lane)), h)).and_then(|result| set(h, result))
    };
    Fcvtn "fcvtn" <F16 F32> => narrow::<T>(h, None);
    Fcvtxn "fcvtxn" <F32> => narrow::<T>(h, Some(Rounding::Odd));

    Fadd "fadd" <F16 F32 F64> => binary(h, b(h), Add::<T>);
    Fsub "fsub" <F16 F32 F64> => binary(h, b(h), Sub::<T>);
    Fmul "fmul" <F16 F32 F64> => binary(h, factor::<T>(h), Mul::<T>);
    Fmulx "fmulx" <F16 F32 F64> => binary(h, factor::<T>(h), MulExtended::<T>);
    Fdiv "fdiv" <F16 F32 F64> => binary(h, b(h), Div::<T>);
    Fmax "fmax" <F16 F32 F64> => binary(h, b(h), Maximum::<T>);
    Fmin "fmin" <F16 F32 F64> => binary(h, b(h), Minimum::<T>);
    Fmaxnm "fmaxnm" <F16 F32 F64> => binary(h, b(h), MaxNum::<T>);
    Fminnm "fminnm" <F16 F32 F64> => binary(h, b(h), MinNum::<T>);
    Frecps "frecps" <F16 F32 F64> => binary(h, b(h), ReciprocalStep::<T>);
    Frsqrts "frsqrts" <F16 F32 F64> => binary(h, b(h), ReciprocalRootStep::<T>);
    Fabd "fabd" <F16 F32 F64> => {
        let b = b(h);
        with_lanes(h, |h, a: T, lane| Ok(compute(Sub(a, b.lane(lane)), h)?.with_sign(false)))
    };
    Fmla "fmla" <F16 F32 F64> => multiply_add(h, |a: T| a);
    Fmls "fmls" <F16 F32 F64> => multiply_add(h, T::negated);
    // The amount is one for the upper halves, and two more to subtract.
    Fmlal "fmlal" "fmlsl" <F16> => multiply_add_long(h.general()?);

    Fcmeq "fcmeq" <F16 F32 F64> => compare(h, |a: T| a, Ordering::is_eq, false);
    Fcmge "fcmge" "fcmle" <F16 F32 F64> => compare(h, |a: T| a, Ordering::is_ge, true);
    Fcmgt "fcmgt" "fcmlt" <F16 F32 F64> => compare(h, |a: T| a, Ordering::is_gt, true);
    Facge "facge" <F16 F32 F64> => compare(h, |a: T| a.with_sign(false), Ordering::is_ge, true);
    Facgt "facgt" <F16 F32 F64> => compare(h, |a: T| a.with_sign(false), Ordering::is_gt, true);

    Faddp "faddp" <F16 F32 F64> => pairs(h, Add::<T>);
    Fmaxp "fmaxp" <F16 F32 F64> => pairs(h, Maximum::<T>);
    Fminp "fminp" <F16 F32 F64> => pairs(h, Minimum::<T>);
    Fmaxnmp "fmaxnmp" <F16 F32 F64> => pairs(h, MaxNum::<T>);
    Fminnmp "fminnmp" <F16 F32 F64> => pairs(h, MinNum::<T>);
    Fmaxv "fmaxv" <F16 F32> => across(h, Maximum::<T>);
    Fminv "fminv" <F16 F32> => across(h, Minimum::<T>);
    Fmaxnmv "fmaxnmv" <F16 F32> => across(h, MaxNum::<T>);
    Fminnmv "fminnmv" <F16 F32> => across(h, MinNum::<T>);

    Fcadd "fcadd" <F16 F32 F64> => {
        let (b, turns) = (b(h), amount(h));
        with_lanes(h, |h, a: T, lane| compute(Add(a, rotated(b, lane, turns)), h))
    };
    // An odd rotation takes the imaginary parts of `a`, and an even one the real parts.
    Fcmla "fcmla" <F16 F32 F64> => {
        let (a, d, turns) = (a(h), d(h), amount(h));
        let b = if T::WIDTH == 16 { factor::<u32>(h) } else { factor::<u64>(h) };
        let first = |lane: usize| a.lane::<T>(lane & !1 | turns as usize & 1);
        each(h, |h, lane| compute(MulAdd(first(lane), rotated(b, lane, turns), d.lane(lane)), h)).and_then(|sum| set(h, sum))
    };
}

#[inline(always)]
fn each<R: Lane, H: Hart>(hart: &mut H, mut lane: impl FnMut(&mut H, usize) -> Flow<R>) -> Flow<V> {
    // The host has no halves.
    if size_of::<R::Bits>() == 2 {
        hart.general()?;
    }
    try_from_fn(
        #[inline(always)]
        |index| if is_active(hart, index) { lane(hart, index) } else { Ok(mask(false)) },
    )
}

/// Each lane of the result comes from that of `a` and its position.
#[inline(always)]
fn with_lanes<T: Lane, R: Lane, H: Hart>(hart: &mut H, mut operation: impl FnMut(&mut H, T, usize) -> Flow<R>) -> Flow {
    let a = a(hart);
    let result = each(
        hart,
        #[inline(always)]
        |hart, lane| operation(hart, a.lane(lane), lane),
    )?;
    set(hart, result)
}

#[inline(always)]
fn unary<T: Lane, R: Lane, H: Hart>(hart: &mut H, operation: impl Fn(&mut H, T) -> Flow<R>) -> Flow {
    with_lanes(hart, |hart, a, _| operation(hart, a))
}

#[inline(always)]
fn binary<T: Lane, O: Operation<Output = T>>(hart: &mut impl Hart, b: V, operation: impl Fn(T, T) -> O) -> Flow {
    with_lanes(
        hart,
        #[inline(always)]
        |hart, a, lane| compute(operation(a, b.lane(lane)), hart),
    )
}

#[inline(always)]
fn narrow<T: Format + Narrow<Wide: Float>>(hart: &mut impl Hart, rounding: Option<Rounding>) -> Flow {
    let a = a(hart);
    let result = each(hart, |hart, lane| compute_rounded(Convert::<T::Wide, T>::new(a.lane(lane)), rounding, hart))?;
    set_half(hart, result)
}

#[inline(always)]
fn multiply_add<T: Format>(hart: &mut impl Hart, sign: impl Fn(T) -> T) -> Flow {
    let (b, d) = (factor::<T>(hart), d(hart));
    with_lanes(
        hart,
        #[inline(always)]
        |hart, a, lane| compute(MulAdd(sign(a), b.lane(lane), d.lane(lane)), hart),
    )
}

fn multiply_add_long(hart: &mut impl Hart) -> Flow {
    let (layout, mode) = (Layout::of(hart), Arm::env(hart.read(FPCR.word, FPCR.mask)).mode);
    let (a, b, d) = (a(hart), factor::<F16>(hart), source(hart, Input::D));
    let result = each(hart, |hart, lane| {
        let at = lane + usize::from(layout.amount % 2 * layout.count);
        let first = if layout.amount < 2 { a.lane::<F16>(at) } else { a.lane::<F16>(at).negated() };
        compute(MulAdd(widen_factor(first, mode), widen_factor(b.lane(at), mode), d.lane(lane)), hart)
    })?;
    set(hart, result)
}

#[inline(always)]
fn compare<T: Format>(
    hart: &mut impl Hart,
    take: impl Fn(T) -> T,
    holds: impl Fn(Ordering) -> bool,
    signaling: bool,
) -> Flow {
    let b = b(hart);
    with_lanes(hart, |hart, a, lane| {
        let order = compute(Compare { a: take(a), b: take(b.lane(lane)), signaling }, hart)?;
        Ok(mask::<T>(order.is_some_and(&holds)))
    })
}

#[inline(always)]
fn pairs<T: Lane, O: Operation<Output = T>>(hart: &mut impl Hart, operation: impl Fn(T, T) -> O) -> Flow {
    let (low, high) = adjoined(hart);
    let result = each(hart, |hart, lane| {
        compute(operation(joined(low, high, 2 * lane), joined(low, high, 2 * lane + 1)), hart)
    })?;
    set(hart, result)
}

/// As a balanced tree: the manual's `Reduce`.
#[inline(always)]
fn across<T: Lane, O: Operation<Output = T>>(hart: &mut impl Hart, operation: impl Fn(T, T) -> O) -> Flow {
    let (a, is_full) = (a(hart), is_full(hart));
    let combine = |a, b| compute(operation(a, b), hart);
    let result =
        if is_full { crate::lanes::try_reduce(a, combine) } else { crate::lanes::try_reduce([a[0]], combine) }?;
    set(hart, V::ZERO.with_lane(0, result))
}

/// A lane of the complex numbers in `vector`, once they have been turned by so many quarters.
#[inline(always)]
fn rotated<T: Format>(vector: V, lane: usize, turns: u32) -> T {
    let part = if turns.is_multiple_of(2) { vector.lane::<T>(lane) } else { vector.lane(lane ^ 1) };
    let is_negated = if lane.is_multiple_of(2) { matches!(turns, 1 | 2) } else { turns >= 2 };
    if is_negated { part.negated() } else { part }
}
