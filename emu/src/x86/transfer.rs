//! Moves, exchanges and the stack.

use decoders::x86::op;
use decoders::x86::registers::{RAX, RBP, RBX, RCX, RDX, RFLAGS, RSP};

use super::arithmetic::Sum;
use super::flags::{Flags, note_unmodelled};
use super::operands::{Operands, mask, operations, sign_extend};
use super::signature::{Kind, Signature};
use super::state::{FIXED_FLAGS, STATUS_FLAGS, USER_FLAGS};
use crate::machine::{Behaviours, Cpu, Flow, Hart, Input, Latitude};

operations! { h;
    Mov => {
        let is_long = h.arg(1).kind() == Kind::Immediate && !h.arg(0).is_memory();
        let value = if is_long { h.number() } else { h.get(1)? };
        h.set_arg(0, value)
    };
    Movzx => h.get(1).and_then(|value| h.set_direct(0, value));
    Movsx => h.get(1).and_then(|value| h.set_direct(0, sign_extend(value, h.arg(1).bits())));
    Lea => h.offset().and_then(|address| h.set_direct(0, address));
    // It loads, and clears the upper half, whatever the condition.
    Cmovcc => {
        let (old, new, holds) = (h.get_direct(0), h.get(1)?, h.condition(h.signature().variant())?);
        h.set_direct(0, std::hint::select_unpredictable(holds, new, old))
    };
    Setcc => h.condition(h.signature().variant()).and_then(|holds| h.set_arg(0, holds.into()));
    Movbe => h.get(1).and_then(|value| h.set_arg(0, value.swap_bytes() >> (64 - h.size())));
    Bswap => swap_bytes(h);
    Cbw => {
        let half = h.size() / 2;
        h.set_register(RAX, h.size(), sign_extend(h.register(RAX, half), half));
        Ok(())
    };
    Cwd => {
        let sign = sign_extend(h.register(RAX, h.size()), h.size()) as i64 >> 63;
        h.set_register(RDX, h.size(), sign as u64);
        Ok(())
    };
    Xlat => {
        let address = h.offset_with(h.register(RAX, 8))?.wrapping_add(h.segment_base());
        h.load::<u8>(address).map(|value| h.set_register(RAX, 8, value.into()))
    };

    Xchg => {
        let (first, second) = (h.get(0)?, h.get_direct(1));
        h.set_arg(0, second).and_then(|()| h.set_direct(1, first))
    };
    Xadd => exchange_and_add(h);
    Cmpxchg => compare_and_exchange(h);
    Cmpxchg8b<u32> Cmpxchg16b<u64> => compare_and_exchange_pair(h.general()?, T::BITS);

    Push => h.get(0).and_then(|value| push(h, value));
    Pop => pop(h);
    Pushf => {
        let others = h.read(RFLAGS, USER_FLAGS & !STATUS_FLAGS) | FIXED_FLAGS;
        h.flags(STATUS_FLAGS).and_then(|flags| push(h, flags | others))
    };
    Popf => pop_flags(h.general()?);
    Enter => enter(h.general()?);
    Leave => {
        let frame = h.register(RBP, 64);
        let saved = h.load_integer(frame, h.size())?;
        h.put(RSP, frame.wrapping_add((h.size() / 8).into()));
        h.set_register(RBP, h.size(), saved);
        Ok(())
    };
}

#[inline(always)]
fn swap_bytes(hart: &mut impl Hart) -> Flow {
    // Both manuals call the result undefined, and do not confine that to the 16 bits.
    if hart.size() == 16 {
        let cpu = hart.general()?;
        cpu.set_direct(0, 0)?;
        cpu.leave_open(Latitude::undefined(cpu.arg_word(0), !0));
        return Ok(());
    }
    hart.set_direct(0, hart.get_direct(0).swap_bytes() >> (64 - hart.size()))
}

/// Where the two are one register, it gets the sum.
#[inline(always)]
fn exchange_and_add(hart: &mut impl Hart) -> Flow {
    let old = hart.get(0)?;
    let sum = Sum::add(old, hart.get_direct(1), false, hart.size());
    if hart.arg(0).is_memory() {
        hart.set_arg(0, sum.result)?;
        hart.set_direct(1, old)?;
    } else {
        hart.set_direct(1, old)?;
        hart.set_direct(0, sum.result)?;
    }
    sum.set_flags(hart)
}

