//! Unicorn on PowerPC.

use decoders::ppc::Ppc;
use decoders::ppc::registers::{CR, CTR, LR};
use decoders::{Options, assemble};
use emu::ppc::state::{FI, FPSCR};
use emu::{PAGE, Trap};
use unicorn_engine::{Arch, Mode, Prot, RegisterPPC, uc_error};

use super::{Engine, Unicorned};

impl<const BIG: bool> Unicorned for Ppc<BIG> {
    const PYTHON: &'static str = include_str!("ppc.py");
    /// It opens only as big-endian.
    const ARCH: (Arch, Mode) = (Arch::PPC, Mode(Mode::PPC64.0 | Mode::BIG_ENDIAN.0));
    const PC: i32 = RegisterPPC::PC as i32;
    const INVALID_INSTRUCTION: Trap = Trap::Illegal;

    /// Only guest code can reach the register that lets a program use TAR.
    fn prepare(engine: &mut Engine) -> Result<(), uc_error> {
        /// In MSR: 64 bits, VMX, VSX, floats, and the byte order.
        const MODES: u64 = 1 << 63 | 1 << 25 | 1 << 23 | 1 << 13;
        const PROBLEM_STATE: u64 = 1 << 14;
        let modes = MODES | u64::from(!BIG);
        let code = assemble::<Self>("li 0, 256; mtspr 153, 0", &Options::default()).expect("it is valid").code;
        engine.reg_write(RegisterPPC::MSR, modes)?;
        engine.mem_map(PAGE, PAGE, Prot::ALL)?;
        engine.get_data_mut().regions.insert(PAGE, (2 * PAGE, Prot::ALL));
        engine.mem_write(PAGE, &code)?;
        engine.emu_start(PAGE, PAGE + code.len() as u64, 0, 0)?;
        engine.get_data_mut().regions.clear();
        engine.mem_unmap(PAGE, PAGE)?;
        engine.reg_write(RegisterPPC::MSR, modes | PROBLEM_STATE)
    }

    /// Its accessor for XER leaves out the carry and the overflow.
    fn register_id(word: u8) -> Option<i32> {
        Some(match word {
            ..=31 => i32::from(RegisterPPC::R0) + i32::from(word),
            CR => RegisterPPC::CR.into(),
            LR => RegisterPPC::LR.into(),
            CTR => RegisterPPC::CTR.into(),
            _ => return None,
        })
    }

    /// Its `mtfsf` clears FI.
    fn complete_entry(engine: &mut Engine, state: &[u64]) -> Result<(), uc_error> {
        let fpscr = state.get(usize::from(FPSCR)).filter(|&fpscr| fpscr & FI != 0);
        fpscr.into_iter().try_for_each(|&fpscr| engine.reg_write(RegisterPPC::FPSCR, fpscr))
    }

    /// The numbers are QEMU's `POWERPC_EXCP_` constants.
    fn exception(number: u32) -> Trap {
        match number {
            2 | 3 => Trap::Memory,
            5 => Trap::Misaligned,
            6 => Trap::Breakpoint,
            8 => Trap::Syscall,
            _ => Trap::Illegal,
        }
    }
}
