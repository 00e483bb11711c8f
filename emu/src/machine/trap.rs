//! Why a run stops.

use std::fmt;

/// The processor's exception, before any fix-up by a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trap {
    Illegal,
    Misaligned,
    Memory,
    Arithmetic,
    Breakpoint,
    Syscall,
}

impl Trap {
    pub const ALL: [Self; 6] =
        [Self::Illegal, Self::Misaligned, Self::Memory, Self::Arithmetic, Self::Breakpoint, Self::Syscall];

    pub fn name(self) -> &'static str {
        ["illegal", "misaligned", "memory", "arithmetic", "breakpoint", "syscall"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    /// `pc` reached the address given to `stop_at`.
    End,
    /// The instruction at `pc` trapped and changed nothing.
    Trap(Trap),
    /// It ran as many instructions as it was allowed.
    Limit,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::End => "none",
            Self::Trap(trap) => trap.name(),
            Self::Limit => "no end",
        })
    }
}
