//! What the ISA leaves open in a state: undefined bits, and results that have only an error bound.

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::float::{Canonical, Convert, Env, F64, Float, Operation, Rounding, widened};

/// Bits of a word and of the next, which may hold any value `within`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Latitude {
    pub word: u8,
    pub mask: u128,
    /// Of the masked bits, where they lie.
    pub within: RangeInclusive<u128>,
}

impl Latitude {
    #[inline]
    pub fn undefined(word: u8, mask: u64) -> Self {
        Self { word, mask: mask.into(), within: 0..=u128::MAX }
    }

    /// The floats of the sign of `value`, at bit `shift` of `word`, whose relative distance from it is `error` at most.
    pub(crate) fn near<F: Float>(word: u8, shift: u32, value: F, error: f64) -> Self {
        let bound = |factor: f64, rounding| {
            let scaled = F64((f64::from_bits(widened::<F, F64>(value).0) * factor).to_bits());
            Convert::<F64, F>::new(scaled).exact::<Canonical>(&mut Env::new(rounding)).to_bits() << shift
        };
        let outward = if value.is_negative() { Rounding::Down } else { Rounding::Up };
        let within = bound(1.0 - error, Rounding::TowardZero)..=bound(1.0 + error, outward);
        Self { word, mask: F::from_bits(!0).to_bits() << shift, within }
    }

    /// Its bits in `word`.
    #[inline]
    fn mask_in(&self, word: u8) -> u64 {
        self.mask.unbounded_shr(64 * u32::from(word.wrapping_sub(self.word))) as u64
    }

    /// Gives `theirs` our bits, if its own are as good. Both are the words of a state.
    #[inline]
    pub fn forgive(&self, ours: &[u64], theirs: &mut [u64]) {
        let words = (usize::from(self.word)..theirs.len()).take(2);
        let value = words.clone().rev().fold(0, |value, word| value << 64 | u128::from(theirs[word]));
        if self.within.contains(&(value & self.mask)) {
            words.for_each(|word| theirs[word] ^= (theirs[word] ^ ours[word]) & self.mask_in(word as u8));
        }
    }
}

/// Nothing that is computed from an open bit is open itself: the run has then [used](Self::is_used) one.
#[derive(Clone, Debug, Default)]
pub struct Open {
    pub registers: Vec<Latitude>,
    /// The addresses of undefined bytes.
    pub bytes: Vec<u64>,
    used: Cell<bool>,
}

impl Open {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.registers.is_empty() && self.bytes.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.registers.clear();
        self.bytes.clear();
        self.used.set(false);
    }

    /// The open bits of `word`.
    #[inline]
    pub fn mask(&self, word: u8) -> u64 {
        self.registers.iter().fold(0, |mask, latitude| mask | latitude.mask_in(word))
    }

    /// Whether the run has read an open bit, or a value that differs from machine to machine, such as the time.
    #[inline]
    pub fn is_used(&self) -> bool {
        self.used.get()
    }

    #[inline]
    pub(crate) fn used_if(&self, condition: bool) {
        self.used.set(self.used.get() | condition);
    }

    /// Closes bits that have been written.
    #[inline]
    pub(crate) fn define(&mut self, word: u8, mask: u64) {
        self.registers.retain_mut(|latitude| {
            let written = latitude.mask_in(word) & mask;
            if written != 0 {
                latitude.mask ^= u128::from(written) << (64 * u32::from(word - latitude.word));
                // A bound says nothing of a part of its value.
                latitude.within = 0..=u128::MAX;
            }
            latitude.mask != 0
        });
    }

    #[inline]
    pub(super) fn load(&self, address: u64, size: usize) {
        self.used_if(self.bytes.iter().any(|byte| byte.wrapping_sub(address) < size as u64));
    }

    #[inline]
    pub(super) fn store(&mut self, address: u64, size: usize) {
        self.bytes.retain(|byte| byte.wrapping_sub(address) >= size as u64);
    }
}
