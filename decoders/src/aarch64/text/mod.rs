//! A64 assembly.

mod aliases;
mod constant;
pub(super) mod notations;
pub mod system_registers;

use std::sync::LazyLock;

use super::{Aarch64, FORMS, op};
use crate::text::{Parser, Problem, Vocabulary};
use crate::{Encoding, Insn, OperandError, Syntax};

impl Syntax for Aarch64 {
    const COMMENT: &'static str = "//";
    const ELF_MACHINE: u16 = 183;

    type Settings = ();
    type Vocabulary = Vocabulary;

    #[inline]
    fn vocabulary() -> &'static Vocabulary {
        static ALL: LazyLock<Vocabulary> =
            LazyLock::new(|| Vocabulary::new(&FORMS, &aliases::ALIASES.concat(), constant::PSEUDOS));
        &ALL
    }

    fn directive(name: &str, parser: &mut Parser, (): &mut (), code: &mut Vec<u8>) -> Option<Result<(), Problem>> {
        Some(match name {
            // Every extension is always on, and no constant is kept in a pool.
            ".arch" | ".arch_extension" | ".cpu" | ".variant_pcs" | ".ltorg" | ".pool" => parser.skip_rest(),
            ".inst" => words(parser, code),
            _ => return None,
        })
    }

    fn select(insn: &Insn, (): &(), _: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
        Self::encode(insn, code)
    }

    fn pad(length: usize, code: &mut Vec<u8>) {
        Self::emit(0, length % 4, code);
        (0..length / 4).for_each(|_| Self::emit(FORMS[op::Nop.index()].pattern.bits, 4, code));
    }
}

fn words(parser: &mut Parser, code: &mut Vec<u8>) -> Result<(), Problem> {
    loop {
        Aarch64::emit(parser.number_in("an instruction", i32::MIN.into()..=u32::MAX.into())? as u32, 4, code);
        if !parser.eat(b',') {
            return Ok(());
        }
    }
}
