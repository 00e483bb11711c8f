//! Zba, Zbb, Zbc, Zbs, Zbkb, Zbkx and Zicond.

use decoders::riscv::{Riscv64, op};

use super::base::{set_word, set_word_with_imm};
use crate::crypto::carryless_product;
use crate::machine::{Behaviours, Flow, Hart, meanings};

meanings! { Riscv64, h;
    AddUw => h.set(h.b().wrapping_add(low_word(h.a())));
    Sh1add => h.set(h.b().wrapping_add(h.a() << 1));
    Sh2add => h.set(h.b().wrapping_add(h.a() << 2));
    Sh3add => h.set(h.b().wrapping_add(h.a() << 3));
    Sh1addUw => h.set(h.b().wrapping_add(low_word(h.a()) << 1));
    Sh2addUw => h.set(h.b().wrapping_add(low_word(h.a()) << 2));
    Sh3addUw => h.set(h.b().wrapping_add(low_word(h.a()) << 3));
    SlliUw => h.set(low_word(h.a()).wrapping_shl(h.imm() as u32));

    Andn => h.set(h.a() & !h.b());
    Orn => h.set(h.a() | !h.b());
    Xnor => h.set(!(h.a() ^ h.b()));
    Clz<i64> Clzw<i32> => count_zeros(h.a() as T, T::leading_zeros, h);
    Ctz<i64> Ctzw<i32> => count_zeros(h.a() as T, T::trailing_zeros, h);
    Cpop<i64> Cpopw<i32> => h.set((h.a() as T).count_ones().into());
    Max => h.set((h.a() as i64).max(h.b() as i64) as u64);
    Maxu => h.set(h.a().max(h.b()));
    Min => h.set((h.a() as i64).min(h.b() as i64) as u64);
    Minu => h.set(h.a().min(h.b()));
    SextB<i8> SextH<i16> ZextH<u16> => h.set(h.a() as T as u64);
    Rol => h.set(h.a().rotate_left(h.b() as u32));
    Ror => h.set(h.a().rotate_right(h.b() as u32));
    Rori => h.set(h.a().rotate_right(h.imm() as u32));
    Rolw => set_word(h, u32::rotate_left);
    Rorw => set_word(h, u32::rotate_right);
    Roriw => set_word_with_imm(h, u32::rotate_right);
    OrcB => h.set(u64::from_le_bytes(h.a().to_le_bytes().map(|byte| if byte == 0 { 0 } else { 0xff })));
    Rev8 => h.set(h.a().swap_bytes());

    Clmul => h.set(carryless_product(h.a(), h.b()) as u64);
    Clmulh => h.set((carryless_product(h.a(), h.b()) >> 64) as u64);
    Clmulr => h.set((carryless_product(h.a(), h.b()) >> 63) as u64);

    Bclr => h.set(h.a() & !bit(h.b()));
    Bclri => h.set(h.a() & !bit(h.imm()));
    Bext => h.set(u64::from(h.a() & bit(h.b()) != 0));
    Bexti => h.set(u64::from(h.a() & bit(h.imm()) != 0));
    Binv => h.set(h.a() ^ bit(h.b()));
    Binvi => h.set(h.a() ^ bit(h.imm()));
    Bset => h.set(h.a() | bit(h.b()));
    Bseti => h.set(h.a() | bit(h.imm()));

    Pack => h.set(low_word(h.a()) | h.b() << 32);
    Packh => h.set(h.a() & 0xff | (h.b() & 0xff) << 8);
    Packw => set_word(h, |a, b| a & 0xffff | b << 16);
    Brev8 => h.set(h.a().reverse_bits().swap_bytes());
    Xperm4 => h.set(look_up(h.a(), h.b(), 4));
    Xperm8 => h.set(look_up(h.a(), h.b(), 8));

    CzeroEqz => h.set(h.a() * u64::from(h.b() != 0));
    CzeroNez => h.set(h.a() * u64::from(h.b() == 0));
}

#[inline(always)]
fn count_zeros<T: Copy + Into<i64>>(value: T, count: impl FnOnce(T) -> u32, hart: &mut impl Hart) -> Flow {
    if value.into() == 0 {
        hart.note(Behaviours::ZERO_INPUT);
    }
    hart.set(count(value).into())
}

#[inline(always)]
fn low_word(value: u64) -> u64 {
    value & 0xffff_ffff
}

#[inline(always)]
fn bit(index: u64) -> u64 {
    1 << (index % 64)
}

/// Replaces each `width`-bit index with that element of `table`, or with zero if it is out of range.
#[inline(always)]
fn look_up(table: u64, indices: u64, width: u32) -> u64 {
    let element = |vector: u64, index: u64| vector.unbounded_shr(index as u32 * width) & ((1 << width) - 1);
    (0..64 / width).fold(0, |result, lane| result | element(table, element(indices, lane.into())) << (lane * width))
}
