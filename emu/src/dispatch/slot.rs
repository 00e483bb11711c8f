//! Predecoded instructions.

use crate::machine::{Cpu, Op, Operands, Trap};

/// How many slots the arena has. Each slot's [`Place`] lies at a fixed distance from it.
pub const SLOTS: usize = 1 << 20;
/// Not a multiple of the page size, so that a slot and its place do not compete in the cache.
pub const PLACES_OFFSET: usize = SLOTS * size_of::<Slot>() + 2048;
const _: () = assert!(size_of::<Place>() == size_of::<Slot>());

/// One guest instruction. Fusion changes only `handler`, so each can still be counted and blamed for a trap.
#[repr(C)]
pub struct Slot {
    pub handler: Handler,
    /// In a direct jump, `imm` is the distance in bytes to the target's slot.
    pub operands: Operands,
}

/// The cold half of a slot.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Place {
    pub pc: u64,
    /// The immediate as it was decoded. In a stub, the distance in bytes to the jump that leads to it.
    pub imm: i32,
    pub form: decoders::FormId,
    pub length: u8,
    pub writes: crate::machine::Writes,
}

impl Place {
    pub fn new(pc: u64, op: &Op) -> Self {
        Self { pc, imm: op.operands.imm, form: op.form, length: op.length, writes: op.writes }
    }

    /// # Safety
    /// `slot` must have been written by `Traces`, which writes the place with it.
    #[inline(always)]
    pub unsafe fn of<'a>(slot: *const Slot) -> &'a Self {
        // SAFETY: as the caller promises.
        unsafe { &*slot.byte_add(PLACES_OFFSET).cast() }
    }
}

/// Its arguments are the fields of a `Cursor`, each in a host register.
pub type Handler = unsafe extern "C" fn(*const Slot, &mut Cpu, u64, u64, usize, f64) -> Exit;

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

const JUMPS: usize = 4096;

/// The first slots of some traces, for indirect jumps.
pub struct JumpCache([(u64, *const Slot); JUMPS]);

impl JumpCache {
    pub fn new() -> Self {
        Self(std::array::from_fn(Self::vacant))
    }

    #[inline(always)]
    pub fn get(&self, pc: u64) -> Option<*const Slot> {
        let (known, slot) = self.0[Self::entry(pc)];
        (known == pc).then_some(slot)
    }

    pub fn insert(&mut self, pc: u64, slot: *const Slot) {
        self.0[Self::entry(pc)] = (pc, slot);
    }

    pub fn remove(&mut self, pc: u64) {
        self.0[Self::entry(pc)] = Self::vacant(Self::entry(pc));
    }

    #[inline(always)]
    fn entry(pc: u64) -> usize {
        (pc / 2) as usize % JUMPS
    }

    /// Holds an address that belongs in another entry, and so never matches.
    fn vacant(entry: usize) -> (u64, *const Slot) {
        (2 * (entry as u64 + 1), std::ptr::null())
    }
}
