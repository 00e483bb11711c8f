//! SHA-256 and SHA-512, from FIPS 180-4. They differ in their [`Word`].

use std::ops::{BitAnd, BitXor};

pub trait Word: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    /// Σ₀
    fn sum0(self) -> Self;
    /// Σ₁
    fn sum1(self) -> Self;
    /// σ₀
    fn sigma0(self) -> Self;
    /// σ₁
    fn sigma1(self) -> Self;
    /// Wraps.
    fn plus(self, other: Self) -> Self;
}

macro_rules! words {
    ($($word:ty: $($name:ident($first:literal, $second:literal, $last:ident $third:literal))*;)*) => {$(
        impl Word for $word {
            $(
                #[inline(always)]
                fn $name(self) -> Self {
                    self.rotate_right($first) ^ self.rotate_right($second) ^ self.$last($third)
                }
            )*

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

words! {
    u32: sum0(2, 13, rotate_right 22) sum1(6, 11, rotate_right 25)
         sigma0(7, 18, wrapping_shr 3) sigma1(17, 19, wrapping_shr 10);
    u64: sum0(28, 34, rotate_right 39) sum1(14, 18, rotate_right 41)
         sigma0(1, 8, wrapping_shr 7) sigma1(19, 61, wrapping_shr 6);
}

#[inline(always)]
pub fn choose<W: Word>(x: W, y: W, z: W) -> W {
    (x & (y ^ z)) ^ z
}

#[inline(always)]
pub fn majority<W: Word>(x: W, y: W, z: W) -> W {
    (x & y) ^ (x & z) ^ (y & z)
}

/// `input` is the round's word of the message schedule plus its constant.
#[inline(always)]
pub fn round<W: Word>([a, b, c, d, e, f, g, h]: [W; 8], input: W) -> [W; 8] {
    let t = h.plus(e.sum1()).plus(choose(e, f, g)).plus(input);
    [t.plus(a.sum0()).plus(majority(a, b, c)), a, b, c, d.plus(t), e, f, g]
}
