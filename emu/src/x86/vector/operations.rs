//! The float operations that only SSE has.

use std::cmp::Ordering;

use crate::float::{Compare, Env, Float, Operation, Policy, Quiet, Rounding, inputs};

/// The first input if it is below (or, with `GREATER`, above) the second. Else the second, even if that is a NaN.
#[derive(Clone, Copy)]
pub struct Pick<F, const GREATER: bool>(pub F, pub F);

impl<F: Float, const GREATER: bool> Pick<F, GREATER> {
    #[inline(always)]
    fn comparison(self) -> Compare<F> {
        Compare { a: self.0, b: self.1, signaling: true }
    }

    #[inline(always)]
    fn given(self, order: Option<Ordering>) -> F {
        if order == Some(if GREATER { Ordering::Greater } else { Ordering::Less }) { self.0 } else { self.1 }
    }
}

impl<F: Float, const GREATER: bool> Operation for Pick<F, GREATER> {
    type Output = F;
    inputs!(F: 0, 1);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        self.given(self.comparison().compute::<P>(env))
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        Some(self.given(self.comparison().quick(quiet, rounding)?))
    }
}

/// All ones if a predicate of `cmpps` holds.
#[derive(Clone, Copy)]
pub struct Holds<F> {
    pub a: F,
    pub b: F,
    pub predicate: u8,
}

impl<F: Float> Holds<F> {
    /// Of the first sixteen predicates, those that test an order signal. The others are the reverse.
    #[inline(always)]
    fn comparison(self) -> Compare<F> {
        Compare { a: self.a, b: self.b, signaling: matches!(self.predicate & 3, 1 | 2) != (self.predicate & 16 != 0) }
    }

    /// Bit 2 negates the relation, and bit 3 only what it says of unordered inputs.
    #[inline(always)]
    fn given(self, order: Option<Ordering>) -> F {
        let (equal, less, less_or_equal, unordered) = (1, 2, 4, 8);
        let relations = match order {
            Some(Ordering::Less) => less | less_or_equal,
            Some(Ordering::Equal) => equal | less_or_equal,
            Some(Ordering::Greater) => 0,
            None if self.predicate & 8 == 0 => unordered,
            None => !unordered,
        };
        let holds = (relations >> (self.predicate & 3) ^ self.predicate >> 2) & 1;
        F::from_bits(u128::from(holds).wrapping_neg())
    }
}

impl<F: Float> Operation for Holds<F> {
    type Output = F;
    inputs!(F: a, b);

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        self.given(self.comparison().compute::<P>(env))
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        Some(self.given(self.comparison().quick(quiet, rounding)?))
    }
}
