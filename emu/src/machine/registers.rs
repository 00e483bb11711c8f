//! The register file, and names for its parts.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

/// What a register holds.
pub type Value = ethnum::U256;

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

/// A field of a word, a word, or several in a row, as people name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    /// The first, which holds the lowest bits.
    pub word: u8,
    pub words: u8,
    /// The bits that it holds of its last word. It holds all of any others.
    pub mask: u64,
    /// Whether it holds floats or lanes.
    pub is_float: bool,
    /// The bit of the word that is bit 0 of the value.
    pub shift: u8,
    /// Bits of the value that always read as one. They are no part of the state, so any value is taken for them.
    pub ones: u64,
    pub stack: Option<&'static Stack>,
}

/// A ring of registers that are named from a top that moves, as x87's are.
#[derive(Debug, PartialEq, Eq)]
pub struct Stack {
    /// The first word of the ring.
    pub word: u8,
    pub top: Register,
    /// A bit for each register of the ring, set if it holds a value.
    pub occupied: Register,
}

impl Register {
    pub const fn new(name: &'static str, word: u8, mask: u64) -> Self {
        let shift = (mask.trailing_zeros() % u64::BITS) as u8;
        Self { name, word, words: 1, mask, is_float: false, shift, ones: 0, stack: None }
    }

    /// A vector or a float of so many bits.
    pub const fn wide(name: &'static str, word: u8, bits: u32) -> Self {
        let mask = u64::MAX >> (bits.wrapping_neg() % u64::BITS);
        Self { words: bits.div_ceil(u64::BITS) as u8, is_float: true, ..Self::new(name, word, mask) }
    }

    /// Its value has its bits where the word has them.
    pub const fn unshifted(self) -> Self {
        Self { shift: 0, ..self }
    }

    pub const fn with_ones(self, ones: u64) -> Self {
        Self { ones, ..self }
    }

    /// It lies at its word while the top of `stack` is 0. Giving it a value marks it as occupied.
    pub const fn on_stack(self, stack: &'static Stack) -> Self {
        Self { stack: Some(stack), ..self }
    }

    /// The value of a register of one word, given that word.
    #[inline]
    pub fn extract(self, word: u64) -> u64 {
        (word & self.mask) >> self.shift | self.ones
    }

    /// The bits of its one word for `value`, if it can hold that.
    #[inline]
    pub fn place(self, value: u64) -> Option<u64> {
        Some((value & !self.ones) << self.shift).filter(|&bits| self.extract(bits) == value | self.ones)
    }

    /// Each of its words, with the bits that it holds there.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = (u8, u64)> + Clone {
        (0..self.words).map(move |at| (self.word + at, self.mask_in(self.word + at)))
    }

    /// The bits that it holds of `word`.
    pub fn mask_in(self, word: u8) -> u64 {
        match (word.wrapping_sub(self.word)).cmp(&(self.words - 1)) {
            Ordering::Less => !0,
            Ordering::Equal => self.mask,
            Ordering::Greater => 0,
        }
    }

    /// The bits that its value can have.
    pub fn most(self) -> Value {
        self.gather(|_| !0)
    }

    /// Its value in a state whose words `read` gives.
    pub fn gather(self, read: impl Fn(u8) -> u64) -> Value {
        let bits =
            self.parts().rev().fold(Value::ZERO, |bits, (word, mask)| bits << 64 | Value::from(read(word) & mask));
        bits >> self.shift | Value::from(self.ones)
    }

    /// The same register, at the words where it lies in this state.
    pub fn located(self, state: &[u64]) -> Self {
        let Some(stack) = self.stack else { return self };
        let (top, length) = (stack.top.get(state).as_u8(), stack.occupied.mask.count_ones() as u8);
        let position = ((self.word - stack.word) / self.words + top) % length;
        Self { word: stack.word + position * self.words, stack: None, ..self }
    }

    pub fn get(self, state: &[u64]) -> Value {
        self.located(state).gather(|word| state[usize::from(word)])
    }

    /// Drops the bits that it cannot hold.
    pub fn set(self, state: &mut [u64], value: Value) {
        let located = self.located(state);
        for (word, mask) in located.parts() {
            let bits = (value << self.shift >> (64 * u32::from(word - located.word))).as_u64();
            state[usize::from(word)] = state[usize::from(word)] & !mask | bits & mask;
        }
        if let Some(Stack { word, occupied, .. }) = self.stack {
            occupied.set(state, occupied.get(state) | Value::ONE << ((located.word - word) / self.words));
        }
    }

    /// Of `all`, the narrowest that hold some bits of some words. They come in the order of those words.
    pub(crate) fn holding(all: &[Self], bits: impl Iterator<Item = (u8, u64)> + Clone) -> Vec<Self> {
        let fixed = || all.iter().copied().filter(|register| register.stack.is_none());
        let (mut found, mut named) = (Vec::new(), Vec::new());
        for (word, mask) in bits.clone() {
            let unnamed = |named: &[Self], mask| named.iter().fold(mask, |mask, it| mask & !it.mask_in(word));
            while let Some(own) = fixed().find(|register| register.mask_in(word) & unnamed(&named, mask) != 0) {
                let wanted = bits.clone().map(|(word, mask)| (word, mask & own.mask_in(word)));
                let views = fixed().filter(|view| own.mask_in(view.word) != 0);
                let views = views.filter(|view| wanted.clone().all(|(word, mask)| mask & !view.mask_in(word) == 0));
                found.extend(views.min_by_key(|view| view.most().count_ones()));
                named.push(own);
            }
        }
        found
    }
}
