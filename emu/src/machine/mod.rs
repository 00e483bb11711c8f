//! A register machine of any ISA.

mod breakpoints;
mod cpu;
pub(crate) mod deferred;
mod hart;
mod op;
mod open;
mod registers;
mod reservation;
mod step;
mod trap;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::{io, mem};

use decoders::{Insn, Undecoded};

pub use breakpoints::Breakpoints;
pub use cpu::Cpu;
pub(crate) use hart::{Flow, Hart, Leave, Meaning, meanings};
pub(crate) use op::{Control, Extra, Input, Operands, UNUSED, Writes};
pub use op::{FlagFlow, Op};
pub use open::{Latitude, Open};
pub use registers::{Register, Registers, Stack, Value};
pub use reservation::Reservation;
pub use step::{Behaviours, Choices, Effect, Step};
pub use trap::{Stop, Trap};

use crate::dispatch::Traces;
use crate::{Isa, Memory, PAGE};

pub struct Machine<I> {
    cpu: Box<Cpu>,
    traces: Traces<I>,
    end: Option<u64>,
}

impl<I: Isa> Machine<I> {
    /// A machine with no memory mapped. Addresses below `flat_bytes` will be fast; the host only reserves them.
    pub fn new(flat_bytes: usize) -> io::Result<Self> {
        Ok(Self { cpu: Box::new(Cpu::new(I::reset(), flat_bytes)?), traces: Traces::new()?, end: None })
    }

    /// Makes it as new, at a cost that follows what it has touched.
    pub fn reset(&mut self) {
        self.memory.clear();
        (self.registers, self.reservation, self.end) = (I::reset(), None, None);
        (self.pc, self.executed) = (0, 0);
        self.open.clear();
    }

    /// Ends runs when `pc` reaches `address`.
    pub fn stop_at(&mut self, address: u64) {
        if self.end.replace(address) != Some(address) {
            self.traces.forget(&mut self.cpu);
        }
    }

    /// Makes [`Self::run`] stop early, with [`Stop::Limit`], before these instructions. [`Self::step`] gets past one.
    pub fn break_at(&mut self, breakpoints: &Breakpoints) {
        let breakpoints = Some(breakpoints).filter(|&breakpoints| *breakpoints != Breakpoints::default());
        if self.traces.breakpoints.as_ref() != breakpoints {
            self.traces.breakpoints = breakpoints.cloned();
            self.traces.forget(&mut self.cpu);
        }
    }

    /// Runs at most `limit` instructions, at full speed.
    #[inline]
    pub fn run(&mut self, limit: u64) -> Stop {
        I::unpack(&mut self.cpu);
        let stop = self.run_unpacked(limit);
        I::pack(&mut self.cpu);
        stop
    }

    #[inline]
    fn run_unpacked(&mut self, limit: u64) -> Stop {
        let last = self.executed.saturating_add(limit);
        loop {
            let left = last - self.executed;
            let done = if Some(self.pc) == self.end {
                return Stop::End;
            } else if left == 0 || self.memory.is_touched() {
                return Stop::Limit;
            } else if let Some(done) = self.traces.run(&mut self.cpu, self.end, left) {
                done
            } else if self.is_at_breakpoint() {
                return Stop::Limit;
            } else {
                self.execute_next()
            };
            if let Err(trap) = done {
                return self.take(trap);
            }
        }
    }

    pub fn is_at_breakpoint(&self) -> bool {
        self.traces.breakpoints.as_ref().is_some_and(|breakpoints| match fetch::<I>(&self.memory, self.pc) {
            Ok(insn) => breakpoints.include::<I>(self.pc, &insn, &I::lower(&insn)),
            Err(_) => breakpoints.addresses.contains(&self.pc),
        })
    }

