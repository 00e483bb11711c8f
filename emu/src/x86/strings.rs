//! String instructions. With `rep`, a fault leaves the registers at the element that raised it.

use decoders::x86::registers::{RAX, RCX, RDI, RFLAGS, RSI};
use decoders::x86::{Prefixes, op};

use super::arithmetic::Sum;
use super::flags::Flags;
use super::operands::{Operands, mask, operations};
use super::signature::Signature;
use super::state::{DF, STATUS_FLAGS};
use crate::PAGE;
use crate::machine::{Behaviours, Cpu, Flow, Hart};

/// After so many turns the instruction starts again, as it would after an interrupt, so that a limit can stop it.
const MAX_TURNS: u32 = 256;
/// Fewer elements than this go one by one.
const MIN_BULK: u64 = 16;

operations! { h;
    Movs => repeat(h.general()?, &[RSI, RDI], false, copy);
    Stos => repeat(h.general()?, &[RDI], false, fill);
    Lods => repeat(h.general()?, &[RSI], false, |cpu, _| load(cpu, RSI).map(|value| cpu.set_register(RAX, cpu.size(), value)).map(|()| 1));
    Cmps => repeat(h.general()?, &[RSI, RDI], true, |cpu, _| load(cpu, RSI).and_then(|value| compare(cpu, value)));
    Scas => repeat(h.general()?, &[RDI], true, |cpu, _| compare(cpu, cpu.register(RAX, cpu.size())));
}

fn address_bits(cpu: &Cpu) -> u32 {
    if cpu.signature().has(Signature::NARROW) { 32 } else { 64 }
}

/// Only the source can have a segment.
fn address(cpu: &Cpu, pointer: u8) -> u64 {
    cpu.register(pointer, address_bits(cpu)).wrapping_add(if pointer == RSI { cpu.segment_base() } else { 0 })
}

fn load(cpu: &mut Cpu, pointer: u8) -> Flow<u64> {
    cpu.load_integer(address(cpu, pointer), cpu.size())
}

/// `turn` may do as many elements upwards as it is told, and says how many it did.
fn repeat(cpu: &mut Cpu, pointers: &[u8], compares: bool, turn: impl Fn(&mut Cpu, u64) -> Flow<u64>) -> Flow {
    let (prefix, bits, bytes) = (cpu.signature().repeat(), address_bits(cpu), u64::from(cpu.size() / 8));
    let stride = if cpu.read(RFLAGS, DF) == 0 { bytes } else { bytes.wrapping_neg() };
    let mut left = if prefix.is_empty() { 1 } else { cpu.register(RCX, bits) };
    if left == 0 {
        cpu.note(Behaviours::ZERO_COUNT);
        // Intel clears the upper halves of these although it does nothing, and AMD does not.
        for &word in pointers.iter().chain(&[RCX]) {
            cpu.leave_open(crate::Latitude::undefined(word, !mask(bits)));
        }
        return Ok(());
    }
    for turns in 0..MAX_TURNS {
        let done = turn(cpu, if stride == bytes && bits == 64 { left } else { 1 }).inspect_err(|_| {
            // Intel restores the flags of before the instruction, and AMD keeps those of the last element.
            if compares && turns > 0 {
                cpu.set_flags(0, STATUS_FLAGS);
            }
        })?;
        for &pointer in pointers {
            cpu.set_register(pointer, bits, cpu.register(pointer, bits).wrapping_add(stride.wrapping_mul(done)));
        }
        left -= done;
        if !prefix.is_empty() {
            cpu.set_register(RCX, bits, left);
        }
        if left == 0 || compares && cpu.condition(4)? != (prefix == Prefixes::REP) {
            return Ok(());
        }
    }
    cpu.jump(cpu.pc, |_| Ok(()))
}

/// How many of `wanted` elements to do at once: within one page, they all fault or none does.
fn bulk(cpu: &Cpu, wanted: u64, room: impl IntoIterator<Item = u64>) -> (u64, usize) {
    let bytes = u64::from(cpu.size() / 8);
    let count = room.into_iter().fold(wanted, |count, room| count.min(room / bytes));
    let count = if count < MIN_BULK { 1 } else { count };
    (count, (count * bytes) as usize)
}

fn copy(cpu: &mut Cpu, wanted: u64) -> Flow<u64> {
    let (from, to) = (address(cpu, RSI), address(cpu, RDI));
    let (count, size) = bulk(cpu, wanted, [PAGE - from % PAGE, PAGE - to % PAGE, to.wrapping_sub(from)]);
    let mut bytes = vec![0; size];
    cpu.load_bytes(from, &mut bytes)?;
    cpu.store_bytes(to, &bytes).map(|()| count)
}

fn fill(cpu: &mut Cpu, wanted: u64) -> Flow<u64> {
    let (to, element) = (address(cpu, RDI), cpu.register(RAX, cpu.size()).to_le_bytes());
    let (count, size) = bulk(cpu, wanted, [PAGE - to % PAGE]);
    cpu.store_bytes(to, &element[..size / count as usize].repeat(count as usize)).map(|()| count)
}

fn compare(cpu: &mut Cpu, value: u64) -> Flow<u64> {
    Sum::subtract(value, load(cpu, RDI)?, false, cpu.size()).set_flags(cpu).map(|()| 1)
}
