//! The text of recent instructions. Compiled code repeats itself, and copying a text is quicker than making it.

use std::marker::PhantomData;

use decoders::Encoding;
use decoders::text::Short;

pub type Text = Short<48>;

/// Both tables together stay in the processor's second cache.
const ENTRIES: usize = 1 << 13;
const GUESSES: usize = 1 << 15;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry {
    code: u64,
    /// Zero if it is vacant.
    length: u8,
    text: Text,
}

pub struct Recent<I> {
    entries: Box<[Entry; ENTRIES]>,
    /// For instructions whose length takes long to find: that of the last one with the same first three bytes.
    guesses: Box<[u8; GUESSES]>,
    isa: PhantomData<I>,
}

impl<I: Encoding> Recent<I> {
    pub fn new() -> Self {
        let vacant = Entry { code: 0, length: 0, text: Text::new("") };
        Self { entries: Box::new([vacant; _]), guesses: Box::new([1; _]), isa: PhantomData }
    }

    /// The length and the text of the instruction that `bytes` start with.
    #[inline(always)]
    pub fn find(&self, bytes: &[u8]) -> Option<(usize, &Text)> {
        let word = u64::from_le_bytes(*bytes.first_chunk()?);
        let length = if I::MAX_LENGTH <= 4 { I::length(bytes) } else { self.guesses[guess(word)].into() };
        let code = first(word, length);
        let entry = &self.entries[hash::<ENTRIES>(code)];
        ((entry.code == code) & (usize::from(entry.length) == length)).then_some((length, &entry.text))
    }

    #[inline(always)]
    pub fn add(&mut self, bytes: &[u8], length: usize, text: Text) {
        if let Some(&chunk) = bytes.first_chunk::<8>().filter(|chunk| length <= chunk.len()) {
            let word = u64::from_le_bytes(chunk);
            let code = first(word, length);
            self.guesses[guess(word)] = length as u8;
            self.entries[hash::<ENTRIES>(code)] = Entry { code, length: length as u8, text };
        }
    }
}

#[inline(always)]
fn first(word: u64, bytes: usize) -> u64 {
    word & u64::MAX >> (64 - 8 * bytes)
}

#[inline(always)]
fn guess(word: u64) -> usize {
    hash::<GUESSES>(first(word, 3))
}

#[inline(always)]
fn hash<const SIZE: usize>(code: u64) -> usize {
    (code.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SIZE.ilog2())) as usize
}
