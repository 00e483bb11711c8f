//! The status flags. While instructions run they lie in four hidden words, which cost arithmetic little to write.

use decoders::x86::registers::{RFLAGS, X87};

use super::operands::sign_extend;
use super::state::{AC, AF, CF, OF, PF, SF, STATUS_FLAGS, TF, ZF};
use crate::machine::{Cpu, Effect, Flow, Hart, Latitude};

/// Each has its flag in bit 0, and [`UNDEFINED`] if it is.
const CARRY: u8 = X87 + 1;
const OVERFLOW: u8 = X87 + 2;
const UNDEFINED: u64 = 2;
/// The last result, sign-extended. It gives ZF, SF and PF.
const RESULT: u8 = X87 + 3;
/// AF, and the bits that flip SF and PF, where `rflags` has them. Above them, which of these and ZF are undefined.
const REST: u8 = X87 + 4;
const UNDEFINED_SHIFT: u32 = 8;
const FROM_RESULT: u64 = ZF | SF | PF | AF;

/// The flags that an instruction leaves, by where `rflags` has them.
pub trait Flags: Hart + Sized {
    /// Sets ZF, SF and PF from the low `bits` of `result`, and AF from bit 4 of `adjust`. `undefined` may name these.
    #[inline(always)]
    fn set_result_flags(&mut self, result: u64, bits: u32, adjust: u64, undefined: u64) {
        self.record(Effect::Write { word: RFLAGS, mask: FROM_RESULT });
        self.set_hidden(RESULT, sign_extend(result, bits));
        self.set_hidden(REST, adjust & AF | (undefined & FROM_RESULT) << UNDEFINED_SHIFT);
    }

    #[inline(always)]
    fn set_carry(&mut self, carry: bool, is_undefined: bool) {
        self.record(Effect::Write { word: RFLAGS, mask: CF });
        self.set_hidden(CARRY, u64::from(carry) | (UNDEFINED * u64::from(is_undefined)));
    }

    #[inline(always)]
    fn set_overflow(&mut self, overflow: bool, is_undefined: bool) {
        self.record(Effect::Write { word: RFLAGS, mask: OF });
        self.set_hidden(OVERFLOW, u64::from(overflow) | (UNDEFINED * u64::from(is_undefined)));
    }

    /// Sets all six: CF as given, OF clear, and the others from `result`.
    #[inline(always)]
    fn set_logic_flags(&mut self, result: u64, bits: u32, carry: bool, undefined: u64) {
        self.set_result_flags(result, bits, 0, undefined);
        self.set_carry(carry, undefined & CF != 0);
        self.set_overflow(false, undefined & OF != 0);
    }

    /// Sets all six to those in `flags`.
    #[inline(always)]
    fn set_flags(&mut self, flags: u64, undefined: u64) {
        self.set_low_flags(flags, undefined);
        self.set_overflow(flags & OF != 0, undefined & OF != 0);
    }

    /// The same, but for OF.
    #[inline(always)]
    fn set_low_flags(&mut self, flags: u64, undefined: u64) {
        self.record(Effect::Write { word: RFLAGS, mask: FROM_RESULT });
        // A byte of zeros has even parity.
        self.set_hidden(RESULT, u64::from(flags & ZF == 0) << 8);
        self.set_hidden(REST, (flags ^ PF) & (SF | PF | AF) | (undefined & FROM_RESULT) << UNDEFINED_SHIFT);
        self.set_carry(flags & CF != 0, undefined & CF != 0);
    }

    /// Sets ZF and keeps the others.
    #[inline(always)]
    fn set_zero_flag(&mut self, zero: bool) {
        let (flags, undefined) = (values(self, FROM_RESULT), undefined(self, FROM_RESULT));
        self.record(Effect::Write { word: RFLAGS, mask: ZF });
        self.set_hidden(RESULT, u64::from(!zero) << 8);
        self.set_hidden(REST, (flags ^ PF) & (SF | PF | AF) | (undefined & !ZF) << UNDEFINED_SHIFT);
    }

    /// Makes some of ZF, SF, PF and AF undefined.
    #[inline(always)]
    fn spoil_flags(&mut self, flags: u64) {
        self.record(Effect::Write { word: RFLAGS, mask: flags });
        self.set_hidden(REST, self.hidden(REST) | flags << UNDEFINED_SHIFT);
    }

