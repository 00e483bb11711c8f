//! What MMX does to the state of x87, whose registers it shares.

use decoders::x86::registers::X87;

use crate::machine::{Flow, Hart};
use crate::{Cpu, Trap};

const EXCEPTIONS: u64 = 0x3f;
const TOP: u64 = 7 << 27;
const IN_USE: u64 = 0xff << 32;

/// Traps if x87 has raised an exception that is not masked.
pub fn wait(cpu: &mut Cpu) -> Flow {
    let word = cpu.read(X87, EXCEPTIONS << 16 | EXCEPTIONS);
    if word >> 16 & !word != 0 { cpu.trap(Trap::Arithmetic) } else { Ok(()) }
}

pub fn enter(cpu: &mut Cpu) -> Flow {
    cpu.write(X87, TOP | IN_USE, IN_USE)
}

pub fn leave(cpu: &mut Cpu) -> Flow {
    wait(cpu)?;
    cpu.write(X87, TOP | IN_USE, 0)
}

/// To x87 the register then holds a NaN or an infinity.
pub fn set(cpu: &mut Cpu, word: u8, value: u64) {
    cpu.set_vector(word, [value, 0xffff]);
}
