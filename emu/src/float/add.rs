//! Addition and subtraction.

use std::hint::cold_path;

use super::format::Fields;
use super::host::Host;
use super::number::Number;
use super::policy::not_a_number;
use super::word::Word;
use super::{Env, Float, Operation, Policy, Quiet, Rounding, inputs, residual};

#[derive(Clone, Copy, Debug)]
pub struct Add<F>(pub F, pub F);

#[derive(Clone, Copy, Debug)]
pub struct Sub<F>(pub F, pub F);

impl<F: Float> Operation for Add<F> {
    type Output = F;
    inputs!(F: 0, 1);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        sum::<F, P>(self.0, self.1, env).unwrap_or_else(|| not_a_number::<P, F, F>(&[self.0, self.1], env))
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        Some(quick_sum(self.0.to_host()?, self.1.to_host()?, quiet)?.to_float())
    }
}

impl<F: Float> Operation for Sub<F> {
    type Output = F;
    inputs!(F: 0, 1);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        sum::<F, P>(self.0, self.1.negated(), env).unwrap_or_else(|| not_a_number::<P, F, F>(&[self.0, self.1], env))
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        Some(quick_sum(self.0.to_host()?, -self.1.to_host()?, quiet)?.to_float())
    }
}

#[inline(always)]
fn quick_sum<H: Host>(a: H, b: H, quiet: &Quiet) -> Option<H> {
    if quiet.allows(a + b) {
        return Some(a + b);
    }
    cold_path();
    a.exact_sum(b)
}

/// None if the sum is not a number.
#[inline(always)]
fn sum<F: Float, P: Policy>(a: F, b: F, env: &mut Env) -> Option<F> {
    if let Some(result) = residual::sum(a, b, env) {
        return Some(result);
    }
    let (Some(a), Some(b)) = (Number::of(a), Number::of(b)) else { return special_sum::<F, P>(a, b, env) };
    Some(round_sum::<F, P, _>(a, b, env))
}

#[inline(always)]
pub(super) fn round_sum<F: Float, P: Policy, W: Word>(a: Number<W>, b: Number<W>, env: &mut Env) -> F {
    match a.plus(b) {
        Some(sum) => sum.round::<F, P>(env),
        None => cancelled(env),
    }
}

/// The sum when an input is a zero, an infinity or a NaN. None if it is not a number.
#[inline(always)]
pub(super) fn special_sum<F: Float, P: Policy>(a: F, b: F, env: &mut Env) -> Option<F> {
    if a.is_nan() || b.is_nan() {
        None
    } else if a.to_bits() == b.negated().to_bits() {
        a.is_zero().then(|| cancelled(env))
    } else {
        // The greater input may yet be flushed, or lose precision.
        let sum = if a.magnitude() > b.magnitude() { a } else { b };
        Some(Number::of(sum).filter(|_| P::HAS_MODES).map_or(sum, |sum| sum.round::<F, P>(env)))
    }
}

/// `x - x`.
#[inline(always)]
fn cancelled<F: Float>(env: &Env) -> F {
    F::zero(env.rounding == Rounding::Down)
}
