//! Arithmetic and conversions on floats, packed and scalar.

use std::cmp::Ordering;

use super::operations::{Holds, Pick};
use super::unit::{A, Block, Scalar, THIRD, Unit};
use crate::float::*;
use crate::lanes::{Lane, Vector, deinterleave, zip};
use crate::machine::{Flow, Hart, Input};

super::meanings! { v;
    Addps<F32> Addpd<F64> => packed(v, Add::<T>);
    Addss<F32> Addsd<F64> => scalar(v, Add::<T>);
    Subps<F32> Subpd<F64> => packed(v, Sub::<T>);
    Subss<F32> Subsd<F64> => scalar(v, Sub::<T>);
    Mulps<F32> Mulpd<F64> => packed(v, Mul::<T>);
    Mulss<F32> Mulsd<F64> => scalar(v, Mul::<T>);
    Divps<F32> Divpd<F64> => packed(v, Div::<T>);
    Divss<F32> Divsd<F64> => scalar(v, Div::<T>);
    Minps<F32> Minpd<F64> => packed(v, Pick::<T, false>);
    Minss<F32> Minsd<F64> => scalar(v, Pick::<T, false>);
    Maxps<F32> Maxpd<F64> => packed(v, Pick::<T, true>);
    Maxss<F32> Maxsd<F64> => scalar(v, Pick::<T, true>);
    Sqrtps<F32> Sqrtpd<F64> => packed_unary(v, Sqrt::<T>);
    Sqrtss<F32> Sqrtsd<F64> => scalar_unary(v, Sqrt::<T>);
    Roundps<F32> Roundpd<F64> => { let round = rounder::<T, _>(v); packed_unary(v, round) };
    Roundss<F32> Roundsd<F64> => { let round = rounder::<T, _>(v); scalar_unary(v, round) };
    Cmpps<F32> Cmppd<F64> => { let predicate = predicate(v); packed(v, |a: T, b| Holds { a, b, predicate }) };
    Cmpss<F32> Cmpsd<F64> => { let predicate = predicate(v); scalar(v, |a: T, b| Holds { a, b, predicate }) };
    Ucomiss<F32> Ucomisd<F64> => compare::<T>(v, false);
    Comiss<F32> Comisd<F64> => compare::<T>(v, true);

    Haddps<F32> Haddpd<F64> => horizontal(v, Add::<T>);
    Hsubps<F32> Hsubpd<F64> => horizontal(v, Sub::<T>);
    Addsubps<F32> Addsubpd<F64> => {
        let (a, b) = (v.a(), v.b()?);
        v.set_lanes(|v, at| v.evaluate(Add(a.lane::<T>(at), negated_if(v, at % 2 == 0, b.lane(at)))))
    };

    Vfmaddps<F32> Vfmaddpd<F64> => fused::<T>(v, false, |_| false);
    Vfmsubps<F32> Vfmsubpd<F64> => fused::<T>(v, false, |_| true);
    Vfnmaddps<F32> Vfnmaddpd<F64> => fused::<T>(v, true, |_| false);
    Vfnmsubps<F32> Vfnmsubpd<F64> => fused::<T>(v, true, |_| true);
    Vfmaddsubps<F32> Vfmaddsubpd<F64> => fused::<T>(v, false, |at| at % 2 == 0);
    Vfmsubaddps<F32> Vfmsubaddpd<F64> => fused::<T>(v, false, |at| at % 2 == 1);
    Vfmaddss<F32> Vfmaddsd<F64> => fused_scalar::<T>(v, false, false);
    Vfmsubss<F32> Vfmsubsd<F64> => fused_scalar::<T>(v, false, true);
    Vfnmaddss<F32> Vfnmaddsd<F64> => fused_scalar::<T>(v, true, false);
    Vfnmsubss<F32> Vfnmsubsd<F64> => fused_scalar::<T>(v, true, true);

    Cvtps2pd => packed_unary(v, Convert::<F32, F64>::new);
    Cvtpd2ps => packed_unary(v, Convert::<F64, F32>::new);
    Cvtss2sd => scalar_unary(v, Convert::<F32, F64>::new);
    Cvtsd2ss => scalar_unary(v, Convert::<F64, F32>::new);
    Vcvtph2ps => packed_unary(v, Convert::<F16, F32>::new);
    Vcvtps2ph => {
        let a = v.a();
        v.round_by_immediate();
        let halves = v.each(v.count::<F32>(), |v, at| v.evaluate(Convert::<F32, F16>::new(a.lane(at))))?;
        v.set_or_store(halves)
    };

    Cvtdq2ps<F32> Cvtdq2pd<F64> => packed_unary(v, FromInt::<i32, T>::new);
    Cvtps2dq<F32> Cvtpd2dq<F64> => packed_unary(v.making_integers(None), ToInt::<T, i32>::new);
    Cvttps2dq<F32> Cvttpd2dq<F64> => packed_unary(v.making_integers(Some(Rounding::TowardZero)), ToInt::<T, i32>::new);
    Cvtss2si<F32> Cvtsd2si<F64> => to_integer::<T>(v.making_integers(None));
    Cvttss2si<F32> Cvttsd2si<F64> => to_integer::<T>(v.making_integers(Some(Rounding::TowardZero)));
    Cvtsi2ss<F32> Cvtsi2sd<F64> => {
        let word = v.word()?;
        let integer = if v.is_long() { word as i64 } else { (word as i32).into() };
        v.evaluate(FromInt::<i64, T>::new(integer)).and_then(|result| v.set_scalar(result))
    };
    Cvtpi2ps => {
        let [pair, ..] = v.convert(2, |v, lane| v.evaluate(FromInt::<i32, F32>::new(lane)))?;
        v.set(v.a().with_lane(0, pair))
    };
}

