//! The register file, and names for its parts.

use std::ops::{Index, IndexMut};

/// All of an ISA's registers as 64-bit words, numbered as in `decoders`. Any `u8` is in bounds, which spares a check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Registers(pub [u64; 256]);

impl Index<u8> for Registers {
    type Output = u64;

    #[inline(always)]
    fn index(&self, word: u8) -> &u64 {
        &self.0[usize::from(word)]
    }
}

impl IndexMut<u8> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, word: u8) -> &mut u64 {
        &mut self.0[usize::from(word)]
    }
}

/// A word, or a field of one, as people name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    pub word: u8,
    /// The bits of the word that it holds.
    pub mask: u64,
    pub is_float: bool,
}

impl Register {
    pub const fn new(name: &'static str, word: u8, mask: u64) -> Self {
        Self { name, word, mask, is_float: false }
    }

    /// Its value, given its whole word.
    pub fn extract(self, word: u64) -> u64 {
        (word & self.mask) >> self.shift()
    }

    /// The bits of the word for `value`, if the register can hold it.
    pub fn place(self, value: u64) -> Option<u64> {
        Some(value << self.shift()).filter(|&bits| self.extract(bits) == value)
    }

    fn shift(self) -> u32 {
        self.mask.trailing_zeros() % u64::BITS
    }
}
