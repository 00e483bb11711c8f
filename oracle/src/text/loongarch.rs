//! LoongArch for the text oracles. Capstone 5 lacks it.

use decoders::Insn;
use decoders::loongarch::{Loongarch64, atomic_operands, lsb, msb};

use super::Dialect;

impl Dialect for Loongarch64 {
    const LLVM_ARGUMENTS: &'static [&'static str] = &["-triple=loongarch64", "-mattr=+d,+frecipe,+lam-bh,+lamcas,+scq"];

    /// A string of bits whose ends are in reverse has no meaning, but LLVM prints it.
    fn names_illegal(bytes: &[u8], text: &str) -> bool {
        let word = bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        text.starts_with("bstr") && msb(word) < lsb(word)
    }

    fn llvm_assembles(insn: &Insn) -> bool {
        atomic_operands(insn).is_none_or(|[rd, rk, rj]| rd == 0 || rd != rk && rd != rj)
    }
}
