//! Arm's and SSE's departures from IEEE 754, from their manuals.

use isadiff_emu::float::arm::*;
use isadiff_emu::float::*;

const FZ16: u64 = 1 << 19;
const FZ: u64 = 1 << 24;
const DN: u64 = 1 << 25;
const AHP: u64 = 1 << 26;
const MXCSR: u64 = 0x1f80;
const DAZ: u64 = 1 << 6;
const FTZ: u64 = 1 << 15;

/// The result and FPSR.
fn arm<O: Operation>(operation: O, fpcr: u64) -> (O::Output, u64) {
    let mut env = Arm::env(fpcr);
    (operation.exact::<Arm>(&mut env), Arm::status(env.flags))
}

/// The result and the flags of MXCSR.
fn sse<O: Operation>(operation: O, mxcsr: u64) -> (O::Output, u64) {
    let mut env = Sse::env(mxcsr);
    (operation.exact::<Sse>(&mut env), Sse::status(env.flags))
}

fn single(value: f32) -> F32 {
    F32(value.to_bits())
}

#[test]
fn each_isa_chooses_its_nan() {
    let (quiet, signaling, zero, infinity) = (F32(0x7fc0_0001), F32(0xff80_0002), F32(0), single(f32::INFINITY));
    assert_eq!(arm(Add(quiet, signaling), 0), (F32(0xffc0_0002), 1));
    assert_eq!(arm(Add(quiet, zero), DN), (F32(0x7fc0_0000), 0));
    assert_eq!(arm(MulAdd(quiet, zero, quiet.negated()), 0), (quiet.negated(), 0));
    assert_eq!(arm(MulAdd(infinity, zero, quiet), 0), (F32(0x7fc0_0000), 1));
    assert_eq!(arm(Convert::new(signaling), 0), (F64(0xfff8_0000_4000_0000), 1));
    assert_eq!([quiet, signaling].map(|nan| arm(MinNum(nan, zero), 0)), [(zero, 0), (F32(0xffc0_0002), 1)]);
    assert_eq!(sse(Add(quiet, signaling), MXCSR), (quiet, 1));
    assert_eq!(sse(Mul(infinity, zero), MXCSR), (F32(0xffc0_0000), 1));
}

#[test]
fn arm_reports_the_inputs_that_it_flushes() {
    assert_eq!(arm(Add(F32(1), F32(1)), 0), (F32(2), 0));
    assert_eq!(arm(Add(F32(1), F32(1)), FZ), (F32(0), 0x80));
    assert_eq!(arm(Mul(single(f32::MIN_POSITIVE), single(-0.5)), FZ), (single(-0.0), 0x08));
    assert_eq!([FZ, FZ16].map(|fpcr| arm(Add(F16(1), F16(1)), fpcr)), [(F16(2), 0), (F16(0), 0)]);
    assert_eq!(arm(Convert::new(F16(1)), FZ16), (F32(0x3380_0000), 0));
}

#[test]
fn sse_reports_the_inputs_that_it_does_not_flush() {
    assert_eq!(sse(Add(F32(1), F32(1)), MXCSR), (F32(2), 0x02));
    assert_eq!(sse(Add(F32(1), F32(1)), MXCSR | DAZ), (F32(0), 0));
    assert_eq!(sse(Add(F32(1), F32(0)), MXCSR | FTZ), (F32(0), 0x32));
    assert_eq!(sse(Div(F32(1), F32(0)), MXCSR), (single(f32::INFINITY), 0x04));
}

#[test]
fn the_alternative_half_has_one_more_binade() {
    assert_eq!(arm(Convert::new(F16(0x7fff)), AHP), (single(131_008.0), 0));
    let halves =
        [65_536.0, 65_535.0, 131_039.0, -131_040.0, f32::NAN].map(|value| arm(Convert::new(single(value)), AHP));
    assert_eq!(halves, [(F16(0x7c00), 0), (F16(0x7c00), 0x10), (F16(0x7fff), 0x10), (F16(0xffff), 1), (F16(0), 1)]);
}

#[test]
fn rounding_to_odd_marks_the_last_bit() {
    let narrow = |value: f64| Convert::<_, F32>::new(F64(value.to_bits())).exact::<Arm>(&mut Env::new(Rounding::Odd));
    let results = [1.0, 1.0 + 1e-12, 1.0 + 2e-7, 1e300].map(narrow);
    assert_eq!(results, [F32(0x3f80_0000), F32(0x3f80_0001), F32(0x3f80_0001), single(f32::MAX)]);
}

#[test]
fn fixed_point_scales_before_it_rounds() {
    assert_eq!(crate::run(ToInt::fixed(single(-1.75), 2), Rounding::TowardZero), (-7_i16, Flags::empty()));
    assert_eq!(crate::run(FromInt::fixed(3_u64, 64), Rounding::Up), (F32(0x2040_0000), Flags::empty()));
    assert_eq!(arm(ToInt::fixed(F16(0x3c00), 64), 0), (u64::MAX, 1));
}

#[test]
fn estimates_and_steps_are_arms() {
    assert_eq!(arm(ReciprocalEstimate(single(1.0)), 0), (F32(0x3f7f_8000), 0));
    assert_eq!(arm(ReciprocalEstimate(F32(1)), 0), (single(f32::INFINITY), 0x14));
    assert_eq!(
        [1.0, 2.0].map(|value| arm(ReciprocalRootEstimate(single(value)), 0).0),
        [F32(0x3f7f_8000), F32(0x3f34_8000)]
    );
    assert_eq!(arm(ReciprocalExponent(single(-5.0)), 0), (single(-0.5), 0));
    assert_eq!(arm(ReciprocalStep(single(f32::INFINITY), F32(0)), 0), (single(2.0), 0));
    assert_eq!(arm(ReciprocalRootStep(single(f32::MAX), single(2.0)), 0), (single(f32::MIN), 0x10));
    assert_eq!(arm(MulExtended(single(-0.0), single(f32::INFINITY)), 0), (single(-2.0), 0));
}
