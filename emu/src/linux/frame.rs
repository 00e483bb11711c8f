//! The frame in which a signal handler finds what it has interrupted.

use super::kernel::Guest;
use super::record::Record;
use super::signals::{Action, Flags, Info, UNSTOPPABLE};
use crate::host::{Errno, Result};
use crate::{Cpu, PAGE, Permissions, Register, Trap};

/// Every frame starts at a multiple of this.
const ALIGNMENT: u64 = 64;
/// Of `uc_stack` in `ucontext_t`.
const STACK_AT: usize = 16;

/// An ISA's `struct rt_sigframe`, in offsets from its start.
pub(crate) struct Frame {
    pub bytes: usize,
    /// The bytes below the stack pointer that belong to the interrupted code.
    pub red_zone: u64,
    pub info: usize,
    pub context: usize,
    pub mask: usize,
    /// Where the stack pointer is when the handler has returned and calls `rt_sigreturn`.
    pub returns_at: u64,
    /// The instructions that make that call, unless the program brings its own. Unwinders know them by sight.
    pub trampoline: &'static [u32],
    /// Names each register in the frame, for saving and restoring alike.
    pub registers: fn(&mut Context),
    /// Sets the registers with which the handler starts, but for `pc`.
    pub call: fn(&mut Cpu, &Handler),
}

pub(crate) struct Handler {
    pub frame: u64,
    /// The signal, and the addresses of its information and of the context.
    pub arguments: [u64; 3],
    pub return_address: u64,
}

/// A frame that is being saved or restored.
pub(crate) struct Context<'a> {
    pub cpu: &'a mut Cpu,
    pub address: u64,
    pub return_address: u64,
    /// What raised the signal.
    pub trap: Option<Trap>,
    record: &'a mut Record,
    is_saving: bool,
}

impl Context<'_> {
    pub fn register(&mut self, offset: usize, size: usize, register: Register) {
        let state = &mut self.cpu.registers.0;
        if self.is_saving {
            self.record.put_wide(offset, size, register.get(state));
        } else {
            register.set(state, self.record.get_wide(offset, size));
        }
    }

    /// Whole words of the state, one after the other.
    pub fn words(&mut self, offset: usize, words: impl IntoIterator<Item = u8>) {
        (offset..).step_by(8).zip(words).for_each(|(at, word)| self.register(at, 8, Register::new("", word, !0)));
    }

    /// The same, of pairs of words that are named by their first.
    pub fn vectors(&mut self, offset: usize, words: impl IntoIterator<Item = u8>) {
        (offset..).step_by(16).zip(words).for_each(|(at, word)| self.register(at, 16, Register::wide("", word, 128)));
    }

    pub fn pc(&mut self, offset: usize) {
        self.note(offset, 8, self.cpu.pc);
        self.cpu.pc = self.record.get(offset, 8);
    }

    /// A field that only tells the handler something.
    pub fn note(&mut self, offset: usize, size: usize, value: u64) {
        if self.is_saving {
            self.record.put(offset, size, value);
        }
    }

    /// The address that could not be accessed, or zero.
    pub fn fault_address(&self) -> u64 {
        if matches!(self.trap, Some(Trap::Memory | Trap::Misaligned)) { self.cpu.fault_address } else { 0 }
    }
}

impl Guest<'_> {
    pub fn push_frame(&mut self, info: &Info, action: Action, trap: Option<Trap>) -> Result<()> {
        let (port, frame) = (self.port, &self.port.frame);
        let has_restorer = port.layouts.has_restorer && action.flags.contains(Flags::RESTORER);
        let return_address = if has_restorer { action.restorer } else { self.trampoline()? };
        let (stack_pointer, stack) = (self.cpu.registers[port.stack_pointer], self.alternate_stack());
        let own = &mut self.threads.this().signals;
        let (mask, (start, size)) = (own.saved_mask.take().unwrap_or(own.mask), own.alternate_stack);
        let was_on_it = own.is_on_alternate_stack(stack_pointer);
        let switches = action.flags.contains(Flags::ON_STACK) && size > 0 && !was_on_it;
        let top = if switches { start.wrapping_add(size) } else { stack_pointer.wrapping_sub(frame.red_zone) };
        let address = top.wrapping_sub(frame.bytes as u64) & !(ALIGNMENT - 1);
        if (switches || was_on_it) && !own.is_on_alternate_stack(address) {
            return Err(Errno::FAULT);
        }

        let (mut record, pc) = (self.record(frame.bytes).with([(frame.mask, 8, mask)]), self.cpu.pc);
        record.put_bytes(frame.info, &info.record.bytes).put_bytes(frame.context + STACK_AT, &stack.bytes);
        self.cpu.pc += if trap == Some(Trap::Breakpoint) { port.breakpoint_length } else { 0 };
        (frame.registers)(&mut Context {
            cpu: self.cpu,
            address,
            return_address,
            trap,
            record: &mut record,
            is_saving: true,
        });
        self.cpu.pc = pc;
        self.store(address, &record.bytes)?;

        let arguments = [info.signal.0.into(), address + frame.info as u64, address + frame.context as u64];
        (frame.call)(self.cpu, &Handler { frame: address, arguments, return_address });
        (port.enter)(self.cpu, action.handler, self.kernel.elf_flags, 0);
        self.cpu.reservation = None;
        Ok(())
    }

    pub fn pop_frame(&mut self) -> Result<()> {
        let frame = &self.port.frame;
        let address = self.cpu.registers[self.port.stack_pointer].wrapping_sub(frame.returns_at);
        let record = &mut self.load(address, frame.bytes)?;
        self.threads.this().signals.mask = record.get(frame.mask, 8) & !UNSTOPPABLE;
        (frame.registers)(&mut Context {
            cpu: self.cpu,
            address,
            return_address: 0,
            trap: None,
            record,
            is_saving: false,
        });
        // As in Linux, a stack that is refused is no reason to fail.
        _ = self.set_alternate_stack(address + (frame.context + STACK_AT) as u64);
        Ok(())
    }

    fn trampoline(&mut self) -> Result<u64> {
        if let Some(address) = self.signals.trampoline {
            return Ok(address);
        }
        let (words, page) = (self.port.frame.trampoline, self.find_room(PAGE).ok_or(Errno::NOMEM)?);
        let code = self.record(4 * words.len()).with(words.iter().enumerate().map(|(at, &it)| (4 * at, 4, it.into())));
        // An unwinder looks at the byte before a return address.
        let address = page + 16;
        self.cpu.memory.poke(address, &code.bytes);
        self.cpu.memory.map(page..page + PAGE, Permissions::READ | Permissions::EXECUTE);
        Ok(*self.signals.trampoline.insert(address))
    }
}
