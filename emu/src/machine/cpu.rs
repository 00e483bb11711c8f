//! The state of a machine, which is also the general [`Hart`]: it can do everything, and tell an observer.

use std::cell::RefCell;
use std::io;

use bytemuck::Pod;
use decoders::FormId;

use super::{
    Behaviours, Choices, Effect, Extra, Flow, Hart, Input, Latitude, Leave, Open, Operands, Registers, Reservation,
    Step, Trap, UNUSED,
};
use crate::Isa;
use crate::dispatch::JumpCache;
use crate::float::{Env, Flags, Operation, Policy, Quiet, Rounding};
use crate::memory::{Fault, Memory, PAGE, Permissions};

#[repr(C)]
pub struct Cpu {
    pub registers: Registers,
    pub pc: u64,
    /// Instructions completed.
    pub executed: u64,
    pub reservation: Option<Reservation>,
    /// While anything is open, instructions run on the general machine, which sees who reads it.
    pub open: Open,
    /// False where nobody will compare the state, so that nothing is ever open.
    pub tracks_open: bool,
    /// The address at which the last access trapped.
    pub fault_address: u64,
    /// What [`super::Machine::step`] does where the ISA leaves it a choice.
    pub(super) choices: Choices,
    pub(super) observer: Option<RefCell<Step>>,
    pub(crate) operands: Operands,
    pub(super) extra: Extra,
    next_pc: u64,
    /// Why the last instruction left, if it did.
    trap: Trap,
    pub(crate) quiet: Quiet,
    /// The value of `executed` at which the fast path's fuel ends.
    pub(crate) deadline: u64,
    pub memory: Memory,
    pub(crate) jumps: JumpCache,
}

impl Cpu {
    pub(super) fn new(registers: Registers, flat_bytes: usize) -> io::Result<Self> {
        Ok(Self {
            registers,
            pc: 0,
            executed: 0,
            reservation: None,
            open: Open::default(),
            tracks_open: true,
            fault_address: 0,
            choices: Choices::empty(),
            observer: None,
            operands: Operands::NONE,
            extra: [0; _],
            next_pc: 0,
            trap: Trap::Illegal,
            quiet: Quiet::default(),
            deadline: 0,
            memory: Memory::new(flat_bytes)?,
            jumps: JumpCache::new(),
        })
    }

