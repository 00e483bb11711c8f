//! Fixed-point arithmetic and logic.

use decoders::ppc::Ppc64le;
use decoders::ppc::registers::XER;

use super::condition::{self, CR0, EQ, GT, LT, order, summary_overflow};
use super::mode::{IMMEDIATE, RECORD, SUFFIX, has, low, second, second_low, update};
use super::op;
use super::state::{CA, CA32, OV, OV32, SO};
use crate::lanes::{Int, map, mask, zip};
use crate::machine::{Behaviours, Flow, Hart, Input, meanings};

const UPPER_WORD: u64 = !0 << 32;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

meanings! { Ppc64le, h;
    Add => Sum::of(h.a(), second(h), false).finish(h);
    Subf => Sum::of(!h.a(), h.b(), true).finish(h);
    Neg => Sum::of(!h.a(), 0, true).finish(h);
    Addc => Sum::of(h.a(), second(h), false).carry_out(h);
    Subfc => Sum::of(!h.a(), second(h), true).carry_out(h);
    Adde => Sum::of(h.a(), h.b(), carry(h)).carry_out(h);
    Subfe => Sum::of(!h.a(), h.b(), carry(h)).carry_out(h);
    Addme => Sum::of(h.a(), !0, carry(h)).carry_out(h);
    Subfme => Sum::of(!h.a(), !0, carry(h)).carry_out(h);
    Addze => Sum::of(h.a(), 0, carry(h)).carry_out(h);
    Subfze => Sum::of(!h.a(), 0, carry(h)).carry_out(h);
    Addex => {
        let sum = Sum::of(h.a(), h.b(), h.read(XER, OV) != 0);
        update(XER, OV | OV32, pair(sum.carries, OV, OV32), h);
        h.set(sum.value)
    };
    Addpcis => h.set(h.pc().wrapping_add(4).wrapping_add(h.imm()));

    Mullw<i32> Mulld<i64> => {
        let (a, b) = (low::<T>(Input::A, h), second_low::<T>(h));
        note_overflow(mask(a.checked_mul(b).is_none()), h);
        finish((a as u64).wrapping_mul(b as u64), h)
    };
    Mulhw<i32> Mulhwu<u32> =>
        finish_partly((low::<T>(Input::A, h) as u64).wrapping_mul(low::<T>(Input::B, h) as u64) >> 32, UPPER_WORD, h);
    Mulhd<i64> Mulhdu<u64> => finish(((h.a() as T as u128).wrapping_mul(h.b() as T as u128) >> 64) as u64, h);
    Maddhd<i64> Maddhdu<u64> =>
        h.set(((h.a() as T as u128).wrapping_mul(h.b() as T as u128).wrapping_add(h.c() as T as u128) >> 64) as u64);
    Maddld => h.set(h.a().wrapping_mul(h.b()).wrapping_add(h.c()));

    Divw<i32> Divwu<u32> Divd<i64> Divdu<u64> => divide(h, T::checked_div);
    Modsw<i32> Moduw<u32> Modsd<i64> Modud<u64> => divide(h, T::checked_rem);
    Divwe<i32> Divde<i64> => divide(h.general()?, |a: T, b| (a.wide() << T::BITS).checked_div(b.wide())?.try_into().ok());
    Divweu<u32> Divdeu<u64> =>
        divide(h.general()?, |a: T, b| (u128::from(a) << T::BITS).checked_div(b.into())?.try_into().ok());

    And => finish(h.a() & unsigned_second(h), h);
    Or => finish(h.a() | unsigned_second(h), h);
    Xor => finish(h.a() ^ unsigned_second(h), h);
    Andc => finish(h.a() & !h.b(), h);
    Orc => finish(h.a() | !h.b(), h);
    Nand => finish(!(h.a() & h.b()), h);
    Nor => finish(!(h.a() | h.b()), h);
    Eqv => finish(!(h.a() ^ h.b()), h);
    Extsb<i8> Extsh<i16> Extsw<i32> => finish(low::<T>(Input::A, h) as u64, h);
    Cntlzw<u32> Cntlzd<u64> => finish(low::<T>(Input::A, h).leading_zeros().into(), h);
    Cnttzw<u32> Cnttzd<u64> => finish(low::<T>(Input::A, h).trailing_zeros().into(), h);
    Popcntb<u8> Popcntw<u32> Popcntd<u64> => h.set(map([h.a()], |lane: T| lane.count_ones() as T)[0]);
    Prtyw<u32> Prtyd<u64> => h.set(map([h.a() & LOW_BITS], |lane: T| T::from(lane.count_ones() % 2 == 1))[0]);
    Cmpb => h.set(zip([h.a()], [h.b()], |a: u8, b| mask::<u8>(a == b))[0]);
    Bpermd => h.set(pick_bits(u128::from(h.b()) << 64, h.a().into(), 8));
}

