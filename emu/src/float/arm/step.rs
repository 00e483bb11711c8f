//! Products in which infinity times zero is not invalid: the steps of Newton's method, and `fmulx`.

use super::is_infinity_times_zero;
use crate::float::add::round_sum;
use crate::float::format::Fields;
use crate::float::number::Number;
use crate::float::policy::not_a_number;
use crate::float::{Env, Float, Mul, MulAdd, Operation, Policy, Quiet, Rounding, inputs};

/// `a × b`, or ±2 for infinity times zero.
#[derive(Clone, Copy, Debug)]
pub struct MulExtended<F>(pub F, pub F);

impl<F: Float> Operation for MulExtended<F> {
    type Output = F;
    inputs!(F: 0, 1);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(a, b) = self;
        if is_infinity_times_zero(a, b) {
            return F::power_of_two(1).with_sign(a.is_negative() != b.is_negative());
        }
        Mul(a, b).compute::<P>(env)
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        Mul(self.0, self.1).quick(quiet, rounding)
    }
}

/// `2 - a × b`, rounded once.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalStep<F>(pub F, pub F);

impl<F: Float> Operation for ReciprocalStep<F> {
    type Output = F;
    inputs!(F: 0, 1);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        add_product::<F, P>(F::power_of_two(1), self.0.negated(), self.1, 0, env)
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        MulAdd(self.0.negated(), self.1, F::power_of_two(1)).quick(quiet, rounding)
    }
}

/// `(3 - a × b) / 2`, rounded once.
#[derive(Clone, Copy, Debug)]
pub struct ReciprocalRootStep<F>(pub F, pub F);

impl<F: Float> Operation for ReciprocalRootStep<F> {
    type Output = F;
    inputs!(F: 0, 1);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let one_and_a_half = F::from_bits(F::power_of_two(0).to_bits() | F::QUIET);
        add_product::<F, P>(one_and_a_half, self.0.negated(), self.1, -1, env)
    }
}

/// `constant + a × b × 2^scale`. The product counts as zero if either factor is.
fn add_product<F: Float, P: Policy>(constant: F, a: F, b: F, scale: i32, env: &mut Env) -> F {
    if let [Some(a), Some(b), Some(constant)] = [a, b, constant].map(Number::of) {
        round_sum::<F, P, _>(a.times(b).scaled(scale), constant.resize(), env)
    } else if a.is_nan() || b.is_nan() {
        not_a_number::<P, F, F>(&[a, b], env)
    } else if a.is_zero() || b.is_zero() {
        constant
    } else {
        F::infinity(a.is_negative() != b.is_negative())
    }
}