    /// Runs the instruction at `pc`, as it was lowered.
    #[inline]
    pub(crate) fn execute<I: Isa>(
        &mut self,
        form: FormId,
        operands: Operands,
        extra: Extra,
        length: u8,
    ) -> Result<(), Trap> {
        (self.operands, self.extra) = (operands, extra);
        self.next_pc = self.pc.wrapping_add(length.into());
        (I::dispatch().row(form).general)(self).map_err(|Leave| self.trap)?;
        self.pc = self.next_pc;
        self.executed += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn observe(&self, tell: impl FnOnce(&mut Step)) {
        if let Some(step) = &self.observer {
            tell(&mut step.borrow_mut());
        }
    }

    /// Says that another machine may hold other bits here than those that have just been written.
    #[inline]
    pub fn leave_open(&mut self, latitude: Latitude) {
        self.open.registers.extend((self.tracks_open && latitude.mask != 0).then_some(latitude));
    }

    /// The same, of bytes that have just been stored.
    pub fn leave_bytes_open(&mut self, address: u64, size: usize) {
        let bytes = (0..size as u64).map(|offset| address.wrapping_add(offset));
        self.open.bytes.extend(bytes.filter(|_| self.tracks_open));
    }

    /// Loads as the guest does.
    pub fn load_bytes(&mut self, address: u64, bytes: &mut [u8]) -> Flow {
        let (size, loaded) = (bytes.len(), self.memory.load_bytes(address, bytes));
        self.loaded(address, size, loaded)
    }

    /// Stores as the guest does.
    pub fn store_bytes(&mut self, address: u64, bytes: &[u8]) -> Flow {
        let stored = self.memory.store_bytes(address, bytes);
        self.stored(address, bytes, stored)
    }

    #[inline]
    fn loaded<T>(&mut self, address: u64, size: usize, result: Result<T, Fault>) -> Flow<T> {
        self.open.load(address, size);
        self.access(address, size, Effect::Load { address, size }, result)
    }

    #[inline]
    fn stored(&mut self, address: u64, bytes: &[u8], result: Result<(), Fault>) -> Flow {
        let size = bytes.len();
        match result {
            Ok(()) => self.open.store(address, size),
            Err(_) => self.store_partly(address, bytes),
        }
        self.access(address, size, Effect::Store { address, size }, result)
    }

    #[inline]
    pub(crate) fn float<P: Policy, O: Operation>(&self, operation: O, mut env: Env) -> (O::Output, Flags) {
        let result = operation.exact::<P>(&mut env);
        self.observe(|step| {
            let mut nans = 0;
            operation.inputs(|class| {
                step.behaviours |= Behaviours::input(class);
                nans += u32::from(Behaviours::input(class).contains(Behaviours::NAN_INPUT));
            });
            step.behaviours |= if nans > 1 { Behaviours::TWO_NANS } else { Behaviours::empty() };
            step.behaviours |= Behaviours::from_bits_retain((env.flags & Flags::STANDARD).bits().into());
            step.behaviours.set(Behaviours::DIRECTED_ROUNDING, env.rounding != Rounding::NearestEven);
        });
        (result, env.flags)
    }

    /// Traps as a store would, and stores nothing.
    pub(crate) fn check_store(&mut self, address: u64, size: usize) -> Flow {
        let allowed = self.memory.check(address, size, Permissions::WRITE);
        self.access(address, size, Effect::Touch { address, size }, allowed)
    }

    /// The trap for an access that must be aligned and is not.
    pub(crate) fn misaligned(&mut self, address: u64, size: usize) -> Flow {
        self.record_access(address, size, Effect::Touch { address, size });
        self.fault_address = address;
        self.trap(if self.chooses(Choices::MISALIGNED_IS_FAULT) { Trap::Memory } else { Trap::Misaligned })
    }

    #[inline]
    fn access<T>(&mut self, address: u64, size: usize, effect: Effect, result: Result<T, Fault>) -> Flow<T> {
        self.record_access(address, size, if result.is_ok() { effect } else { Effect::Touch { address, size } });
        result.or_else(|fault| {
            self.note(Behaviours::INACCESSIBLE);
            self.fault_address = fault.address;
            self.trap(Trap::Memory)
        })
    }

    #[inline]
    fn record_access(&self, address: u64, size: usize, effect: Effect) {
        self.observe(|step| {
            step.effects.push(effect);
            step.behaviours |= Behaviours::width(size);
            step.behaviours.set(Behaviours::MISALIGNED, !address.is_multiple_of(size as u64));
            step.behaviours.set(Behaviours::PAGE_END, address % PAGE > PAGE - 32);
            step.behaviours.set(Behaviours::PAGE_CROSSING, address % PAGE + size as u64 > PAGE);
        });
    }

    #[cold]
    fn store_partly(&mut self, address: u64, bytes: &[u8]) {
        if address % PAGE + bytes.len() as u64 > PAGE && self.chooses(Choices::PARTIAL_STORE) {
            for (offset, &byte) in (0..).zip(bytes) {
                let address = address.wrapping_add(offset);
                if self.memory.store(address, byte).is_ok() {
                    self.record(Effect::Store { address, size: 1 });
                }
            }
        }
    }
}

impl Hart for Cpu {
    #[inline]
    fn input(&self, input: Input) -> u64 {
        self.read(self.operands.word(input), !0)
    }

    #[inline]
    fn imm(&self) -> u64 {
        self.operands.imm as u64
    }

    #[inline]
    fn extra(&self) -> &Extra {
        &self.extra
    }

    #[inline]
    fn next_pc(&self) -> u64 {
        self.next_pc
    }

    #[inline]
    fn pc(&self) -> u64 {
        self.note(Behaviours::PC_RELATIVE);
        self.pc
    }

    #[inline]
    fn read(&self, word: u8, mask: u64) -> u64 {
        self.record(Effect::Read { word, mask });
        self.open.used_if(self.open.mask(word) & mask != 0);
        self.registers[word] & mask
    }

