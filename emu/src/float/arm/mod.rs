//! Arm's policy and its own operations, from the shared pseudocode of the Arm Architecture Reference Manual.

mod estimate;
mod step;

pub use estimate::*;
pub use step::*;

use super::format::Fields;
use super::{Env, F16, F32, Flags, Float, Integer, Mode, Policy, Rounding, widened};

#[derive(Clone, Copy, Debug)]
pub struct Arm;

impl Policy for Arm {
    const TINY_BEFORE_ROUNDING: bool = true;
    const INVALID_PRODUCT_BEATS_NAN: bool = true;
    const HAS_MODES: bool = true;

    #[inline(always)]
    fn reports_subnormal(flushed: bool, _: bool) -> bool {
        flushed
    }

    /// The first signaling NaN, or else the first quiet one. An addend comes before its factors.
    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        let inputs = match *inputs {
            [a, b, addend] if is_infinity_times_zero(a, b) && !addend.is_signaling() => &[][..],
            [a, b, addend] => &[addend, a, b],
            _ => inputs,
        };
        let signaling = inputs.iter().find(|input| input.is_signaling());
        signaling.or_else(|| inputs.iter().find(|input| input.is_nan())).map_or(To::quiet_nan(), |nan| nan.quieted())
    }

    #[inline(always)]
    fn invalid_integer<F: Float, I: Integer>(value: F) -> I {
        match value.is_nan() {
            true => I::ZERO,
            false if value.is_negative() => I::MIN,
            false => I::MAX,
        }
    }
}

impl Arm {
    #[inline(always)]
    pub fn env(fpcr: u64) -> Env {
        const MODES: &[(u32, Mode)] = &[
            (19, Mode::FLUSH_HALVES),
            (24, Mode::FLUSH_INPUTS.union(Mode::FLUSH_OUTPUTS)),
            (25, Mode::DEFAULT_NAN),
            (26, Mode::ALTERNATIVE_HALF),
        ];
        let rounding = [Rounding::NearestEven, Rounding::Up, Rounding::Down, Rounding::TowardZero];
        Env { mode: Mode::from_control(fpcr, MODES), ..Env::new(rounding[(fpcr >> 22) as usize & 3]) }
    }

    /// The cumulative bits of FPSR.
    #[inline(always)]
    pub fn status(flags: Flags) -> u64 {
        flags.to_status(&[
            (0, Flags::INVALID),
            (1, Flags::DIVIDE_BY_ZERO),
            (2, Flags::OVERFLOW),
            (3, Flags::UNDERFLOW),
            (4, Flags::INEXACT),
            (7, Flags::SUBNORMAL_INPUT),
        ])
    }
}

/// A factor of `fmlal`, as the single that a `MulAdd` treats in the same way.
pub fn widen_factor(value: F16, mode: Mode) -> F32 {
    let is_flushed = mode.contains(Mode::FLUSH_HALVES) && value.is_subnormal();
    if is_flushed { F32::zero(value.is_negative()) } else { widened(value) }
}

fn is_infinity_times_zero<F: Float>(a: F, b: F) -> bool {
    a.is_infinite() && b.is_zero() || a.is_zero() && b.is_infinite()
}
