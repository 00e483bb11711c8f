//! F, D, Zfh and Zfa. A value narrower than its register is NaN-boxed: all ones above it.

use std::cmp::Ordering::{self, Equal, Less};

use decoders::riscv::{Riscv64, op};

use super::access::{load, store};
use super::state::{FCSR, FFLAGS, FRM};
use crate::float::*;
use crate::machine::{Behaviours, Flow, Hart, Input, Leave, Trap, meanings};

meanings! { Riscv64, h;
    // Transfers move bits, and do not look at the box.
    Flh => load(h).and_then(|bits| set(h, F16(bits)));
    Flw => load(h).and_then(|bits| set(h, F32(bits)));
    Fld => load(h).and_then(|bits| set(h, F64(bits)));
    Fsh<i16> Fsw<i32> Fsd<i64> => store(h, h.b() as T);
    FmvXH<i16> FmvXW<i32> FmvXD<i64> => h.set(h.a() as T as u64);
    FmvHX<F16> FmvWX<F32> FmvDX<F64> => set(h, T::from_bits(h.a().into()));

    FaddH<F16> FaddS<F32> FaddD<F64> => rounded(Add(a::<T>(h)?, b(h)?), h);
    FsubH<F16> FsubS<F32> FsubD<F64> => rounded(Sub(a::<T>(h)?, b(h)?), h);
    FmulH<F16> FmulS<F32> FmulD<F64> => rounded(Mul(a::<T>(h)?, b(h)?), h);
    FdivH<F16> FdivS<F32> FdivD<F64> => rounded(Div(a::<T>(h)?, b(h)?), h);
    FsqrtH<F16> FsqrtS<F32> FsqrtD<F64> => rounded(Sqrt(a::<T>(h)?), h);
    FmaddH<F16> FmaddS<F32> FmaddD<F64> => rounded(MulAdd(a::<T>(h)?, b(h)?, c(h)?), h);
    FmsubH<F16> FmsubS<F32> FmsubD<F64> => rounded(MulAdd(a(h)?, b(h)?, c::<T>(h)?.negated()), h);
    FnmsubH<F16> FnmsubS<F32> FnmsubD<F64> => rounded(MulAdd(a::<T>(h)?.negated(), b(h)?, c(h)?), h);
    FnmaddH<F16> FnmaddS<F32> FnmaddD<F64> => rounded(MulAdd(a::<T>(h)?.negated(), b(h)?, c::<T>(h)?.negated()), h);

    FminH<F16> FminS<F32> FminD<F64> => unrounded(MinimumNumber(a::<T>(h)?, b(h)?), h);
    FmaxH<F16> FmaxS<F32> FmaxD<F64> => unrounded(MaximumNumber(a::<T>(h)?, b(h)?), h);
    FminmH<F16> FminmS<F32> FminmD<F64> => unrounded(Minimum(a::<T>(h)?, b(h)?), h);
    FmaxmH<F16> FmaxmS<F32> FmaxmD<F64> => unrounded(Maximum(a::<T>(h)?, b(h)?), h);
    FsgnjH<F16> FsgnjS<F32> FsgnjD<F64> => inject_sign::<T>(h, |_, b| b);
    FsgnjnH<F16> FsgnjnS<F32> FsgnjnD<F64> => inject_sign::<T>(h, |_, b| !b);
    FsgnjxH<F16> FsgnjxS<F32> FsgnjxD<F64> => inject_sign::<T>(h, |a, b| a ^ b);

    FcvtWH<F16> FcvtWS<F32> FcvtWD<F64> => to_integer::<T, i32>(h, |result| result as u64);
    FcvtWuH<F16> FcvtWuS<F32> FcvtWuD<F64> => to_integer::<T, u32>(h, |result| result as i32 as u64);
    FcvtLH<F16> FcvtLS<F32> FcvtLD<F64> => to_integer::<T, i64>(h, |result| result as u64);
    FcvtLuH<F16> FcvtLuS<F32> FcvtLuD<F64> => to_integer::<T, u64>(h, |result| result);
    FcvtmodWD => compute(ToIntModular(a(h)?), Rounding::TowardZero, h).and_then(|result| h.set(result as u64));
    FcvtHW<F16> FcvtSW<F32> FcvtDW<F64> => rounded(FromInt::<_, T>::new(h.a() as i32), h);
    FcvtHWu<F16> FcvtSWu<F32> FcvtDWu<F64> => rounded(FromInt::<_, T>::new(h.a() as u32), h);
    FcvtHL<F16> FcvtSL<F32> FcvtDL<F64> => rounded(FromInt::<_, T>::new(h.a() as i64), h);
    FcvtHLu<F16> FcvtSLu<F32> FcvtDLu<F64> => rounded(FromInt::<_, T>::new(h.a()), h);
    FcvtHS<F32> FcvtHD<F64> => rounded(Convert::<T, F16>::new(a(h)?), h);
    FcvtSH<F16> FcvtSD<F64> => rounded(Convert::<T, F32>::new(a(h)?), h);
    FcvtDH<F16> FcvtDS<F32> => rounded(Convert::<T, F64>::new(a(h)?), h);
    FroundH<F16> FroundS<F32> FroundD<F64> => rounded(RoundToIntegral { value: a::<T>(h)?, raise_inexact: false }, h);
    FroundnxH<F16> FroundnxS<F32> FroundnxD<F64> => rounded(RoundToIntegral { value: a::<T>(h)?, raise_inexact: true }, h);

    FeqH<F16> FeqS<F32> FeqD<F64> => compare::<T>(h, false, |order| order == Equal);
    FltH<F16> FltS<F32> FltD<F64> => compare::<T>(h, true, |order| order == Less);
    FleH<F16> FleS<F32> FleD<F64> => compare::<T>(h, true, Ordering::is_le);
    FltqH<F16> FltqS<F32> FltqD<F64> => compare::<T>(h, false, |order| order == Less);
    FleqH<F16> FleqS<F32> FleqD<F64> => compare::<T>(h, false, Ordering::is_le);
    FclassH<F16> FclassS<F32> FclassD<F64> => a::<T>(h).and_then(|value| h.set(1 << class_bit(value)));
    FliH<F16> FliS<F32> FliD<F64> => set(h, constant::<T>(h.imm()));
}

