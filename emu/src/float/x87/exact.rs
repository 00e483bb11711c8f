//! Remainders, and the parts of a number.

use super::Real;
use crate::float::format::Fields;
use crate::float::policy::not_a_number;
use crate::float::{Env, F80, Flags, Float, Operation, Policy, Rounding, inputs};

/// Gives the remainder and the quotient's magnitude. Without that, the remainder is only partial, or is a NaN.
#[derive(Clone, Copy)]
pub struct Remainder {
    pub dividend: F80,
    pub divisor: F80,
    /// The quotient is rounded to nearest, not toward zero.
    pub nearest: bool,
}

impl Operation for Remainder {
    type Output = (F80, Option<u128>);
    inputs!(F80: dividend, divisor);

    fn compute<P: Policy>(self, env: &mut Env) -> Self::Output {
        let Self { dividend, divisor, nearest } = self;
        if dividend.is_nan() || divisor.is_nan() || dividend.is_infinite() || divisor.is_zero() {
            return (not_a_number::<P, F80, F80>(&[dividend, divisor], env), None);
        }
        let Some(a) = Real::of(dividend) else { return (dividend, Some(0)) };
        let Some(b) = Real::of(divisor) else { return (F80::from_bits(dividend.to_bits()), Some(0)) };
        let distance = a.exponent - b.exponent;
        if distance < -1 {
            return (a.round::<F80, P>(env), Some(0));
        }
        // The manual lets a partial step take from 32 to 63 places.
        let is_partial = distance >= 64;
        let places = if is_partial { 32 + distance % 32 } else { distance };
        let (numerator, denominator) = (a.significand >> (63 - places), b.significand >> 63);
        let (quotient, rest) = (numerator / denominator, numerator % denominator);
        let overshoots = nearest && !is_partial && 2 * rest + quotient % 2 > denominator;
        let rest = Real::integer(a.negative != overshoots, if overshoots { denominator - rest } else { rest });
        let remainder = rest.map(|rest| rest.scaled(a.exponent - places - 64).round::<F80, P>(env));
        (remainder.unwrap_or(F80::zero(a.negative)), (!is_partial).then_some(quotient + u128::from(overshoots)))
    }
}

/// Gives the exponent and the significand.
#[derive(Clone, Copy)]
pub struct Extract(pub F80);

impl Operation for Extract {
    type Output = [F80; 2];
    inputs!(F80: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> [F80; 2] {
        match Real::of(self.0) {
            Some(number) => {
                let exponent = Real::integer(number.exponent < 0, number.exponent.unsigned_abs().into());
                let parts = [exponent, Some(number.scaled(-number.exponent))];
                parts.map(|part| part.map_or(F80::zero(false), |part| part.rounded(Rounding::TowardZero)))
            }
            None if self.0.is_nan() => [not_a_number::<P, F80, F80>(&[self.0], env); 2],
            None => {
                env.raise_if(self.0.is_zero(), Flags::DIVIDE_BY_ZERO);
                [F80::infinity(self.0.is_zero()), self.0]
            }
        }
    }
}

/// The first input times two to the whole part of the second.
#[derive(Clone, Copy)]
pub struct ScaleBy(pub F80, pub F80);

impl Operation for ScaleBy {
    type Output = F80;
    inputs!(F80: 0, 1);

    fn compute<P: Policy>(self, env: &mut Env) -> F80 {
        let Self(value, scale) = self;
        let limit = if scale.is_negative() { F80::zero } else { F80::infinity };
        let is_opposite = if scale.is_negative() { value.is_infinite() } else { value.is_zero() };
        if value.is_nan() || scale.is_nan() || scale.is_infinite() && is_opposite {
            return not_a_number::<P, F80, F80>(&[value, scale], env);
        }
        match (Real::of(value), Real::of(scale)) {
            (None, _) => value,
            _ if scale.is_infinite() => limit(value.is_negative()),
            (_, None) => F80::from_bits(value.to_bits()),
            (Some(number), Some(scale)) => {
                // A million places are as good as more.
                let places = scale.significand.unbounded_shr((127 - scale.exponent.min(20)) as u32) as i32;
                number.scaled(if scale.negative { -places } else { places }).round::<F80, P>(env)
            }
        }
    }
}
