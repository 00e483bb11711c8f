//! Fused multiply-add.

use std::hint::cold_path;

use super::add::{round_sum, special_sum};
use super::format::Fields;
use super::host::Host;
use super::mul::special_product;
use super::number::Number;
use super::policy::not_a_number;
use super::{Env, Flags, Float, Operation, Policy, Quiet, Rounding, inputs, residual};

/// `a × b + c`, rounded once.
#[derive(Clone, Copy, Debug)]
pub struct MulAdd<F>(pub F, pub F, pub F);

impl<F: Float> Operation for MulAdd<F> {
    type Output = F;
    inputs!(F: 0, 1, 2);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(a, b, c) = self;
        if let Some(result) = residual::mul_add(a, b, c, env) {
            return result;
        }
        let result = if let (Some(a), Some(b)) = (Number::of(a), Number::of(b)) {
            match Number::of(c) {
                Some(c) => return round_sum::<F, P, _>(a.times(b), c.resize(), env),
                None if c.is_zero() => return a.times(b).round::<F, P>(env),
                None => c.is_infinite().then_some(c),
            }
        } else if let Some(product) = special_product(a, b) {
            special_sum::<F, P>(product, c, env)
        } else {
            env.raise_if(P::INVALID_PRODUCT_BEATS_NAN && !a.is_nan() && !b.is_nan(), Flags::INVALID);
            None
        };
        result.unwrap_or_else(|| not_a_number::<P, F, F>(&[a, b, c], env))
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        let (a, b, c) = (self.0.to_host()?, self.1.to_host()?, self.2.to_host()?);
        if let Some(result) = quiet.fuse(a, b, c) {
            return Some(result.to_float());
        }
        cold_path();
        Some(a.exact_product(b)?.exact_sum(c)?.to_float())
    }
}
