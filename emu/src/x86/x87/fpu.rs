//! The register stack and its exceptions, during one instruction. From the Intel manual, volume 1, section 8.5.

use decoders::x86::registers::{MXCSR, X87 as WORD, mm};

use super::status::{
    self, C1, CODES, CONTROL, FLAGS, RESERVED_CONTROLS, STACK_FAULT, STATUS_SHIFT, TAGS, TAGS_SHIFT, TOP,
};
use super::{INTEGER, POPS};
use crate::float::{Env, F32, F64, F80, Flags, Float, FromInt, Mode, Operation, Sse, X87, widened};
use crate::machine::{Behaviours, Cpu, Flow, Hart, Latitude};
use crate::x86::operands::{Operands, sign_extend};

/// What an invalid operation gives.
pub const INDEFINITE: F80 = F80(0xffff_c000 << 48);
/// An empty register acts as an encoding that stands for nothing does.
const UNSUPPORTED: F80 = F80(1 << 64);
/// These are found before anything is computed.
const EARLY: Flags = Flags::INVALID.union(Flags::SUBNORMAL_INPUT).union(Flags::DIVIDE_BY_ZERO);

pub struct Fpu<'c> {
    pub cpu: &'c mut Cpu,
    pub control: u64,
    pub env: Env,
    top: u8,
    tags: u8,
    /// Whether the stack has overflowed, if it has faulted.
    stack_fault: Option<bool>,
    /// A memory operand was subnormal before it was widened.
    has_subnormal_source: bool,
    /// The exceptions that, if they are not masked, leave the operands and the stack as they were.
    pub abandoning: Flags,
    /// The condition codes that it defines. Unless it says otherwise, C1 tells whether it rounded up.
    defined: u64,
    codes: u64,
}

impl Fpu<'_> {
    #[inline(never)]
    pub fn run(cpu: &mut Cpu, meaning: fn(&mut Fpu) -> Flow) -> Flow {
        status::wait(cpu)?;
        let word = cpu.read(WORD, CONTROL & !RESERVED_CONTROLS | TOP | TAGS);
        if X87::arithmetic_env(word).mode.intersects(Mode::SINGLE_PRECISION | Mode::DOUBLE_PRECISION) {
            cpu.note(Behaviours::REDUCED_PRECISION);
        }
        if Sse::env(cpu.hidden(MXCSR)).mode.contains(Mode::FLUSH_OUTPUTS) {
            cpu.note(Behaviours::FLUSH_TO_ZERO);
        }
        let mut fpu = Fpu {
            control: word & CONTROL,
            env: X87::env(word),
            top: (word >> TOP.trailing_zeros()) as u8 & 7,
            tags: (word >> TAGS_SHIFT) as u8,
            stack_fault: None,
            has_subnormal_source: false,
            abandoning: EARLY,
            defined: C1,
            codes: 0,
            cpu,
        };
        meaning(&mut fpu)?;
        (0..fpu.cpu.signature().variant() & POPS).for_each(|_| fpu.pop());
        fpu.finish()
    }

    fn finish(mut self) -> Flow {
        if self.is_abandoned() {
            let is_early = self.traps(EARLY);
            self.env.flags &= if is_early { EARLY } else { self.abandoning };
        }
        let mut raised = X87::status(self.env.flags) << STATUS_SHIFT;
        if let Some(overflowed) = self.stack_fault {
            raised |= STACK_FAULT;
            self.set_codes(C1, if overflowed { C1 } else { 0 });
        } else if self.env.flags.contains(Flags::ROUNDED_UP) {
            self.codes |= C1;
            self.cpu.note(Behaviours::ROUNDED_UP);
        }
        if raised & status::unmasked(self.control) != 0 {
            raised |= status::SUMMARY;
            self.cpu.note(Behaviours::UNMASKED);
        }
        self.cpu.accrue(WORD, FLAGS, raised);
        let stack = u64::from(self.top) << TOP.trailing_zeros() | u64::from(self.tags) << TAGS_SHIFT;
        status::spoil(self.cpu, CODES);
        status::write(self.cpu, self.defined | TOP | TAGS, self.codes | stack)
    }

    pub fn set_codes(&mut self, mask: u64, codes: u64) {
        (self.defined, self.codes) = (self.defined | mask, self.codes & !mask | codes);
    }

    pub fn spoil_codes(&mut self, mask: u64) {
        self.defined &= !mask;
    }

    /// Whether any of `flags` has been raised and is not masked.
    pub fn traps(&self, flags: Flags) -> bool {
        self.env.flags.intersects(flags) && X87::status(self.env.flags & flags) & !self.control != 0
    }

    pub fn is_abandoned(&self) -> bool {
        self.traps(self.abandoning)
    }

    /// Says that other machines need not raise `flags` as we do.
    pub fn doubt(&mut self, flags: Flags) {
        let flags = X87::status(flags) << STATUS_SHIFT & !self.cpu.hidden(WORD);
        self.cpu.open.used_if(flags & status::unmasked(self.control) != 0);
        self.cpu.leave_open(Latitude::undefined(WORD, flags));
    }

    /// The manuals do not say whether a subnormal that passes through an operation counts as an underflow.
    pub fn doubt_underflow(&mut self, result: F80) {
        self.cpu.open.used_if(result.is_subnormal() && self.env.mode.contains(Mode::TRAP_UNDERFLOW));
    }

    pub fn evaluate<O: Operation>(&mut self, operation: O) -> O::Output {
        let (result, flags) = self.cpu.float::<X87, O>(operation, self.env);
        self.env.flags |= flags;
        if self.has_subnormal_source && !self.env.flags.intersects(EARLY) {
            let mut has_nan = false;
            operation.map_inputs(|input| {
                has_nan |= input.is_nan();
                input
            });
            self.env.flags.set(Flags::SUBNORMAL_INPUT, !has_nan);
            self.cpu.note(Behaviours::SUBNORMAL_INPUT);
        }
        result
    }
}