    /// Runs one instruction, doing what `choices` permit, and describes it in `step`. `None` if the run goes on.
    pub fn step(&mut self, choices: Choices, step: &mut Step) -> Option<Stop> {
        let mut effects = mem::take(&mut step.effects);
        effects.clear();
        I::unpack(&mut self.cpu);
        self.cpu.observer = Some(RefCell::new(Step { pc: self.pc, effects, ..Step::default() }));
        self.cpu.choices = choices;
        let (is_first, done) = (self.executed == 0, self.execute_next());
        I::pack(&mut self.cpu);
        self.cpu.choices = Choices::empty();
        *step = self.cpu.observer.take().unwrap_or_default().into_inner();
        step.behaviours.set(Behaviours::PRECEDED, !is_first);
        step.behaviours.set(Behaviours::PAGE_START, step.pc.is_multiple_of(PAGE));
        match done {
            Ok(()) => (Some(self.pc) == self.end).then_some(Stop::End),
            Err(trap) => {
                step.behaviours |= Behaviours::TRAP;
                step.behaviours.set(Behaviours::ILLEGAL, trap == Trap::Illegal);
                Some(self.take(trap))
            }
        }
    }

    /// As [`Self::run`], but shows `each` every instruction and the state after it.
    pub fn observe(&mut self, limit: u64, mut each: impl FnMut(&Step, &Cpu)) -> Stop {
        let (mut step, mut stop) = (Step::default(), Some(self.run(0)).filter(|&stop| stop == Stop::End));
        for _ in 0..limit {
            if stop.is_some() {
                break;
            }
            stop = self.step(Choices::empty(), &mut step);
            each(&step, self);
        }
        stop.unwrap_or(Stop::Limit)
    }

    fn execute_next(&mut self) -> Result<(), Trap> {
        if !self.pc.is_multiple_of(I::ALIGNMENT as u64) {
            self.fault_address = self.pc;
            self.note(Behaviours::MISALIGNED_PC);
            return Err(Trap::Misaligned);
        }
        match fetch::<I>(&self.memory, self.pc) {
            Ok(insn) => {
                self.cpu.observe(|step| {
                    (step.insn, step.length) = (Some(insn), insn.length());
                    let bytes = &mut [0; 16][..step.length];
                    self.memory.peek(step.pc, bytes);
                    step.behaviours = Behaviours::of_encoding::<I>(Some(&insn), bytes);
                });
                let is_unpredictable =
                    |step: &RefCell<Step>| step.borrow().behaviours.contains(Behaviours::UNPREDICTABLE);
                if self.observer.as_ref().is_some_and(is_unpredictable) && self.chooses(Choices::UNPREDICTABLE_TRAPS) {
                    return Err(Trap::Illegal);
                }
                let op = I::lower(&insn);
                self.cpu.execute::<I>(op.form, op.operands, op.extra, op.length)
            }
            Err(Undecoded::Invalid { length }) => {
                let bytes = self.memory.bytes(self.pc, length);
                self.cpu.observe(|step| {
                    (step.length, step.behaviours) = (length, Behaviours::of_encoding::<I>(None, &bytes))
                });
                Err(I::trap_for_invalid(&bytes, &self.cpu))
            }
            Err(Undecoded::Cut) => {
                self.fault_address = self.pc.wrapping_add(self.memory.code(self.pc).len() as u64);
                self.note(Behaviours::INACCESSIBLE);
                Err(Trap::Memory)
            }
        }
    }

    /// A kernel ends the reservation of a thread that traps.
    fn take(&mut self, trap: Trap) -> Stop {
        self.reservation = None;
        Stop::Trap(trap)
    }
}

impl<I> Deref for Machine<I> {
    type Target = Cpu;

    #[inline]
    fn deref(&self) -> &Cpu {
        &self.cpu
    }
}

impl<I> DerefMut for Machine<I> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }
}

/// The instruction at `pc`. It is [`Undecoded::Cut`] if any of it is not executable.
pub(crate) fn fetch<I: Isa>(memory: &Memory, pc: u64) -> Result<Insn, Undecoded> {
    let head = memory.code(pc);
    match I::decode(head) {
        Err(Undecoded::Cut) if !head.is_empty() => {
            let tail = memory.code(pc.wrapping_add(head.len() as u64));
            I::decode(&[head, &tail[..tail.len().min(I::MAX_LENGTH)]].concat())
        }
        decoded => decoded,
    }
}
