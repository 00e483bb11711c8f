//! The types that a vector divides into.

use bytemuck::Pod;

use crate::float::{F16, F32, F64, F128};

pub trait Lane: Copy {
    type Bits: Pod;

    fn from_raw(bits: Self::Bits) -> Self;
    fn to_raw(self) -> Self::Bits;
}

/// An integer lane. The manuals compute with unbounded integers and then cut or clamp; `i128` stands for those.
pub trait Int: Lane + Ord {
    const BITS: u32;
    const MIN: Self;
    const MAX: Self;

    fn wide(self) -> i128;
    /// Keeps the low bits.
    fn wrap(value: i128) -> Self;

    /// The nearest value that fits. Sets `saturated` if that is not `value`, and never clears it.
    #[inline(always)]
    fn saturate(value: i128, saturated: &mut bool) -> Self {
        let nearest = value.max(Self::MIN.wide()).min(Self::MAX.wide());
        *saturated |= nearest != value;
        Self::wrap(nearest)
    }
}

/// All ones or all zeros, as comparisons give.
#[inline(always)]
pub fn mask<T: Lane>(holds: bool) -> T {
    let bytes = u128::from(holds).wrapping_neg().to_le_bytes();
    T::from_raw(bytemuck::pod_read_unaligned(&bytes[..size_of::<T::Bits>()]))
}

macro_rules! lanes {
    ($($lane:ty: $bits:ty, $from:expr, $to:expr;)*) => {$(
        impl Lane for $lane {
            type Bits = $bits;

            #[inline(always)]
            fn from_raw(bits: $bits) -> Self {
                $from(bits)
            }

            #[inline(always)]
            fn to_raw(self) -> $bits {
                $to(self)
            }
        }
    )*};
}

macro_rules! ints {
    ($($int:ty),*) => {$(
        lanes! { $int: $int, std::convert::identity, std::convert::identity; }

        impl Int for $int {
            const BITS: u32 = <$int>::BITS;
            const MIN: Self = <$int>::MIN;
            const MAX: Self = <$int>::MAX;

            #[inline(always)]
            fn wide(self) -> i128 {
                self.into()
            }

            #[inline(always)]
            fn wrap(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}

ints!(u8, i8, u16, i16, u32, i32, u64, i64);

lanes! {
    u128: u128, std::convert::identity, std::convert::identity;
    F16: u16, F16, |F16(bits)| bits;
    F32: u32, F32, |F32(bits)| bits;
    F64: u64, F64, |F64(bits)| bits;
    F128: u128, F128, |F128(bits)| bits;
}

/// A vector is a lane of a longer one, as each 128-bit block is to AVX.
impl<const N: usize> Lane for [u64; N] {
    type Bits = Self;

    #[inline(always)]
    fn from_raw(bits: Self) -> Self {
        bits
    }

    #[inline(always)]
    fn to_raw(self) -> Self {
        self
    }
}
