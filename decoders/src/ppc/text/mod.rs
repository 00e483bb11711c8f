//! PowerPC assembly.

mod aliases;
mod branches;
pub(super) mod notations;
mod rotates;

use std::sync::LazyLock;

use super::{FORMS, Ppc, op};
use crate::text::{Parser, Problem, Vocabulary};
use crate::{Encoding, Insn, OperandError, Syntax};

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(&FORMS, &[aliases::all(), branches::all(), rotates::all()].concat(), &[]));

impl<const BIG: bool> Syntax for Ppc<BIG> {
    const COMMENT: &'static str = "#";
    const SYNONYMS: &'static [(&'static str, &'static str)] = &[(".word", ".2byte"), (".llong", ".8byte")];
    const HINT_SIGNS: &'static [u8] = b"+-";
    const ELF_MACHINE: u16 = 21;

    type Settings = ();
    type Vocabulary = Vocabulary;

    #[inline]
    fn vocabulary() -> &'static Vocabulary {
        &VOCABULARY
    }

    fn directive(name: &str, parser: &mut Parser, (): &mut (), _: &mut Vec<u8>) -> Option<Result<(), Problem>> {
        // Every facility is always on, and the others are for a linker.
        matches!(name, ".machine" | ".abiversion" | ".localentry" | ".gnu_attribute").then(|| parser.skip_rest())
    }

    fn select(insn: &Insn, (): &(), _: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
        Self::encode(insn, code)
    }

    /// A branch that tests no condition ignores `BI`, and `mftb` is an older `mfspr`.
    fn same(one: &Insn, other: &Insn) -> bool {
        let plain = |insn: &Insn| {
            let mut plain =
                Insn::new(if insn.form.id == op::Mftb { &FORMS[op::Mfspr.index()] } else { insn.form }, &insn.values);
            if insn.form.operands.first().is_some_and(|first| first.name == "BO") && insn.values[0] & 16 != 0 {
                plain.values[1] = 0;
            }
            plain
        };
        plain(one) == plain(other)
    }

    fn pad(length: usize, code: &mut Vec<u8>) {
        code.resize(code.len() + length % 4, 0);
        (0..length / 4).for_each(|_| Self::emit(FORMS[op::Ori.index()].pattern.bits, 4, code));
    }
}

/// The values of the operands that an alias leaves out, put together at start-up.
fn fixed(values: &[(&'static str, i64)]) -> &'static [(&'static str, i64)] {
    values.to_vec().leak()
}
