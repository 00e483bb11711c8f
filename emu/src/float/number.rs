//! Finite nonzero numbers, free of any format's limits.

use std::hint::{cold_path, select_unpredictable};

use super::format::{Fields, Float};
use super::word::{Half, Word};

#[derive(Clone, Copy)]
pub struct Number<W> {
    pub negative: bool,
    /// The power of two that the top bit of the significand stands for.
    pub exponent: i32,
    /// Its top bit is set. If the number is inexact, so is a bit below those that decide rounding.
    pub significand: W,
}

impl<W: Word> Number<W> {
    /// Normalises a significand that is not zero.
    #[inline(always)]
    pub fn new(negative: bool, exponent: i32, significand: W) -> Self {
        let zeros = significand.leading_zeros();
        Self { negative, exponent: exponent - zeros as i32, significand: significand << zeros }
    }

    /// None for a zero, an infinity or a NaN.
    #[inline(always)]
    pub fn of<F: Float<Word = W>>(value: F) -> Option<Self> {
        let (negative, magnitude) = (value.is_negative(), value.magnitude());
        let exponent = (magnitude >> F::FRACTION_BITS).to_u128() as i32 - F::BIAS;
        let fraction = magnitude << (W::BITS - F::PRECISION);
        if (F::MIN_EXPONENT..=F::BIAS).contains(&exponent) {
            return Some(Self { negative, exponent, significand: fraction | W::bit(true) << (W::BITS - 1) });
        }
        cold_path();
        (exponent < 0 && fraction != W::ZERO).then(|| Self::new(negative, F::MIN_EXPONENT, fraction))
    }

    #[inline(always)]
    pub fn resize<To: Word>(self) -> Number<To> {
        Number { negative: self.negative, exponent: self.exponent, significand: self.significand.realign() }
    }

    /// Times a power of two.
    #[inline(always)]
    pub fn scaled(self, exponent: i32) -> Self {
        Self { exponent: self.exponent + exponent, ..self }
    }

    /// The sum of two exact numbers whose two lowest bits are clear, or None if they cancel.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Option<Self> {
        let distance = self.exponent - other.exponent;
        let swap = distance < i32::from(self.significand < other.significand);
        let large = select_unpredictable(swap, other.significand, self.significand) >> 1;
        let small = select_unpredictable(swap, self.significand, other.significand);
        let small = small.shr_sticky(distance.unsigned_abs() + 1);
        let sum = select_unpredictable(self.negative == other.negative, large.plus(small), large.minus(small));
        let negative = select_unpredictable(swap, other.negative, self.negative);
        (sum != W::ZERO).then(|| Self::new(negative, self.exponent.max(other.exponent) + 1, sum))
    }

    /// Normalises a significand that has at most one leading zero.
    #[inline(always)]
    pub fn nearly_normal(negative: bool, exponent: i32, significand: W) -> Self {
        let low = significand >> (W::BITS - 1) == W::ZERO;
        let significand = select_unpredictable(low, significand << 1, significand);
        Self { negative, exponent: exponent - i32::from(low), significand }
    }
}

impl<W: Half> Number<W> {
    /// The exact product.
    #[inline(always)]
    pub fn times(self, other: Self) -> Number<W::Double> {
        let product = self.significand.product(other.significand);
        Number::nearly_normal(self.negative != other.negative, self.exponent + other.exponent + 1, product)
    }
}
