//! Indirect jumps: from a guest address to a slot.

use super::slot::{Exit, Handler, Slot};
use crate::machine::Cpu;

const JUMPS: usize = 8192;
const LANDINGS: usize = 512;

/// The first slots of some traces.
pub struct JumpCache {
    /// For each landing, the slot that last came through it.
    landed: [*const Slot; LANDINGS],
    entries: [(u64, *const Slot); JUMPS],
}

impl JumpCache {
    pub fn new() -> Self {
        Self { landed: [std::ptr::null(); _], entries: std::array::from_fn(Self::vacant) }
    }

    #[inline(always)]
    pub fn get(&self, pc: u64) -> Option<*const Slot> {
        let (known, slot) = self.entries[Self::entry(pc)];
        (known == pc).then_some(slot)
    }

    #[inline]
    pub fn insert(&mut self, pc: u64, slot: *const Slot) {
        self.entries[Self::entry(pc)] = (pc, slot);
    }

    #[inline]
    pub fn remove(&mut self, pc: u64) {
        self.entries[Self::entry(pc)] = Self::vacant(Self::entry(pc));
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

/// The handler that enters the trace for `pc`.
#[inline(always)]
pub fn landing(pc: u64) -> Handler {
    /// A landing for every sum of these bits.
    macro_rules! landings {
        ($($number:expr),*;) => { [$(land::<{ $number }>),*] };
        ($($number:expr),*; $bit:literal $($rest:literal)*) => { landings!($($number, $number + $bit),*; $($rest)*) };
    }
    static ALL: [Handler; LANDINGS] = landings!(0; 256 128 64 32 16 8 4 2 1);
    ALL[(pc / 2) as usize % LANDINGS]
}

/// Runs `slot`, and does no more than that; it is here for the host's branch predictor.
///
/// Every operand comes from a slot, so all that follows an indirect jump would wait until the guest had computed the
/// target. But the host predicts which landing it is, and each reads the likely slot from an address of its own.
unsafe extern "C" fn land<const NUMBER: usize>(
    mut slot: *const Slot,
    cpu: &mut Cpu,
    last: u64,
    previous: u64,
    limit: usize,
    float: f64,
    single: f32,
) -> Exit {
    let landed = &mut cpu.jumps.landed[NUMBER];
    if *landed != slot {
        std::hint::cold_path();
        *landed = slot;
    }
    // SAFETY: it reads back the caller's slot. Were the read not volatile, the compiler would know that.
    unsafe {
        slot = std::ptr::read_volatile(landed);
        ((*slot).handler)(slot, cpu, last, previous, limit, float, single)
    }
}
