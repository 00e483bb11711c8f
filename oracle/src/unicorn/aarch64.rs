//! Unicorn on AArch64.

use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::{LR, SP};
use emu::Trap;
use emu::aarch64::state::NZCV;
use unicorn_engine::{Arch, Arm64CpuModel, Mode, RegisterARM64, RegisterARM64CP, uc_error};

use super::{Engine, Unicorned};

impl Unicorned for Aarch64 {
    const PYTHON: &'static str = include_str!("aarch64.py");
    const ARCH: (Arch, Mode) = (Arch::ARM64, Mode::ARM);
    const MODEL: Option<i32> = Some(Arm64CpuModel::MAX as i32);
    const PC: i32 = RegisterARM64::PC as i32;
    const INVALID_INSTRUCTION: Trap = Trap::Illegal;

    /// The mode comes first, since only a write to a system register makes Unicorn look at it.
    fn prepare(engine: &mut Engine) -> Result<(), uc_error> {
        const USER_MODE: u64 = 0;
        /// `op1`, `CRn`, `CRm` and `op2`, and the bits to set.
        const CONTROLS: [([u32; 4], u64); 3] = [
            // SCR_EL3: the lower levels have 64 bits.
            ([6, 1, 1, 0], 1 << 10),
            // SCTLR_EL1: a program may keep up the caches, and wait.
            ([0, 1, 0, 0], 1 << 26 | 1 << 18 | 1 << 16 | 1 << 15 | 1 << 14),
            // CPACR_EL1: it may use floats.
            ([0, 1, 0, 2], 3 << 20),
        ];
        engine.reg_write(RegisterARM64::PSTATE, USER_MODE)?;
        CONTROLS.into_iter().try_for_each(|([op1, crn, crm, op2], bits)| {
            let mut register = RegisterARM64CP { op0: 3, op1, crn, crm, op2, val: 0 };
            engine.reg_read_arm64_coproc(&mut register)?;
            engine.reg_write_arm64_coproc(&RegisterARM64CP { val: register.val | bits, ..register })
        })
    }

    fn register_id(word: u8) -> Option<i32> {
        Some(match word {
            ..29 => i32::from(RegisterARM64::X0) + i32::from(word),
            29 => RegisterARM64::X29.into(),
            LR => RegisterARM64::X30.into(),
            SP => RegisterARM64::SP.into(),
            _ if word == NZCV.word => RegisterARM64::NZCV.into(),
            _ => return None,
        })
    }

    /// The numbers are QEMU's `EXCP_` constants. A page that our TLB refuses raises none, so an abort is for alignment.
    fn exception(number: u32) -> Trap {
        match number {
            2 => Trap::Syscall,
            3 | 4 => Trap::Misaligned,
            7 => Trap::Breakpoint,
            _ => Trap::Illegal,
        }
    }
}
