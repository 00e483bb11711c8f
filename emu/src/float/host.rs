//! The host's own floats. Rust runs them rounding to nearest even, with subnormals.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::format::Fields;
use super::{F32, F64, Float, Integer};

pub trait Host:
    Copy
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Format: Float;
    const ZERO: Self;

    /// Takes the bits of a format of this width.
    fn from_float(value: impl Float) -> Self;
    /// Gives the bits to a format of this width.
    fn to_float<F: Float>(self) -> F;
    fn from_f64(value: f64) -> Self;
    fn from_integer<I: Integer>(value: I) -> Self;
    fn sqrt(self) -> Self;

    /// `self * b + c` in one instruction.
    ///
    /// # Safety
    /// [`has_fused`] must be true.
    unsafe fn fused(self, b: Self, c: Self) -> Self;

    /// The top 32 bits below the sign.
    #[inline(always)]
    fn scale(self) -> u32 {
        (self.to_float::<Self::Format>().to_bits() << 1 >> (Self::Format::WIDTH - 32)) as u32
    }

    /// Whether it is finite and at least twice the least normal number, which rules out overflow
    /// and underflow in whatever was rounded to it.
    #[inline(always)]
    fn is_moderate(self) -> bool {
        self.is_within(Self::MODERATE_SPAN)
    }

    /// As `is_moderate` if `span` is `MODERATE_SPAN`, and false if it is zero.
    #[inline(always)]
    fn is_within(self, span: u32) -> bool {
        self.scale().wrapping_sub(2 * Self::BINADE) < span
    }

    /// The step in `scale` from one exponent to the next.
    const BINADE: u32 = 1 << (32 - Self::Format::EXPONENT_BITS);
    const MODERATE_SPAN: u32 = (3 * Self::BINADE).wrapping_neg();

    /// The sum, if it needs no rounding and is not subnormal. Taking away the larger input is always exact.
    #[inline(always)]
    fn exact_sum(self, other: Self) -> Option<Self> {
        let sum = self + other;
        if sum - self == other && sum - other == self && (sum == Self::ZERO || sum.is_moderate()) {
            Some(sum)
        } else {
            None
        }
    }

    /// The product, if it plainly needs no rounding: of a zero, or of two short significands.
    #[inline(always)]
    fn exact_product(self, other: Self) -> Option<Self> {
        let product = self * other;
        let exact = if product == Self::ZERO {
            self == Self::ZERO || other == Self::ZERO
        } else {
            self.is_short() && other.is_short() && product.is_moderate()
        };
        if exact { Some(product) } else { None }
    }

    /// Whether half of the significand holds it, by Veltkamp's splitting. A test of the bits would make the compiler
    /// load every factor into an integer register first.
    #[inline(always)]
    fn is_short(self) -> bool {
        let scaled = self * Self::from_integer((1_i64 << Self::Format::PRECISION.div_ceil(2)) + 1);
        scaled - (scaled - self) == self
    }
}

/// Whether the host has an instruction for fused multiply-add.
#[inline]
pub fn has_fused() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    return cfg!(any(target_arch = "aarch64", target_arch = "powerpc64", target_arch = "riscv64"));
}

macro_rules! hosts {
    ($($host:ty: $format:ty, $fused:literal;)*) => {$(
        impl Host for $host {
            type Format = $format;
            const ZERO: Self = 0.0;

            #[inline(always)]
            fn from_float(value: impl Float) -> Self {
                Self::from_bits(value.to_bits() as _)
            }

            #[inline(always)]
            fn to_float<F: Float>(self) -> F {
                F::from_bits(self.to_bits().into())
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn from_integer<I: Integer>(value: I) -> Self {
                let value: i128 = value.into();
                if I::MAX.into() > i128::from(i64::MAX) { value as u64 as Self } else { value as i64 as Self }
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                self.sqrt()
            }

            /// `mul_add` would be a call, since the x86-64 baseline lacks FMA.
            #[cfg(target_arch = "x86_64")]
            #[inline(always)]
            unsafe fn fused(self, b: Self, mut c: Self) -> Self {
                // SAFETY: the caller vouches for FMA, and the instruction touches only its operands.
                // It is not `pure`, so that it cannot move above the caller's check.
                unsafe {
                    std::arch::asm!(
                        concat!($fused, " {}, {}, {}"),
                        inout(xmm_reg) c, in(xmm_reg) self, in(xmm_reg) b,
                        options(nomem, nostack),
                    );
                }
                c
            }

            #[cfg(not(target_arch = "x86_64"))]
            #[inline(always)]
            unsafe fn fused(self, b: Self, c: Self) -> Self {
                self.mul_add(b, c)
            }
        }
    )*};
}

hosts! {
    f32: F32, "vfmadd231ss";
    f64: F64, "vfmadd231sd";
}

/// The exponent is that of a normal number.
#[inline(always)]
pub fn power_of_two<H: Host>(exponent: i32) -> H {
    H::from_float(H::Format::power_of_two(exponent))
}
