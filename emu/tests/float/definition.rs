//! What SoftFloat lacks, from the definitions.

use std::cmp::Ordering;
use std::fmt::Debug;

use isadiff_emu::float::*;

use crate::inputs::Operands;
use crate::{MODES, check, run};

fn extrema<F: Float + PartialEq + Debug>(Operands(a, b, _): Operands<F>) {
    let nan = F::quiet_nan();
    let (order, flags) = run(Compare { a, b, signaling: false }, Rounding::Up);
    let (least, greatest) = match order.map(|order| order.then(b.is_negative().cmp(&a.is_negative()))) {
        Some(Ordering::Less) => (a, b),
        Some(_) => (b, a),
        None => (nan, nan),
    };
    let or_number = |extremum| match (a.is_nan(), b.is_nan()) {
        (true, false) => b,
        (false, true) => a,
        _ => extremum,
    };
    assert_eq!(run(Minimum(a, b), Rounding::Up), (least, flags));
    assert_eq!(run(Maximum(a, b), Rounding::Up), (greatest, flags));
    assert_eq!(run(MinimumNumber(a, b), Rounding::Up), (or_number(least), flags));
    assert_eq!(run(MaximumNumber(a, b), Rounding::Up), (or_number(greatest), flags));
}

#[test]
fn minimum_and_maximum_follow_comparison() {
    check(extrema as fn(Operands<F16>));
    check(extrema as fn(Operands<F32>));
    check(extrema as fn(Operands<F64>));
    check(extrema as fn(Operands<F128>));
}

#[test]
fn modular_conversion_keeps_the_low_bits() {
    fn property(Operands(value, ..): Operands<F64>) {
        let low = (f64::from_bits(value.0) % (1u64 << 32) as f64) as i64 as i32;
        let (_, flags) = run(ToInt::<F64, i32>::new(value), Rounding::TowardZero);
        for rounding in MODES {
            assert_eq!(run(ToIntModular(value), rounding), (low, flags));
        }
    }
    check(property as fn(Operands<F64>));
}

#[test]
fn inputs_are_classified_in_order() {
    let mut classes = Vec::new();
    MulAdd(F16(0x8000), F16(0x03ff), F16(0x0400)).inputs(|class| classes.push(class));
    Sub(F32(0x7f7f_ffff), F32(0xff80_0000)).inputs(|class| classes.push(class));
    FromInt::<i32, F64>::new(1).inputs(|class| classes.push(class));
    Sqrt(F64(0x7ff7_ffff_ffff_ffff)).inputs(|class| classes.push(class));
    Sqrt(F128::quiet_nan()).inputs(|class| classes.push(class));
    use Class::*;
    assert_eq!(classes, [Zero, Subnormal, Normal, Normal, Infinite, SignalingNan, QuietNan]);
}

/// Returns the last NaN among the inputs, and differs from `Canonical` in every other choice.
struct LastNan;

impl Policy for LastNan {
    const TINY_BEFORE_ROUNDING: bool = true;
    const INVALID_PRODUCT_BEATS_NAN: bool = false;

    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        let last = inputs.iter().rfind(|input| input.is_nan());
        last.map_or(To::quiet_nan().negated(), |nan| To::from_bits(nan.to_bits()))
    }

    fn invalid_integer<F: Float, I: Integer>(_: F) -> I {
        I::MIN
    }
}

#[test]
fn the_policy_decides_what_the_standard_leaves_open() {
    fn run<O: Operation>(operation: O) -> (O::Output, Flags) {
        let mut env = Env::new(Rounding::NearestEven);
        (operation.exact::<LastNan>(&mut env), env.flags)
    }
    let (zero, infinity, nan) = (F16(0), F16(0x7c00), F16(0x7e12));
    assert_eq!(run(Sub(zero, nan)), (nan, Flags::empty()));
    assert_eq!(run(MulAdd(infinity, zero, nan)), (nan, Flags::empty()));
    assert_eq!(run(MulAdd(infinity, zero, zero)), (F16(0xfe00), Flags::INVALID));
    assert_eq!(run(ToInt::<F16, i32>::new(infinity)), (i32::MIN, Flags::INVALID));
}