#[inline(always)]
fn packed<F: Lane, O: Operation<Output = F>>(v: &mut Unit<impl Hart>, operation: impl Fn(F, F) -> O) -> Flow {
    let (a, b) = (v.a(), v.b()?);
    v.set_lanes(|v, at| v.evaluate(operation(a.lane(at), b.lane(at))))
}

#[inline(always)]
fn scalar<F: Scalar, O: Operation<Output = F>>(v: &mut Unit<impl Hart>, operation: impl Fn(F, F) -> O) -> Flow {
    let (a, b) = (v.scalar(A), v.scalar_source()?);
    v.evaluate(operation(a, b)).and_then(|result| v.set_scalar(result))
}

/// The wider of the two types fills the vector. An MMX register gets two lanes, whatever they come from.
#[inline(always)]
fn packed_unary<T: Lane, O: Operation<Output: Lane>>(v: &mut Unit<impl Hart>, operation: impl Fn(T) -> O) -> Flow {
    let count = if v.is_mmx() { 2 } else { v.count::<T>().min(v.count::<O::Output>()) };
    v.convert(count, |v, lane| v.evaluate(operation(lane))).and_then(|result| v.set(result))
}

#[inline(always)]
fn scalar_unary<F: Scalar, O: Operation<Output: Scalar>>(v: &mut Unit<impl Hart>, operation: impl Fn(F) -> O) -> Flow {
    let b = v.scalar_source()?;
    v.evaluate(operation(b)).and_then(|result| v.set_scalar(result))
}

#[inline(always)]
fn horizontal<F: Lane, O: Operation<Output = F>>(v: &mut Unit<impl Hart>, operation: impl Fn(F, F) -> O) -> Flow {
    let (a, b) = (v.a(), v.b()?);
    let [even, odd] = [0, 1].map(|parity| zip(a, b, |a: Block, b| deinterleave::<F, _>(a, b, parity)));
    v.set_lanes(|v, at| v.evaluate(operation(even.lane(at), odd.lane(at))))
}

#[inline(always)]
fn rounder<F: Float, H: Hart>(v: &mut Unit<H>) -> impl Fn(F) -> RoundToIntegral<F> + use<F, H> {
    let raise_inexact = v.immediate() & 8 == 0;
    v.making_integers(None).round_by_immediate();
    move |value| RoundToIntegral { value, raise_inexact }
}

/// Without VEX there are only eight.
#[inline(always)]
fn predicate(v: &Unit<impl Hart>) -> u8 {
    v.immediate() & if v.is_vex() { 31 } else { 7 }
}

#[inline(always)]
fn compare<F: Scalar>(v: &mut Unit<impl Hart>, signaling: bool) -> Flow {
    let (a, b) = (v.scalar::<F>(A), v.scalar_source()?);
    let order = v.evaluate(Compare { a, b, signaling })?;
    v.set_flags(order.is_none_or(Ordering::is_eq), order.is_none(), order.is_none_or(Ordering::is_lt))
}

#[inline(always)]
fn to_integer<F: Scalar>(v: &mut Unit<impl Hart>) -> Flow {
    let b = v.scalar_source()?;
    let integer = match v.is_long() {
        true => v.evaluate(ToInt::<F, i64>::new(b))? as u64,
        false => (v.evaluate(ToInt::<F, i32>::new(b))? as u32).into(),
    };
    v.settle()?;
    v.hart.set(integer)
}

/// A NaN keeps its sign. The fast path never gives one, so it need not ask.
#[inline(always)]
fn negated_if<F: Float>(v: &Unit<impl Hart>, negate: bool, value: F) -> F {
    if negate && (v.hart.is_fast() || !value.is_nan()) { value.negated() } else { value }
}

#[inline(always)]
fn multiply_add<F: Float>(v: &mut Unit<impl Hart>, [a, b, third]: [F; 3], negate: bool, subtract: bool) -> Flow<F> {
    let (factor, addend) = if v.adds_b() { (third, b) } else { (b, third) };
    v.evaluate(MulAdd(negated_if(v, negate, a), factor, negated_if(v, subtract, addend)))
}

#[inline(always)]
fn fused<F: Scalar>(v: &mut Unit<impl Hart>, negate: bool, subtracts: impl Fn(usize) -> bool) -> Flow {
    let (a, b, third) = (v.a(), v.b()?, v.third());
    v.set_lanes(|v, at| multiply_add::<F>(v, [a.lane(at), b.lane(at), third.lane(at)], negate, subtracts(at)))
}

#[inline(always)]
fn fused_scalar<F: Scalar>(v: &mut Unit<impl Hart>, negate: bool, subtract: bool) -> Flow {
    let inputs = [v.scalar(A), v.scalar_source()?, v.scalar(THIRD)];
    multiply_add::<F>(v, inputs, negate, subtract).and_then(|result| v.set_low_lane(result, v.hart.word(Input::D)))
}
