//! Rounding, and with it the inexact, underflow and overflow exceptions.

use super::format::Fields;
use super::number::Number;
use super::word::Word;
use super::{Env, Flags, Float, Policy, Rounding};

impl Rounding {
    /// Whether a magnitude goes up to the next unit, given the `fraction` of a unit beyond it.
    /// It has no branch, because a tester's modes and signs are random.
    #[inline(always)]
    pub(super) fn increments(self, negative: bool, odd: bool, fraction: u32) -> bool {
        const HALF: u32 = 1 << 31;
        const NEVER: u32 = u32::MAX;
        /// The greatest fraction that is dropped: by mode, for +even, +odd, -even and -odd.
        const DROPPED: [[u32; 4]; 5] =
            [[HALF, HALF - 1, HALF, HALF - 1], [NEVER; 4], [NEVER, NEVER, 0, 0], [0, 0, NEVER, NEVER], [HALF - 1; 4]];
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

    #[inline(always)]
    pub fn round<F: Float, P: Policy>(self, env: &mut Env) -> F {
        let number = self.resize::<F::Word>();
        if !(F::MIN_EXPONENT..F::BIAS).contains(&number.exponent) {
            return round_extreme::<F, P>(number.negative, number.exponent, number.significand, env);
        }
        let (significand, inexact) = number.round_to_bits(F::PRECISION as i32, env.rounding);
        env.raise_if(inexact, Flags::INEXACT);
        encode(number.negative, number.exponent, significand)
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
    let (unbounded, inexact) = number.round_to_bits(F::PRECISION as i32, env.rounding);
    let rounded_exponent = exponent + (unbounded >> F::PRECISION).to_u128() as i32;
    if rounded_exponent > F::BIAS {
        env.flags |= Flags::OVERFLOW | Flags::INEXACT;
        let infinite = env.rounding.increments(negative, true, u32::MAX);
        F::from_bits(F::INFINITY - u128::from(!infinite)).with_sign(negative)
    } else if exponent >= F::MIN_EXPONENT {
        env.raise_if(inexact, Flags::INEXACT);
        encode(negative, exponent, unbounded)
    } else {
        let (subnormal, inexact) = number.round_to_bits(F::PRECISION as i32 + exponent - F::MIN_EXPONENT, env.rounding);
        let tiny = P::TINY_BEFORE_ROUNDING || rounded_exponent < F::MIN_EXPONENT;
        env.raise_if(inexact, Flags::INEXACT);
        env.raise_if(inexact & tiny, Flags::UNDERFLOW);
        encode(negative, F::MIN_EXPONENT, subnormal)
    }
}