    /// Reads the status flags in `mask`.
    #[inline(always)]
    fn flags(&mut self, mask: u64) -> Flow<u64> {
        read(self, mask).map(|()| values(self, mask))
    }

    #[inline(always)]
    fn carry(&mut self) -> Flow<bool> {
        self.flags(CF).map(|flags| flags != 0)
    }

    /// `code` is as the opcodes of `jcc` number them.
    #[inline(always)]
    fn condition(&mut self, code: u8) -> Flow<bool> {
        let mut test = |mask, holds: fn(&Self) -> bool| read(self, mask).map(|()| holds(self));
        let holds = match code >> 1 {
            0 => test(OF, overflow),
            1 => test(CF, carry),
            2 => test(ZF, zero),
            3 => test(CF | ZF, |hart| carry(hart) | zero(hart)),
            4 => test(SF, sign),
            5 => test(PF, parity),
            6 => test(SF | OF, |hart| sign(hart) != overflow(hart)),
            _ => test(ZF | SF | OF, |hart| zero(hart) | (sign(hart) != overflow(hart))),
        };
        Ok(holds? != (code & 1 == 1))
    }
}

impl<H: Hart> Flags for H {}

#[inline(always)]
fn read(hart: &mut impl Hart, mask: u64) -> Flow {
    hart.record(Effect::Read { word: RFLAGS, mask });
    let of_word = |flag, word| if mask & flag == 0 { 0 } else { hart.hidden(word) & UNDEFINED };
    if hart.hidden(REST) & (mask & FROM_RESULT) << UNDEFINED_SHIFT | of_word(CF, CARRY) | of_word(OF, OVERFLOW) != 0
        // Otherwise the marks last only until the next `pack`, and so depend on where the run was cut.
        && hart.tracks_open()
    {
        hart.general()?.open.used_if(true);
    }
    Ok(())
}

#[inline(always)]
fn carry(hart: &impl Hart) -> bool {
    hart.hidden(CARRY) & 1 != 0
}

#[inline(always)]
fn overflow(hart: &impl Hart) -> bool {
    hart.hidden(OVERFLOW) & 1 != 0
}

#[inline(always)]
fn zero(hart: &impl Hart) -> bool {
    hart.hidden(RESULT) == 0
}

#[inline(always)]
fn sign(hart: &impl Hart) -> bool {
    ((hart.hidden(RESULT) as i64) < 0) != (hart.hidden(REST) & SF != 0)
}

#[inline(always)]
fn parity(hart: &impl Hart) -> bool {
    (hart.hidden(RESULT) as u8).count_ones().is_multiple_of(2) != (hart.hidden(REST) & PF != 0)
}

#[inline(always)]
fn values(hart: &impl Hart, mask: u64) -> u64 {
    let flags = [(CF, carry(hart)), (PF, parity(hart)), (ZF, zero(hart)), (SF, sign(hart)), (OF, overflow(hart))];
    flags.iter().fold(hart.hidden(REST) & AF, |all, &(flag, is_set)| all | (flag * u64::from(is_set))) & mask
}

#[inline(always)]
fn undefined(hart: &impl Hart, mask: u64) -> u64 {
    let of_word = |flag: u64, word| flag * (hart.hidden(word) / UNDEFINED);
    (hart.hidden(REST) >> UNDEFINED_SHIFT | of_word(CF, CARRY) | of_word(OF, OVERFLOW)) & mask
}

#[inline]
pub fn unpack(cpu: &mut Cpu) {
    let (flags, undefined) = (cpu.registers[RFLAGS], cpu.open.mask(RFLAGS));
    cpu.open.define(RFLAGS, STATUS_FLAGS);
    cpu.set_flags(flags, undefined);
    note_unmodelled(cpu, flags);
}

#[inline]
pub fn pack(cpu: &mut Cpu) {
    cpu.registers[RFLAGS] = cpu.registers[RFLAGS] & !STATUS_FLAGS | values(cpu, STATUS_FLAGS);
    cpu.leave_open(Latitude::undefined(RFLAGS, undefined(cpu, STATUS_FLAGS)));
    cpu.registers.0[CARRY.into()..=REST.into()].fill(0);
}

/// We keep the flags that ask for single steps and alignment checks, and do neither. So such a run is not compared.
#[inline]
pub fn note_unmodelled(cpu: &Cpu, flags: u64) {
    cpu.open.used_if(flags & (TF | AC) != 0);
}
