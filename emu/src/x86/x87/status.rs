//! The word that holds x87's control word, status word and tags.

use decoders::x86::registers::X87;

use crate::machine::{Behaviours, Cpu, Effect, Flow, Hart, Latitude, Trap};

/// In the control word, and shifted by [`STATUS_SHIFT`] in the status word.
pub const EXCEPTIONS: u64 = 0x3f;
pub const CONTROL: u64 = 0xffff;
pub const RESERVED_CONTROLS: u64 = 0xe0c0;
pub const STATUS_SHIFT: u32 = 16;
pub const STATUS: u64 = 0xffff << STATUS_SHIFT;
pub const STACK_FAULT: u64 = 0x40 << STATUS_SHIFT;
/// ES and B, which say that an exception is pending.
pub const SUMMARY: u64 = 0x8080 << STATUS_SHIFT;
pub const FLAGS: u64 = EXCEPTIONS << STATUS_SHIFT | STACK_FAULT | SUMMARY;
pub const C0: u64 = 1 << 24;
pub const C1: u64 = 1 << 25;
pub const C2: u64 = 1 << 26;
pub const C3: u64 = 1 << 30;
pub const CODES: u64 = C0 | C1 | C2 | C3;
pub const TOP: u64 = 7 << 27;
pub const TAGS_SHIFT: u32 = 32;
pub const TAGS: u64 = 0xff << TAGS_SHIFT;

/// The hidden word that says which condition codes are undefined. Nearly every instruction leaves some, and the fast
/// path runs only while nothing is open.
const UNDEFINED: u8 = X87 + 16;

/// The flags whose exceptions are not masked.
#[inline]
pub fn unmasked(word: u64) -> u64 {
    (!word & EXCEPTIONS) << STATUS_SHIFT
}

/// As a processor holds it: the reserved controls are fixed, and the summary follows from the flags.
#[inline]
pub fn settled(word: u64) -> u64 {
    word & !(RESERVED_CONTROLS | SUMMARY) | 0x40 | if word & unmasked(word) != 0 { SUMMARY } else { 0 }
}

/// Traps if an exception is pending.
#[inline]
pub fn wait(cpu: &mut Cpu) -> Flow {
    let unmasked = unmasked(cpu.read(X87, EXCEPTIONS));
    if cpu.read(X87, unmasked) == 0 {
        return Ok(());
    }
    cpu.note(Behaviours::PENDING);
    cpu.trap(Trap::Arithmetic)
}

/// Writes some of the word, as a whole instruction does.
#[inline]
pub fn write(cpu: &mut Cpu, mask: u64, bits: u64) -> Flow {
    let word = settled(cpu.hidden(X87) & !mask | bits & mask);
    cpu.set_hidden(UNDEFINED, cpu.hidden(UNDEFINED) & !mask);
    if mask & (CONTROL | FLAGS) == 0 {
        return cpu.write(X87, mask, word);
    }
    let kept = cpu.open.mask(X87) & !mask;
    cpu.open.used_if(kept & unmasked(word) != 0);
    cpu.write(X87, mask | SUMMARY, word)
}

/// Makes some condition codes undefined. Like the processors, we leave them as they are.
#[inline]
pub fn spoil(cpu: &mut Cpu, codes: u64) {
    cpu.set_hidden(UNDEFINED, cpu.hidden(UNDEFINED) | codes);
}

/// The whole word and its open bits, for an instruction that only copies them.
pub fn copy(cpu: &Cpu, mask: u64) -> (u64, u64) {
    cpu.record(Effect::Read { word: X87, mask });
    (cpu.hidden(X87), (cpu.open.mask(X87) | cpu.hidden(UNDEFINED)) & mask)
}

#[inline]
pub fn unpack(cpu: &mut Cpu) {
    (cpu.registers[X87], cpu.registers[UNDEFINED]) = (settled(cpu.registers[X87]), cpu.open.mask(X87) & CODES);
    cpu.open.define(X87, CODES);
}

#[inline]
pub fn pack(cpu: &mut Cpu) {
    let undefined = std::mem::take(&mut cpu.registers[UNDEFINED]);
    cpu.leave_open(Latitude::undefined(X87, undefined));
}
