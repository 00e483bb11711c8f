//! Comparison, minimum and maximum.

use std::cmp::Ordering;

use super::format::Fields;
use super::policy::not_a_number;
use super::word::Word;
use super::{Env, Flags, Float, Operation, Policy, Quiet, Rounding, inputs};

/// Gives None if an input is a NaN. With `signaling`, even a quiet NaN is invalid.
#[derive(Clone, Copy, Debug)]
pub struct Compare<F> {
    pub a: F,
    pub b: F,
    pub signaling: bool,
}

impl<F: Float> Operation for Compare<F> {
    type Output = Option<Ordering>;
    inputs!(F: a, b);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> Option<Ordering> {
        let Self { a, b, signaling } = self;
        let order = order(a, b);
        if order.is_none() {
            env.raise_if(signaling | a.is_signaling() | b.is_signaling(), Flags::INVALID);
        }
        order
    }

    #[inline(always)]
    fn quick(self, _: &Quiet, _: Rounding) -> Option<Option<Ordering>> {
        Some(Some(order(self.a, self.b)?))
    }
}

#[inline(always)]
fn order<F: Float>(a: F, b: F) -> Option<Ordering> {
    if unordered(a, b) {
        None
    } else if let (Some(a), Some(b)) = (a.to_host(), b.to_host()) {
        Some((a > b).cmp(&(a < b)))
    } else if a.is_zero() & b.is_zero() {
        Some(Ordering::Equal)
    } else {
        Some(rank(a).cmp(&rank(b)))
    }
}

#[inline(always)]
fn unordered<F: Float>(a: F, b: F) -> bool {
    match (a.to_host(), b.to_host()) {
        (Some(a), Some(b)) => a.partial_cmp(&b).is_none(),
        _ => a.is_nan() | b.is_nan(),
    }
}

/// Orders as the values do, with -0 below +0.
#[inline(always)]
fn rank<F: Float>(value: F) -> F::Word {
    let flip = u128::from(value.is_negative()).wrapping_neg() | F::SIGN;
    Word::from_u128(F::from_bits(value.to_bits() ^ flip).to_bits())
}

macro_rules! extrema {
    ($($(#[$doc:meta])* $name:ident: $beats:tt, $prefer:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<F>(pub F, pub F);

        impl<F: Float> Operation for $name<F> {
            type Output = F;
            inputs!(F: 0, 1);

            #[inline]
            fn compute<P: Policy>(self, env: &mut Env) -> F {
                self.quick(&Quiet::default(), env.rounding)
                    .unwrap_or_else(|| unordered_extremum::<F, P>(self.0, self.1, $prefer, env))
            }

            #[inline(always)]
            fn quick(self, _: &Quiet, _: Rounding) -> Option<F> {
                let Self(a, b) = self;
                if unordered(a, b) { None } else { Some(if rank(a) $beats rank(b) { a } else { b }) }
            }
        }
    )*};
}

extrema! {
    /// IEEE 754-2019 `minimum`: a NaN if either input is.
    Minimum: <, Prefer::Nan;
    /// IEEE 754-2019 `maximum`: a NaN if either input is.
    Maximum: >, Prefer::Nan;
    /// IEEE 754-2019 `minimumNumber`: a NaN only if both inputs are.
    MinimumNumber: <, Prefer::Number;
    /// IEEE 754-2019 `maximumNumber`: a NaN only if both inputs are.
    MaximumNumber: >, Prefer::Number;
    /// IEEE 754-2008 `minNum`: a NaN if both inputs are, or if one signals.
    MinNum: <, Prefer::NumberToQuietNan;
    /// IEEE 754-2008 `maxNum`: a NaN if both inputs are, or if one signals.
    MaxNum: >, Prefer::NumberToQuietNan;
}

enum Prefer {
    Nan,
    Number,
    NumberToQuietNan,
}

#[inline(always)]
fn unordered_extremum<F: Float, P: Policy>(a: F, b: F, prefer: Prefer, env: &mut Env) -> F {
    let prefers_number = match prefer {
        Prefer::Nan => false,
        Prefer::Number => true,
        Prefer::NumberToQuietNan => !a.is_signaling() && !b.is_signaling(),
    };
    let nan = not_a_number::<P, F, F>(&[a, b], env);
    [a, b].into_iter().find(|input| prefers_number && !input.is_nan()).unwrap_or(nan)
}
