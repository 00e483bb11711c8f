//! Predecoded instructions.

use decoders::FormId;

use super::forward::Forwarded;
use crate::machine::{Cpu, Extra, Operands, Trap};

/// How many slots the arena has. Each slot's [`Place`] and [`Extra`] lie at fixed distances from it.
pub const SLOTS: usize = 1 << 20;
/// Not a multiple of the page size, so that a slot and its place do not compete in the cache.
pub const PLACES_OFFSET: usize = SLOTS * size_of::<Slot>() + 2048;
pub const EXTRAS_OFFSET: usize = 2 * PLACES_OFFSET + 1024;
const _: () = assert!(size_of::<Place>() == size_of::<Slot>() && size_of::<Extra>() == size_of::<Slot>());

/// One guest instruction. Fusion changes only `handler`, so each can still be counted and blamed for a trap.
#[repr(C)]
pub struct Slot {
    pub handler: Handler,
    /// In a direct jump, `imm` is the distance in bytes to the target's slot. In a stub that is not yet linked, it is
    /// the distance to the jump that leads there.
    pub operands: Operands,
}

/// The cold half of a slot.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Place {
    pub pc: u64,
    pub form: FormId,
    pub length: u8,
    /// Whether it is a direct jump, whose `imm` leads to a slot.
    pub is_aimed: bool,
    /// What the next slot expects in the cursor.
    pub forwarded: Forwarded,
}

impl Place {
    /// # Safety
    /// `slot` must have been written by `Traces`, which writes the place with it.
    #[inline(always)]
    pub unsafe fn of<'a>(slot: *const Slot) -> &'a Self {
        // SAFETY: as the caller promises.
        unsafe { &*slot.byte_add(PLACES_OFFSET).cast() }
    }
}

/// # Safety
/// `slot` must lie in the arena.
#[inline(always)]
pub unsafe fn extra<'a>(slot: *const Slot) -> &'a Extra {
    // SAFETY: as the caller promises. Any bytes are valid.
    unsafe { &*slot.byte_add(EXTRAS_OFFSET).cast() }
}

/// Its arguments are the fields of a `Cursor`, each in a host register.
pub type Handler = unsafe extern "C" fn(*const Slot, &mut Cpu, u64, u64, usize, f64, f32) -> Exit;

/// How a chain of handlers ended, and at which slot. `Cpu::pc` and `Cpu::executed` are up to date.
#[repr(C)]
pub struct Exit(pub *const Slot, pub Why);

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Why(u64);

impl Why {
    /// The fuel ended, or `pc` has no known slot.
    pub const LOOK_UP: Self = Self(Trap::ALL.len() as u64);
    /// The slot is a stub that stands for the trace at `pc`.
    pub const UNLINKED: Self = Self(Self::LOOK_UP.0 + 1);

    pub fn trapped(trap: Trap) -> Self {
        Self(trap as u64)
    }

    #[inline]
    pub fn trap(self) -> Option<Trap> {
        Trap::ALL.get(self.0 as usize).copied()
    }
}
