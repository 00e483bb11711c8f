//! AArch64 for the text oracles.

use capstone::{Arch, Capstone, CsResult, Mode, NO_EXTRA_MODE};
use decoders::aarch64::{Aarch64, has_clashing_registers, has_wrong_spare_bits, op};
use decoders::table::Pattern;
use decoders::{Encoding, Insn, Options, Syntax, assemble};

use super::Dialect;

/// Where later extensions, and a kernel's instructions, share mnemonics with ours.
const FOREIGN: [Pattern; 9] = [
    // SVE and SME
    Pattern::new("--- 0010 -------------------------"),
    Pattern::new("1-- 0000 -------------------------"),
    // Fields of PSTATE, barriers and waits
    Pattern::new("1101010100 - 00 -------------------"),
    // CSSC's minimum, maximum, count and absolute value
    Pattern::new("- 00 1000111 ----------------------"),
    Pattern::new("- 00 11010110 ----- 0110-- ----------"),
    Pattern::new("- 10 11010110 00000 000111 ----------"),
    Pattern::new("- 10 11010110 00000 001000 ----------"),
    // RCpc3, and FP8's narrowing
    Pattern::new("-- 011-01 -- 0 --------- 10 ----------"),
    Pattern::new("0-0 01110 0- 0 ----- 111101 ----------"),
];

impl Dialect for Aarch64 {
    const CSTOOL: &'static [&'static str] = &["arm64"];
    const LLVM_ARGUMENTS: &'static [&'static str] =
        &["-triple=aarch64", "-mattr=+v8.4a,+fullfp16,+fp16fml,+aes,+sha2,+sha3"];

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::ARM64, Mode::Arm, NO_EXTRA_MODE, None)
    }

    fn is_foreign(bytes: &[u8], text: &str) -> bool {
        let word = bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        let Ok(insn) = Self::decode(bytes) else { return FOREIGN.iter().any(|pattern| pattern.matches(word)) };
        // These rows stand for many registers and operations, of which we name few.
        let is_general = matches!(insn.form.id, op::Mrs | op::Msr | op::Sys | op::Sysl | op::Hint);
        text.starts_with("rprfm")
            || (is_general || has_wrong_spare_bits(&insn, word)) && assemble::<Self>(text, &Options::default()).is_err()
    }

    fn may_be_refused(insn: &Insn, bytes: &[u8]) -> bool {
        has_clashing_registers(insn) || !Self::is_usual(insn, bytes)
    }

    fn llvm_assembles(insn: &Insn) -> bool {
        !has_clashing_registers(insn)
    }
}
