//! Reservations, and the atomic memory operations.

use bytemuck::Pod;
use decoders::ppc::Ppc64le;

use super::access::{address, load_at, store_at};
use super::condition::{self, CR0, EQ, summary_overflow};
use super::load_store::{pair, set_pair};
use super::mode::low;
use super::op;
use crate::lanes::Int;
use crate::machine::{Choices, Flow, Hart, Input, Reservation, Trap, meanings};
use crate::{Cpu, PAGE};

/// All that an atomic operation touches lies in one aligned block of this size.
const BLOCK: u64 = 32;

meanings! { Ppc64le, h;
    Lbarx<u8> Lharx<u16> Lwarx<u32> Ldarx<i64> => load_reserved(h).and_then(|value: T| h.set(value as u64));
    Lqarx => load_reserved(h).and_then(|value| set_pair(value, h));
    Stbcx<i8> Sthcx<i16> Stwcx<i32> Stdcx<i64> => store_conditional(low::<T>(Input::C, h), h);
    Stqcx => store_conditional(pair(h), h);
    Lwat<i32> Ldat<i64> => load_atomic::<T>(h.general()?);
    Stwat<i32> Stdat<i64> => store_atomic::<T>(h.general()?);
}

/// A misaligned one traps, or does anything.
#[inline(always)]
fn aligned<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = address(hart);
    if !address.is_multiple_of(size_of::<T>() as u64) {
        let cpu = hart.general()?;
        cpu.open.used_if(true);
        cpu.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}

#[inline(always)]
fn load_reserved<T: Pod>(hart: &mut impl Hart) -> Flow<T> {
    let address = aligned::<T>(hart)?;
    load_at(address, hart).inspect(|_| Reservation::take(hart, address, size_of::<T>()))
}

#[inline(always)]
fn store_conditional<T: Pod>(value: T, hart: &mut impl Hart) -> Flow {
    let (address, size) = (aligned::<T>(hart)?, size_of::<T>());
    Reservation::note(hart, address, size);
    // After a load of another size or elsewhere in the page, neither the store nor the report of it is defined.
    let is_near = |held: Reservation| {
        held.address / PAGE == address / PAGE && (held.address, held.size) != (address, size as u64)
    };
    let is_undefined = hart.reservation().is_some_and(is_near);
    if is_undefined {
        hart.will_leave_open()?;
    }
    let succeeds = !is_undefined && Reservation::permits(hart, address, size);
    if succeeds {
        store_at(address, value, hart)?;
    } else if hart.chooses(Choices::NEEDLESS_CHECK_FAULTS) {
        hart.general()?.check_store(address, size)?;
    }
    *hart.reservation() = None;
    condition::write(CR0, 0xf, (EQ * u64::from(succeeds)) | summary_overflow(hart), hart);
    if let (true, Ok(cpu)) = (is_undefined, hart.general()) {
        cpu.leave_bytes_open(address, size);
        condition::leave_undefined(CR0, EQ, cpu);
    }
    Ok(())
}

/// The functions that loads and stores share. `T` is signed.
fn combine<T: Int>(function: u64, old: T, operand: T) -> Option<T> {
    let (a, b, is_above) = (old.wide(), operand.wide(), unsigned(old) > unsigned(operand));
    let results =
        [a + b, a ^ b, a | b, a & b, if is_above { a } else { b }, a.max(b), if is_above { b } else { a }, a.min(b)];
    results.get(function as usize).map(|&result| T::wrap(result))
}

fn unsigned<T: Int>(value: T) -> u64 {
    value.wide() as u64 & u64::MAX >> (64 - T::BITS)
}

/// The address, its contents, and those of its neighbour in the direction `step`, if that is not zero.
fn fetch<T: Int + Pod>(step: i64, cpu: &mut Cpu) -> Flow<(u64, T, T)> {
    let (address, size) = (cpu.a(), size_of::<T>());
    let neighbour = address.wrapping_add_signed(step * size as i64);
    if !address.is_multiple_of(size as u64) || address / BLOCK != neighbour / BLOCK {
        cpu.misaligned(address, size << step.abs())?;
    }
    cpu.check_store(address, size)?;
    Ok((address, load_at(address, cpu)?, load_at(neighbour, cpu)?))
}

/// The operands are in the registers after the destination.
fn load_atomic<T: Int + Pod>(cpu: &mut Cpu) -> Flow {
    let operand =
        |cpu: &Cpu, after: u8| T::wrap(cpu.read((cpu.word(Input::D) + after) % 32, unsigned(T::wrap(-1))).into());
    let function = cpu.imm();
    let step = match function {
        ..=8 | 16 => 0,
        24 | 25 => 1,
        28 => -1,
        _ => return cpu.trap(Trap::Memory),
    };
    let (address, old, bound) = fetch::<T>(step, cpu)?;
    let (new, result) = match function {
        ..=8 => (combine(function, old, operand(cpu, 1)).or(Some(operand(cpu, 1))), old),
        16 => ((old != operand(cpu, 1)).then(|| operand(cpu, 2)), old),
        _ if (old == bound) == (function == 25) => (Some(T::wrap(old.wide() + i128::from(step))), old),
        _ => (None, T::MIN),
    };
    new.into_iter().try_for_each(|new| store_at(address, new, cpu))?;
    cpu.set(unsigned(result))
}

fn store_atomic<T: Int + Pod>(cpu: &mut Cpu) -> Flow {
    const STORE_TWIN: u64 = 24;
    let (function, operand) = (cpu.imm(), low::<T>(Input::C, cpu));
    if !matches!(function, ..8 | STORE_TWIN) {
        return cpu.trap(Trap::Memory);
    }
    let (address, old, twin) = fetch::<T>((function == STORE_TWIN).into(), cpu)?;
    match combine(function, old, operand) {
        Some(new) => store_at(address, new, cpu),
        None if old == twin => {
            [address, address + size_of::<T>() as u64].into_iter().try_for_each(|at| store_at(at, operand, cpu))
        }
        None => Ok(()),
    }
}