#[inline(always)]
fn boxed(bits: u64, width: u32) -> u64 {
    bits | u64::MAX.unbounded_shl(width)
}

/// A register that is not boxed reads as the canonical NaN.
#[inline(always)]
fn unboxed<F: Float>(input: Input, hart: &mut impl Hart) -> Flow<F> {
    let (bits, is_boxed) = if F::WIDTH == 32 {
        let (value, upper) = hart.single(input);
        (value.to_bits().into(), upper == u32::MAX)
    } else {
        let bits = hart.input(input);
        (bits, boxed(bits, F::WIDTH) == bits)
    };
    if !is_boxed {
        hart.general()?.note(Behaviours::UNBOXED_INPUT);
        return Ok(F::quiet_nan());
    }
    Ok(F::from_bits(bits.into()))
}

#[inline(always)]
fn a<F: Float>(hart: &mut impl Hart) -> Flow<F> {
    unboxed(Input::A, hart)
}

#[inline(always)]
fn b<F: Float>(hart: &mut impl Hart) -> Flow<F> {
    unboxed(Input::B, hart)
}

#[inline(always)]
fn c<F: Float>(hart: &mut impl Hart) -> Flow<F> {
    unboxed(Input::C, hart)
}

#[inline(always)]
fn set<F: Float>(hart: &mut impl Hart, value: F) -> Flow {
    if F::WIDTH == 32 {
        hart.set_single(f32::from_bits(value.to_bits() as u32), u32::MAX)
    } else {
        hart.set_float(boxed(value.to_bits() as u64, F::WIDTH))
    }
}

