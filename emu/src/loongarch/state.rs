//! The words of LoongArch's state: `r0` to `r31`, `f0` to `f31`, `fcc0` to `fcc7`, then `fcsr0`.

use decoders::loongarch::registers::{F0, FCC0, NAMES, ZERO};

use crate::Register;

pub const FCSR: u8 = FCC0 + 8;
/// These three have the exceptions in the order of [`crate::float::Flags`].
pub const ENABLES: Register = Register::new("enables", FCSR, 0x1f);
pub const FLAGS: Register = Register::new("flags", FCSR, 0x1f << 16);
pub const CAUSE: Register = Register::new("cause", FCSR, 0x1f << 24);
pub const RM: Register = Register::new("rm", FCSR, 0x300);
/// No instruction sets these bits.
pub(super) const RESERVED: Register = Register::new("fcsr_reserved", FCSR, 0xe0e0_fce0).unshifted();

/// `fcsr0`, and its three views.
pub(super) const CONTROLS: [Register; 4] = [
    Register::new("fcsr0", FCSR, 0xffff_ffff),
    Register::new("fcsr1", FCSR, ENABLES.mask),
    Register::new("fcsr2", FCSR, FLAGS.mask | CAUSE.mask).unshifted(),
    Register::new("fcsr3", FCSR, RM.mask).unshifted(),
];

pub(super) static REGISTERS: [Register; NAMES.len() + 7] = {
    let (mut all, mut word) = ([FLAGS; NAMES.len() + 7], 0);
    while word < FCSR {
        let mask = match word {
            ZERO => 0,
            FCC0.. => 1,
            _ => !0,
        };
        let register = Register::new(NAMES[word as usize].split_at(1).1, word, mask);
        all[word as usize] = Register { is_float: matches!(word, F0..FCC0), ..register };
        word += 1;
    }
    let [fcsr0, fcsr1, fcsr2, fcsr3] = CONTROLS;
    all.split_at_mut(NAMES.len()).1.copy_from_slice(&[fcsr0, fcsr1, fcsr2, fcsr3, FLAGS, CAUSE, RESERVED]);
    all
};
