//! Steering for RISC-V.

use std::ops::Range;

use decoders::riscv::registers::{F0, ZERO};
use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, Form, FormId, Insn, Random};
use emu::riscv::state::{FCSR, FFLAGS, FRM};
use rand::Rng;

use super::{Quirks, Steering};

impl Steering for Riscv64 {
    const INTEGERS: Range<u8> = ZERO + 1..F0;
    const FLOATS: Range<u8> = F0..FCSR;
    const SPARES: [[u8; 2]; 3] = [[18, 19], [26, 27], [30, 31]];
    const RESERVATIONS: &'static [(FormId, FormId)] = &[(op::LrW, op::ScW), (op::LrD, op::ScD)];
    const BASE: &'static str = "I";
    const WITHOUT_ORACLE: &'static [&'static str] = &["Zabha", "Zacas", "Zawrs", "Zfa", "Zcb", "Zicond"];
    const IGNORED_BY_JUMPS: u64 = 1;

    fn quirks(form: &Form) -> Quirks {
        match form.id {
            op::Ecall | op::Ebreak | op::CEbreak => Quirks::TRAPS,
            id if (op::Csrrw..=op::Csrrci).contains(&id) => Quirks::FLOAT_STATE,
            _ => Quirks::empty(),
        }
    }

    #[inline]
    fn calls_kernel(code: &[u8]) -> bool {
        code.starts_with(&[0x73, 0, 0, 0])
    }

    fn float_word(width: u32, mut lane: impl FnMut() -> u64) -> u64 {
        lane() | u64::MAX.unbounded_shl(width)
    }

    /// Flags mostly start clear, since one that is set already hides a failure to raise it.
    fn float_control(random: &mut Random, hostile: bool, words: &mut [u64]) {
        let draw = random.next_u64();
        let flags = if draw >> 8 & 3 == 0 { draw & FFLAGS.mask } else { 0 };
        let mode = if hostile { draw >> 16 & 7 } else { [0, 0, 0, 0, 1, 2, 3, 4][(draw >> 16 & 7) as usize] };
        words[0] = flags | mode << FRM.mask.trailing_zeros();
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        let (counter, row) = (counter.into(), |form: FormId| &Self::forms()[form.index()]);
        [Insn::new(row(op::Addi), &[counter, counter, -1]), Insn::new(row(op::Bne), &[counter, ZERO.into(), 0])]
    }
}
