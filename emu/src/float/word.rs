//! Unsigned integers that hold significands, so that each format pays only for its own width.
//!
//! A *sticky* operation sets the lowest bit of its result if it dropped any set bit. That is all
//! that rounding needs to know of them.

use std::ops::{BitOr, Shl, Shr};

pub trait Word: Copy + Ord + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    const BITS: u32;
    const ZERO: Self;

    /// Keeps the low bits.
    fn from_u128(value: u128) -> Self;
    /// Keeps the low bits.
    fn to_u128(self) -> u128;
    fn leading_zeros(self) -> u32;
    fn trailing_zeros(self) -> u32;
    /// Wraps.
    fn plus(self, other: Self) -> Self;
    /// Wraps.
    fn minus(self, other: Self) -> Self;

    #[inline(always)]
    fn bit(set: bool) -> Self {
        Self::from_u128(set.into())
    }

    /// Shifts right by any amount. `self` is not zero.
    #[inline(always)]
    fn shr_sticky(self, amount: u32) -> Self {
        let amount = amount.min(Self::BITS - 1);
        self >> amount | Self::bit(self.trailing_zeros() < amount)
    }

    /// The same bits from the top down, in another width. It is sticky.
    #[inline(always)]
    fn realign<To: Word>(self) -> To {
        if To::BITS >= Self::BITS {
            To::from_u128(self.to_u128()) << (To::BITS - Self::BITS)
        } else {
            To::from_u128((self >> (Self::BITS - To::BITS)).to_u128()) | To::bit(self << To::BITS != Self::ZERO)
        }
    }
}

/// A word that has one of twice its width.
pub trait Half: Word {
    type Double: Word;

    fn product(self, other: Self) -> Self::Double;
    /// The quotient, which must fit, and whether there is a remainder.
    fn quotient(dividend: Self::Double, divisor: Self) -> (Self, bool);

    #[inline(always)]
    fn to_double(self) -> Self::Double {
        Word::from_u128(self.to_u128())
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn from_u128(value: u128) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_u128(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn leading_zeros(self) -> u32 {
                self.leading_zeros()
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

words!(u32, u64, u128);

macro_rules! halves {
    ($($half:ty => $double:ty),*) => {$(
        impl Half for $half {
            type Double = $double;

            #[inline(always)]
            fn product(self, other: Self) -> $double {
                self.to_double() * other.to_double()
            }

            #[inline(always)]
            fn quotient(dividend: $double, divisor: Self) -> (Self, bool) {
                let quotient = (dividend / divisor.to_double()) as Self;
                (quotient, quotient.wrapping_mul(divisor) != dividend as Self)
            }
        }
    )*};
}

halves!(u32 => u64, u64 => u128);
