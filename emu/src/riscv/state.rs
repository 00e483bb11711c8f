//! The words of RISC-V's state: `x0` to `x31`, `f0` to `f31`, then `fcsr`.

use decoders::riscv::registers::{F0, NAMES, ZERO};

use crate::{Register, Registers};

pub const FCSR: u8 = 64;
pub const FFLAGS: Register = Register::new("fflags", FCSR, 0x1f);
pub const FRM: Register = Register::new("frm", FCSR, 0xe0);
pub const WHOLE_FCSR: Register = Register::new("fcsr", FCSR, 0xff);

/// Constant words that look like `fcsr` with each rounding mode, so that static and dynamic modes are read alike.
const STATIC_MODES: u8 = FCSR + 1;
const DYNAMIC_MODE: u8 = 7;

/// The word whose `frm` field holds the mode that an instruction's `rm` field asks for.
pub(super) fn rounding_word(rm: u8) -> u8 {
    if rm == DYNAMIC_MODE { FCSR } else { STATIC_MODES + rm }
}

pub(super) fn reset() -> Registers {
    let mut registers = Registers([0; _]);
    for mode in 0..DYNAMIC_MODE {
        registers[rounding_word(mode)] = FRM.place(mode.into()).unwrap_or_default();
    }
    registers
}

pub(super) static REGISTERS: [Register; NAMES.len() + 3] = {
    let (mut all, mut word) = ([WHOLE_FCSR; NAMES.len() + 3], 0);
    while word < FCSR {
        let register = Register::new(NAMES[word as usize], word, if word == ZERO { 0 } else { !0 });
        all[word as usize] = Register { is_float: word >= F0, ..register };
        word += 1;
    }
    (all[NAMES.len()], all[NAMES.len() + 1]) = (FFLAGS, FRM);
    all
};