/// A sum, with the carry out of each of its bits, and whether each would overflow as a sign.
struct Sum {
    value: u64,
    carries: u64,
    overflows: u64,
}

impl Sum {
    #[inline(always)]
    fn of(a: u64, b: u64, carry: bool) -> Self {
        let value = a.wrapping_add(b).wrapping_add(carry.into());
        Self { value, carries: a & b | (a | b) & !value, overflows: (a ^ value) & (b ^ value) }
    }

    #[inline(always)]
    fn finish(self, hart: &mut impl Hart) -> Flow {
        note_overflow(self.overflows, hart);
        finish(self.value, hart)
    }

    #[inline(always)]
    fn carry_out(self, hart: &mut impl Hart) -> Flow {
        set_carry(self.carries, hart);
        self.finish(hart)
    }
}

/// The carry out of each bit of `a + b`.
pub fn carries(a: u64, b: u64) -> u64 {
    Sum::of(a, b, false).carries
}

/// The flags for the top bits of the doubleword and of its low word.
#[inline(always)]
fn pair(bits: u64, doubleword: u64, word: u64) -> u64 {
    ((bits >> 63) * doubleword) | ((bits >> 31 & 1) * word)
}

#[inline(always)]
fn carry(hart: &impl Hart) -> bool {
    hart.read(XER, CA) != 0
}

#[inline(always)]
pub fn set_carry(carries: u64, hart: &mut impl Hart) {
    update(XER, CA | CA32, pair(carries, CA, CA32), hart);
}

#[inline(always)]
fn note_overflow(overflows: u64, hart: &mut impl Hart) {
    if has(SUFFIX, hart) {
        update(XER, OV | OV32, pair(overflows, OV, OV32), hart);
        hart.accrue(XER, SO, pair(overflows, SO, 0));
    }
}

#[inline(always)]
fn unsigned_second(hart: &impl Hart) -> u64 {
    if has(IMMEDIATE, hart) { (hart.imm() as u32).into() } else { hart.b() }
}

/// Sets the destination, and in a record form describes it in field 0.
#[inline(always)]
pub fn finish(value: u64, hart: &mut impl Hart) -> Flow {
    if has(RECORD, hart) {
        condition::write(CR0, 0xf, order(value as i64, 0) | summary_overflow(hart), hart);
    }
    hart.set(value)
}

#[inline(always)]
pub fn finish_partly(value: u64, undefined: u64, hart: &mut impl Hart) -> Flow {
    if undefined != 0 {
        hart.will_leave_open()?;
    }
    finish(value, hart)?;
    hart.leave_undefined(hart.word(Input::D), undefined);
    if undefined != 0 && has(RECORD, hart) {
        condition::leave_undefined(CR0, LT | GT | EQ, hart);
    }
    Ok(())
}

/// `operation` gives nothing where the quotient does not fit.
#[inline(always)]
fn divide<T: Int>(hart: &mut impl Hart, operation: impl FnOnce(T, T) -> Option<T>) -> Flow {
    let [a, b] = [Input::A, Input::B].map(|input| low(input, hart));
    let (result, unused) = (operation(a, b), u64::MAX.unbounded_shl(T::BITS));
    let undefined = if result.is_some() { unused } else { !0 };
    if undefined != 0 {
        hart.will_leave_open()?;
    }
    hart.note_if(result.is_none(), Behaviours::OVERFLOW);
    note_overflow(mask(result.is_none()), hart);
    finish_partly(result.map_or(0, |result| result.wide() as u64 & !unused), undefined, hart)
}

/// For each of the last `count` bytes of `indices`, that bit of `bits` from the left, or zero past them.
#[inline(always)]
pub fn pick_bits(bits: u128, indices: u128, count: u32) -> u64 {
    (0..count).fold(0, |all, at| all | ((bits.unbounded_shl((indices >> (8 * at)) as u8 as u32) >> 127) as u64) << at)
}
