//! x86-64 for the text oracles.

use capstone::{Arch, Capstone, CsResult, Mode, NO_EXTRA_MODE};
use decoders::x86::{Detail, Kind, X86_64};
use decoders::{Encoding, Insn};

use super::Dialect;

impl Dialect for X86_64 {
    const LLVM_ARGUMENTS: &'static [&'static str] =
        &["-triple=x86_64", "-x86-asm-syntax=intel", "-output-asm-variant=1"];
    const HAS_SYNONYMS: bool = true;

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::X86, Mode::Mode64, NO_EXTRA_MODE, None)
    }

    fn may_be_refused(_: &Insn, _: &[u8]) -> bool {
        false
    }

    fn llvm_assembles(insn: &Insn) -> bool {
        !has_target(insn)
    }

    /// Capstone gives a target's address.
    fn translate_capstone(bytes: &[u8], text: String) -> String {
        let relative = || {
            let (start, target) =
                text.rsplit_once(' ').filter(|_| Self::decode(bytes).is_ok_and(|insn| has_target(&insn)))?;
            let address = u64::from_str_radix(target.trim_start_matches("0x"), 16).ok()?;
            Some(format!("{start} {}", address.wrapping_sub(bytes.len() as u64) as i64))
        };
        relative().unwrap_or(text)
    }
}

fn has_target(insn: &Insn) -> bool {
    Detail::of(insn.form).args().iter().any(|arg| arg.kind == Kind::Target)
}
