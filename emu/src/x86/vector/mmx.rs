//! What MMX does to the state of x87, whose registers it shares.

use decoders::x86::registers::X87;

use crate::machine::{Cpu, Flow, Hart, Latitude};
use crate::x86::x87::status::{TAGS, TOP, wait};

/// Ends an instruction. If it has trapped, a machine may have done some or all of this before.
pub fn enter(cpu: &mut Cpu, done: Flow) -> Flow {
    done.inspect_err(|_| cpu.leave_open(Latitude::undefined(X87, TOP | TAGS)))?;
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