    #[inline]
    fn write(&mut self, word: u8, mask: u64, bits: u64) -> Flow {
        if word != UNUSED {
            self.record(Effect::Write { word, mask });
            self.open.define(word, mask);
            self.registers[word] = self.registers[word] & !mask | bits & mask;
        }
        Ok(())
    }

    fn put(&mut self, word: u8, value: u64) {
        _ = self.write(word, !0, value);
    }

    #[inline]
    fn accrue(&mut self, word: u8, mask: u64, raised: u64) {
        self.record(Effect::Accrue { word, mask, raised });
        self.registers[word] |= raised;
    }

    fn vector<const N: usize>(&self, word: u8) -> [u64; N] {
        std::array::from_fn(|at| self.read(word.saturating_add(at as u8), !0))
    }

    fn set_vector<const N: usize>(&mut self, word: u8, value: [u64; N]) {
        (0..).zip(value).for_each(|(at, value)| self.put(word.saturating_add(at), value));
    }

    #[inline]
    fn hidden(&self, word: u8) -> u64 {
        self.registers[word]
    }

    #[inline]
    fn set_hidden(&mut self, word: u8, value: u64) {
        self.registers[word] = value;
    }

    #[inline]
    fn word(&self, input: Input) -> u8 {
        self.operands.word(input)
    }

    #[inline]
    fn set(&mut self, value: u64) -> Flow {
        self.write(self.operands.d, !0, value)
    }

    #[inline]
    fn set_float(&mut self, bits: u64) -> Flow {
        self.set(bits)
    }

    #[inline]
    fn load<T: Pod>(&mut self, address: u64) -> Flow<T> {
        let loaded = self.memory.load(address);
        self.loaded(address, size_of::<T>(), loaded)
    }

    #[inline]
    fn store<T: Pod>(&mut self, address: u64, value: T) -> Flow {
        let stored = self.memory.store(address, value);
        self.stored(address, bytemuck::bytes_of(&value), stored)
    }

    fn load_part<T: Pod>(&mut self, address: u64, size: usize) -> Flow<T> {
        let mut value = T::zeroed();
        self.load_bytes(address, &mut bytemuck::bytes_of_mut(&mut value)[..size]).map(|()| value)
    }

    fn store_part<const N: usize>(&mut self, address: u64, size: usize, value: [u64; N]) -> Flow {
        self.store_bytes(address, &bytemuck::cast_slice(&value)[..size])
    }

    fn branch(&mut self, taken: bool) -> Flow {
        if taken {
            self.note(Behaviours::TAKEN);
            self.next_pc = self.pc().wrapping_add(self.imm());
        }
        Ok(())
    }

    fn go(&mut self) -> Flow {
        self.branch(true)
    }

    fn jump(&mut self, target: u64, first: impl FnOnce(&mut Self) -> Flow) -> Flow {
        first(self)?;
        self.note(Behaviours::TAKEN);
        self.next_pc = target;
        Ok(())
    }

    fn link(&mut self) -> Flow {
        self.set(self.next_pc)
    }

    #[inline]
    fn executed(&self) -> u64 {
        self.executed
    }

    #[inline]
    fn reservation(&mut self) -> &mut Option<Reservation> {
        &mut self.reservation
    }

    #[inline]
    fn trap<T>(&mut self, trap: Trap) -> Flow<T> {
        self.trap = trap;
        Err(Leave)
    }

    #[inline]
    fn general(&mut self) -> Flow<&mut Cpu> {
        Ok(self)
    }

    #[inline]
    fn quiet(&self) -> Option<&Quiet> {
        None
    }

    #[inline]
    fn tracks_open(&self) -> bool {
        self.tracks_open
    }

    #[inline]
    fn note(&self, behaviours: Behaviours) {
        self.observe(|step| step.behaviours |= behaviours);
    }

    #[inline]
    fn record(&self, effect: Effect) {
        self.observe(|step| step.effects.push(effect));
    }

    fn chooses(&self, choice: Choices) -> bool {
        self.observe(|step| step.choices |= choice);
        self.choices.contains(choice)
    }
}
