//! What every access to memory has in common, as Linux sets a processor up.

use bytemuck::Pod;
use decoders::aarch64::registers::SP;

use crate::PAGE;
use crate::machine::{Choices, Flow, Hart, Input, Latitude, UNUSED};

/// The top byte of an address is ignored. The fast path need not know, since it has no page that high.
#[inline(always)]
pub fn untagged(hart: &impl Hart, address: u64) -> u64 {
    let bare = address << 8 >> 8;
    if hart.is_fast() || bare == address || address >> 55 & 1 == 1 || hart.chooses(Choices::TAGS_FAULT) {
        address
    } else {
        bare
    }
}

/// The base register `a` plus `offset`.
#[inline(always)]
pub fn address(hart: &mut impl Hart, offset: u64) -> Flow<u64> {
    let base = hart.a();
    if hart.word(Input::A) == SP && !base.is_multiple_of(16) && hart.chooses(Choices::MISALIGNED_STACK_TRAPS) {
        hart.general()?.misaligned(base, 16)?;
    }
    Ok(untagged(hart, base.wrapping_add(offset)))
}

/// Writes the base register back.
#[inline(always)]
pub fn move_base(hart: &mut impl Hart, distance: u64) {
    hart.put(hart.word(Input::A), hart.a().wrapping_add(distance));
}

#[inline(always)]
pub fn store<T: Pod>(hart: &mut impl Hart, address: u64, value: T) -> Flow {
    hart.store(address, value).inspect_err(|_| spoil_bytes(hart, address, size_of::<T>()))
}

/// A store that faults on one of its pages leaves its bytes in the other UNKNOWN.
#[inline(always)]
pub fn spoil_bytes(hart: &mut impl Hart, address: u64, size: usize) {
    if let Ok(cpu) = hart.general()
        && address % PAGE + size as u64 > PAGE
    {
        cpu.leave_bytes_open(address, size);
    }
}

/// A load of several parts that faults leaves its destinations UNKNOWN, unless one is the base.
#[inline(always)]
pub fn spoil_registers(hart: &mut impl Hart, first_words: impl IntoIterator<Item = u8>, mask: u128) {
    let base = hart.word(Input::A);
    if let Ok(cpu) = hart.general() {
        for word in first_words.into_iter().filter(|&word| word != base && word != UNUSED) {
            cpu.leave_open(Latitude { mask, ..Latitude::undefined(word, 0) });
        }
    }
}
