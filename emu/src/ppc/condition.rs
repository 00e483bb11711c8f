//! The condition register. While instructions run, each field has a hidden word, which a comparison hands to its branch
//! like any other result.

use decoders::ppc::Ppc64le;
use decoders::ppc::registers::{CR, XER};

use super::mode::{low, numbers, second_low};
use super::op;
use super::state::{CA, CA32, OV, OV32, SO};
use crate::Cpu;
use crate::machine::{Flow, Hart, Input, Trap, deferred, meanings};

/// The word of field 0.
pub const CR0: u8 = deferred::PENDING - 8;
pub const LT: u64 = 8;
pub const GT: u64 = 4;
pub const EQ: u64 = 2;
pub const UN: u64 = 1;

meanings! { Ppc64le, h;
    Cmpw<i32> Cmpd<i64> Cmplw<u32> Cmpld<u64> => set_field(order(low::<T>(Input::A, h), second_low(h)) | summary_overflow(h), h);
    Cmprb => {
        let ([_, wide], byte, bounds) = (numbers(h), h.a() as u8, h.b().to_le_bytes());
        let is_within = |at: usize| (bounds[at]..=bounds[at + 1]).contains(&byte);
        set_field(GT * u64::from(is_within(0) || wide == 1 && is_within(2)), h)
    };
    Cmpeqb => set_field(GT * u64::from(h.b().to_le_bytes().contains(&(h.a() as u8))), h);
    Tw<i32> Td<i64> => {
        let ([wanted], a, b) = (numbers(h), low::<T>(Input::A, h), second_low::<T>(h));
        let found = order(a, b) << 1 | order(a.cast_unsigned(), b.cast_unsigned()) >> 2;
        if wanted & found == 0 { Ok(()) } else { h.trap(Trap::Breakpoint) }
    };

    Crand => logic(h, |a, b| a & b);
    Crandc => logic(h, |a, b| a & !b);
    Creqv => logic(h, |a, b| a == b);
    Crnand => logic(h, |a, b| !(a & b));
    Crnor => logic(h, |a, b| !(a | b));
    Cror => logic(h, |a, b| a | b);
    Crorc => logic(h, |a, b| a | !b);
    Crxor => logic(h, |a, b| a != b);

    Isel => h.set(std::hint::select_unpredictable(field(Input::C, h.imm(), h) != 0, h.a(), h.b()));
    Setb => {
        let bits = field(Input::A, LT | GT, h);
        h.set(if bits & LT != 0 { !0 } else { bits / GT })
    };
    Mcrf => set_field(field(Input::A, 0xf, h), h);
    Mcrxrx => set_field([OV, OV32, CA, CA32].iter().fold(0, |all, &bit| all << 1 | u64::from(h.read(XER, bit) != 0)), h);
    Mfcr => h.set(gather(0xff, h));
    Mfocrf => {
        h.will_leave_open()?;
        let (selection, is_single) = (h.imm(), h.imm().is_power_of_two());
        h.set(gather(selection, h))?;
        h.leave_undefined(h.word(Input::D), if is_single { !(0xf << (4 * selection.ilog2())) } else { !0 });
        Ok(())
    };
    Mtcrf => scatter(0, h);
    Mtocrf => scatter(if h.imm().is_power_of_two() { 0 } else { 0xffff_ffff }, h);
}

#[inline(always)]
pub fn order<T: PartialOrd>(a: T, b: T) -> u64 {
    use std::hint::select_unpredictable as select;
    select(a < b, LT, select(a == b, EQ, GT))
}

/// SO, as the last bit of a field.
#[inline(always)]
pub fn summary_overflow(hart: &impl Hart) -> u64 {
    hart.read(XER, SO) / SO
}

#[inline(always)]
fn shift(word: u8) -> u8 {
    28 - 4 * (word - CR0)
}

#[inline(always)]
fn read(word: u8, bits: u64, hart: &impl Hart) -> u64 {
    if !hart.is_fast() {
        hart.read(CR, bits << shift(word));
    }
    hart.hidden(word) & bits
}

/// Some bits of the field that is an operand.
#[inline(always)]
pub fn field(input: Input, bits: u64, hart: &impl Hart) -> u64 {
    if hart.is_fast() { hart.input(input) & bits } else { read(hart.word(input), bits, hart) }
}

/// The word of the bit with the manual's number, and its mask there.
#[inline(always)]
pub fn locate(bit: u64) -> (u8, u64) {
    (CR0 + bit as u8 / 4, LT >> (bit % 4))
}

#[inline(always)]
pub fn bit(number: u64, hart: &impl Hart) -> bool {
    let (word, mask) = locate(number);
    read(word, mask, hart) != 0
}

#[inline(always)]
pub fn write(word: u8, bits: u64, value: u64, hart: &mut impl Hart) {
    if !hart.is_fast() {
        _ = hart.write(CR, bits << shift(word), value << shift(word));
    }
    hart.set_hidden(word, hart.hidden(word) & 0xf & !bits | value & bits);
}

#[inline(always)]
pub fn leave_undefined(word: u8, bits: u64, hart: &mut impl Hart) {
    hart.leave_undefined(CR, bits << shift(word));
}

/// Sets the field that is the destination.
#[inline(always)]
pub fn set_field(value: u64, hart: &mut impl Hart) -> Flow {
    if hart.is_fast() {
        return hart.set(value);
    }
    write(hart.word(Input::D), 0xf, value, hart);
    Ok(())
}

#[inline(always)]
fn logic(hart: &mut impl Hart, operation: impl FnOnce(bool, bool) -> bool) -> Flow {
    let [target, a, b] = numbers(hart);
    let (word, mask) = locate(target);
    write(word, mask, mask * u64::from(operation(bit(a, hart), bit(b, hart))), hart);
    Ok(())
}

/// The words of the fields that an `FXM` selects.
#[inline(always)]
fn selected(selection: u64) -> impl Iterator<Item = u8> {
    (0..8).filter(move |field| selection << field & 0x80 != 0).map(|field| CR0 + field)
}

#[inline(always)]
fn gather(selection: u64, hart: &impl Hart) -> u64 {
    selected(selection).fold(0, |all, word| all | read(word, 0xf, hart) << shift(word))
}

#[inline(always)]
fn scatter(undefined: u64, hart: &mut impl Hart) -> Flow {
    if undefined != 0 {
        hart.will_leave_open()?;
    }
    let value = hart.a();
    selected(hart.imm()).for_each(|word| write(word, 0xf, value >> shift(word), hart));
    hart.leave_undefined(CR, undefined);
    Ok(())
}

#[inline]
pub fn unpack(cpu: &mut Cpu) {
    selected(0xff).for_each(|word| cpu.registers[word] = cpu.registers[CR] >> shift(word) & 0xf);
}

#[inline]
pub fn pack(cpu: &mut Cpu) {
    cpu.registers[CR] = selected(0xff).fold(0, |all, word| all << 4 | cpu.registers[word]);
}
