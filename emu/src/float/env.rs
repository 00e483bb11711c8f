//! The rounding mode and the exception flags.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
    Down,
    Up,
    NearestAway,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        const INEXACT = 1;
        const UNDERFLOW = 2;
        const OVERFLOW = 4;
        const DIVIDE_BY_ZERO = 8;
        const INVALID = 16;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Env {
    pub rounding: Rounding,
    pub flags: Flags,
}

impl Env {
    #[inline]
    pub const fn new(rounding: Rounding) -> Self {
        Self { rounding, flags: Flags::empty() }
    }

    #[inline(always)]
    pub(super) fn raise_if(&mut self, condition: bool, flags: Flags) {
        self.flags |= Flags::from_bits_retain(flags.bits() * u8::from(condition));
    }
}

impl Rounding {
    /// Some if the host's FPU rounds this way.
    #[inline(always)]
    pub(super) fn on_host(self) -> Option<()> {
        matches!(self, Self::NearestEven).then_some(())
    }
}
