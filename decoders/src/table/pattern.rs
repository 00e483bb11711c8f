//! Bit strings as the manuals draw them.

/// The fixed bits of an encoding, from a string such as `"0000000 bbbbb aaaaa 000 ddddd 0110011"`: most significant
/// bit first, a letter for each bit of an operand, and `-` for a bit that decoding ignores.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub mask: u32,
    pub bits: u32,
    /// In bytes.
    pub length: u8,
}

impl Pattern {
    pub const fn new(text: &str) -> Self {
        let (ones, width) = positions(text, b'1');
        assert!(width % 8 == 0, "a pattern is a whole number of bytes");
        Self { mask: ones | positions(text, b'0').0, bits: ones, length: (width / 8) as u8 }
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

/// The bits that `text` marks with `symbol`, and how many bits it has in all.
pub(super) const fn positions(text: &str, symbol: u8) -> (u32, u32) {
    let text = text.as_bytes();
    let (mut marked, mut width, mut at) = (0, 0, 0);
    while at < text.len() {
        if text[at] != b' ' {
            marked = marked << 1 | (text[at] == symbol) as u32;
            width += 1;
        }
        at += 1;
    }
    (marked, width)
}
