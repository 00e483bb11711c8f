//! Conversions between formats, to and from integers, and rounding to integers.
//!
//! Where the two sides differ in width, lanes are doublewords. A word is then the left half of one, but for the result
//! of a scalar's conversion to an integer, which is the right. Processors put a result in both, and so do we.

use decoders::ppc::Ppc64le;

use super::layout::{Doubles, Layout, Parts, Quad, Scalar, Singles, apply};
use super::mode::{SUFFIX, has, numbers};
use super::op;
use super::state::{FI, FPRF, FR, VXCVI};
use super::unit::Unit;
use super::vector::{set_if_defined, set_whole, whole};
use crate::float::Rounding::{Down, NearestAway, NearestEven, TowardZero, Up};
use crate::float::*;
use crate::machine::{Flow, Hart, Input, meanings};

const LEFT: u64 = !0 << 32;
const RIGHT: u64 = !LEFT;
const FROM_WORD: Parts = Parts { read: LEFT, undefined: 0 };
const TO_LEFT: Parts = Parts { read: !0, undefined: RIGHT };
const TO_RIGHT: Parts = Parts { read: !0, undefined: LEFT };

meanings! { Ppc64le, h;
    Fctid<i64> Fctidu<u64> => to_integer::<Scalar, F64, T>(None, Parts::WHOLE, h);
    Fctiw<i32> Fctiwu<u32> => to_integer::<Scalar, F64, T>(None, TO_RIGHT, h);
    Fctidz<i64> Fctiduz<u64> Xscvdpsxds<i64> Xscvdpuxds<u64> => to_integer::<Scalar, F64, T>(Some(TowardZero), Parts::WHOLE, h);
    Fctiwz<i32> Fctiwuz<u32> Xscvdpsxws<i32> Xscvdpuxws<u32> => to_integer::<Scalar, F64, T>(Some(TowardZero), TO_RIGHT, h);
    Xvcvdpsxds<i64> Xvcvdpuxds<u64> => to_integer::<Doubles, F64, T>(Some(TowardZero), Parts::WHOLE, h);
    Xvcvdpsxws<i32> Xvcvdpuxws<u32> => to_integer::<Doubles, F64, T>(Some(TowardZero), TO_LEFT, h);
    Xvcvspsxds<i64> Xvcvspuxds<u64> => to_integer::<Doubles, F32, T>(Some(TowardZero), FROM_WORD, h);
    Xvcvspsxws<i32> Xvcvspuxws<u32> => to_integer::<Singles, F32, T>(Some(TowardZero), Parts::WHOLE, h);
    Xscvqpsdz<i64> Xscvqpudz<u64> Xscvqpswz<i32> Xscvqpuwz<u32> => {
        let (value, mut unit) = (F128(whole(Input::A, h)), Unit::of(false, h)?);
        let integer = i128::from(integer::<F128, T>(value, Some(TowardZero), &mut unit));
        unit.finish().map_or(Ok(()), |cpu| set_whole((integer as u128) << 64, cpu))
    };

    Fcfid<i64> Fcfidu<u64> Xscvsxddp<i64> Xscvuxddp<u64> =>
        convert::<Scalar, _>(h, Parts::WHOLE, |F64(bits)| FromInt::<T, F64>::new(bits as T), as_it_is);
    Fcfids<i64> Fcfidus<u64> Xscvsxdsp<i64> Xscvuxdsp<u64> =>
        convert::<Scalar, _>(h, Parts::WHOLE, |F64(bits)| FromInt::<T, F32>::new(bits as T), super::float_memory::double);
    Xvcvsxddp<i64> Xvcvuxddp<u64> => convert::<Doubles, _>(h, Parts::WHOLE, |F64(bits)| FromInt::<T, F64>::new(bits as T), as_it_is);
    Xvcvsxdsp<i64> Xvcvuxdsp<u64> => convert::<Doubles, _>(h, TO_LEFT, |F64(bits)| FromInt::<T, F32>::new(bits as T), repeated);
    Xvcvsxwdp<i32> Xvcvuxwdp<u32> =>
        convert::<Doubles, _>(h, FROM_WORD, |F64(bits)| FromInt::<T, F64>::new((bits >> 32) as T), as_it_is);
    Xvcvsxwsp<i32> Xvcvuxwsp<u32> => convert::<Singles, _>(h, Parts::WHOLE, |F32(bits)| FromInt::<T, F32>::new(bits as T), as_it_is);
    Xscvsdqp<i64> Xscvudqp<u64> => to_quad(FromInt::new(h.a() as T), h);

    Xscvdpsp<Scalar> Xvcvdpsp<Doubles> => convert::<T, _>(h, TO_LEFT, Convert::<F64, F32>::new, repeated);
    Xscvspdp<Scalar> Xvcvspdp<Doubles> => convert::<T, _>(h, FROM_WORD, |lane| Convert::<F32, F64>::new(left(lane)), as_it_is);
    Xscvdphp<Scalar> Xvcvsphp<Singles> => convert::<T, _>(h, Parts::WHOLE, Convert::<_, F16>::new, right);
    Xscvhpdp => convert::<Scalar, _>(h, Parts { read: 0xffff, undefined: 0 }, |lane| Convert::<F16, F64>::new(right(lane)), as_it_is);
    Xvcvhpsp =>
        convert::<Singles, _>(h, Parts { read: 0xffff_0000_ffff, undefined: 0 }, |lane| Convert::<F16, F32>::new(right(lane)), as_it_is);
    Xscvdpqp => to_quad(Convert::new(F64(h.a())), h);
    Xscvqpdp => {
        let (value, mut unit) = (F128(whole(Input::A, h)), Unit::of(false, h)?);
        unit.rounding = if has(SUFFIX, unit.cpu) { Rounding::Odd } else { unit.rounding };
        let F64(bits) = converted(Convert::new(value), &mut unit);
        let result = (!unit.is_void).then_some(u128::from(bits) << 64);
        unit.finish().map_or(Ok(()), |cpu| set_if_defined(result, cpu))
    };

    Frin<Scalar> Xsrdpi<Scalar> Xvrdpi<Doubles> Xvrspi<Singles> => to_integral::<T>(Some(NearestAway), h);
    Friz<Scalar> Xsrdpiz<Scalar> Xvrdpiz<Doubles> Xvrspiz<Singles> => to_integral::<T>(Some(TowardZero), h);
    Frip<Scalar> Xsrdpip<Scalar> Xvrdpip<Doubles> Xvrspip<Singles> => to_integral::<T>(Some(Up), h);
    Frim<Scalar> Xsrdpim<Scalar> Xvrdpim<Doubles> Xvrspim<Singles> => to_integral::<T>(Some(Down), h);
    Xsrdpic<Scalar> Xvrdpic<Doubles> Xvrspic<Singles> => to_integral::<T>(None, h);
    Xsrqpi => round_quad(h, |value, unit| {
        let result = unit.rounded(RoundToIntegral { value, raise_inexact: has(SUFFIX, unit.cpu) }, 0);
        unit.describe(FR, 0);
        result
    });
    Xsrqpxp => round_quad(h, |value, unit| widened::<F80, _>(unit.rounded(Convert::new(value), 0)));
}

