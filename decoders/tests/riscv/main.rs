//! RISC-V's tables, text and assembler.

mod assembler;
mod errors;
mod fuzz;
mod tables;

use isadiff_decoders::riscv::Riscv64;
use isadiff_decoders::{AsmError, Options, assemble};
use quickcheck::{Gen, QuickCheck, Testable};

fn try_code(source: &str) -> Result<Vec<u8>, AsmError> {
    assemble::<Riscv64>(source, &Options::default()).map(|assembled| assembled.code)
}

#[track_caller]
fn code(source: &str) -> Vec<u8> {
    try_code(source).unwrap_or_else(|error| panic!("{source}: {error}"))
}

fn check(tests: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(tests).max_tests(tests).quickcheck(property);
}
