//! Handlers, which run one or two slots and tail-call the next.
//!
//! Rust does not promise tail calls, so fuel bounds a chain: without them it uses a bounded amount of stack.
//!
//! # Safety
//! Every handler must be given a slot that `Traces` wrote.

use std::marker::PhantomData;

use super::fast::{Cursor, Fast};
use super::kind::Variant;
use super::slot::{Exit, Place, Slot, Why};
use crate::Isa;
use crate::float::Quiet;
use crate::machine::{Control, Cpu, Flow, Leave, Meaning, Op, Operands, Writes};

/// One instruction, or a pair.
pub trait Run {
    fn run(at: &mut Cursor) -> Flow;
}

pub struct One<M, V>(PhantomData<(M, V)>);

impl<M: Meaning, V: Variant> Run for One<M, V> {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow {
        M::run(&mut Fast::<V>(at, PhantomData))?;
        at.slot = at.slot.wrapping_add(1);
        Ok(())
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
        at.go(at.operands().imm as isize)
    }
}

pub unsafe extern "C" fn fast<I: Isa, R: Run>(
    slot: *const Slot,
    cpu: &mut Cpu,
    last: u64,
    previous: u64,
    limit: usize,
    last_float: f64,
) -> Exit {
    let mut at = Cursor { slot, cpu, last, previous, limit, last_float };
    let flow = R::run(&mut at);
    let Cursor { slot, cpu, last, previous, limit, last_float } = at;
    // SAFETY: the cursor only moves to written slots.
    unsafe {
        match flow {
            Ok(()) => ((*slot).handler)(slot, cpu, last, previous, limit, last_float),
            Err(Leave::Jumped) if (slot as usize) < limit => {
                ((*slot).handler)(slot, cpu, last, previous, limit, last_float)
            }
            Err(Leave::Jumped) => out_of_fuel(slot, cpu, last, previous, limit, last_float),
            Err(_) => retry::<I>(slot, cpu, last, previous, limit, last_float),
        }
    }
}

/// Runs the slot on the general machine, and goes on in the trace if that is where it leads.
#[cold]
#[inline(never)]
unsafe extern "C" fn retry<I: Isa>(
    slot: *const Slot,
    cpu: &mut Cpu,
    mut last: u64,
    mut previous: u64,
    limit: usize,
    mut last_float: f64,
) -> Exit {
    // SAFETY: `general` returns nothing only if the next slot is in the trace.
    unsafe {
        if let Some(why) = general::<I>(slot, cpu, limit) {
            return Exit(slot, why);
        }
        let result = cpu.registers[(*slot).operands.d];
        match Place::of(slot).writes {
            Writes::Integer => (last, previous) = (result, last),
            Writes::Float => last_float = f64::from_bits(result),
            Writes::Nothing | Writes::Several => {}
        }
        ((*slot.add(1)).handler)(slot.add(1), cpu, last, previous, limit, last_float)
    }
}

/// Out of line: a local whose address escapes would cost `retry` its tail call.
#[inline(never)]
unsafe fn general<I: Isa>(slot: *const Slot, cpu: &mut Cpu, limit: usize) -> Option<Why> {
    // SAFETY: the caller's slot is written, and a stub follows the last instruction of every trace.
    let (operands, &Place { imm, form, length, writes, .. }, next) =
        unsafe { ((*slot).operands, arrive(slot, cpu, limit), Place::of(slot.add(1))) };
    let op =
        Op { form, operands: Operands { imm, ..operands }, length, writes, control: Control::Next, commutes: false };
    if let Err(trap) = cpu.execute::<I>(&op) {
        return Some(Why::trapped(trap));
    }
    cpu.quiet = Quiet::new(I::is_inexact(&cpu.registers));
    (cpu.pc != next.pc || cpu.memory.code_changed()).then_some(Why::LOOK_UP)
}

#[cold]
#[inline(never)]
unsafe extern "C" fn out_of_fuel(slot: *const Slot, cpu: &mut Cpu, _: u64, _: u64, limit: usize, _: f64) -> Exit {
    // SAFETY: as the caller promises.
    unsafe { arrive(slot, cpu, limit) };
    // If LLVM knew the result, callers would rebuild it after a plain call and need a stack frame.
    std::hint::black_box(Exit(slot, Why::LOOK_UP))
}

pub unsafe extern "C" fn unlinked(slot: *const Slot, cpu: &mut Cpu, _: u64, _: u64, limit: usize, _: f64) -> Exit {
    // SAFETY: as the caller promises.
    unsafe { arrive(slot, cpu, limit) };
    Exit(slot, Why::UNLINKED)
}

/// Brings `pc` and the count of instructions up to the start of `slot`.
#[inline(always)]
unsafe fn arrive<'a>(slot: *const Slot, cpu: &mut Cpu, limit: usize) -> &'a Place {
    // SAFETY: as the caller promises.
    let place = unsafe { Place::of(slot) };
    let overrun = (slot as usize).wrapping_sub(limit) as i64 >> size_of::<Slot>().ilog2();
    (cpu.pc, cpu.executed) = (place.pc, cpu.deadline.wrapping_add_signed(overrun));
    place
}