#[inline(always)]
fn as_it_is<F>(value: F) -> F {
    value
}

/// The left part of a lane, or all of it.
#[inline(always)]
fn left<Lane: Float, Part: Float>(lane: Lane) -> Part {
    Part::from_bits(lane.to_bits() >> (Lane::WIDTH - Part::WIDTH))
}

#[inline(always)]
fn right<From: Float, To: Float>(value: From) -> To {
    To::from_bits(value.to_bits())
}

#[inline(always)]
fn repeated(F32(bits): F32) -> F64 {
    F64(u64::from(bits) << 32 | u64::from(bits))
}

/// `rounding` is that of FPSCR if there is none.
#[inline(always)]
fn to_integer<L: Layout, F: Float, I: Integer + PartialEq>(
    rounding: Option<Rounding>,
    parts: Parts,
    hart: &mut impl Hart,
) -> Flow {
    let place = |integer: I| {
        let bits = integer.into() as u128;
        L::F::from_bits(if size_of::<I>() == 4 { repeated(F32(bits as u32)).to_bits() } else { bits })
    };
    apply::<L>(
        hart,
        1,
        parts,
        #[inline(always)]
        |[lane, ..], quiet| ToInt::<F, I>::new(left(lane)).quick(quiet, rounding.unwrap_or(NearestEven)).map(place),
        |[lane, ..], unit| place(integer::<F, I>(left(lane), rounding, unit)),
    )
}

fn integer<F: Float, I: Integer + PartialEq>(value: F, rounding: Option<Rounding>, unit: &mut Unit) -> I {
    unit.rounding = rounding.unwrap_or(unit.rounding);
    unit.describe(FPRF, 0);
    unit.undefined |= FPRF;
    unit.rounded(ToInt::new(value), VXCVI)
}

#[inline(always)]
fn convert<L: Layout, O: Operation<Output: Float + PartialEq>>(
    hart: &mut impl Hart,
    parts: Parts,
    build: impl Fn(L::F) -> O,
    place: impl Fn(O::Output) -> L::F,
) -> Flow {
    apply::<L>(
        hart,
        1,
        parts,
        #[inline(always)]
        |[lane, ..], quiet| build(lane).quick(quiet, NearestEven).map(&place),
        |[lane, ..], unit| place(converted(build(lane), unit)),
    )
}

fn converted<O: Operation<Output: Float + PartialEq>>(operation: O, unit: &mut Unit) -> O::Output {
    let result = unit.rounded(operation, 0);
    // The narrower format cannot hold it, even with its exponent wrapped.
    if unit.is_wrapped && result.class() != Class::Normal {
        (unit.is_void, unit.undefined) = (true, FR | FI | FPRF);
    }
    unit.classified(result)
}

#[inline(always)]
fn to_quad(operation: impl Operation<Output = F128>, hart: &mut impl Hart) -> Flow {
    let mut unit = Unit::of(false, hart)?;
    let F128(bits) = converted(operation, &mut unit);
    unit.finish().map_or(Ok(()), |cpu| set_whole(bits, cpu))
}

/// Only the instructions that round as FPSCR says can be inexact.
#[inline(always)]
fn to_integral<L: Layout>(rounding: Option<Rounding>, hart: &mut impl Hart) -> Flow {
    let build = |value| RoundToIntegral { value, raise_inexact: rounding.is_none() };
    let quick = |[lane, ..]: [L::F; 3], quiet: &Quiet| build(lane).quick(quiet, rounding.unwrap_or(NearestEven));
    apply::<L>(hart, 1, Parts::WHOLE, quick, |[lane, ..], unit| {
        unit.rounding = rounding.unwrap_or(unit.rounding);
        converted(build(lane), unit)
    })
}

/// The operands `R` and `RMC` choose the rounding.
#[inline(always)]
fn round_quad(hart: &mut impl Hart, round: fn(F128, &mut Unit) -> F128) -> Flow {
    apply::<Quad>(
        hart,
        1,
        Parts::WHOLE,
        |_, _| None,
        |[value, ..], unit| {
            unit.rounding = match numbers(unit.cpu) {
                [0, 0] => NearestAway,
                [0, _] => unit.rounding,
                [_, control] => Unit::ROUNDINGS[control as usize],
            };
            let result = round(value, unit);
            unit.classified(result)
        },
    )
}
