//! Special registers, caches and the other facilities of Book II.

use decoders::ppc::Ppc64le;
use decoders::ppc::registers::XER;

use super::access::address;
use super::mode::{low, update};
use super::op;
use super::state::{VRSAVE, defined};
use crate::Cpu;
use crate::machine::{Choices, Flow, Hart, Input, Trap, meanings};

/// The size of a block of the data cache, as on every POWER processor.
const BLOCK: usize = 128;

meanings! { Ppc64le, h;
    Mtxer => set_control(XER, h.a(), h);
    Mtvrsave => set_control(VRSAVE, low::<u32>(Input::A, h).into(), h);
    Mfspr Mftb => read_special(h.general()?);
    Mtspr => write_special(h.general()?);
    Darn => {
        let (cpu, bits) = (h.general()?, |cpu: &Cpu| cpu.executed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        cpu.open.used_if(true);
        cpu.set(if cpu.imm() == 0 { bits(cpu) >> 32 } else { bits(cpu) })
    };
    // No history of branches is kept.
    Mfbhrbe => {
        h.general()?.open.used_if(true);
        h.set(0)
    };

    // One hart sees its own accesses in order, and a store to code takes effect at once.
    Dcbt Dcbtst Icbt Eieio Isync Sync Wait Clrbhrb Cpabort => h.nothing();
    Dcbf Dcbst Icbi => h.load(address(h)).map(|_: u8| ());
    Dcbz => {
        let (address, cpu) = (address(h), h.general()?);
        let size = if cpu.chooses(Choices::SMALL_ZERO_BLOCK) { BLOCK / 4 } else { BLOCK };
        cpu.store_bytes(address & !(size as u64 - 1), &[0; BLOCK][..size])
    };
    Copy => block(h.general()?).and_then(|address| h.general()?.load_bytes(address, &mut [0; BLOCK]));
    // Only an accelerator can be pasted to, and there is none.
    Paste => block(h.general()?).and_then(|_| h.trap(Trap::Memory));
    // Linux enables event-based branches only for its profiler.
    Rfebb => h.trap(Trap::Illegal);
    InvalidForm => invalid_form(h.general()?);
}

/// It is illegal here, and may do anything elsewhere.
pub fn invalid_form(cpu: &mut Cpu) -> Flow {
    cpu.open.used_if(true);
    cpu.trap(Trap::Illegal)
}

/// A reserved bit that is set may read as either.
#[inline(always)]
pub fn set_control(word: u8, value: u64, hart: &mut impl Hart) -> Flow {
    let defined = defined(word);
    if value & !defined != 0 {
        hart.will_leave_open()?;
    }
    update(word, !0, value & defined, hart);
    hart.leave_undefined(word, value & !defined);
    Ok(())
}

fn block(cpu: &mut Cpu) -> Flow<u64> {
    let address = address(cpu);
    cpu.open.used_if(true);
    if address.is_multiple_of(BLOCK as u64) { Ok(address) } else { cpu.misaligned(address, BLOCK).map(|()| address) }
}

/// Whether a program may use the special register at all. What it then holds is up to the machine.
fn is_unprivileged(number: u64) -> bool {
    number & 16 == 0
}

/// The time base counts instructions, and the other registers without rows of their own read as zero.
fn read_special(cpu: &mut Cpu) -> Flow {
    cpu.open.used_if(true);
    match cpu.imm() {
        268 => cpu.set(cpu.executed),
        269 => cpu.set(cpu.executed >> 32),
        number if is_unprivileged(number) => cpu.set(0),
        _ => cpu.trap(Trap::Illegal),
    }
}

fn write_special(cpu: &mut Cpu) -> Flow {
    cpu.open.used_if(true);
    if is_unprivileged(cpu.imm()) { Ok(()) } else { cpu.trap(Trap::Illegal) }
}
