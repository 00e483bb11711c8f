//! What MMX does to the state of x87, whose registers it shares.

use decoders::x86::registers::X87;

use crate::Cpu;
use crate::machine::{Flow, Hart};
use crate::x86::x87::status::{TAGS, TOP, wait};

pub fn enter(cpu: &mut Cpu) -> Flow {
    cpu.write(X87, TOP | TAGS, TAGS)
}

pub fn leave(cpu: &mut Cpu) -> Flow {
    wait(cpu)?;
    cpu.write(X87, TOP | TAGS, 0)
}

/// To x87 the register then holds a NaN or an infinity.
pub fn set(cpu: &mut Cpu, word: u8, value: u64) {
    cpu.set_vector(word, [value, 0xffff]);
}
