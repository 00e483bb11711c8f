//! Handlers, which run one or two slots and tail-call the next.
//!
//! Rust does not promise tail calls, so fuel bounds a chain: without them it uses a bounded amount of stack.
//!
//! # Safety
//! Every handler must be given a slot that `Traces` wrote.

use std::marker::PhantomData;

use super::fast::{Cursor, Fast, Left, executed};
use super::forward::Forwarded;
use super::jumps::landing;
use super::kind::Variant;
use super::slot::{Exit, Place, Slot, Why, extra};
use crate::Isa;
use crate::float::Quiet;
use crate::machine::{Cpu, Flow, Meaning};

/// One instruction, or a pair.
pub trait Run {
    fn run(at: &mut Cursor) -> Flow;
}

pub struct One<M, V>(PhantomData<(M, V)>);

impl<M: Meaning, V: Variant> Run for One<M, V> {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow {
        if M::IS_LONG { Self::body(at) } else { Self::simplified(at) }
    }
}

impl<M: Meaning, V: Variant> One<M, V> {
    #[inline(always)]
    fn body(at: &mut Cursor) -> Flow {
        M::run(&mut Fast::<V>(at, PhantomData))?;
        at.slot = at.slot.wrapping_add(1);
        Ok(())
    }

    /// Not `always`, which would inline the body into each of its pairs before simplifying it.
    #[inline]
    fn simplified(at: &mut Cursor) -> Flow {
        Self::body(at)
    }
}

impl<First: Run, Second: Run> Run for (First, Second) {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow {
        First::run(at)?;
        Second::run(at)
    }
}

/// A linked stub. It is no instruction, so it costs no fuel.
pub struct Forward;

impl Run for Forward {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow {
        at.limit += size_of::<Slot>();
        at.go(at.operands().imm as isize, Left::ToSlot)
    }
}

/// `inline` puts each ISA's handlers in its own unit of code generation, so that they build in parallel.
#[inline]
pub unsafe extern "C" fn fast<I: Isa, R: Run>(
    slot: *const Slot,
    cpu: &mut Cpu,
    last: u64,
    previous: u64,
    limit: usize,
    float: f64,
    single: f32,
) -> Exit {
    let mut at = Cursor { slot, cpu, last, previous, limit, float, single, left: Left::Undone };
    let flow = R::run(&mut at);
    let Cursor { slot, cpu, last, previous, limit, float, single, left } = at;
    // SAFETY: the cursor only moves to written slots.
    unsafe {
        match (flow, left) {
            (Ok(()), _) => ((*slot).handler)(slot, cpu, last, previous, limit, float, single),
            (_, Left::Undone) => retry::<I>(slot, cpu, limit),
            _ if slot as usize >= limit => out_of_fuel(slot, cpu, limit),
            (_, Left::ToSlot) => ((*slot).handler)(slot, cpu, last, previous, limit, float, single),
            (_, Left::ToAddress(pc)) => landing(pc)(slot, cpu, last, previous, limit, float, single),
        }
    }
}

/// Runs the slot on the general machine, and goes on in the trace if that is where it leads.
#[cold]
#[inline(never)]
unsafe extern "C" fn retry<I: Isa>(mut slot: *const Slot, cpu: &mut Cpu, limit: usize) -> Exit {
    // SAFETY: the caller's slot is written, and a stub follows the last instruction of every trace.
    unsafe {
        loop {
            match general::<I>(slot, cpu, limit) {
                Some(why) => return exit(slot, why),
                None if cpu.open.is_empty() => break,
                // Only the general machine sees who reads what is open, but it need not decode the trace again.
                None if Place::of(slot.add(1)).length != 0 => slot = slot.add(1),
                None => return exit(slot, Why::LOOK_UP),
            }
        }
        let (next, Forwarded { last, previous, last_float, .. }) = (slot.add(1), Place::of(slot).forwarded);
        let [last, previous, float] = [last, previous, last_float].map(|word| cpu.registers[word]);
        ((*next).handler)(next, cpu, last, previous, limit, f64::from_bits(float), f32::from_bits(float as u32))
    }
}

/// Out of line: a local whose address escapes would cost `retry` its tail call.
#[inline(never)]
unsafe fn general<I: Isa>(slot: *const Slot, cpu: &mut Cpu, limit: usize) -> Option<Why> {
    // SAFETY: as in `retry`.
    let (mut operands, place, next) = unsafe { ((*slot).operands, arrive(slot, cpu, limit), Place::of(slot.add(1))) };
    if place.is_aimed {
        // SAFETY: it is aimed at a written slot.
        operands.imm = unsafe { Place::of(slot.byte_offset(operands.imm as isize)) }.pc.wrapping_sub(place.pc) as i32;
    }
    // SAFETY: as in `retry`.
    let extra = if I::USES_EXTRA { *unsafe { extra(slot) } } else { [0; _] };
    if let Err(trap) = cpu.execute::<I>(place.form, operands, extra, place.length) {
        return Some(Why::trapped(trap));
    }
    cpu.quiet = Quiet::new(I::is_inexact(&cpu.registers));
    (cpu.pc != next.pc || cpu.memory.code_changed() || cpu.memory.is_touched()).then_some(Why::LOOK_UP)
}

#[cold]
#[inline(never)]
unsafe extern "C" fn out_of_fuel(slot: *const Slot, cpu: &mut Cpu, limit: usize) -> Exit {
    // SAFETY: as the caller promises.
    unsafe { arrive(slot, cpu, limit) };
    exit(slot, Why::LOOK_UP)
}

/// If LLVM knew the result, callers would rebuild it after a plain call, and so make no tail call.
#[inline(never)]
extern "C" fn exit(slot: *const Slot, why: Why) -> Exit {
    std::hint::black_box(Exit(slot, why))
}

pub unsafe extern "C" fn unlinked(
    slot: *const Slot,
    cpu: &mut Cpu,
    _: u64,
    _: u64,
    limit: usize,
    _: f64,
    _: f32,
) -> Exit {
    // SAFETY: as the caller promises.
    unsafe { arrive(slot, cpu, limit) };
    Exit(slot, Why::UNLINKED)
}

/// Brings `pc` and the count of instructions up to the start of `slot`.
#[inline(always)]
unsafe fn arrive<'a>(slot: *const Slot, cpu: &mut Cpu, limit: usize) -> &'a Place {
    // SAFETY: as the caller promises.
    let place = unsafe { Place::of(slot) };
    (cpu.pc, cpu.executed) = (place.pc, executed(slot, cpu, limit));
    place
}
