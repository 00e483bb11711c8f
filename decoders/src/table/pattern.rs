//! Bit strings as the manuals draw them.

/// The fixed bits of an encoding, from a string such as `"0000000 bbbbb aaaaa 000 ddddd 0110011"`: most significant
/// bit first, a letter for each bit of an operand, and `-` or `+` for a bit that decoding ignores and that encoding
/// leaves clear or sets.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub mask: u32,
    pub bits: u32,
    /// `bits`, and the ignored bits that encoding sets.
    pub usual: u32,
    /// In bytes.
    pub length: u8,
}

impl Pattern {
    pub const fn new(text: &str) -> Self {
        let (ones, width) = positions(text, b'1', b'1');
        assert!(width % 8 == 0, "a pattern is a whole number of bytes");
        let (mask, usual) = (positions(text, b'0', b'1').0, ones | positions(text, b'+', b'+').0);
        Self { mask, bits: ones, usual, length: (width / 8) as u8 }
    }

    #[inline]
    pub const fn matches(&self, word: u32) -> bool {
        word & self.mask == self.bits
    }

    /// A word that matches, with the free bits taken from `free`.
    pub const fn fill(&self, free: u32) -> u32 {
        (self.bits | free & !self.mask) & u32::MAX >> (32 - 8 * self.length)
    }
}

/// The bits that `text` marks with a symbol from `first` to `last`, and how many bits it has in all.
pub(super) const fn positions(text: &str, first: u8, last: u8) -> (u32, u32) {
    let (mut marked, mut width, mut rest) = (0, 0, text.as_bytes());
    while let [symbol, after @ ..] = rest {
        if *symbol != b' ' {
            marked = marked << 1 | (first <= *symbol && *symbol <= last) as u32;
            width += 1;
        }
        rest = after;
    }
    (marked, width)
}
