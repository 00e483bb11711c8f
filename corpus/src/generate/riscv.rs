//! Steering for RISC-V.

use std::ops::Range;

use decoders::riscv::registers::{F0, ZERO};
use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, FormId, Insn};
use emu::riscv::state::{FCSR, FFLAGS, FRM};

use super::Steering;

impl Steering for Riscv64 {
    const INTEGERS: Range<u8> = ZERO + 1..F0;
    const FLOATS: Range<u8> = F0..FCSR;
    const SPARES: [[u8; 2]; 3] = [[18, 19], [26, 27], [30, 31]];
    const TRAPS: &'static [FormId] = &[op::Ecall, op::Ebreak, op::CEbreak];
    const RESERVATIONS: &'static [(FormId, FormId)] = &[(op::LrW, op::ScW), (op::LrD, op::ScD)];
    const BASE: &'static str = "I";

    fn uses_float_control(form: FormId) -> bool {
        (op::Csrrw..=op::Csrrci).contains(&form)
    }

    #[inline]
    fn float_register(bits: u64, width: u32) -> u64 {
        bits | u64::MAX.unbounded_shl(width)
    }

    /// Flags mostly start clear, since one that is set already hides a failure to raise it.
    #[inline]
    fn float_control(draw: u64, hostile: bool) -> u64 {
        let flags = if draw >> 8 & 3 == 0 { draw & FFLAGS.mask } else { 0 };
        let mode = if hostile { draw >> 16 & 7 } else { [0, 0, 0, 0, 1, 2, 3, 4][(draw >> 16 & 7) as usize] };
        flags | FRM.place(mode).unwrap_or_default()
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        let (counter, row) = (counter.into(), |form: FormId| &Self::forms()[form.index()]);
        [Insn::new(row(op::Addi), &[counter, counter, -1]), Insn::new(row(op::Bne), &[counter, ZERO.into(), 0])]
    }
}
