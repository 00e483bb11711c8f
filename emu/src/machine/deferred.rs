//! Status bits that describe the last float instruction, such as whether it was inexact.
//!
//! Few programs read them, so the fast path only keeps that instruction's inputs. Whoever needs the bits runs it again
//! on the general machine, into no register.

use std::mem::replace;

use decoders::FormId;

use super::{Cpu, Hart, Operands};
use crate::Isa;

/// The low 16 bits of this word are the id of the meaning, or zero if nothing is deferred. The rest is the ISA's own.
pub const PENDING: u8 = 240;
const INPUTS: u8 = PENDING + 1;

/// The instruction's `imm` is the id of its meaning, which is not zero.
#[inline(always)]
pub fn defer(hart: &mut impl Hart, inputs: &[u64]) {
    hart.set_hidden(PENDING, hart.imm());
    (INPUTS..).zip(inputs).for_each(|(word, &input)| hart.set_hidden(word, input));
}

/// Brings the status up to date, and returns what [`PENDING`] held.
#[inline]
pub fn settle<I: Isa>(cpu: &mut Cpu) -> u64 {
    let pending = std::mem::take(&mut cpu.registers[PENDING]);
    if pending as u16 != 0 {
        let inputs = Operands { a: INPUTS, b: INPUTS + 1, c: INPUTS + 2, ..Operands::NONE };
        let saved = (replace(&mut cpu.operands, inputs), replace(&mut cpu.extra, [0; _]), cpu.tracks_open);
        cpu.tracks_open = false;
        // It cannot trap: the fast path took it.
        _ = (I::dispatch().row(FormId(pending as u16)).general)(cpu);
        (cpu.operands, cpu.extra, cpu.tracks_open) = saved;
    }
    pending
}
