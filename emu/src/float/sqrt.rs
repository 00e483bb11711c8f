//! Square root.

use std::hint::cold_path;

use super::format::Fields;
use super::host::Host;
use super::number::Number;
use super::policy::not_a_number;
use super::word::{Half, Word};
use super::{Env, F64, Float, Operation, Policy, Quiet, Rounding, inputs, residual};

#[derive(Clone, Copy, Debug)]
pub struct Sqrt<F>(pub F);

impl<F: Float> Operation for Sqrt<F> {
    type Output = F;
    inputs!(F: 0);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let Self(a) = self;
        if let Some(result) = residual::root(a, env) {
            return result;
        }
        match Number::of(a) {
            Some(number) if !number.negative => root::<F>(number).round::<F, P>(env),
            _ if a.is_zero() || a.to_bits() == F::INFINITY => a,
            _ => not_a_number::<P, F, F>(&[a], env),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        rounding.on_host()?;
        let a = self.0.to_host()?;
        let root = a.sqrt();
        if quiet.allows(root) {
            return Some(root.to_float());
        }
        cold_path();
        (root.exact_product(root)? == a).then_some(root.to_float())
    }
}

#[inline(always)]
fn root<F: Float>(number: Number<F::Word>) -> Number<F::Word> {
    let (spare, odd) = (F::Word::BITS - F::PRECISION, number.exponent as u32 & 1);
    // An integer whose root has as many bits as the format.
    let square = (number.significand >> spare).to_double() << F::FRACTION_BITS << odd;

    // The host gives 53 bits, and each Newton step doubles them. That leaves the floor or one more.
    let mut root = host_root(number.significand.realign(), odd).realign::<F::Word>() >> spare;
    if F::PRECISION > F64::PRECISION {
        for _ in 0..2 {
            root = root.plus(Half::quotient(square, root).0) >> 1;
        }
    }
    let floor = root.minus(Word::bit(root.product(root) > square));

    // (floor + ½)² is floor² + floor + ¼, so the remainder tells the next bit, and there is no tie.
    let remainder = F::Word::from_u128(square.minus(floor.product(floor)).to_u128());
    let rest = F::Word::bit(remainder > floor) << (spare - 1) | Word::bit(remainder != Word::ZERO);
    Number { negative: false, exponent: number.exponent >> 1, significand: floor << spare | rest }
}

/// The significand of the root of `significand × 2^odd`.
#[inline(always)]
fn host_root(significand: u64, odd: u32) -> u64 {
    let exponent = u64::from(F64::BIAS as u32 - 1 + odd) << F64::FRACTION_BITS;
    f64::from_bits(exponent + (significand >> F64::EXPONENT_BITS)).sqrt().to_bits() << F64::EXPONENT_BITS | 1 << 63
}
