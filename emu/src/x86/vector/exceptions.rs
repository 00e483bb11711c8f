//! MXCSR, on the general machine. From the Intel manual, volume 1, section 11.5.

use decoders::x86::registers::MXCSR;

use crate::float::{Flags, Mode, Operation, Rounding, Sse};
use crate::machine::{Flow, Hart};
use crate::x86::operands::Operands;
use crate::{Behaviours, Choices, Cpu, Permissions, Trap};

pub const ROUNDING: u64 = 3 << 13;
const FLAGS: u64 = 0x3f;
const CONTROLS: u64 = 0xffc0;
/// From a flag to its mask.
const MASK_SHIFT: u32 = 7;

#[inline(never)]
pub fn evaluate<O: Operation>(operation: O, rounding: Option<Rounding>, cpu: &Cpu) -> (O::Output, Flags) {
    let mut env = Sse::env(cpu.read(MXCSR, CONTROLS));
    env.rounding = rounding.unwrap_or(env.rounding);
    if env.mode.contains(Mode::FLUSH_INPUTS) && operation.has_subnormal_input() {
        cpu.note(Behaviours::FLUSHED_INPUT);
    }
    if env.mode.contains(Mode::FLUSH_OUTPUTS) {
        cpu.note(Behaviours::FLUSH_TO_ZERO);
    }
    cpu.float::<Sse, O>(operation, env)
}

/// If what the inputs raise traps, in any lane, nothing is computed and so nothing else is raised.
#[inline(never)]
pub fn settle(raised: Flags, cpu: &mut Cpu) -> Flow {
    let unmasked = !cpu.read(MXCSR, CONTROLS) >> MASK_SHIFT & FLAGS;
    let early = Sse::status(raised & (Flags::INVALID | Flags::SUBNORMAL_INPUT | Flags::DIVIDE_BY_ZERO));
    let status = if early & unmasked != 0 { early } else { Sse::status(raised) };
    cpu.accrue(MXCSR, FLAGS, status);
    if status & unmasked == 0 {
        return Ok(());
    }
    cpu.note(Behaviours::UNMASKED);
    cpu.trap(Trap::Arithmetic)
}

/// Intel converts a float, and raises what it must, before it looks at the place to store it. Others need not.
pub fn check_store_first(cpu: &mut Cpu, address: u64, size: usize) -> Flow {
    let faults = cpu.memory.check(address, size, Permissions::WRITE).is_err();
    if faults && cpu.chooses(Choices::STORE_FAULTS_FIRST) { cpu.check_store(address, size) } else { Ok(()) }
}

#[inline(always)]
pub fn load_control(hart: &mut impl Hart, value: u32) -> Flow {
    if value >> 16 == 0 {
        return hart.write(MXCSR, !0, value.into());
    }
    // Only AMD has bit 17, which allows misaligned operands.
    hart.general()?.open.used_if(value >> 16 == 2);
    hart.protection_fault()
}
