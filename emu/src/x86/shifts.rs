//! Shifts and rotations. A count of zero changes no flag, and still writes the destination.

use decoders::x86::op;

use super::flags::Flags;
use super::operands::{Operands, mask, operations, sign_extend};
use super::state::{AF, STATUS_FLAGS};
use crate::machine::{Behaviours, Flow, Hart, Latitude};

operations! { h;
    Shl => shift(h, true, |value, count, bits| {
        let (result, carry) = (value << count, bit(value << (count - 1), bits - 1));
        (result, carry, bit(result, bits - 1) != carry)
    });
    Shr => shift(h, true, |value, count, bits| (value >> count, bit(value, count - 1), bit(value, bits - 1)));
    Sar => shift(h, false, |value, count, bits| {
        let signed = sign_extend(value, bits) as i64;
        ((signed >> count) as u64, bit(signed as u64, count - 1), false)
    });
    Shld => double_shift(h, |value, other, count, bits| {
        (value << count | other >> (bits - count), bit(value, bits - count))
    });
    Shrd => double_shift(h, |value, other, count, bits| (value >> count | other << (bits - count), bit(value, count - 1)));

    Rol => rotate(h, |value, count, bits| {
        let result = rotated_right(value, bits - count % bits, bits);
        (result, bit(result, 0), bit(result, bits - 1) != bit(result, 0))
    });
    Ror => rotate(h, |value, count, bits| {
        let result = rotated_right(value, count, bits);
        (result, bit(result, bits - 1), bit(result, bits - 1) != bit(result, bits - 2))
    });
    Rcl => rotate_through_carry(h, true);
    Rcr => rotate_through_carry(h, false);
}

#[inline(always)]
pub fn bit(value: u64, position: u32) -> bool {
    value.wrapping_shr(position) & 1 == 1
}

#[inline(always)]
pub fn rotated_right(value: u64, count: u32, bits: u32) -> u64 {
    match bits {
        64 => value.rotate_right(count),
        32 => (value as u32).rotate_right(count).into(),
        _ => (value | value << bits) >> (count & (bits - 1)) & mask(bits),
    }
}

/// The count in the operand at `position`. Sizes below 32 bits keep five bits of it too.
#[inline(always)]
pub fn count(hart: &impl Hart, position: usize) -> u32 {
    let count = hart.get_direct(position) as u32 & if hart.size() == 64 { 63 } else { 31 };
    hart.note(if count == 0 { Behaviours::ZERO_COUNT } else { Behaviours::empty() });
    hart.note(if count >= hart.size() { Behaviours::LARGE_COUNT } else { Behaviours::empty() });
    count
}

/// `shifted` gives the result, CF and OF for a count that is not zero.
#[inline(always)]
fn shift(hart: &mut impl Hart, is_logical: bool, shifted: impl FnOnce(u64, u32, u32) -> (u64, bool, bool)) -> Flow {
    let (value, count, bits) = (hart.get(0)?, count(hart, 1), hart.size());
    if count == 0 {
        return hart.set_arg(0, value);
    }
    let (result, carry, overflow) = shifted(value, count, bits);
    hart.set_arg(0, result)?;
    hart.set_result_flags(result, bits, 0, AF);
    hart.set_carry(carry, is_logical && count >= bits);
    hart.set_overflow(overflow, count != 1);
    Ok(())
}

#[inline(always)]
fn double_shift(hart: &mut impl Hart, shifted: impl FnOnce(u64, u64, u32, u32) -> (u64, bool)) -> Flow {
    let (value, other, count, bits) = (hart.get(0)?, hart.get_direct(1), count(hart, 2), hart.size());
    if count == 0 {
        return hart.set_arg(0, value);
    } else if count > bits {
        hart.general()?.set_arg(0, value)?;
        hart.set_flags(0, STATUS_FLAGS);
        return leave_destination_open(hart);
    }
    let (result, carry) = shifted(value, other, count, bits);
    hart.set_arg(0, result)?;
    hart.set_result_flags(result, bits, 0, AF);
    hart.set_carry(carry, false);
    hart.set_overflow(bit(result ^ value, bits - 1), count != 1);
    Ok(())
}

/// For the general machine only.
#[inline(always)]
pub fn leave_destination_open(hart: &mut impl Hart) -> Flow {
    let (cpu, bits) = (hart.general()?, |cpu: &crate::Cpu| cpu.arg(0).bits());
    if cpu.arg(0).is_memory() {
        let address = cpu.address()?;
        cpu.leave_bytes_open(address, cpu.arg(0).bytes());
    } else {
        cpu.leave_open(Latitude::undefined(cpu.arg_word(0), if bits(cpu) < 32 { mask(bits(cpu)) } else { !0 }));
    }
    Ok(())
}

#[inline(always)]
fn rotate(hart: &mut impl Hart, rotated: impl FnOnce(u64, u32, u32) -> (u64, bool, bool)) -> Flow {
    let (value, count) = (hart.get(0)?, count(hart, 1));
    let (result, carry, overflow) = rotated(value, count, hart.size());
    hart.set_arg(0, result)?;
    if count != 0 {
        hart.set_carry(carry, false);
        hart.set_overflow(overflow, count != 1);
    }
    Ok(())
}

#[inline(always)]
fn rotate_through_carry(hart: &mut impl Hart, leftwards: bool) -> Flow {
    let carry = hart.carry()?;
    rotate(hart, |value, count, bits| {
        let (ring, length) = (u128::from(carry) << bits | u128::from(value), bits + 1);
        let right = if leftwards { length - count % length } else { count % length };
        let ring = ring >> right | ring << (length - right);
        let (result, carry) = (ring as u64, ring >> bits & 1 == 1);
        (result, carry, bit(result, bits - 1) != if leftwards { carry } else { bit(result, bits - 2) })
    })
}
