//! RISC-V at user level, from "The RISC-V Instruction Set Manual, Volume I".

mod access;
mod atomic;
mod base;
mod bitmanip;
mod commit_log;
mod csr;
mod float;
mod hot;
mod linux;
mod lower;
mod multiply;
pub mod state;

use std::sync::LazyLock;

use decoders::Insn;
use decoders::riscv::{Riscv64, registers};

use crate::float::Flags;
use crate::{Cpu, Dispatch, Isa, Op, Register, Registers, Step};

impl Isa for Riscv64 {
    const WORDS: usize = state::FCSR as usize + 1;
    const ZERO: Option<u8> = Some(registers::ZERO);
    const USES_EXTRA: bool = false;

    fn registers() -> &'static [Register] {
        &state::REGISTERS
    }

    fn register(name: &str) -> Option<Register> {
        let named = || state::REGISTERS.iter().position(|register| register.name.eq_ignore_ascii_case(name));
        Some(state::REGISTERS[registers::number(name).map(usize::from).or_else(named)?])
    }

    fn reset() -> Registers {
        state::reset()
    }

    #[inline]
    fn lower(insn: &Insn) -> Op {
        lower::lower(insn)
    }

    #[inline]
    fn dispatch() -> &'static Dispatch {
        static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
            let files = [base::ROWS, csr::ROWS, multiply::ROWS, atomic::ROWS, float::ROWS, bitmanip::ROWS];
            Dispatch::new(&files, hot::HOT)
        });
        &DISPATCH
    }

    #[inline]
    fn is_inexact(registers: &Registers) -> bool {
        registers[state::FCSR] & u64::from(Flags::INEXACT.bits()) != 0
    }

    const COMMIT_LOG: Option<fn(&Step, &Cpu, &mut String)> = Some(commit_log::line);
}
