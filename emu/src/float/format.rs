//! The interchange formats and their fields.

use super::host::Host;
use super::word::{Half, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Zero,
    Subnormal,
    Normal,
    Infinite,
    QuietNan,
    SignalingNan,
}

/// The bits of a floating-point datum.
pub trait Float: Copy + 'static {
    const WIDTH: u32;
    const EXPONENT_BITS: u32;
    const FRACTION_BITS: u32;

    /// Holds the encoding, or the significand with room to round it.
    #[doc(hidden)]
    type Word: Half;
    /// The host's type for this format. It is unused if its width differs.
    #[doc(hidden)]
    type Host: Host;

    /// Keeps the low `WIDTH` bits.
    fn from_bits(bits: u128) -> Self;
    fn to_bits(self) -> u128;

    /// Positive, with only the top bit of the fraction set.
    #[inline(always)]
    fn quiet_nan() -> Self {
        Self::from_bits(Self::INFINITY | Self::QUIET)
    }

    #[inline(always)]
    fn is_negative(self) -> bool {
        self.to_bits() & Self::SIGN != 0
    }

    #[inline(always)]
    fn with_sign(self, negative: bool) -> Self {
        Self::from_bits(self.to_bits() & !Self::SIGN | u128::from(negative) << (Self::WIDTH - 1))
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self::from_bits(self.to_bits() ^ Self::SIGN)
    }

    /// A NaN keeps its sign.
    #[inline(always)]
    fn negated_number(self) -> Self {
        if self.is_nan() { self } else { self.negated() }
    }

    #[inline(always)]
    fn class(self) -> Class {
        match self.magnitude().to_u128() {
            0 => Class::Zero,
            _ if self.is_subnormal() => Class::Subnormal,
            bits if bits < Self::INFINITY => Class::Normal,
            bits if bits == Self::INFINITY => Class::Infinite,
            bits if bits & Self::QUIET != 0 => Class::QuietNan,
            _ => Class::SignalingNan,
        }
    }

    #[inline(always)]
    fn is_nan(self) -> bool {
        self.magnitude().to_u128() > Self::INFINITY
    }

    #[inline(always)]
    fn is_subnormal(self) -> bool {
        self.magnitude().minus(Word::bit(true)).to_u128() < (1 << Self::FRACTION_BITS) - 1
    }

    /// An encoding that stands for nothing, which only [`super::F80`] has. It acts as a signaling NaN.
    #[inline(always)]
    fn is_unsupported(self) -> bool {
        false
    }
}

/// What follows from a format's widths.
pub(super) trait Fields: Float {
    const PRECISION: u32 = Self::FRACTION_BITS + 1;
    /// Also the greatest exponent.
    const BIAS: i32 = (1 << (Self::EXPONENT_BITS - 1)) - 1;
    const MIN_EXPONENT: i32 = 1 - Self::BIAS;
    const SIGN: u128 = 1 << (Self::WIDTH - 1);
    const INFINITY: u128 = Self::SIGN - (1 << Self::FRACTION_BITS);
    const QUIET: u128 = 1 << (Self::FRACTION_BITS - 1);

    #[inline(always)]
    fn zero(negative: bool) -> Self {
        Self::from_bits(0).with_sign(negative)
    }

    #[inline(always)]
    fn infinity(negative: bool) -> Self {
        Self::from_bits(Self::INFINITY).with_sign(negative)
    }

    /// The exponent is that of a normal number.
    #[inline(always)]
    fn power_of_two(exponent: i32) -> Self {
        Self::from_bits(((Self::BIAS + exponent) as u128) << Self::FRACTION_BITS)
    }

    /// This NaN in another format, with its sign and the top of its fraction.
    #[inline(always)]
    fn with_payload_in<To: Float>(self) -> To {
        let fraction = self.to_bits() << (128 - Self::FRACTION_BITS) >> (128 - To::FRACTION_BITS);
        To::from_bits(To::INFINITY | fraction).with_sign(self.is_negative())
    }

    /// As `with_payload_in`, but quiet.
    #[inline(always)]
    fn quieted<To: Float>(self) -> To {
        To::from_bits(self.with_payload_in::<To>().to_bits() | To::QUIET)
    }

    /// The bits below the sign, which order as the absolute values do.
    #[inline(always)]
    fn magnitude(self) -> Self::Word {
        Word::from_u128(self.to_bits() & !Self::SIGN)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.magnitude() == Word::ZERO
    }

    #[inline(always)]
    fn is_infinite(self) -> bool {
        self.magnitude().to_u128() == Self::INFINITY
    }

    #[inline(always)]
    fn is_signaling(self) -> bool {
        self.is_nan() & (self.to_bits() & Self::QUIET == 0)
    }

    /// The same datum, if the host's FPU has this format.
    #[inline(always)]
    fn to_host(self) -> Option<Self::Host> {
        if Self::ON_HOST { Some(Host::from_float(self)) } else { None }
    }

    const ON_HOST: bool = Self::WIDTH == <Self::Host as Host>::Format::WIDTH;
}

impl<F: Float> Fields for F {}

macro_rules! formats {
    ($($name:ident($bits:ty): $exponent_bits:literal, $word:ty, $host:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub $bits);

        impl Float for $name {
            const WIDTH: u32 = <$bits>::BITS;
            const EXPONENT_BITS: u32 = $exponent_bits;
            const FRACTION_BITS: u32 = Self::WIDTH - 1 - $exponent_bits;
            type Word = $word;
            type Host = $host;

            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                Self(bits as $bits)
            }

            #[inline(always)]
            fn to_bits(self) -> u128 {
                self.0 as u128
            }
        }
    )*};
}

formats! {
    F16(u16): 5, u32, f32;
    F32(u32): 8, u32, f32;
    F64(u64): 11, u64, f64;
    F128(u128): 15, u128, f64;
}