/// A reserved mode in `frm` is illegal for every instruction that asks for it, even one that never rounds.
#[inline(always)]
fn rounding(hart: &mut impl Hart) -> Flow<Rounding> {
    let field = hart.read(hart.imm() as u8, FRM.mask);
    if field == 0 {
        return Ok(Rounding::NearestEven);
    }
    match FRM.extract(field) {
        1 => Ok(Rounding::TowardZero),
        2 => Ok(Rounding::Down),
        3 => Ok(Rounding::Up),
        4 => Ok(Rounding::NearestAway),
        _ => hart.trap(Trap::Illegal),
    }
}

#[inline(always)]
fn compute<O: Operation>(operation: O, rounding: Rounding, hart: &mut impl Hart) -> Flow<O::Output> {
    if let Some(quiet) = hart.quiet() {
        return operation.quick(quiet, rounding).ok_or(Leave);
    }
    let cpu = hart.general()?;
    let (result, flags) = cpu.float::<Canonical, O>(operation, Env::new(rounding));
    cpu.accrue(FCSR, FFLAGS.mask, flags.bits().into());
    Ok(result)
}

#[inline(always)]
fn rounded(operation: impl Operation<Output: Float>, hart: &mut impl Hart) -> Flow {
    let result = compute(operation, rounding(hart)?, hart)?;
    set(hart, result)
}

#[inline(always)]
fn unrounded(operation: impl Operation<Output: Float>, hart: &mut impl Hart) -> Flow {
    let result = compute(operation, Rounding::NearestEven, hart)?;
    set(hart, result)
}

#[inline(always)]
fn to_integer<F: Float, I: Integer>(hart: &mut impl Hart, extend: impl FnOnce(I) -> u64) -> Flow {
    let result = compute(ToInt::<F, I>::new(a(hart)?), rounding(hart)?, hart)?;
    hart.set(extend(result))
}

#[inline(always)]
fn compare<F: Float>(hart: &mut impl Hart, signaling: bool, holds: impl FnOnce(Ordering) -> bool) -> Flow {
    let order = compute(Compare { a: a::<F>(hart)?, b: b(hart)?, signaling }, Rounding::NearestEven, hart)?;
    hart.set(order.is_some_and(holds).into())
}

#[inline(always)]
fn inject_sign<F: Float>(hart: &mut impl Hart, sign: impl FnOnce(bool, bool) -> bool) -> Flow {
    let (a, b) = (a::<F>(hart)?, b::<F>(hart)?);
    set(hart, a.with_sign(sign(a.is_negative(), b.is_negative())))
}

/// Bits 0 to 7 run from minus infinity to plus infinity.
#[inline(always)]
fn class_bit(value: impl Float) -> u32 {
    let from_zero = match value.class() {
        Class::Zero => 0,
        Class::Subnormal => 1,
        Class::Normal => 2,
        Class::Infinite => 3,
        Class::SignalingNan => return 8,
        Class::QuietNan => return 9,
    };
    if value.is_negative() { 3 - from_zero } else { 4 + from_zero }
}

/// The table of `fli`. In half precision 2¹⁶ is out of range, and loads as infinity.
fn constant<F: Float>(index: u64) -> F {
    #[rustfmt::skip]
    const TABLE: [f32; 32] = [
        -1.0, f32::MIN_POSITIVE, 1.0 / 65536.0, 1.0 / 32768.0, 1.0 / 256.0, 1.0 / 128.0, 0.0625, 0.125,
        0.25, 0.3125, 0.375, 0.4375, 0.5, 0.625, 0.75, 0.875, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0,
        8.0, 16.0, 128.0, 256.0, 32768.0, 65536.0, f32::INFINITY, f32::NAN,
    ];
    match index {
        1 => F::from_bits(1 << F::FRACTION_BITS),
        _ => {
            Convert::new(F32(TABLE[index as usize].to_bits())).exact::<Canonical>(&mut Env::new(Rounding::NearestEven))
        }
    }
}
