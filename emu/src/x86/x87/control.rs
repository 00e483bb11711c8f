//! The instructions on the control word and the status word. Those named with `fn` do not wait.

use decoders::x86::op;
use decoders::x86::registers::{RAX, X87};

use super::status::{self, CODES, CONTROL, FLAGS, STATUS, STATUS_SHIFT};
use crate::machine::{Cpu, Flow, Hart, Latitude};
use crate::x86::operands::{Operands, operations};
use crate::x86::state::DEFAULT_FCW;

operations! { h;
    Fwait => status::wait(h.general()?);
    Fninit => status::write(h.general()?, !0, DEFAULT_FCW);
    Fnclex => spoiling(h.general()?, |cpu| status::write(cpu, FLAGS, 0));
    Fnstcw => spoiling(h.general()?, |cpu| cpu.set_arg(0, cpu.read(X87, CONTROL)));
    Fnstsw => spoiling(h.general()?, store_status);
    Fldcw => spoiling(h.general()?, |cpu| {
        status::wait(cpu)?;
        cpu.get(0).and_then(|control| status::write(cpu, CONTROL, control))
    });
}

fn spoiling(cpu: &mut Cpu, meaning: fn(&mut Cpu) -> Flow) -> Flow {
    meaning(cpu).map(|()| status::spoil(cpu, CODES))
}

/// Programs store the whole word to look at a part of it, so what is open stays so in the copy.
fn store_status(cpu: &mut Cpu) -> Flow {
    let (word, open) = status::copy(cpu, STATUS);
    cpu.set_arg(0, word >> STATUS_SHIFT)?;
    if cpu.arg(0).is_memory() {
        let address = cpu.address()?;
        leave_status_open(cpu, address, open);
    } else {
        cpu.leave_open(Latitude::undefined(RAX, open >> STATUS_SHIFT));
    }
    Ok(())
}

/// For a status word that has been stored at `address`.
pub fn leave_status_open(cpu: &mut Cpu, address: u64, open: u64) {
    for byte in (0..2).filter(|byte| open >> STATUS_SHIFT >> (8 * byte) & 0xff != 0) {
        cpu.leave_bytes_open(address.wrapping_add(byte), 1);
    }
}
