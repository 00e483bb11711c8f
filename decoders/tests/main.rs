//! Each ISA's tables, text and assembler. What must hold for them all is in `shared`.

mod aarch64;
mod loongarch;
mod ppc;
mod riscv;
mod shared;
mod wasm;
mod x86;
