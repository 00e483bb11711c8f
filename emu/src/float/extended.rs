//! The 80-bit format of x87.

use super::Float;

/// As in memory: 64 bits of significand, 15 of exponent and the sign.
///
/// Its leading bit is explicit, and that of the interchange formats is not. So that they can share one body,
/// [`Float::to_bits`] drops the bit and [`Float::from_bits`] puts it back: those two see a format of 79 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct F80(pub u128);

const LEADING: u128 = 1 << 63;
const EXPONENT: u128 = 0x7fff << 64;
const SIGN: u128 = 1 << 79;

impl Float for F80 {
    const WIDTH: u32 = 79;
    const EXPONENT_BITS: u32 = 15;
    const FRACTION_BITS: u32 = 63;
    type Word = u128;
    type Host = f64;

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        let top = bits << 1 & (SIGN | EXPONENT);
        Self(top | if top & EXPONENT == 0 { 0 } else { LEADING } | bits & (LEADING - 1))
    }

    /// A pseudo-denormal, whose leading bit is set, has the value that it would have with an exponent of 1.
    #[inline(always)]
    fn to_bits(self) -> u128 {
        let top = (self.0 & (SIGN | EXPONENT)) >> 1;
        match (self.0 & EXPONENT, self.0 & LEADING) {
            (0, _) => top | self.0 & u128::from(u64::MAX),
            (_, 0) => top | EXPONENT >> 1 | 1,
            _ => top | self.0 & (LEADING - 1),
        }
    }

    #[inline(always)]
    fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    #[inline(always)]
    fn with_sign(self, negative: bool) -> Self {
        Self(self.0 & !SIGN | if negative { SIGN } else { 0 })
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self(self.0 ^ SIGN)
    }

    /// Pseudo-denormals too.
    #[inline(always)]
    fn is_subnormal(self) -> bool {
        self.0 & EXPONENT == 0 && self.0 as u64 != 0
    }

    /// Unnormals, pseudo-infinities and pseudo-NaNs.
    #[inline(always)]
    fn is_unsupported(self) -> bool {
        self.0 & EXPONENT != 0 && self.0 & LEADING == 0
    }
}
