//! Multiplication.

use std::hint::cold_path;

use super::format::Fields;
use super::host::Host;
use super::number::Number;
use super::policy::not_a_number;
use super::{Env, Float, Operation, Policy, Quiet, Rounding, inputs, residual};

#[derive(Clone, Copy, Debug)]
pub struct Mul<F>(pub F, pub F);

impl<F: Float> Operation for Mul<F> {
    type Output = F;
    inputs!(F: 0, 1);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(a, b) = self;
        if let Some(result) = residual::product(a, b, env) {
            return result;
        }
        match (Number::of(a), Number::of(b)) {
            (Some(a), Some(b)) => a.times(b).round::<F, P>(env),
            _ => special_product(a, b).unwrap_or_else(|| not_a_number::<P, F, F>(&[a, b], env)),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        let (a, b) = (self.0.to_host()?, self.1.to_host()?);
        if quiet.allows(a * b) {
            return Some((a * b).to_float());
        }
        cold_path();
        Some(a.exact_product(b)?.to_float())
    }
}

/// The product when an input is a zero, an infinity or a NaN. None if it is not a number.
#[inline(always)]
pub(super) fn special_product<F: Float>(a: F, b: F) -> Option<F> {
    let negative = a.is_negative() != b.is_negative();
    let (zero, infinite) = (a.is_zero() | b.is_zero(), a.is_infinite() | b.is_infinite());
    if a.is_nan() | b.is_nan() | (zero & infinite) {
        None
    } else {
        Some(if zero { F::zero(negative) } else { F::infinity(negative) })
    }
}
