//! PowerPC for the text oracles.

use capstone::{Arch, Capstone, CsResult, Endian, Mode, NO_EXTRA_MODE};
use decoders::ppc::{Ppc, is_invalid_form};
use decoders::{Insn, Syntax};

use super::Dialect;

impl<const BIG: bool> Dialect for Ppc<BIG> {
    const LLVM_ARGUMENTS: &'static [&'static str] =
        &[if BIG { "-triple=powerpc64" } else { "-triple=powerpc64le" }, "-mcpu=pwr9"];

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::PPC, Mode::Mode64, NO_EXTRA_MODE, Some(if BIG { Endian::Big } else { Endian::Little }))
    }

    fn may_be_refused(insn: &Insn, bytes: &[u8]) -> bool {
        is_invalid_form(insn) || !Self::is_usual(insn, bytes)
    }
}
