//! Division.

use std::hint::cold_path;

use super::format::Fields;
use super::host::Host;
use super::number::Number;
use super::policy::not_a_number;
use super::word::{Half, Word};
use super::{Env, Flags, Float, Operation, Policy, Quiet, Rounding, inputs, residual};

#[derive(Clone, Copy, Debug)]
pub struct Div<F>(pub F, pub F);

impl<F: Float> Operation for Div<F> {
    type Output = F;
    inputs!(F: 0, 1);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(a, b) = self;
        if let Some(result) = residual::quotient(a, b, env) {
            return result;
        }
        let negative = a.is_negative() != b.is_negative();
        if let (Some(a), Some(b)) = (Number::of(a), Number::of(b)) {
            let (quotient, inexact) = Half::quotient(a.significand.to_double() << (F::Word::BITS - 1), b.significand);
            Number::nearly_normal(negative, a.exponent - b.exponent, quotient | Word::bit(inexact)).round::<F, P>(env)
        } else if a.is_nan() || b.is_nan() || a.magnitude() == b.magnitude() {
            not_a_number::<P, F, F>(&[a, b], env)
        } else if a.magnitude() < b.magnitude() {
            F::zero(negative)
        } else {
            env.raise_if(!a.is_infinite(), Flags::DIVIDE_BY_ZERO);
            F::infinity(negative)
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        let (a, b) = (self.0.to_host()?, self.1.to_host()?);
        let quotient = a / b;
        if quiet.allows(quotient) {
            return Some(quotient.to_float());
        }
        cold_path();
        let quotient_bits: F = quotient.to_float();
        (quotient.exact_product(b)? == a && !quotient_bits.is_subnormal()).then_some(quotient_bits)
    }
}