/// The stack. A register is named by its depth.
impl Fpu<'_> {
    fn physical(&self, depth: u8) -> u8 {
        (self.top + depth) % 8
    }

    pub fn word(&self, depth: u8) -> u8 {
        mm(self.physical(depth))
    }

    pub fn is_empty(&self, depth: u8) -> bool {
        self.tags >> self.physical(depth) & 1 == 0
    }

    /// Whatever the register holds, even if it is empty.
    pub fn peek(&self, depth: u8) -> F80 {
        F80(bytemuck::cast(self.cpu.vector::<2>(self.word(depth))))
    }

    /// None after an underflow.
    pub fn get(&mut self, depth: u8) -> Option<F80> {
        if self.is_empty(depth) {
            self.fault(false);
            return None;
        }
        let value = self.peek(depth);
        if value.is_unsupported() {
            self.cpu.note(Behaviours::UNSUPPORTED_INPUT);
        } else if value.with_sign(false).0 >> 63 == 1 {
            self.cpu.note(Behaviours::PSEUDO_SUBNORMAL_INPUT);
        }
        Some(value)
    }

    /// An input of an operation.
    pub fn input(&mut self, depth: u8) -> F80 {
        self.get(depth).unwrap_or(UNSUPPORTED)
    }

    /// A value that is only moved.
    pub fn copy(&mut self, depth: u8) -> F80 {
        self.get(depth).unwrap_or(INDEFINITE)
    }

    fn fault(&mut self, overflowed: bool) {
        self.stack_fault.get_or_insert(overflowed);
        self.cpu.note(Behaviours::STACK_FAULT | Behaviours::INVALID);
        self.env.flags |= Flags::INVALID;
    }

    pub fn set(&mut self, depth: u8, value: F80) {
        if !self.is_abandoned() {
            self.cpu.set_vector::<2>(self.word(depth), bytemuck::cast(value.0));
            self.tags |= 1 << self.physical(depth);
        }
    }

    /// Whether there is room for a push. If not, the stack overflows, and nothing else is raised.
    pub fn has_room(&mut self) -> bool {
        if !self.is_empty(7) {
            self.env.flags = Flags::empty();
            self.fault(true);
        }
        self.is_empty(7)
    }

    pub fn push(&mut self, value: F80) {
        let value = if self.has_room() { value } else { INDEFINITE };
        self.set(7, value);
        self.rotate(7);
    }

    pub fn pop(&mut self) {
        self.free(0);
        self.rotate(1);
    }

    pub fn free(&mut self, depth: u8) {
        self.tags &= !(u8::from(!self.is_abandoned()) << self.physical(depth));
    }

    /// Makes the register at `depth` the top.
    pub fn rotate(&mut self, depth: u8) {
        self.top = self.physical(if self.is_abandoned() { 0 } else { depth });
    }
}

/// The instruction's operands.
impl Fpu<'_> {
    pub fn has_memory(&self) -> bool {
        self.cpu.arg(0).is_memory()
    }

    pub fn has_integer(&self) -> bool {
        self.cpu.signature().variant() & INTEGER != 0
    }

    /// Of the last operand; `st(1)` if there is none.
    pub fn named(&self) -> u8 {
        self.cpu.signature().args().checked_sub(1).map_or(1, |last| self.cpu.arg_word(last))
    }

    pub fn destination(&self) -> u8 {
        if self.cpu.signature().args() == 2 { self.cpu.arg_word(0) } else { 0 }
    }

    /// The last operand, which may be an integer, a single or a double in memory.
    pub fn source(&mut self) -> Flow<F80> {
        if !self.has_memory() {
            return Ok(self.input(self.named()));
        }
        let (bits, width) = (self.cpu.get(0)?, self.cpu.arg(0).bits());
        Ok(match width {
            _ if self.has_integer() => exactly(sign_extend(bits, width) as i64),
            32 => self.widen(F32(bits as u32)),
            _ => self.widen(F64(bits)),
        })
    }

    fn widen(&mut self, value: impl Float) -> F80 {
        self.has_subnormal_source = value.is_subnormal();
        widened(value)
    }
}

pub fn exactly(integer: i64) -> F80 {
    FromInt::new(integer).exact::<X87>(&mut X87::env(CONTROL))
}
