//! MXCSR, on the general machine. From the Intel manual, volume 1, section 11.5.

use decoders::x86::registers::MXCSR;

use crate::float::{Flags, Operation, Rounding, Sse};
use crate::machine::{Flow, Hart};
use crate::{Cpu, Trap};

pub const ROUNDING: u64 = 3 << 13;
const FLAGS: u64 = 0x3f;
const CONTROLS: u64 = 0xffc0;
/// From a flag to its mask.
const MASK_SHIFT: u32 = 7;

#[inline(never)]
pub fn evaluate<O: Operation>(operation: O, rounding: Option<Rounding>, cpu: &Cpu) -> (O::Output, Flags) {
    let mut env = Sse::env(cpu.read(MXCSR, CONTROLS));
    env.rounding = rounding.unwrap_or(env.rounding);
    cpu.float::<Sse, O>(operation, env)
}

/// If what the inputs raise traps, in any lane, nothing is computed and so nothing else is raised.
#[inline(never)]
pub fn settle(raised: Flags, cpu: &mut Cpu) -> Flow {
    let unmasked = !cpu.read(MXCSR, CONTROLS) >> MASK_SHIFT & FLAGS;
    let early = Sse::status(raised & (Flags::INVALID | Flags::SUBNORMAL_INPUT | Flags::DIVIDE_BY_ZERO));
    let status = if early & unmasked != 0 { early } else { Sse::status(raised) };
    cpu.accrue(MXCSR, FLAGS, status);
    if status & unmasked != 0 { cpu.trap(Trap::Arithmetic) } else { Ok(()) }
}
