//! The steps that ISAs offer of ciphers, hashes and checksums, from the standards that define them.

pub mod aes;
mod crc;
pub mod sha1;
pub mod sha2;

pub use crc::{crc32, crc32c};

/// The product of two polynomials over GF(2), four bits of `b` at a time.
#[inline]
pub fn carryless_product(a: u64, b: u64) -> u128 {
    let mut multiples = [0; 16];
    for digit in 1..16 {
        multiples[digit] = (multiples[digit / 2] << 1) ^ (u128::from(a) * (digit as u128 & 1));
    }
    (0..16).rev().fold(0, |product, digit| product << 4 ^ multiples[(b >> (4 * digit)) as usize & 15])
}
