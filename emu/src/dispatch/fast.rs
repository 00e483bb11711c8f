//! The [`Hart`] of the fast path. It calls nothing, so a handler needs no stack frame.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::kind::{Source, Variant};
use super::slot::{Place, Slot, extra};
use crate::float::Quiet;
use crate::machine::{Behaviours, Choices, Cpu, Effect, Extra, Flow, Hart, Input, Leave, Operands, Reservation, Trap};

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
    /// The last float result is in one of these two.
    pub float: f64,
    pub single: f32,
    /// Why the instruction left, if it did.
    pub left: Left,
}

pub enum Left {
    /// The fast path cannot do this one. Nothing has changed yet.
    Undone,
    ToSlot,
    /// To `slot`, which was looked up for this address.
    ToAddress(u64),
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
    pub fn go(&mut self, bytes: isize, left: Left) -> Flow {
        self.slot = self.slot.wrapping_byte_offset(bytes);
        self.limit = self.limit.wrapping_add_signed(bytes - size_of::<Slot>() as isize);
        self.left = left;
        Err(Leave)
    }
}

/// The count of instructions completed before `slot`.
#[inline(always)]
pub fn executed(slot: *const Slot, cpu: &Cpu, limit: usize) -> u64 {
    cpu.deadline.wrapping_add_signed((slot as usize).wrapping_sub(limit) as i64 >> size_of::<Slot>().ilog2())
}

pub struct Fast<'c, 'a, V>(pub &'c mut Cursor<'a>, pub PhantomData<V>);

impl<V: Variant> Hart for Fast<'_, '_, V> {
    const SIGNATURE: u64 = V::SIGNATURE;

    #[inline(always)]
    fn input(&self, input: Input) -> u64 {
        match V::SHAPE.source(input) {
            Source::Registers | Source::LastSingle => self.0.cpu.registers[self.word(input)],
            Source::Last => self.0.last,
            Source::Previous => self.0.previous,
            Source::LastFloat => self.0.float.to_bits(),
            Source::Zero => 0,
        }
    }

    #[inline(always)]
    fn single(&self, input: Input) -> (f32, u32) {
        let [low, upper]: &[f32; 2] = bytemuck::cast_ref(&self.0.cpu.registers[self.word(input)]);
        (if V::SHAPE.source(input) == Source::LastSingle { self.0.single } else { *low }, upper.to_bits())
    }

    #[inline(always)]
    fn imm(&self) -> u64 {
        self.0.operands().imm as u64
    }

    #[inline(always)]
    fn extra(&self) -> &Extra {
        // SAFETY: see `Cursor::slot`.
        unsafe { extra(self.0.slot) }
    }

    #[inline(always)]
    fn pc(&self) -> u64 {
        self.0.place().pc
    }

    #[inline(always)]
    fn next_pc(&self) -> u64 {
        self.pc().wrapping_add(self.0.place().length.into())
    }

    #[inline(always)]
    fn read(&self, word: u8, mask: u64) -> u64 {
        self.0.cpu.registers[word] & mask
    }

    #[inline(always)]
    fn write(&mut self, word: u8, mask: u64, bits: u64) -> Flow {
        if self.read(word, mask) == bits & mask { Ok(()) } else { Err(Leave) }
    }

    #[inline(always)]
    fn put(&mut self, word: u8, value: u64) {
        self.0.cpu.registers[word] = value;
    }

    #[inline(always)]
    fn accrue(&mut self, word: u8, _: u64, raised: u64) {
        self.0.cpu.registers[word] |= raised;
    }

    #[inline(always)]
    fn vector<const N: usize>(&self, word: u8) -> [u64; N] {
        *self.0.cpu.registers.0[first_word(word)..].first_chunk().expect("a vector is short")
    }

    #[inline(always)]
    fn set_vector<const N: usize>(&mut self, word: u8, value: [u64; N]) {
        self.0.cpu.registers.0[first_word(word)..][..N].copy_from_slice(&value);
    }

    #[inline(always)]
    fn hidden(&self, word: u8) -> u64 {
        self.0.cpu.registers[word]
    }

