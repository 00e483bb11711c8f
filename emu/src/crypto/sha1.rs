//! SHA-1, from FIPS 180-4.

pub use super::sha2::{choose, majority};

/// One for each twenty rounds.
pub const CONSTANTS: [u32; 4] = [0x5a82_7999, 0x6ed9_eba1, 0x8f1b_bcdc, 0xca62_c1d6];

#[inline(always)]
pub fn parity(x: u32, y: u32, z: u32) -> u32 {
    x ^ y ^ z
}

/// `input` is the round's word of the message schedule plus its constant.
#[inline(always)]
pub fn round([a, b, c, d, e]: [u32; 5], f: impl FnOnce(u32, u32, u32) -> u32, input: u32) -> [u32; 5] {
    [a.rotate_left(5).wrapping_add(f(b, c, d)).wrapping_add(e).wrapping_add(input), a, b.rotate_left(30), c, d]
}
