//! LoongArch assembly.

mod aliases;
pub(super) mod notations;
mod pseudos;

use std::sync::LazyLock;

use super::{FORMS, Loongarch64, op};
use crate::text::{Parser, Problem, Vocabulary};
use crate::{Encoding, Insn, OperandError, Syntax};

impl Syntax for Loongarch64 {
    const COMMENT: &'static str = "#";
    const ELF_MACHINE: u16 = 258;

    type Settings = ();
    type Vocabulary = Vocabulary;

    #[inline]
    fn vocabulary() -> &'static Vocabulary {
        static ALL: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(&FORMS, &aliases::all(), pseudos::PSEUDOS));
        &ALL
    }

    fn directive(name: &str, parser: &mut Parser, (): &mut (), _: &mut Vec<u8>) -> Option<Result<(), Problem>> {
        // It only turns a linker's relaxation on and off.
        (name == ".option").then(|| parser.skip_rest())
    }

    fn select(insn: &Insn, (): &(), _: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
        Self::encode(insn, code)
    }

    fn pad(length: usize, code: &mut Vec<u8>) {
        Self::emit(0, length % 4, code);
        (0..length / 4).for_each(|_| Self::emit(FORMS[op::Andi.index()].pattern.bits, 4, code));
    }
}
