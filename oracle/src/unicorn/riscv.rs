//! Unicorn on RISC-V.

use decoders::riscv::Riscv64;
use emu::Trap;
use unicorn_engine::{Arch, Mode, RegisterRISCV, uc_error};

use super::{Engine, Unicorned};

impl Unicorned for Riscv64 {
    const PYTHON: &'static str = include_str!("riscv.py");
    const ARCH: (Arch, Mode) = (Arch::RISCV, Mode::RISCV64);

    fn prepare(engine: &mut Engine) -> Result<(), uc_error> {
        const FLOATS_DIRTY: u64 = 3 << 13;
        const USER_MODE: u64 = 0;
        engine.reg_write(RegisterRISCV::MSTATUS, FLOATS_DIRTY)?;
        engine.reg_write(RegisterRISCV::PRIV, USER_MODE)
    }

    fn register_id(word: u8) -> Option<i32> {
        Some(i32::from(RegisterRISCV::X0) + i32::from(word))
    }

    /// The numbers are those of `mcause`.
    fn exception(number: u32) -> Trap {
        match number {
            0 | 4 | 6 => Trap::Misaligned,
            2 => Trap::Illegal,
            3 => Trap::Breakpoint,
            8..=11 => Trap::Syscall,
            _ => Trap::Memory,
        }
    }

    /// It reports `ebreak` as an invalid instruction, and an illegal one as an exception.
    const PC: i32 = RegisterRISCV::PC as i32;
    const INVALID_INSTRUCTION: Trap = Trap::Breakpoint;
}
