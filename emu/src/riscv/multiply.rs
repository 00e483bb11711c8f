//! M. Division never traps: by zero it gives all ones and leaves the dividend as the remainder, and overflow wraps.

use decoders::riscv::{Riscv64, op};

use crate::machine::meanings;

meanings! { Riscv64, h;
    Mul<i64> Mulw<i32> => h.set((h.a() as T).wrapping_mul(h.b() as T) as u64);
    Mulh => h.set(((i128::from(h.a() as i64) * i128::from(h.b() as i64)) >> 64) as u64);
    Mulhsu => h.set(((i128::from(h.a() as i64) * i128::from(h.b())) >> 64) as u64);
    Mulhu => h.set(((u128::from(h.a()) * u128::from(h.b())) >> 64) as u64);
    Div<i64> Divw<i32> => h.set(if h.b() as T == 0 { -1 } else { (h.a() as T).wrapping_div(h.b() as T) } as u64);
    Divu<u64> Divuw<u32> => h.set((h.a() as T).checked_div(h.b() as T).unwrap_or(T::MAX).cast_signed() as u64);
    Rem<i64> Remw<i32> => h.set(if h.b() as T == 0 { h.a() as T } else { (h.a() as T).wrapping_rem(h.b() as T) } as u64);
    Remu<u64> Remuw<u32> => h.set((h.a() as T).checked_rem(h.b() as T).unwrap_or(h.a() as T).cast_signed() as u64);
}
