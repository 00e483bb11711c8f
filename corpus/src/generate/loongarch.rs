//! Steering for LoongArch.

use std::ops::Range;

use decoders::loongarch::registers::{F0, FCC0, ZERO};
use decoders::loongarch::{Loongarch64, atomic_operands, op};
use decoders::{Access, Data, Encoding, Form, FormId, Insn, Operand, Random, Role};
use emu::loongarch::state::{CAUSE, ENABLES, FLAGS, RM};
use rand::{Rng, RngExt};

use super::values::{integer, pick};
use super::{DATA_PAGES, Quirks, Reach, RegisterSet, Residue, Steering};

const UPPER_HALF_UNDEFINED: u8 = 1;
const PERHAPS_UNDEFINED: u8 = 2;

impl Steering for Loongarch64 {
    const INTEGERS: Range<u8> = ZERO + 1..F0;
    const FLOATS: Range<u8> = F0..FCC0;
    const SPARES: [[u8; 2]; 3] = [[18, 19], [26, 27], [30, 31]];
    const RESERVATIONS: &'static [(FormId, FormId)] = &[
        (op::LlW, op::ScW),
        (op::LlD, op::ScD),
        (op::LlacqW, op::ScrelW),
        (op::LlacqD, op::ScrelD),
        (op::LlD, op::ScQ),
    ];
    const BASE: &'static str = "Base";
    const WITHOUT_ORACLE: &'static [&'static str] = &["LAMCAS", "LAM_BH", "LLACQ_SCREL", "SCQ", "FRECIPE"];
    const PAGE: u64 = 16 << 10;
    const RESIDUES: usize = 2;

    fn quirks(form: &Form) -> Quirks {
        match form.id {
            op::Syscall | op::Break | op::Dbcl => Quirks::TRAPS,
            op::RdtimelW | op::RdtimehW | op::RdtimeD | op::Cpucfg => Quirks::INCOMPARABLE,
            op::AsrtleD | op::AsrtgtD => Quirks::SENSITIVE,
            _ if form.extensions[0] == "FP" => Quirks::FLOAT_STATE,
            _ => Quirks::empty(),
        }
    }

    fn residues(form: &Form, operand: &Operand) -> Residue {
        let Role::Register(access, data) = operand.role else { return Residue::default() };
        let is_narrow = data == Data::Float { bits: 32 };
        let is_inexact =
            ["div", "mod", "ftint", "frecipe", "frsqrte"].iter().any(|stem| form.mnemonic.starts_with(stem));
        let leaves = u8::from(is_narrow) * UPPER_HALF_UNDEFINED + u8::from(is_inexact) * PERHAPS_UNDEFINED;
        let shuns = PERHAPS_UNDEFINED + u8::from(!is_narrow && form.id != op::Movgr2frhW) * UPPER_HALF_UNDEFINED;
        Residue {
            leaves: if access.contains(Access::WRITE) { leaves } else { 0 },
            shuns: if access.contains(Access::READ) { shuns } else { 0 },
        }
    }

    /// One row keeps the `rd` that is illegal. Linux takes two codes of `break` for arithmetic faults.
    #[inline]
    fn is_sound(insn: &Insn) -> bool {
        match atomic_operands(insn) {
            Some([rd, rk, rj]) => (rd != rk || rd == ZERO.into()) && (rd != rj || insn.form.id == op::AmswapW),
            None => insn.form.id != op::Break || !matches!(insn.values[0], 6 | 7),
        }
    }

    #[inline]
    fn calls_kernel(code: &[u8]) -> bool {
        let syscall = Self::forms()[op::Syscall.index()].pattern;
        code.first_chunk().is_some_and(|&word| syscall.matches(u32::from_le_bytes(word)))
    }

    /// Flags mostly start clear, since one that is set already hides a failure to raise it.
    fn float_control(random: &mut Random, hostile: bool, words: &mut [u64]) {
        let draw = random.next_u64();
        let [conditions @ .., fcsr] = words else { return };
        conditions.iter_mut().zip(32..).for_each(|(condition, bit)| *condition = draw >> bit & 1);
        let rarely = |bits: u64, shift: u32| if draw >> shift & 3 == 0 { draw & bits } else { 0 };
        *fcsr = rarely(FLAGS.mask | CAUSE.mask, 40) | rarely(RM.mask, 42) | rarely(RM.mask, 44);
        *fcsr |= if hostile { draw & ENABLES.mask } else { 0 };
    }

    /// A bound mostly admits the data, and sometimes lies where a pointer often does.
    #[inline]
    fn complete_address(
        insn: &mut Insn,
        random: &mut Random,
        mut hold: impl FnMut(RegisterSet, u64) -> Option<(u8, u64)>,
    ) -> Option<Reach> {
        if insn.form.operands.get(2).is_none_or(|third| third.role != Role::Register(Access::READ, Data::Index)) {
            return Some(Reach::FromBase(0));
        }
        let is_bound = insn.form.extensions[0] == "Bound";
        let (is_above, is_hostile) = (insn.form.mnemonic.contains("gt"), random.random_ratio(1, 16));
        let wish = match is_above {
            _ if !is_bound => integer(random),
            // qemu adds these bounds to the address, and the sum must not be mapped.
            true if insn.form.mnemonic.starts_with('f') => u64::from(is_hostile).wrapping_neg(),
            false if insn.form.mnemonic.starts_with('f') => u64::from(!is_hostile) << 62,
            _ if is_hostile => pick(random, [DATA_PAGES.start, DATA_PAGES.start + 1024, 1 << 63]),
            true => pick(random, [0, DATA_PAGES.start - 1]),
            false => pick(random, [DATA_PAGES.end, !0]),
        };
        let (word, value) = hold(0xffff_fffe, wish).filter(|&(_, value)| !is_bound || value == wish)?;
        insn.values[2] = word.into();
        Some(Reach::FromBase(if is_bound { 0 } else { value as i64 }))
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        let (counter, row) = (counter.into(), |form: FormId| &Self::forms()[form.index()]);
        [Insn::new(row(op::AddiD), &[counter, counter, -1]), Insn::new(row(op::Bnez), &[counter, 0])]
    }
}
