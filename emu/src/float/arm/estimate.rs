//! Estimates of reciprocals, which the architecture defines to the bit.

use crate::float::format::Fields;
use crate::float::number::Number;
use crate::float::policy::not_a_number;
use crate::float::word::Word;
use crate::float::{Env, Flags, Float, Operation, Policy, inputs};

/// `frecpe`.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalEstimate<F>(pub F);

impl<F: Float> Operation for ReciprocalEstimate<F> {
    type Output = F;
    inputs!(F: 0);

    /// The estimate has nine bits, so even a subnormal one is exact.
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Some(number) = Number::of(self.0) else { return special::<F, P>(self.0, env) };
        let significand = reciprocal(top_bits(number, 9)) << 23;
        let estimate = Number { negative: number.negative, exponent: -1 - number.exponent, significand };
        estimate.round::<F, P>(env)
    }
}

/// `frsqrte`.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalRootEstimate<F>(pub F);

impl<F: Float> Operation for ReciprocalRootEstimate<F> {
    type Output = F;
    inputs!(F: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(value) = self;
        if value.is_negative() && !value.is_zero() {
            return not_a_number::<P, F, F>(&[value], env);
        }
        let Some(number) = Number::of(value) else { return special::<F, P>(value, env) };
        let significand = reciprocal_root(top_bits(number, 8 + (number.exponent & 1) as u32)) << 23;
        Number { negative: false, exponent: -1 - (number.exponent >> 1), significand }.round::<F, P>(env)
    }
}

/// `frecpx`.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalExponent<F>(pub F);

impl<F: Float> Operation for ReciprocalExponent<F> {
    type Output = F;
    inputs!(F: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(value) = self;
        if value.is_nan() {
            return not_a_number::<P, F, F>(&[value], env);
        }
        let greatest = F::power_of_two(F::BIAS).to_bits();
        F::from_bits((!value.to_bits() & F::INFINITY).min(greatest)).with_sign(value.is_negative())
    }
}

/// `urecpe`.
pub fn unsigned_reciprocal_estimate(value: u32) -> u32 {
    if value >> 31 == 0 { u32::MAX } else { reciprocal(value >> 23) << 23 }
}

/// `ursqrte`.
pub fn unsigned_reciprocal_root_estimate(value: u32) -> u32 {
    if value >> 30 == 0 { u32::MAX } else { reciprocal_root(value >> 23) << 23 }
}

fn top_bits<W: Word>(number: Number<W>, count: u32) -> u32 {
    (number.significand >> (W::BITS - count)).to_u128() as u32
}

/// The reciprocal of a zero, an infinity or a NaN.
fn special<F: Float, P: Policy>(value: F, env: &mut Env) -> F {
    if value.is_nan() {
        return not_a_number::<P, F, F>(&[value], env);
    }
    env.raise_if(value.is_zero(), Flags::DIVIDE_BY_ZERO);
    if value.is_zero() { F::infinity(value.is_negative()) } else { F::zero(value.is_negative()) }
}

/// From 512ths in ½..1 to 256ths in 1..2.
fn reciprocal(scaled: u32) -> u32 {
    ((1 << 19) / (2 * scaled + 1)).div_ceil(2)
}

/// From 512ths in ¼..1 to 256ths in 1..2.
fn reciprocal_root(scaled: u32) -> u32 {
    let middle = if scaled < 256 { 2 * scaled + 1 } else { 2 * (scaled | 1) };
    (((1 << 28) - 1) / middle).isqrt().div_ceil(2)
}
