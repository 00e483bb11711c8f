//! Loads, stores and moves.

use super::fpu::{Fpu, INDEFINITE, exactly};
use super::status::{C1, CODES};
use crate::float::x87::Real;
use crate::float::{Convert, F32, F64, F80, Flags, Float, Integer, Rounding, ToInt};
use crate::machine::{Behaviours, Effect, Flow, Hart, Latitude};
use crate::x86::flags::Flags as _;
use crate::x86::operands::Operands;
use crate::x86::vector::check_store_first;

super::meanings! { f;
    Fld => load(f).map(|value| f.push(value));
    Fbld => load_decimal(f);
    Fld1 => constant(f, Real::ONE);
    Fldl2t => constant(f, Real::LOG2_10);
    Fldl2e => constant(f, Real::LOG2_E);
    Fldpi => constant(f, Real::PI);
    Fldlg2 => constant(f, Real::LOG10_2);
    Fldln2 => constant(f, Real::LN_2);
    Fldz => { f.push(F80(0)); Ok(()) };

    Fst => store_top(f);
    Fstpnce => {
        // No manual has it, and so none says what it does with an empty register.
        f.cpu.open.used_if(f.is_empty(0));
        if f.is_empty(0) { Ok(()) } else { store_top(f) }
    };
    Fist => store_integer(f);
    Fisttp => { f.env.rounding = Rounding::TowardZero; store_integer(f) };
    Fbstp => store_decimal(f);

    Fxch => {
        let (top, other) = (f.copy(0), f.copy(f.named()));
        f.set(f.named(), top);
        f.set(0, other);
        Ok(())
    };
    // The numbers are the conditions of `jcc`.
    Fcmovb => move_if(f, 2);
    Fcmovnb => move_if(f, 3);
    Fcmove => move_if(f, 4);
    Fcmovne => move_if(f, 5);
    Fcmovbe => move_if(f, 6);
    Fcmovnbe => move_if(f, 7);
    Fcmovu => move_if(f, 10);
    Fcmovnu => move_if(f, 11);

    Fnop => { f.spoil_codes(CODES); Ok(()) };
    Ffree => { f.free(f.named()); f.spoil_codes(CODES); Ok(()) };
    Fdecstp => { f.rotate(7); Ok(()) };
    Fincstp => { f.rotate(1); Ok(()) };
}

const EXTENDED_BYTES: usize = 10;
const DIGITS: u32 = 18;

fn constant(f: &mut Fpu, value: Real) -> Flow {
    if f.env.rounding != Rounding::NearestEven {
        f.cpu.note(Behaviours::DIRECTED_ROUNDING);
    }
    f.push(value.rounded(f.env.rounding));
    Ok(())
}

fn load(f: &mut Fpu) -> Flow<F80> {
    if !f.has_memory() {
        return Ok(f.copy(f.named()));
    }
    if f.cpu.arg(0).bytes() > 8 {
        return load_extended(f);
    }
    let value = f.source().map(|value| f.evaluate(Convert::new(value)))?;
    // Only Intel says that a subnormal is loaded even if that is an exception.
    f.abandoning = Flags::INVALID;
    f.cpu.open.used_if(f.traps(Flags::SUBNORMAL_INPUT));
    Ok(value)
}

fn load_extended(f: &mut Fpu) -> Flow<F80> {
    let address = f.cpu.address()?;
    f.cpu.load_part(address, EXTENDED_BYTES).map(F80)
}

/// A digit above 9 makes the result undefined.
fn load_decimal(f: &mut Fpu) -> Flow {
    let packed = load_extended(f)?;
    let digits = (0..DIGITS).map(|at| (packed.0 >> (4 * at)) as i64 & 15);
    let is_undefined = f.is_empty(7) && digits.clone().any(|digit| digit > 9);
    f.push(exactly(digits.rfold(0, |all, digit| 10 * all + digit)).with_sign(packed.is_negative()));
    if is_undefined {
        f.cpu.leave_open(Latitude { word: f.word(0), mask: (1 << 80) - 1, within: 0..=u128::MAX });
    }
    Ok(())
}

fn store_top(f: &mut Fpu) -> Flow {
    if !f.has_memory() {
        let value = f.copy(0);
        f.set(f.named(), value);
        return Ok(());
    }
    let bits = match (f.cpu.arg(0).bytes(), f.copy(0)) {
        (4, value) => f.evaluate(Convert::<F80, F32>::new(value)).to_bits(),
        (8, value) => f.evaluate(Convert::<F80, F64>::new(value)).to_bits(),
        (_, value) => value.0,
    };
    store(f, bits)
}

fn to_integer<I: Integer>(f: &mut Fpu) -> i128 {
    let value = f.input(0);
    f.evaluate(ToInt::<F80, I>::new(value)).into()
}

fn store_integer(f: &mut Fpu) -> Flow {
    let integer = match f.cpu.arg(0).bytes() {
        2 => to_integer::<i16>(f),
        4 => to_integer::<i32>(f),
        _ => to_integer::<i64>(f),
    };
    store(f, integer as u128)
}

fn store_decimal(f: &mut Fpu) -> Flow {
    let magnitude = to_integer::<i64>(f).unsigned_abs() as u64;
    if magnitude >= 10_u64.pow(DIGITS) {
        f.env.flags = Flags::INVALID;
        return store(f, INDEFINITE.0);
    }
    let digits = (0..DIGITS).map(|at| u128::from(magnitude / 10_u64.pow(at) % 10) << (4 * at));
    store(f, F80(digits.sum()).with_sign(f.peek(0).is_negative()).0)
}

/// A store never reports a subnormal input. Memory has no room for a result whose exponent is wrapped.
fn store(f: &mut Fpu, bits: u128) -> Flow {
    f.env.flags -= Flags::SUBNORMAL_INPUT;
    f.abandoning |= Flags::OVERFLOW | Flags::UNDERFLOW;
    let (address, size) = (f.cpu.address()?, f.cpu.arg(0).bytes().min(EXTENDED_BYTES));
    if f.is_abandoned() {
        f.cpu.record(Effect::Touch { address, size });
        return check_store_first(f.cpu, address, size);
    }
    // Ten bytes take two stores, and one may be made although the other faults.
    let stored = f.cpu.store_bytes(address, &bits.to_le_bytes()[..size]);
    stored.inspect_err(|_| f.cpu.leave_bytes_open(address, if size == EXTENDED_BYTES { size } else { 0 }))
}

fn move_if(f: &mut Fpu, condition: u8) -> Flow {
    let holds = f.cpu.condition(condition)?;
    let value = f.get(0).zip(f.get(f.named())).map_or(INDEFINITE, |(old, new)| if holds { new } else { old });
    f.set(0, value);
    f.spoil_codes(C1);
    Ok(())
}
