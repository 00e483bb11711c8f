//! Conversions to a floating-point format.

use std::marker::PhantomData;

use super::format::Fields;
use super::host::{Host, power_of_two};
use super::number::Number;
use super::policy::not_a_number;
use super::{Canonical, Env, Float, Integer, Mode, Operation, Policy, Quiet, Rounding, alternative_half, inputs};

#[derive(Clone, Copy, Debug)]
pub struct Convert<From, To>(From, PhantomData<To>);

impl<From: Float, To: Float> Convert<From, To> {
    #[inline(always)]
    pub fn new(value: From) -> Self {
        Self(value, PhantomData)
    }
}

impl<From: Float, To: Float> Operation for Convert<From, To> {
    type Output = To;
    inputs!(From: 0);
    const FLUSHES_HALVES: bool = false;

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> To {
        let value = self.0;
        if P::HAS_MODES && env.mode.contains(Mode::ALTERNATIVE_HALF) && (From::WIDTH == 16 || To::WIDTH == 16) {
            return alternative_half::convert::<From, To, P>(value, env);
        }
        match Number::of(value) {
            Some(number) => number.round::<To, P>(env),
            None if value.is_zero() => To::zero(value.is_negative()),
            None if value.is_infinite() => To::infinity(value.is_negative()),
            None => not_a_number::<P, From, To>(&[value], env),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<To> {
        let value: f64 = self.0.to_host()?.into();
        let result = To::Host::from_f64(value);
        let rounds_quietly = To::WIDTH < From::WIDTH && rounding.on_host().is_some() && quiet.allows(result);
        (To::ON_HOST && (rounds_quietly || result.into() == value && !result.to_float::<To>().is_subnormal()))
            .then_some(result.to_float())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FromInt<I, F> {
    value: I,
    fraction_bits: u32,
    format: PhantomData<F>,
}

impl<I: Integer, F: Float> FromInt<I, F> {
    #[inline(always)]
    pub fn new(value: I) -> Self {
        Self::fixed(value, 0)
    }

    /// From fixed point, with at most 64 bits after the point.
    #[inline(always)]
    pub fn fixed(value: I, fraction_bits: u32) -> Self {
        Self { value, fraction_bits, format: PhantomData }
    }
}

impl<I: Integer, F: Float> Operation for FromInt<I, F> {
    type Output = F;
    inputs!(F:);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let value: i128 = self.value.into();
        match value.unsigned_abs() as u64 {
            0 => F::zero(false),
            magnitude => Number::new(value < 0, 63 - self.fraction_bits as i32, magnitude).round::<F, P>(env),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        let value: i128 = self.value.into();
        let fits = -1 << F::PRECISION <= value && value < 1 << F::PRECISION;
        let allowed = fits || rounding.on_host().is_some() && quiet.allows_inexact();
        let result = F::Host::from_integer(self.value) * power_of_two(-(self.fraction_bits as i32));
        (F::ON_HOST && allowed).then_some(result.to_float())
    }
}

/// `value × 2^exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Scale<F>(pub F, pub i32);

impl<F: Float> Operation for Scale<F> {
    type Output = F;
    inputs!(F: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(value, exponent) = self;
        match Number::of(value) {
            Some(number) => number.scaled(exponent.clamp(-8 * F::BIAS, 8 * F::BIAS)).round::<F, P>(env),
            None if value.is_nan() => not_a_number::<P, F, F>(&[value], env),
            None => value,
        }
    }
}

/// The same datum in a wider format, as an operand that has yet to be used: a signaling NaN still signals.
pub fn widened<From: Float, To: Float>(value: From) -> To {
    if value.is_nan() {
        return value.with_payload_in();
    }
    Convert::new(value).exact::<Canonical>(&mut Env::new(Rounding::NearestEven))
}
