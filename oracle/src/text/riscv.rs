//! RISC-V for the text oracles.

use std::borrow::Cow;

use capstone::{Arch, Capstone, CsResult, ExtraMode, Mode};
use decoders::riscv::Riscv64;

use super::Dialect;

impl Dialect for Riscv64 {
    // LLVM ignores the features that it does not know, and calls some experimental at first.
    const LLVM_ARGUMENTS: &'static [&'static str] = &[
        "-triple=riscv64",
        "-mattr=+m,+a,+f,+d,+c,+zba,+zbb,+zbc,+zbs,+zbkb,+zbkx,+zfh,+zfa,+zicond,+zcb,+zacas,+zabha,+zawrs",
        "-mattr=+experimental-zfa,+experimental-zicond,+experimental-zcb,+experimental-zacas,+experimental-zawrs",
    ];
    /// The halfwords whose low bits are not both set.
    const EXHAUSTIVE: u64 = 3 << 14;

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::RISCV, Mode::RiscV64, [ExtraMode::RiscVC].into_iter(), None)
    }

    fn listed(index: u64, bytes: &mut Vec<u8>) {
        bytes.extend(((index / 3 * 4 + index % 3) as u16).to_le_bytes());
    }

    /// Capstone has a word for a fence's empty set.
    fn respell(text: &str) -> Cow<'_, str> {
        if text.starts_with("fence") { text.replace("unknown", "0").into() } else { text.into() }
    }

    fn names_illegal(bytes: &[u8], text: &str) -> bool {
        bytes == [0, 0] && matches!(text, "unimp" | "c.unimp")
    }
}
