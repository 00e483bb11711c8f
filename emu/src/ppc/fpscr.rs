//! The instructions that move FPSCR, and what the fast path has put off writing there.

use decoders::ppc::Ppc64le;

use super::condition::{self, CR0, set_field};
use super::mode::{RECORD, has, numbers};
use super::op;
use super::state::*;
use super::vector::set_scalar;
use crate::Cpu;
use crate::machine::{Behaviours, Flow, Hart, deferred, meanings};

const CONTROLS: u64 = DRN | ENABLES | NI | RN;
const SUMMARIES: u64 = FEX | VX;
const DEFINED: u64 = defined(FPSCR);

meanings! { Ppc64le, h;
    Mffs => exchange(!0, 0, 0, settled(h)?);
    Mffsl => exchange(CONTROLS | FR | FI | FPRF, 0, 0, settled(h)?);
    Mffsce => exchange(!0, ENABLES, 0, settled(h)?);
    Mffscrn => settled(h).and_then(|cpu| exchange(CONTROLS, RN, cpu.a(), cpu));
    Mffscrni => settled(h).and_then(|cpu| exchange(CONTROLS, RN, cpu.imm(), cpu));
    Mffscdrn => settled(h).and_then(|cpu| exchange(CONTROLS, DRN, cpu.a(), cpu));
    Mffscdrni => settled(h).and_then(|cpu| exchange(CONTROLS, DRN, cpu.imm() << 32, cpu));
    Mcrfs => {
        let cpu = settled(h)?;
        let shift = 28 - 4 * numbers::<2>(cpu)[1];
        set_field(cpu.read(FPSCR, 0xf << shift) >> shift, cpu)?;
        assign(0xf << shift & (FX | EXCEPTIONS), 0, cpu)
    };
    Mtfsf => {
        let cpu = settled(h)?;
        let [fields, whole, upper] = numbers(cpu);
        let mask = (0..8).fold(0, |mask, field| mask | (((fields >> field & 1) * 0xf) << (4 * field + 32 * upper)));
        let mask = if whole == 1 { !0 } else { mask };
        assign(mask, cpu.read(cpu.word(crate::machine::Input::A), mask), cpu)
    };
    Mtfsfi => {
        let ([field, bits, upper], cpu) = (numbers(h), settled(h)?);
        let shift = 28 - 4 * field + 32 * upper;
        assign(0xf << shift, bits << shift, cpu)
    };
    Mtfsb0 => assign(FX >> numbers::<1>(h)[0], 0, settled(h)?);
    Mtfsb1 => {
        let (bit, cpu) = (FX >> numbers::<1>(h)[0], settled(h)?);
        raise(bit & EXCEPTIONS, cpu);
        assign(bit, bit, cpu)
    };
}

/// A comparison writes only FPCC, so that is kept beside whatever else is put off.
#[inline(always)]
pub fn defer_condition(fpcc: u64, hart: &mut impl Hart) {
    hart.set_hidden(deferred::PENDING, hart.hidden(deferred::PENDING) & 0xffff | fpcc << 16);
}

#[inline]
pub fn settle(cpu: &mut Cpu) {
    if let fpcc @ 1.. = deferred::settle::<Ppc64le>(cpu) >> 16 {
        cpu.registers[FPSCR] = cpu.registers[FPSCR] & !FPCC | fpcc << FPCC.trailing_zeros();
    }
}

#[inline(always)]
pub fn settled(hart: &mut impl Hart) -> Flow<&mut Cpu> {
    let cpu = hart.general()?;
    settle(cpu);
    Ok(cpu)
}

/// Sets some sticky bits, and the summaries that follow.
pub fn raise(exceptions: u64, cpu: &mut Cpu) {
    let old = cpu.hidden(FPSCR);
    let news = if exceptions & !old == 0 { 0 } else { FX | summarised(old | exceptions) & SUMMARIES };
    cpu.accrue(FPSCR, FX | SUMMARIES | EXCEPTIONS, exceptions | news);
    cpu.note_if(exceptions & old != 0, Behaviours::RAISED_AGAIN);
    note_pending(cpu);
}

#[inline]
pub fn note_decimal_rounding(cpu: &Cpu) {
    if cpu.hidden(FPSCR) & DRN != 0 {
        cpu.note(Behaviours::DECIMAL_ROUNDING);
    }
}

fn note_pending(cpu: &Cpu) {
    cpu.note_if(cpu.hidden(FPSCR) & ENABLES != 0, Behaviours::EXCEPTIONS_ENABLED);
    cpu.note_if(cpu.hidden(FPSCR) & FEX != 0, Behaviours::UNMASKED);
}

/// In a record form, copies the first four bits to field 1.
pub fn record(cpu: &mut Cpu) {
    if has(RECORD, cpu) {
        cpu.record(crate::Effect::Read { word: FPSCR, mask: 0xf << 28 });
        condition::write(CR0 + 1, 0xf, cpu.hidden(FPSCR) >> 28 & 0xf, cpu);
        condition::leave_undefined(CR0 + 1, cpu.open.mask(FPSCR) >> 28 & 0xf, cpu);
    }
}

/// The summaries cannot be written. A reserved bit that is set may read as either.
fn assign(mask: u64, bits: u64, cpu: &mut Cpu) -> Flow {
    cpu.write(FPSCR, mask & !SUMMARIES, bits & (DEFINED | NI))?;
    cpu.leave_undefined(FPSCR, mask & bits & !DEFINED);
    if mask & (EXCEPTIONS | ENABLES) != 0 {
        cpu.write(FPSCR, SUMMARIES, summarised(cpu.read(FPSCR, EXCEPTIONS | ENABLES)))?;
    }
    note_pending(cpu);
    record(cpu);
    Ok(())
}

/// Gives the destination the bits `shown`, and then writes those in `mask`.
fn exchange(shown: u64, mask: u64, bits: u64, cpu: &mut Cpu) -> Flow {
    note_decimal_rounding(cpu);
    set_scalar(cpu.read(FPSCR, shown), cpu)?;
    assign(mask, bits, cpu)
}