/// Memory is written either way. A register that gets no new value keeps its upper half.
#[inline(always)]
fn compare_and_exchange(hart: &mut impl Hart) -> Flow {
    let (expected, old, new) = (hart.register(RAX, hart.size()), hart.get(0)?, hart.get_direct(1));
    if expected == old || hart.arg(0).is_memory() {
        hart.set_arg(0, if expected == old { new } else { old })?;
    }
    if expected != old {
        hart.set_register(RAX, hart.size(), old);
    }
    hart.note(if expected == old { Behaviours::EQUAL } else { Behaviours::UNEQUAL });
    Sum::subtract(expected, old, false, hart.size()).set_flags(hart)
}

fn compare_and_exchange_pair(cpu: &mut Cpu, bits: u32) -> Flow {
    let (size, mut old) = (bits as usize / 4, [0; 16]);
    let address = if bits == 64 { cpu.aligned_address(size) } else { cpu.address() }?;
    cpu.load_bytes(address, &mut old[..size])?;
    let pair = |high, low| u128::from(cpu.register(high, bits)) << bits | u128::from(cpu.register(low, bits));
    let (old, expected, new) = (u128::from_le_bytes(old), pair(RDX, RAX), pair(RCX, RBX));
    cpu.store_bytes(address, &if old == expected { new } else { old }.to_le_bytes()[..size])?;
    if old != expected {
        cpu.set_register(RAX, bits, old as u64);
        cpu.set_register(RDX, bits, (old >> bits) as u64);
    }
    cpu.note(if expected == old { Behaviours::EQUAL } else { Behaviours::UNEQUAL });
    cpu.set_zero_flag(old == expected);
    Ok(())
}

#[inline(always)]
pub fn push(hart: &mut impl Hart, value: u64) -> Flow {
    let top = hart.register(RSP, 64).wrapping_sub((hart.size() / 8).into());
    hart.store_integer(top, hart.size(), value)?;
    hart.put(RSP, top);
    Ok(())
}

/// The destination sees `rsp` after the pop.
#[inline(always)]
fn pop(hart: &mut impl Hart) -> Flow {
    let (top, bytes) = (hart.register(RSP, 64), u64::from(hart.size() / 8));
    let value = hart.load_integer(top, hart.size())?;
    if hart.arg(0).is_memory() {
        let moved = if hart.word(Input::A) == RSP { bytes } else { 0 };
        let width = if hart.signature().has(Signature::NARROW) { 32 } else { 64 };
        let address = (hart.offset()?.wrapping_add(moved) & mask(width)).wrapping_add(hart.segment_base());
        hart.store_integer(address, hart.size(), value)?;
        hart.put(RSP, top.wrapping_add(bytes));
        return Ok(());
    }
    hart.put(RSP, top.wrapping_add(bytes));
    hart.set_direct(0, value)
}

fn pop_flags(cpu: &mut Cpu) -> Flow {
    let top = cpu.register(RSP, 64);
    let flags = cpu.load_integer(top, cpu.size())?;
    cpu.put(RSP, top.wrapping_add((cpu.size() / 8).into()));
    cpu.set_flags(flags, 0);
    note_unmodelled(cpu, flags);
    cpu.write(RFLAGS, USER_FLAGS & !STATUS_FLAGS & mask(cpu.size()), flags)
}

/// A fault leaves the registers as they were, and what has been pushed in memory.
fn enter(cpu: &mut Cpu) -> Flow {
    let (locals, level, bits) = (cpu.immediate() & 0xffff, cpu.immediate() >> 16 & 31, cpu.size());
    let (stack, outer, bytes) = (cpu.register(RSP, 64), cpu.register(RBP, 64), u64::from(bits / 8));
    let below = |top: u64, slots: u64| top.wrapping_sub(slots * bytes);
    let frame = below(stack, 1);
    for slot in 0..=level {
        let value = match slot {
            0 => outer,
            _ if slot == level => frame,
            _ => cpu.load_integer(below(outer, slot), bits)?,
        };
        cpu.store_integer(below(frame, slot), bits, value)?;
    }
    let top = below(frame, level).wrapping_sub(locals);
    cpu.check_store(top, bytes as usize)?;
    cpu.put(RSP, top);
    cpu.set_register(RBP, bits, frame);
    Ok(())
}
