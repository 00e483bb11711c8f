//! RISC-V's tables, text and assembler.

mod assembler;
mod errors;
mod fuzz;
mod tables;

use isadiff_decoders::AsmError;
use isadiff_decoders::riscv::Riscv64;

fn try_code(source: &str) -> Result<Vec<u8>, AsmError> {
    crate::shared::try_code::<Riscv64>(source)
}

#[track_caller]
fn code(source: &str) -> Vec<u8> {
    crate::shared::code::<Riscv64>(source)
}
