//! Data processing. One meaning serves both widths wherever a mask or a shift can tell them apart.
//!
//! `extra` is a constant or a mask, and then the mask of the width. Where it is no source, `c` is how many bits
//! the width leaves unused.

use std::hint::select_unpredictable;

use super::family::{families, members};
use super::flags::{self, C, N, V, Z};
use crate::crypto::{crc32, crc32c};
use crate::machine::{Flow, Hart, Input};

/// A way to make the second operand. Bits above the width may be junk.
pub trait Second {
    fn get(hart: &impl Hart) -> u64;
}

/// `b`.
pub struct Plain;
/// The constant.
pub struct Immediate;
/// `b` rotated right by `imm`, under the mask: any logical shift or unsigned extension.
pub struct Field;
/// `b` shifted left by the low byte of `imm` and right by the next: any arithmetic shift or signed extension.
pub struct Signed;
/// The low half of `b` rotated right by `imm`.
pub struct Rotated;

members! { 0 => Plain, Immediate, Field, Signed, Rotated; }

impl Second for Plain {
    #[inline(always)]
    fn get(hart: &impl Hart) -> u64 {
        hart.b()
    }
}

impl Second for Immediate {
    #[inline(always)]
    fn get(hart: &impl Hart) -> u64 {
        hart.extra()[0]
    }
}

impl Second for Field {
    #[inline(always)]
    fn get(hart: &impl Hart) -> u64 {
        field(hart, hart.b())
    }
}

impl Second for Signed {
    #[inline(always)]
    fn get(hart: &impl Hart) -> u64 {
        signed_field(hart, hart.b())
    }
}

impl Second for Rotated {
    #[inline(always)]
    fn get(hart: &impl Hart) -> u64 {
        (hart.b() as u32).rotate_right(hart.imm() as u32).into()
    }
}

families! { 0, h;
    Add <Plain Immediate Field Signed> => set(h, h.a().wrapping_add(T::get(h)));
    Sub <Plain Field Signed> => set(h, h.a().wrapping_sub(T::get(h)));
    Adds <Plain Field Signed> => add_with_carry(h, T::get(h), false);
    Subs <Plain Immediate Field Signed> => {
        let (a, b) = (h.a(), T::get(h));
        flags::compare(h, at_top(h, a), at_top(h, b));
        set(h, a.wrapping_sub(b))
    };
    // With no result to mask, the second word is the factor that takes the width to the top: the host multiplies
    // with less work than it shifts by a variable.
    Cmp <Plain Immediate Field Signed> => {
        flags::compare(h, h.a().wrapping_mul(h.extra()[1]), T::get(h).wrapping_mul(h.extra()[1]));
        h.nothing()
    };
    // The constant is all ones to subtract.
    Adc <u64> => set(h, h.a().wrapping_add(h.b() ^ h.extra()[0]).wrapping_add(carry(h).into()));
    Adcs <u64> => add_with_carry(h, h.b() ^ h.extra()[0], carry(h));

    // With a constant, every logical operation and every move.
    Bitwise <u64> => h.set(h.a() & h.extra()[0] ^ h.extra()[1]);
    And <Plain Field Signed Rotated> => set(h, h.a() & T::get(h));
    Orr <Plain Field Signed Rotated> => set(h, h.a() | T::get(h));
    Eor <Plain Field Signed Rotated> => set(h, h.a() ^ T::get(h));
    Bic <Plain Field Signed Rotated> => set(h, h.a() & !T::get(h));
    Orn <Plain Field Signed Rotated> => set(h, h.a() | !T::get(h));
    Eon <Plain Field Signed Rotated> => set(h, h.a() ^ !T::get(h));
    Ands <Plain Immediate Field Signed Rotated> => test(h, h.a() & T::get(h));
    Bics <Plain Field Signed Rotated> => test(h, h.a() & !T::get(h));

    // The mask keeps all of `pc`, or its page.
    Adr <u64> => h.set((h.pc() & h.extra()[1]).wrapping_add(h.extra()[0]));
    Ubfm <u64> => h.set(field(h, h.a()));
    Sbfm <u64> => set(h, signed_field(h, h.a()));
    // The second mask is of the bits that `b`, the destination, keeps.
    Bfm <u64> => h.set(field(h, h.a()) | h.b() & h.extra()[1]);
    Ror <u32> => h.set((h.a() as T).rotate_right(h.imm() as u32).into());
    Extr <u32 u64> => {
        let both = u128::from(h.a()) << T::BITS | u128::from(h.b() as T);
        set(h, (both >> (h.imm() % u64::from(T::BITS))) as u64)
    };

    // `imm` is the condition's table, and at the top the flags for when it fails.
    Ccmp <Plain Immediate> => {
        flags::compare_if(h, holds(h), at_top(h, h.a()), at_top(h, T::get(h)), h.imm() & (N | Z | C | V));
        h.nothing()
    };
    Ccmn <Plain Immediate> => {
        let (_, sum) = sum_and_flags(h, T::get(h), false);
        flags::set(h, if holds(h) { sum } else { h.imm() & (N | Z | C | V) });
        h.nothing()
    };
    // The constant inverts `b`, and `c` is added to it.
    Csel <u64> => {
        let otherwise = (h.b() ^ h.extra()[0]).wrapping_add(h.word(Input::C).into());
        set(h, select_unpredictable(holds(h), h.a(), otherwise))
    };

    Udiv "udiv" <u32 u64> => set(h, (h.a() as T).checked_div(h.b() as T).unwrap_or(0) as _);
    Sdiv | "sdiv" <i32 i64> => set(h, if h.b() as T == 0 { 0 } else { (h.a() as T).wrapping_div(h.b() as T) as u64 });
    Lslv "lslv" <u32 u64> => h.set((h.a() as T).wrapping_shl(h.b() as u32) as _);
    Shrv "lsrv" | "asrv" <u32 u64 i32 i64> => set(h, (h.a() as T).wrapping_shr(h.b() as u32) as _);
    Rorv "rorv" <u32 u64> => h.set((h.a() as T).rotate_right(h.b() as u32) as _);
    Rbit "rbit" <u32 u64> => h.set((h.a() as T).reverse_bits() as _);
    Rev "rev" <u32 u64> => h.set((h.a() as T).swap_bytes() as _);
    Rev32 "rev32" <u64> => h.set(h.a().swap_bytes().rotate_right(32));
    Rev16 "rev16" <u64> => set(h, (h.a() & 0x00ff_00ff_00ff_00ff) << 8 | h.a() >> 8 & 0x00ff_00ff_00ff_00ff);
    Clz "clz" <u32 u64> => h.set((h.a() as T).leading_zeros().into());
    Cls | "cls" <i32 i64> => h.set(u64::from((h.a() as T ^ (h.a() as T) >> (T::BITS - 1)).leading_zeros()) - 1);

    // `T` is the type of the factors, and `c` the addend.
    Madd <u64 u32 i32> => set(h, h.c().wrapping_add((h.a() as T as u64).wrapping_mul(h.b() as T as u64)));
    Msub <u64 u32 i32> => set(h, h.c().wrapping_sub((h.a() as T as u64).wrapping_mul(h.b() as T as u64)));
    Mulh "umulh" | "smulh" <u64 i64> => h.set((i128::from(h.a() as T).wrapping_mul((h.b() as T).into()) >> 64) as u64);

    Crc32 <u8 u16 u32 u64> => h.set(crc32(h.a() as u32, &(h.b() as T).to_le_bytes()).into());
    Crc32c <u8 u16 u32 u64> => h.set(crc32c(h.a() as u32, &(h.b() as T).to_le_bytes()).into());

    // The mask is of the flags to set, and `imm` rotates their bits into place.
    Rmif <u64> => update(h, h.extra()[0], field(h, h.a()));
    Setf <i8 i16> => {
        let (value, above) = (h.a() as T, h.a() >> T::BITS & 1 == 1);
        update(h, N | Z | V, flags::of(value < 0, value == 0, false, above != (value < 0)))
    };
    Cfinv "cfinv" <u64> => update(h, C, !flags::get(h, C));
}

