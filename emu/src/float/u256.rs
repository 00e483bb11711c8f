//! The double word of the widest formats.

use std::ops::{BitOr, Shl, Shr};

use super::word::{Half, Word};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct U256 {
    high: u128,
    low: u128,
}

impl Word for U256 {
    const BITS: u32 = 256;
    const ZERO: Self = Self { high: 0, low: 0 };

    #[inline(always)]
    fn from_u128(low: u128) -> Self {
        Self { high: 0, low }
    }

    #[inline(always)]
    fn to_u128(self) -> u128 {
        self.low
    }

    #[inline(always)]
    fn leading_zeros(self) -> u32 {
        if self.high == 0 { 128 + self.low.leading_zeros() } else { self.high.leading_zeros() }
    }

    #[inline(always)]
    fn trailing_zeros(self) -> u32 {
        if self.low == 0 { 128 + self.high.trailing_zeros() } else { self.low.trailing_zeros() }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high.carrying_add(other.high, carry).0, low }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let (low, borrow) = self.low.overflowing_sub(other.low);
        Self { high: self.high.borrowing_sub(other.high, borrow).0, low }
    }
}

impl BitOr for U256 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { high: self.high | other.high, low: self.low | other.low }
    }
}

impl Shl<u32> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, amount: u32) -> Self {
        match amount {
            ..128 => Self { high: self.high << amount | self.low >> 1 >> (127 - amount), low: self.low << amount },
            _ => Self { high: self.low << (amount - 128), low: 0 },
        }
    }
}

impl Shr<u32> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, amount: u32) -> Self {
        match amount {
            ..128 => Self { high: self.high >> amount, low: self.low >> amount | self.high << 1 << (127 - amount) },
            _ => Self { high: 0, low: self.high >> (amount - 128) },
        }
    }
}

impl Half for u128 {
    type Double = U256;

    #[inline(always)]
    fn product(self, other: Self) -> U256 {
        let (low, high) = self.carrying_mul(other, 0);
        U256 { high, low }
    }

    /// Long division in 64-bit digits. With the divisor's top bit set, a digit guessed from its
    /// top half is at most two too large (Knuth, algorithm 4.3.1 D).
    #[inline]
    fn quotient(dividend: U256, divisor: Self) -> (Self, bool) {
        let shift = divisor.leading_zeros();
        let (U256 { high: mut remainder, low }, divisor) = (dividend << shift, divisor << shift);
        let mut quotient = 0;
        for next in [low >> 64, low & u128::from(u64::MAX)] {
            let part = remainder.to_double() << 64 | next.to_double();
            let mut digit = (remainder / (divisor >> 64)).min(u64::MAX.into());
            let mut product = digit.product(divisor);
            while product > part {
                (digit, product) = (digit - 1, product.minus(divisor.to_double()));
            }
            (quotient, remainder) = (quotient << 64 | digit, part.minus(product).low);
        }
        (quotient, remainder != 0)
    }
}
