//! Conversions to a floating-point format.

use std::marker::PhantomData;

use super::format::Fields;
use super::host::Host;
use super::number::Number;
use super::policy::not_a_number;
use super::{Class, Env, Float, Integer, Operation, Policy, Quiet, Rounding};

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

    #[inline]
    fn exact<P: Policy>(self, env: &mut Env) -> To {
        let value = self.0;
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
        (To::ON_HOST && (rounds_quietly || result.into() == value)).then_some(result.to_float())
    }

    fn inputs(self, mut each: impl FnMut(Class)) {
        each(self.0.class());
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FromInt<I, F>(I, PhantomData<F>);

impl<I: Integer, F: Float> FromInt<I, F> {
    #[inline(always)]
    pub fn new(value: I) -> Self {
        Self(value, PhantomData)
    }
}

impl<I: Integer, F: Float> Operation for FromInt<I, F> {
    type Output = F;

    #[inline]
    fn exact<P: Policy>(self, env: &mut Env) -> F {
        let value: i128 = self.0.into();
        match value.unsigned_abs() as u64 {
            0 => F::zero(false),
            magnitude => Number::new(value < 0, 63, magnitude).round::<F, P>(env),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        let value: i128 = self.0.into();
        let fits = -1 << F::PRECISION <= value && value < 1 << F::PRECISION;
        let allowed = fits || rounding.on_host().is_some() && quiet.allows_inexact();
        (F::ON_HOST && allowed).then_some(F::Host::from_integer(self.0).to_float())
    }

    fn inputs(self, _: impl FnMut(Class)) {}
}
