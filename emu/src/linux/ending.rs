//! How a process ends.

use std::fmt;

use crate::{Stop, Trap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u8),
    /// With the trap that raised the signal, if one did. The machine then stands at that instruction.
    Killed(Signal, Option<Trap>),
    /// Every thread waits, and nothing can wake any.
    Deadlock,
    OutOfMemory,
    /// The dynamic loader gave up, and has said why on standard error.
    Unlinkable,
    /// It came to the address given to `stop_at`, or its user's limit.
    Stopped(Stop),
}

impl Ending {
    /// As a shell reports it: 128 more than the signal, if one ended the process. It is 2 if the program could not be
    /// run to an end.
    pub fn status(self) -> u8 {
        let signal = match self {
            Self::Exited(status) => return status,
            Self::Stopped(Stop::End) => return 0,
            Self::Deadlock | Self::Unlinkable => return 2,
            Self::Killed(signal, _) => signal,
            Self::OutOfMemory => Signal::KILL,
            Self::Stopped(Stop::Trap(trap)) => Signal::of(trap),
            Self::Stopped(Stop::Limit) => Signal::XCPU,
        };
        128 + signal.0
    }
}

/// From 1 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub u8);

impl Signal {
    pub const ILL: Self = Self(4);
    pub const TRAP: Self = Self(5);
    pub const BUS: Self = Self(7);
    pub const FPE: Self = Self(8);
    pub const KILL: Self = Self(9);
    pub const SEGV: Self = Self(11);
    pub const PIPE: Self = Self(13);
    pub const ALRM: Self = Self(14);
    pub const STOP: Self = Self(19);
    pub const XCPU: Self = Self(24);
    pub const VTALRM: Self = Self(26);
    pub const PROF: Self = Self(27);
    pub const SYS: Self = Self(31);

    pub fn of(trap: Trap) -> Self {
        match trap {
            Trap::Illegal => Self::ILL,
            Trap::Misaligned => Self::BUS,
            Trap::Memory => Self::SEGV,
            Trap::Arithmetic => Self::FPE,
            Trap::Breakpoint => Self::TRAP,
            Trap::Syscall => Self::SYS,
        }
    }

    pub(super) fn new(number: i32) -> Option<Self> {
        (1..=64).contains(&number).then_some(Self(number as u8))
    }

    /// In a set of signals.
    pub(super) const fn bit(self) -> u64 {
        1 << (self.0 - 1)
    }

    /// Whether it is queued however often it is sent.
    pub(super) fn is_real_time(self) -> bool {
        self.0 > Self::SYS.0
    }

    /// Those that stop a process count too, since no other process could continue it.
    pub(super) fn is_harmless(self) -> bool {
        matches!(self.0, 17..=23 | 28)
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT \
            CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
        match NAMES.split(' ').nth(usize::from(self.0).wrapping_sub(1)) {
            Some(name) => write!(f, "SIG{name}"),
            None => write!(f, "signal {}", self.0),
        }
    }
}
