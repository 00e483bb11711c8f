//! RISC-V assembly.

mod aliases;
mod constant;
mod csrs;
mod directives;
pub(super) mod notations;
mod pseudos;
mod raw;
mod select;

use std::sync::LazyLock;

use super::{FORMS, Riscv64, op};
use crate::text::{Parser, Problem, Vocabulary};
use crate::{Encoding, FormId, Insn, OperandError, Syntax};

impl Syntax for Riscv64 {
    const COMMENT: &'static str = "#";
    const ELF_MACHINE: u16 = 243;

    type Settings = directives::Settings;
    type Vocabulary = Vocabulary;

    #[inline]
    fn vocabulary() -> &'static Vocabulary {
        static ALL: LazyLock<Vocabulary> =
            LazyLock::new(|| Vocabulary::new(&FORMS, aliases::ALIASES, pseudos::PSEUDOS));
        &ALL
    }

    fn directive(
        name: &str,
        parser: &mut Parser,
        settings: &mut Self::Settings,
        code: &mut Vec<u8>,
    ) -> Option<Result<(), Problem>> {
        directives::carry_out(name, parser, settings, code)
    }

    fn select(insn: &Insn, settings: &Self::Settings, at_least: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
        select::select(insn, settings.compression, at_least, code)
    }

    fn pad(length: usize, code: &mut Vec<u8>) {
        Self::emit(0, length % 2, code);
        Self::emit(FORMS[op::CNop.index()].pattern.bits, length & 2, code);
        (0..length / 4).for_each(|_| Self::emit(FORMS[op::Addi.index()].pattern.bits, 4, code));
    }

    fn same(one: &Insn, other: &Insn) -> bool {
        let (short, long) = if one.length() < other.length() { (one, other) } else { (other, one) };
        let meaning = Self::expand(short);
        meaning == Self::expand(long) || short.length() < long.length() && select::rephrased(long) == Some(meaning)
    }

    fn other_expansion(insns: &[Insn], code: &[u8]) -> Option<usize> {
        constant::other_expansion(insns, code)
    }
}

fn insn(form: FormId, operands: &[i64]) -> Insn {
    Insn::new(&FORMS[form.index()], operands)
}

/// The low `bits` of `value`, with their sign.
fn sign_extend(value: i64, bits: u32) -> i64 {
    value << (64 - bits) >> (64 - bits)
}

/// The immediates of a `lui` or an `auipc` and of the instruction after it, which add up to 32 bits of `value`.
fn split(value: i64) -> (i64, i64) {
    (sign_extend(value.wrapping_add(0x800) >> 12, 20), sign_extend(value, 12))
}
