//! Testing, counting and moving bits, and carry chains.

use decoders::x86::op;
use decoders::x86::registers::RDX;

use super::arithmetic::{Sum, product};
use super::flags::Flags;
use super::operands::{Operands, mask, operations, sign_extend};
use super::shifts::{bit, count, leave_destination_open, rotated_right};
use super::signature::{Kind, Signature};
use super::state::{AF, CF, OF, PF, SF, STATUS_FLAGS, ZF};
use crate::crypto;
use crate::machine::{Behaviours, Flow, Hart};

operations! { h;
    Bt => test_bit(h, None);
    Bts => test_bit(h, Some(|value, bit| value | bit));
    Btr => test_bit(h, Some(|value, bit| value & !bit));
    Btc => test_bit(h, Some(|value, bit| value ^ bit));
    Bsf => scan(h, u64::trailing_zeros);
    Bsr => scan(h, |value| 63 - value.leading_zeros());
    Tzcnt => count_zeros(h, |value, bits| value.trailing_zeros().min(bits));
    Lzcnt => count_zeros(h, |value, bits| value.leading_zeros() - (64 - bits));
    Popcnt => h.get(1).and_then(|value| {
        h.set_flags(ZF * u64::from(value == 0), 0);
        h.set_direct(0, value.count_ones().into())
    });
    Crc32 => h.get(1).and_then(|data| {
        h.set_direct(0, crypto::crc32c(h.get_direct(0) as u32, &data.to_le_bytes()[..h.arg(1).bytes().min(8)]).into())
    });

    Adcx => h.flags(CF).and_then(|carry| add_in_chain(h, carry != 0)).map(|carry| h.set_carry(carry, false));
    Adox => h.flags(OF).and_then(|carry| add_in_chain(h, carry != 0)).map(|carry| h.set_overflow(carry, false));
    // Where the two destinations are one register, it gets the upper half.
    Mulx => h.get(2).and_then(|factor| {
        let (low, high) = product(h.register(RDX, h.size()), factor, h.size(), false);
        h.set_direct(1, low).and_then(|()| h.set_direct(0, high))
    });

    Andn => h.get(2).and_then(|value| finish(h, !h.get_direct(1) & value, false, 0));
    Blsi => h.get(1).and_then(|value| finish(h, value.isolate_lowest_one(), value != 0, 0));
    Blsr => h.get(1).and_then(|value| finish(h, value & value.wrapping_sub(1), value == 0, 0));
    Blsmsk => h.get(1).and_then(|value| finish(h, value ^ value.wrapping_sub(1), value == 0, 0));
    Bextr => h.get(1).and_then(|value| {
        let [start, length, ..] = h.get_direct(2).to_le_bytes().map(u32::from);
        note_large(h, length);
        finish(h, value.unbounded_shr(start) & mask(length), false, SF)
    });
    Bzhi => h.get(1).and_then(|value| {
        let length = h.get_direct(2) as u32 & 0xff;
        note_large(h, length + 1);
        finish(h, value & mask(length), length >= h.size(), 0)
    });
    Pext => h.get(2).and_then(|places| h.set_direct(0, move_bits(h.get_direct(1), places, false)));
    Pdep => h.get(2).and_then(|places| h.set_direct(0, move_bits(h.get_direct(1), places, true)));
    Shlx => h.get(1).and_then(|value| h.set_direct(0, value << count(h, 2)));
    Shrx => h.get(1).and_then(|value| h.set_direct(0, value >> count(h, 2)));
    Sarx => h.get(1).and_then(|value| h.set_direct(0, (sign_extend(value, h.size()) as i64 >> count(h, 2)) as u64));
    Rorx => h.get(1).and_then(|value| h.set_direct(0, rotated_right(value, count(h, 2), h.size())));
}

#[inline(always)]
fn note_large(hart: &impl Hart, count: u32) {
    hart.note(if count >= hart.size() { Behaviours::LARGE_COUNT } else { Behaviours::empty() });
}

/// In memory, a register's offset is signed, and reaches beyond the operand.
#[inline(always)]
fn test_bit(hart: &mut impl Hart, change: Option<fn(u64, u64) -> u64>) -> Flow {
    let (bits, offset) = (hart.size(), hart.get_direct(1));
    let position = offset as u32 & (bits - 1);
    let value = if hart.arg(0).is_memory() && hart.arg(1).kind() == Kind::General {
        let distance = (sign_extend(offset, bits) as i64 >> 3) as u64 & !u64::from(bits / 8 - 1);
        let width = if hart.signature().has(Signature::NARROW) { 32 } else { 64 };
        let address = (hart.offset()?.wrapping_add(distance) & mask(width)).wrapping_add(hart.segment_base());
        let value = hart.load_integer(address, bits)?;
        change.into_iter().try_for_each(|change| hart.store_integer(address, bits, change(value, 1 << position)))?;
        value
    } else {
        let value = hart.get(0)?;
        change.into_iter().try_for_each(|change| hart.set_arg(0, change(value, 1 << position)))?;
        value
    };
    hart.set_carry(bit(value, position), false);
    hart.set_overflow(false, true);
    hart.spoil_flags(SF | AF | PF);
    Ok(())
}

/// For a zero, AMD keeps the destination. Intel did not promise that for decades, so we keep it and leave it open.
#[inline(always)]
fn scan(hart: &mut impl Hart, position: impl FnOnce(u64) -> u32) -> Flow {
    let value = hart.get(1)?;
    if value == 0 {
        hart.general()?.note(Behaviours::ZERO_INPUT);
        leave_destination_open(hart)?;
    } else {
        hart.set_direct(0, position(value).into())?;
    }
    hart.set_flags(ZF * u64::from(value == 0), STATUS_FLAGS & !ZF);
    Ok(())
}

#[inline(always)]
fn count_zeros(hart: &mut impl Hart, count: impl FnOnce(u64, u32) -> u32) -> Flow {
    let value = hart.get(1)?;
    let count = count(value, hart.size());
    hart.note(if value == 0 { Behaviours::ZERO_INPUT } else { Behaviours::empty() });
    hart.set_logic_flags(count.into(), hart.size(), value == 0, OF | SF | PF | AF);
    hart.set_direct(0, count.into())
}

#[inline(always)]
fn add_in_chain(hart: &mut impl Hart, carry: bool) -> Flow<bool> {
    let sum = Sum::add(hart.get_direct(0), hart.get(1)?, carry, hart.size());
    hart.set_direct(0, sum.result).map(|()| sum.carry)
}

#[inline(always)]
fn finish(hart: &mut impl Hart, result: u64, carry: bool, undefined: u64) -> Flow {
    hart.set_logic_flags(result, hart.size(), carry, AF | PF | undefined);
    hart.set_direct(0, result)
}

/// Between the low bits and the `places`.
#[inline(always)]
fn move_bits(value: u64, mut places: u64, spreads: bool) -> u64 {
    let (mut result, mut low) = (0, 1);
    while places != 0 {
        let place = places.isolate_lowest_one();
        let (from, to) = if spreads { (low, place) } else { (place, low) };
        result |= if value & from == 0 { 0 } else { to };
        (places, low) = (places ^ place, low << 1);
    }
    result
}