    #[inline(always)]
    fn set_hidden(&mut self, word: u8, value: u64) {
        if !V::SHAPE.discards {
            self.put(word, value);
        }
    }

    #[inline(always)]
    fn word(&self, input: Input) -> u8 {
        self.0.operands().word(input)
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
        self.0.float = f64::from_bits(bits);
        Ok(())
    }

    #[inline(always)]
    fn set_single(&mut self, value: f32, upper: u32) -> Flow {
        let d = self.0.operands().d;
        let halves: &mut [f32; 2] = bytemuck::cast_mut(&mut self.0.cpu.registers[d]);
        (halves[0], halves[1], self.0.single) = (value, f32::from_bits(upper), value);
        Ok(())
    }

    #[inline(always)]
    fn load<T: Pod>(&mut self, address: u64) -> Flow<T> {
        self.0.cpu.memory.load_cached(address).ok_or(Leave)
    }

    #[inline(always)]
    fn store<T: Pod>(&mut self, address: u64, value: T) -> Flow {
        self.0.cpu.memory.store_cached(address, value).ok_or(Leave)
    }

    /// Near the end of a page it gives up, although the bytes that are wanted may fit.
    #[inline(always)]
    fn load_part<T: Pod>(&mut self, address: u64, _: usize) -> Flow<T> {
        self.load(address)
    }

    #[inline(always)]
    fn store_part<const N: usize>(&mut self, address: u64, size: usize, value: [u64; N]) -> Flow {
        let merge = |old: [u64; N]| {
            let kept = |at: usize| u64::MAX.unbounded_shl(8 * size.saturating_sub(8 * at) as u32);
            std::array::from_fn(|at| old[at] & kept(at) | value[at] & !kept(at))
        };
        self.0.cpu.memory.update_cached(address, merge).ok_or(Leave)
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool) -> Flow {
        if taken { self.0.go(self.0.operands().imm as isize, Left::ToSlot) } else { Ok(()) }
    }

    #[inline(always)]
    fn link(&mut self) -> Flow {
        if V::SHAPE.discards { Ok(()) } else { self.set(self.next_pc()) }
    }

    #[inline(always)]
    fn go(&mut self) -> Flow {
        self.branch(!V::SHAPE.followed)
    }

    #[inline(always)]
    fn jump(&mut self, target: u64, first: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if V::SHAPE.followed {
            // SAFETY: a trace goes on after a jump that it follows.
            let expected = unsafe { Place::of(self.0.slot.add(1)) }.pc;
            return if target == expected { first(self) } else { Err(Leave) };
        }
        let slot = self.0.cpu.jumps.get(target).ok_or(Leave)?;
        first(self)?;
        self.0.go(slot as isize - self.0.slot as isize, Left::ToAddress(target))
    }

    #[inline(always)]
    fn executed(&self) -> u64 {
        executed(self.0.slot, self.0.cpu, self.0.limit)
    }

    #[inline(always)]
    fn reservation(&mut self) -> &mut Option<Reservation> {
        &mut self.0.cpu.reservation
    }

    #[inline(always)]
    fn trap<T>(&mut self, _: Trap) -> Flow<T> {
        Err(Leave)
    }

    #[inline(always)]
    fn general(&mut self) -> Flow<&mut Cpu> {
        Err(Leave)
    }

    #[inline(always)]
    fn quiet(&self) -> Option<&Quiet> {
        Some(&self.0.cpu.quiet)
    }

    #[inline(always)]
    fn tracks_open(&self) -> bool {
        self.0.cpu.tracks_open
    }

    #[inline(always)]
    fn note(&self, _: Behaviours) {}

    #[inline(always)]
    fn record(&self, _: Effect) {}

    #[inline(always)]
    fn chooses(&self, _: Choices) -> bool {
        false
    }
}

/// Vectors start below word 128. Saying so spares a bounds check. `UNUSED` lands on spare words.
#[inline(always)]
fn first_word(word: u8) -> usize {
    usize::from(word % 128)
}
