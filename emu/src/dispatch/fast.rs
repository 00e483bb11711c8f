//! The [`Hart`] of the fast path. It calls nothing, so a handler needs no stack frame.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::kind::{Source, Variant};
use super::slot::{Place, Slot};
use crate::float::Quiet;
use crate::machine::{Behaviours, Choices, Cpu, Flow, Hart, Leave, Operands};

/// What handlers pass to each other in host registers.
pub struct Cursor<'a> {
    /// Always a slot that `Traces` wrote: a trace ends in a jump or a stub, and every jump leads to a slot.
    pub slot: *const Slot,
    pub cpu: &'a mut Cpu,
    /// The last integer result.
    pub last: u64,
    /// The integer result before `last`.
    pub previous: u64,
    /// The slot at which the fuel would end in straight code. A jump moves it along with `slot`, which gives an exact
    /// count of instructions for one addition a jump.
    pub limit: usize,
    pub last_float: f64,
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn operands(&self) -> &Operands {
        // SAFETY: see `slot`.
        unsafe { &(*self.slot).operands }
    }

    #[inline(always)]
    pub fn place(&self) -> &Place {
        // SAFETY: see `slot`.
        unsafe { Place::of(self.slot) }
    }

    /// Completes this slot and moves by `bytes`.
    #[inline(always)]
    pub fn go(&mut self, bytes: isize) -> Flow {
        self.slot = self.slot.wrapping_byte_offset(bytes);
        self.limit = self.limit.wrapping_add_signed(bytes - size_of::<Slot>() as isize);
        Err(Leave::Jumped)
    }
}

pub struct Fast<'c, 'a, V>(pub &'c mut Cursor<'a>, pub PhantomData<V>);

impl<V: Variant> Fast<'_, '_, V> {
    #[inline(always)]
    fn source(&self, source: Source, word: impl FnOnce(&Operands) -> u8) -> u64 {
        match source {
            Source::Registers => self.0.cpu.registers[word(self.0.operands())],
            Source::Last => self.0.last,
            Source::Previous => self.0.previous,
            Source::LastFloat => self.0.last_float.to_bits(),
            Source::Zero => 0,
        }
    }

    #[inline(always)]
    fn link(&mut self) -> Flow {
        let place = self.0.place();
        if V::SHAPE.discards { Ok(()) } else { self.set(place.pc.wrapping_add(place.length.into())) }
    }
}

impl<V: Variant> Hart for Fast<'_, '_, V> {
    #[inline(always)]
    fn a(&self) -> u64 {
        self.source(V::SHAPE.a, |operands| operands.a)
    }

    #[inline(always)]
    fn b(&self) -> u64 {
        self.source(V::SHAPE.b, |operands| operands.b)
    }

    #[inline(always)]
    fn c(&self) -> u64 {
        self.source(V::SHAPE.c, |operands| operands.c)
    }

    #[inline(always)]
    fn imm(&self) -> u64 {
        self.0.operands().imm as u64
    }

    #[inline(always)]
    fn pc(&self) -> u64 {
        self.0.place().pc
    }

    #[inline(always)]
    fn read(&self, word: u8, mask: u64) -> u64 {
        self.0.cpu.registers[word] & mask
    }

    #[inline(always)]
    fn set(&mut self, value: u64) -> Flow {
        let d = self.0.operands().d;
        self.0.cpu.registers[d] = value;
        self.0.previous = std::mem::replace(&mut self.0.last, value);
        Ok(())
    }

    #[inline(always)]
    fn set_float(&mut self, bits: u64) -> Flow {
        let d = self.0.operands().d;
        self.0.cpu.registers[d] = bits;
        self.0.last_float = f64::from_bits(bits);
        Ok(())
    }

    #[inline(always)]
    fn load<T: Pod>(&mut self, address: u64) -> Flow<T> {
        self.0.cpu.memory.load_cached(address).ok_or(Leave::Retry)
    }

    #[inline(always)]
    fn store<T: Pod>(&mut self, address: u64, value: T) -> Flow {
        self.0.cpu.memory.store_cached(address, value).ok_or(Leave::Retry)
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool) -> Flow {
        if taken { self.0.go(self.0.operands().imm as isize) } else { Ok(()) }
    }

    #[inline(always)]
    fn link_and_branch(&mut self) -> Flow {
        self.link()?;
        self.branch(!V::SHAPE.followed)
    }

    #[inline(always)]
    fn link_and_jump(&mut self, target: u64) -> Flow {
        if V::SHAPE.followed {
            // SAFETY: a trace goes on after a jump that it follows.
            let expected = unsafe { Place::of(self.0.slot.add(1)) }.pc;
            return if target == expected { self.link() } else { Err(Leave::Retry) };
        }
        let slot = self.0.cpu.jumps.get(target).ok_or(Leave::Retry)?;
        self.link()?;
        self.0.go(slot as isize - self.0.slot as isize)
    }

    #[inline(always)]
    fn general(&mut self) -> Flow<&mut Cpu> {
        Err(Leave::Retry)
    }

    #[inline(always)]
    fn quiet(&self) -> Option<&Quiet> {
        Some(&self.0.cpu.quiet)
    }

    #[inline(always)]
    fn note(&self, _: Behaviours) {}

    #[inline(always)]
    fn chooses(&self, _: Choices) -> bool {
        false
    }
}
