//! Bit manipulation and CRC.

use decoders::loongarch::{Loongarch64, op};

use super::base::set_word;
use crate::crypto::{crc32, crc32c};
use crate::machine::{Hart, meanings};

meanings! { Loongarch64, h;
    CloW<i32> CloD<i64> => h.set((h.a() as T).leading_ones().into());
    ClzW<i32> ClzD<i64> => h.set((h.a() as T).leading_zeros().into());
    CtoW<i32> CtoD<i64> => h.set((h.a() as T).trailing_ones().into());
    CtzW<i32> CtzD<i64> => h.set((h.a() as T).trailing_zeros().into());

    Revb2h => set_word((h.a() as u32).swap_bytes().rotate_left(16), h);
    Revb4h => h.set(swap_neighbours(h.a(), 8));
    Revb2w => h.set(h.a().swap_bytes().rotate_left(32));
    RevbD => h.set(h.a().swap_bytes());
    Revh2w => h.set(swap_neighbours(h.a(), 16));
    RevhD => h.set(swap_neighbours(h.a(), 16).rotate_left(32));
    Bitrev4b<i32> Bitrev8b<i64> => h.set((h.a() as T).reverse_bits().swap_bytes() as u64);
    BitrevW<i32> BitrevD<i64> => h.set((h.a() as T).reverse_bits() as u64);

    BytepickW => set_word(((h.b() << 32 | h.a() & 0xffff_ffff) << (8 * h.imm()) >> 32) as u32, h);
    BytepickD => h.set(((u128::from(h.b()) << 64 | u128::from(h.a())) << (8 * h.imm()) >> 64) as u64);
    BstrpickW<i32> BstrpickD<i64> => {
        let (above, outside) = string(h);
        h.set(h.a().wrapping_shl(above).wrapping_shr(outside) as T as u64)
    };
    BstrinsW<i32> BstrinsD<i64> => {
        let (above, outside) = string(h);
        let placed = |bits: u64| bits.wrapping_shl(outside).wrapping_shr(above);
        h.set((h.b() & !placed(!0) | placed(h.a())) as T as u64)
    };

    CrcWBW<u8> CrcWHW<u16> CrcWWW<u32> CrcWDW<u64> => set_word(crc32(h.b() as u32, &(h.a() as T).to_le_bytes()), h);
    CrccWBW<u8> CrccWHW<u16> CrccWWW<u32> CrccWDW<u64> => set_word(crc32c(h.b() as u32, &(h.a() as T).to_le_bytes()), h);
}

/// The immediate for a string of bits.
pub fn string_immediate(msb: i64, lsb: i64) -> i64 {
    (63 - msb) | (63 - msb + lsb) << 8
}

/// How many bits of a doubleword lie above the string, and how many outside it. Only the low six bits of each count.
#[inline(always)]
fn string(hart: &impl Hart) -> (u32, u32) {
    (hart.imm() as u32, (hart.imm() >> 8) as u32)
}

#[inline(always)]
fn swap_neighbours(value: u64, bits: u32) -> u64 {
    let even = u64::MAX / ((1 << bits) + 1);
    (value & even) << bits | value >> bits & even
}
