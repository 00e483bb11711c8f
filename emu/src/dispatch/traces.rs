//! The arena of traces: builds them, links them and runs them.

use std::io;
use std::marker::PhantomData;

use memmap2::{MmapOptions, MmapRaw};
use rustc_hash::FxHashMap;

use super::forward::Forwarded;
use super::handler::{Forward, fast, unlinked};
use super::plan::{MAX_TRACE, Planned, handler, plan};
use super::slot::{EXTRAS_OFFSET, Exit, PLACES_OFFSET, Place, SLOTS, Slot, Why};
use crate::Isa;
use crate::float::Quiet;
use crate::machine::{Breakpoints, Control, Cpu, Extra, Operands, Trap};

/// The most instructions in one chain of handlers, each of which may take a stack frame in a debug build.
const MAX_FUEL: u64 = if cfg!(debug_assertions) { 256 } else { 16_384 };

/// How many bytes of slots, and of places, come before any huge page.
const SMALL_PAGES: usize = 1 << 20;

pub struct Traces<I> {
    arena: MmapRaw,
    used: usize,
    starts: FxHashMap<u64, *const Slot>,
    planned: Vec<Planned>,
    /// Whoever changes them must have the traces forgotten.
    pub breakpoints: Option<Breakpoints>,
    isa: PhantomData<I>,
}

impl<I: Isa> Traces<I> {
    pub fn new() -> io::Result<Self> {
        let arena: MmapRaw = MmapOptions::new().len(EXTRAS_OFFSET + PLACES_OFFSET).no_reserve_swap().map_anon()?.into();
        // Only a large program gets this far. The host is free to refuse.
        #[cfg(target_os = "linux")]
        for part in [0, PLACES_OFFSET, EXTRAS_OFFSET] {
            _ = arena.advise_range(memmap2::Advice::HugePage, part + SMALL_PAGES, PLACES_OFFSET - 2 * SMALL_PAGES);
        }
        Ok(Self {
            arena,
            used: 0,
            starts: FxHashMap::default(),
            planned: Vec::new(),
            breakpoints: None,
            isa: PhantomData,
        })
    }

    pub fn forget(&mut self, cpu: &mut Cpu) {
        self.starts.drain().for_each(|(pc, _)| cpu.jumps.remove(pc));
        self.used = 0;
        cpu.memory.unwatch_code();
    }

    /// Runs some of the `left` instructions, and not past `end`. `None` if the next is for the general machine.
    #[inline]
    pub fn run(&mut self, cpu: &mut Cpu, end: Option<u64>, left: u64) -> Option<Result<(), Trap>> {
        let fuel = left.checked_sub(MAX_TRACE as u64).filter(|_| cpu.open.is_empty())?.min(MAX_FUEL);
        // There must be room for two traces, with a stub for each instruction and one more.
        if cpu.memory.code_changed() || self.used + 2 * (2 * MAX_TRACE + 1) > SLOTS {
            self.forget(cpu);
        }
        let slot = cpu.jumps.get(cpu.pc).or_else(|| self.find(cpu, end))?;
        cpu.quiet = Quiet::new(I::is_inexact(&cpu.registers));
        cpu.deadline = cpu.executed + fuel;
        let limit = slot.wrapping_add(fuel as usize) as usize;
        // SAFETY: `build` wrote the slot.
        let Exit(slot, why) = unsafe { ((*slot).handler)(slot, cpu, 0, 0, limit, 0.0, 0.0) };
        if why == Why::UNLINKED && Some(cpu.pc) != end {
            self.link(cpu, end, slot.cast_mut());
        }
        Some(why.trap().map_or(Ok(()), Err))
    }

    /// The trace at `cpu.pc`.
    fn find(&mut self, cpu: &mut Cpu, end: Option<u64>) -> Option<*const Slot> {
        let slot = self.starts.get(&cpu.pc).copied().or_else(|| self.build(cpu, end))?;
        cpu.jumps.insert(cpu.pc, slot);
        Some(slot)
    }

    /// Points `stub`, and the jump that leads to it, at the trace that it stands for.
    fn link(&mut self, cpu: &mut Cpu, end: Option<u64>, stub: *mut Slot) {
        let Some(target) = self.find(cpu, end) else { return };
        // SAFETY: `build` wrote all three slots, and no handler is running.
        unsafe {
            (*stub).handler = fast::<I, Forward>;
            aim(stub.byte_offset((*stub).operands.imm as isize), target);
            aim(stub, target);
        }
    }

    fn build(&mut self, cpu: &mut Cpu, end: Option<u64>) -> Option<*const Slot> {
        let mut trace = std::mem::take(&mut self.planned);
        let after = plan::<I>(&mut cpu.memory, cpu.pc, end, self.breakpoints.as_ref(), &mut trace);
        let (first, start) = (self.next_slot(), trace.first().map(|planned| planned.pc));
        for (position, &Planned { pc, op, followed, forwarded, .. }) in trace.iter().enumerate() {
            let is_aimed = matches!(op.control, Control::Branch | Control::Jump | Control::Call) && !followed;
            let place = Place { pc, form: op.form, length: op.length, is_aimed, forwarded };
            self.push(Slot { handler: handler::<I>(&trace[position..]), operands: op.operands }, place, op.extra);
        }
        if start.is_some() {
            self.push_stub(after, self.next_slot());
        }
        for (position, Planned { pc, op, .. }) in trace.iter().enumerate() {
            let (jump, stub) = (first.wrapping_add(position), self.next_slot());
            // SAFETY: the jump was just written, and so is the stub.
            unsafe {
                if Place::of(jump).is_aimed {
                    self.push_stub(pc.wrapping_add(op.operands.imm as u64), jump);
                    aim(jump, stub);
                }
            }
        }
        self.planned = trace;
        self.starts.insert(start?, first);
        Some(first)
    }

    /// Adds a slot that stands for the trace at `pc` until `jump` first gets there.
    fn push_stub(&mut self, pc: u64, jump: *const Slot) {
        let imm = (jump as isize - self.next_slot() as isize) as i32;
        let place = Place { pc, form: decoders::FormId(0), length: 0, is_aimed: false, forwarded: Forwarded::NONE };
        self.push(Slot { handler: unlinked, operands: Operands { imm, ..Operands::NONE } }, place, [0; _]);
    }

    #[inline]
    fn push(&mut self, slot: Slot, place: Place, extra: Extra) {
        assert!(self.used < SLOTS);
        // SAFETY: all three lie in the arena, and each is as large as a slot.
        unsafe {
            self.next_slot().write(slot);
            self.next_slot().byte_add(PLACES_OFFSET).cast::<Place>().write(place);
            if I::USES_EXTRA {
                self.next_slot().byte_add(EXTRAS_OFFSET).cast::<Extra>().write(extra);
            }
        }
        self.used += 1;
    }

    #[inline]
    fn next_slot(&self) -> *mut Slot {
        self.arena.as_mut_ptr().cast::<Slot>().wrapping_add(self.used)
    }
}

/// # Safety
/// Both must be written slots.
unsafe fn aim(jump: *mut Slot, target: *const Slot) {
    // SAFETY: as the caller promises.
    unsafe { (*jump).operands.imm = target.byte_offset_from(jump) as i32 }
}
