//! The atomic instructions, on one thread.

use decoders::wasm::{Immediate, Instruction, op};

use crate::wasm::{Memory, Stop, Trap};

/// What a `wait` gives.
const NOT_EQUAL: u64 = 1;
const TIMED_OUT: u64 = 2;

pub fn execute(
    memory: &mut Memory,
    instruction: &Instruction,
    [address, operand, last]: [u64; 3],
) -> Result<u64, Stop> {
    let (row, is_shared) = (instruction.op.row(), memory.ty().is_shared);
    let (Immediate::Memory { offset, .. }, Some(size)) = (&instruction.immediate, row.layout.access().map(usize::from))
    else {
        unreachable!("{} accesses memory", row.mnemonic)
    };
    let start = address as u32 as usize + *offset as usize;
    start.is_multiple_of(size).ok_or(Stop::Trap(Trap::Misaligned))?;
    let bytes = memory.bytes_mut().get_mut(start..start + size).ok_or(Stop::Trap(Trap::Memory))?;
    let old = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let is_expected = old == operand & u64::MAX >> (64 - 8 * size);
    // The last word of the mnemonic names the operation, whatever the widths.
    let name = row
        .mnemonic
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| c.is_ascii_digit() || "_u".contains(c));
    let new = match (instruction.op, name) {
        (op::MemoryAtomicNotify, _) => return Ok(0),
        (_, "wait") if !is_shared => return Err(Stop::Trap(Trap::Unshared)),
        (_, "wait") if !is_expected => return Ok(NOT_EQUAL),
        // Nothing can wake it, so there is no need to let the time pass.
        (_, "wait") => return if (last as i64) < 0 { Err(Stop::Deadlock) } else { Ok(TIMED_OUT) },
        (_, "load") => return Ok(old),
        (_, "store" | "xchg") => operand,
        (_, "add") => old.wrapping_add(operand),
        (_, "sub") => old.wrapping_sub(operand),
        (_, "and") => old & operand,
        (_, "or") => old | operand,
        (_, "xor") => old ^ operand,
        (_, "cmpxchg") => {
            if is_expected {
                last
            } else {
                old
            }
        }
        _ => unreachable!("{} has no meaning", row.mnemonic),
    };
    bytes.copy_from_slice(&new.to_le_bytes()[..size]);
    Ok(old)
}
