//! PowerPC for the text oracles.

use capstone::{Arch, Capstone, CsResult, Endian, Mode, NO_EXTRA_MODE};
use decoders::ppc::{Ppc, is_invalid_form, op};
use decoders::{Encoding, Insn, Options, Syntax, assemble};

use super::Dialect;

impl<const BIG: bool> Dialect for Ppc<BIG> {
    const CSTOOL: &'static [&'static str] = &[if BIG { "ppc64be" } else { "ppc64" }];
    const LLVM_ARGUMENTS: &'static [&'static str] =
        &[if BIG { "-triple=powerpc64" } else { "-triple=powerpc64le" }, "-mcpu=pwr9"];

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::PPC, Mode::Mode64, NO_EXTRA_MODE, Some(if BIG { Endian::Big } else { Endian::Little }))
    }

    /// An odd register in place of a pair, and the `L` of version 3.1.
    fn names_illegal(_: &[u8], text: &str) -> bool {
        ["lq", "stq", "paste.", "copy"].iter().any(|stem| text.starts_with(stem))
    }

    /// Tools name the special registers of other processors, and later versions give meanings to what is reserved.
    fn is_foreign(bytes: &[u8], text: &str) -> bool {
        let Ok(insn) = Self::decode(bytes) else { return false };
        let theirs = || assemble::<Self>(text, &Options::default()).ok().and_then(|it| Self::decode(&it.code).ok());
        matches!(insn.form.id, op::Mfspr | op::Mtspr) && theirs().is_none()
            || Self::may_be_refused(&insn, bytes) && theirs().is_none_or(|theirs| !Self::same(&insn, &theirs))
    }

    /// It turns `mftb` into `mfspr` whatever the number, and refuses several fields in place of one.
    fn llvm_assembles(insn: &Insn) -> bool {
        !matches!(insn.form.id, op::Mftb | op::Mfocrf | op::Mtocrf) || !has_reserved_value(insn)
    }

    /// It writes `cr1eq` for `4*cr1+eq`.
    fn translate_capstone(_: &[u8], text: String) -> String {
        let bits = (0..8).flat_map(|field| ["lt", "gt", "eq", "un"].map(|bit| (field, bit)));
        let bits = bits.take(if text.contains(" cr") { 32 } else { 0 });
        bits.fold(text, |text, (field, bit)| text.replace(&format!("cr{field}{bit}"), &format!("4*cr{field}+{bit}")))
    }

    fn may_be_refused(insn: &Insn, bytes: &[u8]) -> bool {
        is_invalid_form(insn) || has_reserved_value(insn) || !Self::is_usual(insn, bytes)
    }
}

fn has_reserved_value(insn: &Insn) -> bool {
    insn.operands().any(|(operand, value)| matches!(operand.name, "BO" | "FXM" | "SPR") && !operand.is_usually(value))
}
