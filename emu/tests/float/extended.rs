//! The 80-bit format: numbers against SoftFloat at each precision, and the rest from the Intel manual.

use std::fmt::Debug;

use isadiff_emu::float::*;
use softfloat_sys::*;

use crate::check;
use crate::inputs::{Bits, Operands};

/// Every exception masked, rounding to nearest at full precision.
const DEFAULT: u64 = 0x37f;
const ONE: F80 = F80(0x3fff_8000_0000_0000_0000);
const INDEFINITE: F80 = F80(0xffff_c000_0000_0000_0000);

fn run<O: Operation>(operation: O, control: u64) -> (O::Output, Flags) {
    let mut env = X87::arithmetic_env(control);
    (operation.exact::<X87>(&mut env), env.flags)
}

fn soft(value: F80) -> extFloat80_t {
    extFloat80_t { signif: value.0 as u64, signExp: (value.0 >> 64) as u16 }
}

fn ours(value: extFloat80_t) -> F80 {
    F80(u128::from(value.signExp) << 64 | u128::from(value.signif))
}

/// Our SoftFloat is built with RISC-V's NaNs and invalid results, so only the flags of those are compared.
/// A result was rounded up if it is not what truncation gives.
fn agree<O: Operation<Output: PartialEq + Debug> + Debug>(
    operation: O,
    precision: u64,
    oracle: impl Fn(u8) -> O::Output,
) {
    // SAFETY: these set and read thread-local bytes.
    let expected = |mode| unsafe {
        softfloat_detectTininess_write_helper(softfloat_tininess_afterRounding);
        extF80_roundingPrecision_write_helper([32, 80, 64, 80][precision as usize]);
        softfloat_roundingMode_write_helper(mode);
        softfloat_exceptionFlags_write_helper(0);
        (oracle(mode), Flags::from_bits_retain(softfloat_exceptionFlags_read_helper()))
    };
    let modes = [softfloat_round_near_even, softfloat_round_min, softfloat_round_max, softfloat_round_minMag];
    for (field, mode) in (0..).zip(modes) {
        let (result, flags) = run(operation, 0x7f | precision << 8 | field << 10);
        let (theirs, mut their_flags) = expected(mode);
        if !their_flags.contains(Flags::INVALID) {
            assert_eq!(result, theirs, "{operation:x?}, precision {precision}, rounding {field}");
            let differs = theirs != expected(softfloat_round_minMag).0;
            their_flags.set(Flags::ROUNDED_UP, differs && their_flags.contains(Flags::INEXACT));
        }
        assert_eq!(
            flags - Flags::SUBNORMAL_INPUT,
            their_flags,
            "{operation:x?}, precision {precision}, rounding {field}"
        );
    }
}

#[test]
fn numbers_agree_with_softfloat() {
    fn property(Operands(a, b, _): Operands<F80>, Bits(bits): Bits) {
        if a.is_nan() || b.is_nan() {
            return;
        }
        let (x, y) = (soft(a), soft(b));
        // SAFETY: SoftFloat's functions take and return plain values, and accept all of them.
        unsafe {
            for precision in 0..4 {
                agree(Add(a, b), precision, |_| ours(extF80_add(x, y)));
                agree(Sub(a, b), precision, |_| ours(extF80_sub(x, y)));
                agree(Mul(a, b), precision, |_| ours(extF80_mul(x, y)));
                agree(Div(a, b), precision, |_| ours(extF80_div(x, y)));
                agree(Sqrt(a), precision, |_| ours(extF80_sqrt(x)));
            }
            agree(RoundToIntegral { value: a, raise_inexact: true }, 3, |mode| ours(extF80_roundToInt(x, mode, true)));
            agree(Convert::new(a), 3, |_| F32(extF80_to_f32(x).v));
            agree(Convert::new(a), 3, |_| F64(extF80_to_f64(x).v));
            agree(ToInt::new(a), 3, |mode| extF80_to_i64(x, mode, true));
            agree(FromInt::new(bits as i64), 3, |_| ours(i64_to_extF80(bits as i64)));
        }
    }
    check(property as fn(Operands<F80>, Bits));
}

#[test]
fn unsupported_encodings_are_invalid() {
    let nan = F80(0x7fff_c000_0000_0000_0001);
    for bits in [0x3fff_4000_0000_0000_0000, 0x7fff << 64, 0x7fff_4000_0000_0000_0001, 1 << 64] {
        assert_eq!(run(Add(F80(bits), nan), DEFAULT), (INDEFINITE, Flags::INVALID));
        assert_eq!(run(Compare { a: F80(bits), b: ONE, signaling: false }, DEFAULT), (None, Flags::INVALID));
    }
}

#[test]
fn a_pseudo_denormal_has_the_least_exponent() {
    assert_eq!(run(Add(F80(1 << 63), F80(0)), DEFAULT), (F80(3 << 63), Flags::SUBNORMAL_INPUT));
}

#[test]
fn the_nan_with_the_greater_significand_wins() {
    let (quiet, signaling) = (F80(0x7fff_c000_0000_0000_0001), F80(0x7fff_8000_0000_0000_0002));
    assert_eq!(run(Mul(signaling, quiet), DEFAULT), (quiet, Flags::INVALID));
    assert_eq!(run(Mul(signaling, ONE), DEFAULT), (F80(0x7fff_c000_0000_0000_0002), Flags::INVALID));
    assert_eq!(run(Mul(quiet, quiet.negated()), DEFAULT), (quiet, Flags::empty()));
}

#[test]
fn unmasked_overflow_and_underflow_wrap_the_exponent() {
    assert_eq!(run(Scale(ONE, 0x4000), DEFAULT & !8), (F80(ONE.0 - (0x2000 << 64)), Flags::OVERFLOW));
    assert_eq!(run(Scale(ONE, -0x4000), DEFAULT & !16), (F80(ONE.0 + (0x2000 << 64)), Flags::UNDERFLOW));
}
