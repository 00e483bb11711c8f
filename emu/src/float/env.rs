//! The modes and the exception flags.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
    Down,
    Up,
    NearestAway,
    /// Toward zero, with the last bit set if that is inexact.
    Odd,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        const INEXACT = 1;
        const UNDERFLOW = 2;
        const OVERFLOW = 4;
        const DIVIDE_BY_ZERO = 8;
        const INVALID = 16;
        /// Arm: an input was flushed. x86: an input was subnormal, and was not flushed.
        const SUBNORMAL_INPUT = 32;
        /// The result is further from zero than the exact one. Only [`super::X87`] reports it.
        const ROUNDED_UP = 64;
    }

    /// Departures from IEEE 754 that a control register asks for. A policy without `HAS_MODES` ignores them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Mode: u16 {
        /// Subnormal inputs, other than halves, count as zero.
        const FLUSH_INPUTS = 1;
        /// Tiny results, other than halves, become zero.
        const FLUSH_OUTPUTS = 1 << 1;
        /// Both, for halves, except in conversions between formats.
        const FLUSH_HALVES = 1 << 2;
        /// No NaN passes from an input to the result.
        const DEFAULT_NAN = 1 << 3;
        /// In conversions between formats, a half's top exponent holds numbers, not infinities and NaNs.
        const ALTERNATIVE_HALF = 1 << 4;
        /// A result that overflows has its exponent wrapped into range, for the trap's handler.
        const TRAP_OVERFLOW = 1 << 5;
        /// The same for a tiny result, which underflows even if it is exact.
        const TRAP_UNDERFLOW = 1 << 6;
        /// An 80-bit result keeps 24 bits of its significand.
        const SINGLE_PRECISION = 1 << 7;
        /// An 80-bit result keeps 53 bits of its significand.
        const DOUBLE_PRECISION = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Env {
    pub rounding: Rounding,
    pub mode: Mode,
    pub flags: Flags,
}

impl Env {
    #[inline]
    pub const fn new(rounding: Rounding) -> Self {
        Self { rounding, mode: Mode::empty(), flags: Flags::empty() }
    }

    #[inline(always)]
    pub(super) fn raise_if(&mut self, condition: bool, flags: Flags) {
        self.flags |= Flags::from_bits_retain(flags.bits() * u8::from(condition));
    }
}

impl Mode {
    /// The modes whose bits are set in a control register.
    #[inline(always)]
    pub(super) fn from_control(control: u64, bits: &[(u32, Self)]) -> Self {
        bits.iter().fold(Self::empty(), |all, &(bit, mode)| {
            all | Self::from_bits_retain(mode.bits() * (control >> bit & 1) as u16)
        })
    }
}

impl Flags {
    /// The five of IEEE 754.
    pub const STANDARD: Self = Self::all().difference(Self::SUBNORMAL_INPUT).difference(Self::ROUNDED_UP);

    /// The bits of a status register that has each flag at the given position.
    #[inline(always)]
    pub(super) fn to_status(self, bits: &[(u32, Self)]) -> u64 {
        bits.iter().fold(0, |status, &(bit, flag)| status | u64::from(self.contains(flag)) << bit)
    }
}

impl Rounding {
    /// Some if the host's FPU rounds this way.
    #[inline(always)]
    pub(super) fn on_host(self) -> Option<()> {
        matches!(self, Self::NearestEven).then_some(())
    }
}
