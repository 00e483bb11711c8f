//! The choices that IEEE 754 leaves to an ISA.

use super::format::Fields;
use super::{Env, Flags, Float, Integer, Mode};

pub trait Policy {
    /// Whether a result that only rounding lifts to the least normal number underflows.
    const TINY_BEFORE_ROUNDING: bool;
    /// Whether `∞ × 0 + c` is invalid even when `c` is a quiet NaN.
    const INVALID_PRODUCT_BEATS_NAN: bool;

    /// Whether it heeds [`Env::mode`].
    const HAS_MODES: bool = false;
    /// What flushing a result raises.
    const FLUSHED_OUTPUT: Flags = Flags::UNDERFLOW;
    /// Whether it raises [`Flags::ROUNDED_UP`].
    const REPORTS_ROUNDING_UP: bool = false;

    /// Whether an operation with a subnormal input, which was `flushed` or not, raises [`Flags::SUBNORMAL_INPUT`].
    /// `is_void` says that the result did not come from the value: it has a NaN input, is invalid or divides by zero.
    #[inline(always)]
    fn reports_subnormal(_flushed: bool, _is_void: bool) -> bool {
        false
    }

    /// The NaN that an operation on `inputs` returns. They need not include a NaN.
    fn nan<From: Float, To: Float>(inputs: &[From]) -> To;

    /// The result of converting a NaN, or a value that is out of range.
    fn invalid_integer<F: Float, I: Integer>(value: F) -> I;
}

/// The policy of RISC-V: there is one NaN, and conversions saturate.
#[derive(Clone, Copy, Debug)]
pub struct Canonical;

impl Policy for Canonical {
    const TINY_BEFORE_ROUNDING: bool = false;
    const INVALID_PRODUCT_BEATS_NAN: bool = true;

    #[inline(always)]
    fn nan<From: Float, To: Float>(_: &[From]) -> To {
        To::quiet_nan()
    }

    #[inline(always)]
    fn invalid_integer<F: Float, I: Integer>(value: F) -> I {
        if value.is_negative() && !value.is_nan() { I::MIN } else { I::MAX }
    }
}

/// The result of an operation that has a NaN among its inputs, or else is invalid.
#[inline(always)]
pub(super) fn not_a_number<P: Policy, From: Float, To: Float>(inputs: &[From], env: &mut Env) -> To {
    let invalid = inputs.iter().any(|input| input.is_signaling()) || !inputs.iter().any(|input| input.is_nan());
    env.raise_if(invalid, Flags::INVALID);
    P::nan(if P::HAS_MODES && env.mode.contains(Mode::DEFAULT_NAN) { &[] } else { inputs })
}
