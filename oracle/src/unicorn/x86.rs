//! Unicorn on x86-64.

use decoders::x86::X86_64;
use decoders::x86::registers::RFLAGS;
use emu::x86::state::FIXED_FLAGS;
use emu::{PAGE, Trap};
use unicorn_engine::{Arch, Mode, Prot, RegisterX86, X86CpuModel, X86Insn, uc_error};

use super::{Engine, Unicorned};
use crate::agent::protocol::Kind;

impl Unicorned for X86_64 {
    const PYTHON: &'static str = include_str!("x86.py");
    /// AVX.
    const LACKS: Kind = Kind::OPTION_0;
    const ARCH: (Arch, Mode) = (Arch::X86, Mode::MODE_64);
    const MODEL: Option<i32> = Some(X86CpuModel::ICELAKE_CLIENT as i32);
    const PC: i32 = RegisterX86::RIP as i32;
    const INVALID_INSTRUCTION: Trap = Trap::Illegal;

    /// Only an instruction can leave ring 0.
    fn prepare(engine: &mut Engine) -> Result<(), uc_error> {
        const START: u64 = PAGE;
        const MONITOR_AND_NUMERIC_ERRORS: u64 = 1 << 1 | 1 << 5;
        const FXSR_SIMD_ERRORS_AND_FSGSBASE: u64 = 1 << 9 | 1 << 10 | 1 << 16;
        const SYSRETQ: [u8; 3] = [0x48, 0x0f, 0x07];
        // EFER with long mode and system calls, and STAR with Linux's user segments.
        for (number, value) in [(0xc000_0080_u64, 0x501), (0xc000_0081, 0x23 << 48)] {
            engine.reg_write_long(RegisterX86::MSR, bytemuck::bytes_of(&[number, value]))?;
        }
        for (register, bits) in
            [(RegisterX86::CR0, MONITOR_AND_NUMERIC_ERRORS), (RegisterX86::CR4, FXSR_SIMD_ERRORS_AND_FSGSBASE)]
        {
            engine.reg_write(register, engine.reg_read(register)? | bits)?;
        }
        let end = START + SYSRETQ.len() as u64;
        engine.mem_map(START, PAGE, Prot::ALL)?;
        engine.get_data_mut().regions.insert(START, (START + PAGE, Prot::ALL));
        engine.mem_write(START, &SYSRETQ)?;
        engine.reg_write(RegisterX86::RCX, end)?;
        engine.reg_write(RegisterX86::R11, FIXED_FLAGS)?;
        engine.emu_start(START, end, 0, 0)?;
        engine.get_data_mut().regions.clear();
        engine.mem_unmap(START, PAGE)?;
        engine.add_insn_sys_hook(X86Insn::SYSCALL, 1, 0, |engine| {
            engine.get_data().trap.set(Some(Trap::Syscall));
            _ = engine.emu_stop();
        })?;
        Ok(())
    }

    fn register_id(word: u8) -> Option<i32> {
        use RegisterX86::*;
        let general = [RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15];
        general.get(usize::from(word)).copied().or((word == self::RFLAGS).then_some(RegisterX86::RFLAGS)).map(i32::from)
    }

    /// It never ends the exception that it is delivering, so a second would be a double fault.
    fn kept_across_reset() -> Option<Vec<i32>> {
        use RegisterX86::*;
        let numbered = |first: RegisterX86, count| (i32::from(first)..).take(count);
        let controls = [FPCW, FPSW, FPTAG, MXCSR, FS_BASE, GS_BASE].map(i32::from);
        Some(numbered(XMM0, 16).chain(numbered(FP0, 8)).chain(controls).collect())
    }

    /// The numbers are the vectors of the exceptions.
    fn exception(number: u32) -> Trap {
        match number {
            0 | 16 | 19 => Trap::Arithmetic,
            1 | 3 => Trap::Breakpoint,
            6 => Trap::Illegal,
            17 => Trap::Misaligned,
            _ => Trap::Memory,
        }
    }
}