#[inline(always)]
fn set(hart: &mut impl Hart, value: u64) -> Flow {
    hart.set(value & hart.extra()[1])
}

#[inline(always)]
fn field(hart: &impl Hart, value: u64) -> u64 {
    value.rotate_right(hart.imm() as u32) & hart.extra()[0]
}

#[inline(always)]
fn signed_field(hart: &impl Hart, value: u64) -> u64 {
    (value.wrapping_shl(hart.imm() as u32) as i64).wrapping_shr(hart.imm() as u32 >> 8) as u64
}

/// Where the flags of 64 bits are those of the width.
#[inline(always)]
fn at_top(hart: &impl Hart, value: u64) -> u64 {
    value.wrapping_shl(hart.word(Input::C).into())
}

#[inline(always)]
fn holds(hart: &impl Hart) -> bool {
    flags::satisfy(hart, hart.imm() as u16)
}

#[inline(always)]
fn carry(hart: &impl Hart) -> bool {
    flags::get(hart, C) != 0
}

/// The manual's `AddWithCarry`, of `a` and `b`.
#[inline(always)]
fn sum_and_flags(hart: &impl Hart, b: u64, carry: bool) -> (u64, u64) {
    let [left, right, carried] = [hart.a(), b, carry.into()].map(|value| at_top(hart, value));
    let unsigned = u128::from(left) + u128::from(right) + u128::from(carried);
    let (sum, overflow) = (unsigned as i64, (left ^ unsigned as u64) & (right ^ unsigned as u64));
    let flags = flags::of(sum < 0, sum == 0, unsigned >> 64 != 0, (overflow as i64) < 0);
    (hart.a().wrapping_add(b).wrapping_add(carry.into()), flags)
}

#[inline(always)]
fn add_with_carry(hart: &mut impl Hart, b: u64, carry: bool) -> Flow {
    let (sum, flags) = sum_and_flags(hart, b, carry);
    flags::set(hart, flags);
    set(hart, sum)
}

#[inline(always)]
fn test(hart: &mut impl Hart, result: u64) -> Flow {
    let top = at_top(hart, result) as i64;
    flags::set(hart, flags::of(top < 0, top == 0, false, false));
    set(hart, result)
}

#[inline(always)]
fn update(hart: &mut impl Hart, mask: u64, flags: u64) -> Flow {
    flags::update(hart, mask, flags);
    hart.nothing()
}
