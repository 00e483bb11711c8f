//! What coverage counts of an executed instruction, besides its form.

use emu::{Behaviours, Trap};

bitflags::bitflags! {
    /// Campaigns store these bits, so a new sign takes a new one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Signs: u64 {
        /// An oracle was asked about it.
        const CHECKED = 1;

        // Of the first two integer sources, whatever the instruction does with them: their sum, in 64 and 32 bits.
        const CARRY = 1 << 1;
        const CARRY_32 = 1 << 2;
        const SIGNED_OVERFLOW = 1 << 3;
        const SIGNED_OVERFLOW_32 = 1 << 4;
        const EQUAL_SOURCES = 1 << 5;
        const LEAST_AND_MINUS_ONE = 1 << 6;
        const ZERO_SOURCE = 1 << 7;
        const MINUS_ONE_SOURCE = 1 << 8;
        const LEAST_SOURCE = 1 << 9;
        const LEAST_SOURCE_32 = 1 << 10;

        const ZERO_RESULT = 1 << 11;
        const MINUS_ONE_RESULT = 1 << 12;
        const LEAST_RESULT = 1 << 13;
        const STICKY_FLAG = 1 << 14;
        const FAILED_CONDITIONAL_STORE = 1 << 15;

        const ILLEGAL_TRAP = 1 << 16;
        const MISALIGNED_TRAP = 1 << 17;
        const MEMORY_TRAP = 1 << 18;
        const ARITHMETIC_TRAP = 1 << 19;
        const BREAKPOINT_TRAP = 1 << 20;
        const SYSCALL_TRAP = 1 << 21;

        const INEXACT = 1 << 22;
        const UNDERFLOW = 1 << 23;
        const OVERFLOW = 1 << 24;
        const DIVIDE_BY_ZERO = 1 << 25;
        const INVALID = 1 << 26;
        const ZERO_INPUT = 1 << 27;
        const SUBNORMAL_INPUT = 1 << 28;
        const INFINITE_INPUT = 1 << 29;
        const NAN_INPUT = 1 << 30;
        const SIGNALING_NAN_INPUT = 1 << 31;
        const TWO_NANS = 1 << 32;
        const UNBOXED_INPUT = 1 << 33;
        const DIRECTED_ROUNDING = 1 << 34;
        const SUBNORMAL_RESULT = 1 << 35;
        const EXACT_UNDERFLOW = 1 << 36;
        const MISALIGNED = 1 << 37;
        const PAGE_CROSSING = 1 << 38;
        const TAKEN = 1 << 39;
        const ALIASED_OPERANDS = 1 << 40;
        const ZERO_DESTINATION = 1 << 41;
        const ZERO_COUNT = 1 << 42;
        const LARGE_COUNT = 1 << 43;
        const EQUAL = 1 << 44;
        const UNEQUAL = 1 << 45;
    }
}

impl Signs {
    /// Those that follow from where a pointer is aimed, which a mutation does not keep.
    pub(super) const OF_ADDRESSES: Self =
        Self::MISALIGNED.union(Self::PAGE_CROSSING).union(Self::MISALIGNED_TRAP).union(Self::MEMORY_TRAP);

    pub fn names(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase().replace('_', "-"))
    }

    #[inline]
    pub(super) fn when(self, holds: bool) -> Self {
        Self::from_bits_retain(self.bits() * u64::from(holds))
    }

    pub(super) fn of_behaviours(behaviours: Behaviours) -> Self {
        macro_rules! shared {
            ($($name:ident)*) => { Self::empty() $(| Self::$name.when(behaviours.contains(Behaviours::$name)))* };
        }
        shared! {
            INEXACT UNDERFLOW OVERFLOW DIVIDE_BY_ZERO INVALID ZERO_INPUT SUBNORMAL_INPUT INFINITE_INPUT NAN_INPUT
            SIGNALING_NAN_INPUT TWO_NANS UNBOXED_INPUT DIRECTED_ROUNDING SUBNORMAL_RESULT EXACT_UNDERFLOW MISALIGNED
            PAGE_CROSSING TAKEN ALIASED_OPERANDS ZERO_DESTINATION ZERO_COUNT LARGE_COUNT EQUAL UNEQUAL
        }
    }

    pub(super) fn of_trap(trap: Trap) -> Self {
        Self::from_bits_retain(Self::ILLEGAL_TRAP.bits() << trap as u32)
    }

    pub(super) fn of_sources(mut sources: impl Iterator<Item = u64>) -> Self {
        let alone = |value: u64| {
            Self::ZERO_SOURCE.when(value == 0)
                | Self::MINUS_ONE_SOURCE.when(value as i32 == -1)
                | Self::LEAST_SOURCE.when(value as i64 == i64::MIN)
                | Self::LEAST_SOURCE_32.when(value as i32 == i32::MIN)
        };
        let Some(a) = sources.next() else { return Self::empty() };
        let Some(b) = sources.next() else { return alone(a) };
        let is_extreme = (a as i64, b as i64) == (i64::MIN, -1) || (a as i32, b as i32) == (i32::MIN, -1);
        alone(a)
            | alone(b)
            | Self::CARRY.when(a.checked_add(b).is_none())
            | Self::CARRY_32.when((a as u32).checked_add(b as u32).is_none())
            | Self::SIGNED_OVERFLOW.when((a as i64).checked_add(b as i64).is_none())
            | Self::SIGNED_OVERFLOW_32.when((a as i32).checked_add(b as i32).is_none())
            | Self::EQUAL_SOURCES.when(a == b)
            | Self::LEAST_AND_MINUS_ONE.when(is_extreme)
    }

    pub(super) fn of_result(value: u64) -> Self {
        Self::ZERO_RESULT.when(value == 0)
            | Self::MINUS_ONE_RESULT.when(value as i32 == -1)
            | Self::LEAST_RESULT.when(value as i64 == i64::MIN || value as i32 == i32::MIN)
    }
}
