//! Rounding, and with it the inexact, underflow and overflow exceptions.

use super::format::Fields;
use super::number::Number;
use super::word::Word;
use super::{Env, F32, F64, F80, Flags, Float, Mode, Policy, Rounding};

impl Rounding {
    /// Whether a magnitude goes up to the next unit, given the `fraction` of a unit beyond it.
    /// It has no branch, because a tester's modes and signs are random.
    #[inline(always)]
    pub(super) fn increments(self, negative: bool, odd: bool, fraction: u32) -> bool {
        const HALF: u32 = 1 << 31;
        const NEVER: u32 = u32::MAX;
        /// The greatest fraction that is dropped: by mode, for +even, +odd, -even and -odd.
        const DROPPED: [[u32; 4]; 6] = [
            [HALF, HALF - 1, HALF, HALF - 1],
            [NEVER; 4],
            [NEVER, NEVER, 0, 0],
            [0, 0, NEVER, NEVER],
            [HALF - 1; 4],
            [0, NEVER, 0, NEVER],
        ];
        fraction > DROPPED[self as usize][2 * usize::from(negative) + usize::from(odd)]
    }
}

impl<W: Word> Number<W> {
    /// The top `kept` bits of the significand, rounded, and whether that was inexact.
    /// `kept` is less than the width, and may be zero or negative.
    #[inline(always)]
    pub fn round_to_bits(self, kept: i32, rounding: Rounding) -> (W, bool) {
        let (whole, fraction) = match kept {
            1.. => (self.significand >> (W::BITS - kept as u32), (self.significand << kept as u32).realign()),
            0 => (W::ZERO, self.significand.realign()),
            _ => (W::ZERO, 1),
        };
        let up = rounding.increments(self.negative, whole.to_u128() & 1 == 1, fraction);
        (whole.plus(W::bit(up)), fraction != 0)
    }

    /// As `round_to_bits`, and tells a policy that wants to know whether the magnitude grew.
    #[inline(always)]
    pub fn round_and_report<P: Policy>(self, kept: i32, env: &mut Env) -> (W, bool) {
        let (whole, inexact) = self.round_to_bits(kept, env.rounding);
        if P::REPORTS_ROUNDING_UP {
            env.flags.set(Flags::ROUNDED_UP, whole != self.round_to_bits(kept, Rounding::TowardZero).0);
        }
        (whole, inexact)
    }

    #[inline(always)]
    pub fn round<F: Float, P: Policy>(self, env: &mut Env) -> F {
        let number = self.resize::<F::Word>();
        if !(F::MIN_EXPONENT..F::BIAS).contains(&number.exponent) {
            return round_extreme::<F, P>(number.negative, number.exponent, number.significand, env);
        }
        let precision = precision::<F>(env.mode);
        let (significand, inexact) = number.round_and_report::<P>(precision as i32, env);
        env.raise_if(inexact, Flags::INEXACT);
        encode(number.negative, number.exponent, significand << (F::PRECISION - precision))
    }
}

#[inline(always)]
fn precision<F: Float>(mode: Mode) -> u32 {
    match F::WIDTH {
        F80::WIDTH if mode.contains(Mode::SINGLE_PRECISION) => F32::PRECISION,
        F80::WIDTH if mode.contains(Mode::DOUBLE_PRECISION) => F64::PRECISION,
        _ => F::PRECISION,
    }
}

/// The significand's leading bit, and a carry out of it, add themselves to the exponent field.
#[inline(always)]
fn encode<F: Float>(negative: bool, exponent: i32, significand: F::Word) -> F {
    let top = u32::from(negative) << F::EXPONENT_BITS | (exponent - F::MIN_EXPONENT) as u32;
    F::from_bits((F::Word::from_u128(top.into()) << F::FRACTION_BITS).plus(significand).to_u128())
}

/// Rounds a number that may overflow or underflow. It comes in parts so as to stay in registers.
#[inline(never)]
fn round_extreme<F: Float, P: Policy>(negative: bool, exponent: i32, significand: F::Word, env: &mut Env) -> F {
    let number = Number { negative, exponent, significand };
    let mode = if P::HAS_MODES { env.mode } else { Mode::empty() };
    let precision = precision::<F>(mode);
    let unused = F::PRECISION - precision;
    let (unbounded, inexact) = number.round_and_report::<P>(precision as i32, env);
    let rounded_exponent = exponent + (unbounded >> precision).to_u128() as i32;
    let overflows = rounded_exponent > F::BIAS;
    let tiny = if P::TINY_BEFORE_ROUNDING { exponent } else { rounded_exponent } < F::MIN_EXPONENT;

    if overflows && mode.contains(Mode::TRAP_OVERFLOW) || tiny && mode.contains(Mode::TRAP_UNDERFLOW) {
        env.flags |= if overflows { Flags::OVERFLOW } else { Flags::UNDERFLOW };
        // IEEE 754-1985 wraps by three quarters of the range. Only a scaling or a conversion can pass that too.
        let wrap = (if overflows { -3 } else { 3 }) << (F::EXPONENT_BITS - 2);
        let fits = (F::MIN_EXPONENT..=F::BIAS).contains(&(rounded_exponent + wrap));
        env.raise_if(inexact || !fits && F::WIDTH == F80::WIDTH, Flags::INEXACT);
        if fits && exponent + wrap >= F::MIN_EXPONENT {
            return encode(negative, exponent + wrap, unbounded << unused);
        }
        env.flags.set(Flags::ROUNDED_UP, P::REPORTS_ROUNDING_UP && overflows);
        if overflows { F::infinity(negative) } else { F::zero(negative) }
    } else if overflows {
        let infinite = env.rounding.increments(negative, true, u32::MAX);
        env.flags |= Flags::OVERFLOW | Flags::INEXACT;
        env.flags.set(Flags::ROUNDED_UP, P::REPORTS_ROUNDING_UP && infinite);
        F::from_bits(F::INFINITY - (u128::from(!infinite) << unused)).with_sign(negative)
    } else if exponent >= F::MIN_EXPONENT {
        env.raise_if(inexact, Flags::INEXACT);
        encode(negative, exponent, unbounded << unused)
    } else if tiny && mode.contains(if F::WIDTH == 16 { Mode::FLUSH_HALVES } else { Mode::FLUSH_OUTPUTS }) {
        env.flags |= P::FLUSHED_OUTPUT;
        F::zero(negative)
    } else {
        let (subnormal, inexact) = number.round_and_report::<P>(precision as i32 + exponent - F::MIN_EXPONENT, env);
        env.raise_if(inexact, Flags::INEXACT);
        env.raise_if(inexact & tiny, Flags::UNDERFLOW);
        encode(negative, F::MIN_EXPONENT, subnormal << unused)
    }
}
