//! LoongArch64 at user level, from the "LoongArch Reference Manual, Volume 1", version 1.10.

mod access;
mod atomic;
mod base;
mod bitmanip;
mod bound;
mod float;
mod hot;
mod linux;
mod lower;
mod multiply;
pub mod state;

use std::sync::LazyLock;

use decoders::Insn;
use decoders::loongarch::{Loongarch64, registers};

use crate::machine::deferred;
use crate::{Cpu, Dispatch, Isa, Op, Register, Registers};

impl Isa for Loongarch64 {
    const WORDS: usize = state::FCSR as usize + 1;
    const ZERO: Option<u8> = Some(registers::ZERO);
    const USES_EXTRA: bool = false;

    fn registers() -> &'static [Register] {
        &state::REGISTERS
    }

    fn register(name: &str) -> Option<Register> {
        let bare = name.strip_prefix('$').unwrap_or(name);
        let bare = if bare.eq_ignore_ascii_case("fcsr") { "fcsr0" } else { bare };
        let named = || state::REGISTERS.iter().position(|register| register.name.eq_ignore_ascii_case(bare));
        Some(state::REGISTERS[registers::number(name).map(usize::from).or_else(named)?])
    }

    fn reset() -> Registers {
        Registers([0; _])
    }

    #[inline]
    fn lower(insn: &Insn) -> Op {
        lower::lower(insn)
    }

    #[inline]
    fn pack(cpu: &mut Cpu) {
        deferred::settle::<Self>(cpu);
    }

    #[inline]
    fn dispatch() -> &'static Dispatch {
        static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
            let files = [base::ROWS, multiply::ROWS, bitmanip::ROWS, atomic::ROWS, bound::ROWS, float::ROWS];
            Dispatch::new(&files, hot::HOT)
        });
        &DISPATCH
    }

    #[inline]
    fn is_inexact(registers: &Registers) -> bool {
        state::FLAGS.extract(registers[state::FCSR]) & 1 == 1
    }
}
