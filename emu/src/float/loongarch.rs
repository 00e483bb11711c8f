//! LoongArch's policy and its own operations.

use std::cmp::Ordering;

use super::format::Fields;
use super::number::Number;
use super::policy::not_a_number;
use super::{Arm, Div, Env, Flags, Float, FromInt, Integer, MaxNum, MinNum, Operation, Policy, Sqrt, inputs};

#[derive(Clone, Copy, Debug)]
pub struct Loongarch;

impl Policy for Loongarch {
    const TINY_BEFORE_ROUNDING: bool = false;
    const INVALID_PRODUCT_BEATS_NAN: bool = true;
    const HAS_MODES: bool = true;

    /// The first signaling NaN, or else the first quiet one. An addend comes before its factors.
    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        let (factors, addend) = inputs.split_at(inputs.len().min(2));
        let nans = || addend.iter().chain(factors).filter(|input| input.is_nan());
        nans().find(|nan| nan.is_signaling()).or_else(|| nans().next()).map_or(To::quiet_nan(), |nan| nan.quieted())
    }

    #[inline(always)]
    fn invalid_integer<F: Float, I: Integer>(value: F) -> I {
        Arm::invalid_integer(value)
    }
}

#[inline(always)]
pub fn one<F: Float>() -> F {
    F::power_of_two(0)
}

/// `1 / √x`, rounded after each step.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalRoot<F>(pub F);

impl<F: Float> Operation for ReciprocalRoot<F> {
    type Output = F;
    inputs!(F: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        Div(one(), Sqrt(self.0).compute::<P>(env)).compute::<P>(env)
    }
}

/// IEEE 754-2008 `maxNumMag` and `minNumMag`.
#[derive(Clone, Copy, Debug)]
pub struct MagnitudeExtremum<F> {
    pub a: F,
    pub b: F,
    pub wanted: Ordering,
}

impl<F: Float> Operation for MagnitudeExtremum<F> {
    type Output = F;
    inputs!(F: a, b);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self { a, b, wanted } = self;
        match a.magnitude().cmp(&b.magnitude()) {
            order if order.is_ne() && !a.is_nan() && !b.is_nan() => [b, a][usize::from(order == wanted)],
            _ if wanted.is_gt() => MaxNum(a, b).compute::<P>(env),
            _ => MinNum(a, b).compute::<P>(env),
        }
    }
}

/// IEEE 754 `logB`.
#[derive(Clone, Copy, Debug)]
pub struct Exponent<F> {
    pub value: F,
    /// Makes it invalid, as the logarithm of a negative number is.
    pub has_no_logarithm: bool,
}

impl<F: Float> Operation for Exponent<F> {
    type Output = F;
    inputs!(F: value);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        match Number::of(self.value) {
            _ if self.has_no_logarithm || self.value.is_nan() => not_a_number::<P, F, F>(&[self.value], env),
            Some(number) => FromInt::new(number.exponent).compute::<P>(env),
            None => {
                env.raise_if(self.value.is_zero(), Flags::DIVIDE_BY_ZERO);
                F::infinity(self.value.is_zero())
            }
        }
    }
}
