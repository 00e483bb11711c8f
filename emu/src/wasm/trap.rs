//! Why a run stops.

use super::Func;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trap {
    #[error("unreachable")]
    Unreachable,
    #[error("integer divide by zero")]
    DivideByZero,
    #[error("integer overflow")]
    Overflow,
    #[error("invalid conversion to integer")]
    Conversion,
    #[error("out of bounds memory access")]
    Memory,
    #[error("out of bounds table access")]
    Table,
    #[error("undefined element")]
    UndefinedElement,
    #[error("uninitialized element")]
    NullElement,
    #[error("indirect call type mismatch")]
    WrongSignature,
    #[error("unaligned atomic")]
    Misaligned,
    #[error("expected shared memory")]
    Unshared,
    #[error("call stack exhausted")]
    Exhausted,
}

impl Trap {
    pub const ALL: [Self; 12] = {
        use Trap::*;
        [
            Unreachable,
            DivideByZero,
            Overflow,
            Conversion,
            Memory,
            Table,
            UndefinedElement,
            NullElement,
            WrongSignature,
            Misaligned,
            Unshared,
            Exhausted,
        ]
    };

    /// The nearest trap of a processor, by which cases name it.
    pub fn kind(self) -> crate::Trap {
        match self {
            Self::Unreachable | Self::NullElement | Self::WrongSignature | Self::Unshared => crate::Trap::Illegal,
            Self::DivideByZero | Self::Overflow | Self::Conversion => crate::Trap::Arithmetic,
            Self::Memory | Self::Table | Self::UndefinedElement | Self::Exhausted => crate::Trap::Memory,
            Self::Misaligned => crate::Trap::Misaligned,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Returned,
    Trap(Trap),
    /// It has run for as long as it was allowed, and can go on.
    Limit,
    /// It waits for a thread that cannot exist.
    Deadlock,
    /// It has called this function of the host, and can go on once it has an answer.
    Host(Func),
}
