//! Steering for AArch64.

use std::ops::Range;

use decoders::aarch64::registers::{SP, V0, ZR, after};
use decoders::aarch64::shapes::{access_size, bit, bits};
use decoders::aarch64::{Aarch64, has_clashing_registers, op};
use decoders::{Access, Data, Encoding, Form, FormId, Insn, Random, Role};
use emu::Registers;
use emu::aarch64::state::{FPCR, FPSR, NZCV, ROUNDING, TPIDR};
use rand::{Rng, RngExt};

use super::{Quirks, Reach, RegisterSet, Steering, values};

/// The same in every state, since an emulator leaves its translated code to change it.
const THREAD_POINTER: u64 = 0x7e57_0000_1000;

impl Steering for Aarch64 {
    const INTEGERS: Range<u8> = 0..ZR;
    const FLOATS: Range<u8> = V0..FPCR.word;
    const VECTOR_WORDS: u8 = 2;
    const SPARES: [[u8; 2]; 3] = [[20, 21], [24, 25], [28, 29]];
    const RESERVATIONS: &'static [(FormId, FormId)] = &[
        (op::Ldxrb, op::Stxrb),
        (op::Ldxrh, op::Stxrh),
        (op::Ldxr, op::Stxr),
        (op::Ldxp, op::Stxp),
        (op::Ldaxrb, op::Stlxrb),
        (op::Ldaxrh, op::Stlxrh),
        (op::Ldaxr, op::Stlxr),
        (op::Ldaxp, op::Stlxp),
    ];
    const BASE: &'static str = "Base";

    fn quirks(form: &Form) -> Quirks {
        match form.id {
            op::Svc | op::Brk | op::Hlt | op::Udf | op::Mrs | op::Msr | op::Sys | op::Sysl => Quirks::TRAPS,
            op::MrsFpcr | op::MsrFpcr | op::MrsFpsr | op::MsrFpsr => Quirks::FLOAT_STATE,
            op::MrsDit | op::MsrDit | op::MsrDitImm => Quirks::INCOMPARABLE,
            _ => Quirks::empty(),
        }
    }

    /// `svc`, and the `hlt` of semihosting, through which an emulator opens files for its guest.
    #[inline]
    fn calls_kernel(code: &[u8]) -> bool {
        let word = code.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        word & 0xffe0_001f == 0xd400_0001 || word == 0xd45e_0000
    }

    /// Some emulators run code at any address.
    fn may_call_kernel(code: &[u8]) -> bool {
        code.windows(4).any(Self::calls_kernel)
    }

    #[inline]
    fn status(draw: u64, registers: &mut Registers) {
        (registers[NZCV.word], registers[TPIDR.word]) = (draw << 28 & NZCV.mask, THREAD_POINTER);
    }

    /// Flags mostly start clear, since one that is set already hides a failure to raise it.
    fn float_control(random: &mut Random, _: bool, words: &mut [u64]) {
        let mut sometimes = |ratio, bits: u64| if random.random_ratio(ratio, 8) { random.next_u64() & bits } else { 0 };
        words[0] = sometimes(4, ROUNDING) | sometimes(3, FPCR.mask & !ROUNDING);
        words[1] = sometimes(2, FPSR.mask);
    }

    #[inline]
    fn complete_address(
        insn: &mut Insn,
        random: &mut Random,
        mut hold: impl FnMut(RegisterSet, u64) -> Option<(u8, u64)>,
    ) -> Option<Reach> {
        let is_index = |role| role == Role::Register(Access::READ, Data::Index);
        let Some(position) = insn.form.operands.iter().position(|operand| is_index(operand.role)) else {
            return Some(Reach::FromBase(0));
        };
        let held = random.random_ratio(15, 16).then(|| hold((1 << SP) - 1, values::integer(random)));
        let ((word, value), shape) = (held.flatten().unwrap_or((ZR, 0)), insn.values[0] as u32);
        insn.values[position] = word.into();
        let index = match bits(shape, 15, 13) {
            0b010 => (value as u32).into(),
            0b110 => (value as i32).into(),
            _ => value as i64,
        };
        Some(Reach::FromBase(index << (access_size(shape) * u32::from(bit(shape, 12)))))
    }

    /// Parts most registers that clash: what they leave UNKNOWN would have too many executions discarded.
    #[inline]
    fn decorate(insn: &mut Insn, random: &mut Random) {
        if !has_clashing_registers(insn) || random.random_ratio(1, 16) {
            return;
        }
        let replaced = |position: usize| {
            let (mut varied, word) = (*insn, insn.values[position] as u8);
            varied.values[position] = if word < V0 { ZR } else { after(word, 1) }.into();
            varied
        };
        let is_data = |role| matches!(role, Role::Register(_, Data::Integer | Data::Vector { .. }));
        let positions = (0..insn.form.operands.len()).filter(|&position| is_data(insn.form.operands[position].role));
        if let Some(varied) = positions.map(replaced).find(|varied| !has_clashing_registers(varied)) {
            *insn = varied;
        }
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        let wide = |id: FormId, [first, second, third]: [i64; 3]| {
            let form = &Self::forms()[id.index()];
            Insn::new(form, &[(form.pattern.bits | 1 << 31).into(), first, second, third])
        };
        [wide(op::SubImm, [counter.into(), counter.into(), 1]), wide(op::Cbnz, [counter.into(), 0, 0])]
    }
}
