//! Numbers of 128 bits and any exponent, which is enough to come within a small part of the last place of 64.

use std::ops::{Div, Mul, Neg};

use crate::float::number::Number;
use crate::float::word::Half;
use crate::float::{Env, F80, Rounding, X87};

pub type Real = Number<u128>;

impl Real {
    pub const ONE: Self = Self::positive(0, 1 << 127);
    pub const PI: Self = Self::positive(1, 0xc90f_daa2_2168_c234_c4c6_628b_80dc_1cd1);
    pub const LN_2: Self = Self::positive(-1, 0xb172_17f7_d1cf_79ab_c9e3_b398_03f2_f6af);
    pub const LOG2_E: Self = Self::positive(0, 0xb8aa_3b29_5c17_f0bb_be87_fed0_691d_3e89);
    pub const LOG2_10: Self = Self::positive(1, 0xd49a_784b_cd1b_8afe_492b_f6ff_4daf_db4d);
    pub const LOG10_2: Self = Self::positive(-2, 0x9a20_9a84_fbcf_f798_8f89_59ac_0b7c_9179);

    const fn positive(exponent: i32, significand: u128) -> Self {
        Self { negative: false, exponent, significand }
    }

    pub fn rounded(self, rounding: Rounding) -> F80 {
        self.round::<F80, X87>(&mut Env::new(rounding))
    }

    /// None for zero.
    pub(super) fn integer(negative: bool, magnitude: u128) -> Option<Self> {
        (magnitude != 0).then(|| Self::new(negative, 127, magnitude))
    }

    pub(super) fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    /// Orders as the absolute values do.
    pub(super) fn magnitude(self) -> (i32, u128) {
        (self.exponent, self.significand)
    }

    /// The sum with a term that is too small to cancel it.
    pub(super) fn adjusted(self, term: Option<Self>) -> Self {
        term.and_then(|term| self.plus(term)).unwrap_or(self)
    }

    /// The power series with these coefficients, at a point between -1 and 1. They fall, from 1 in the top bit.
    pub(super) fn series(self, coefficients: &[u128]) -> Self {
        let point = self.significand.unbounded_shr((-1 - self.exponent) as u32);
        let sum = coefficients.iter().rfold(0, |sum: u128, coefficient| {
            // However small a term is, it says to which side the sum lies.
            let term = sum.carrying_mul(point, 0).1 | 1;
            if self.negative { coefficient - term } else { coefficient + term }
        });
        Self::new(false, 0, sum | 1)
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.negative)
    }
}

impl Mul for Real {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.times(other).resize()
    }
}

impl Div for Real {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let (quotient, inexact) = Half::quotient(self.significand.to_double() << 127, other.significand);
        let negative = self.negative != other.negative;
        Self::nearly_normal(negative, self.exponent - other.exponent, quotient | u128::from(inexact))
    }
}
