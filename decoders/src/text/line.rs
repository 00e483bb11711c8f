//! A line of text that is quick to append to. Each piece is copied at a fixed size, padding and all, and the length is a
//! byte, so there is no call, no check of bounds and no guess at a length.

/// The most that is copied at once.
const MAX_PIECE: usize = 16;

/// ASCII text of `N` bytes at most.
#[derive(Clone, Copy, Debug)]
pub struct Short<const N: usize> {
    padded: [u8; N],
    length: u8,
}

impl<const N: usize> Short<N> {
    pub const fn new(text: &str) -> Self {
        assert!(text.is_ascii() && text.len() <= N && N <= MAX_PIECE);
        let mut padded = [0; N];
        padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self { padded, length: text.len() as u8 }
    }

    pub fn and(mut self, text: &str) -> Self {
        assert!(text.is_ascii());
        self.padded[self.length.into()..][..text.len()].copy_from_slice(text.as_bytes());
        Self { length: self.length + text.len() as u8, ..self }
    }

    pub const fn each<const COUNT: usize>(texts: [&str; COUNT]) -> [Self; COUNT] {
        let (mut all, mut index) = ([Self::new(""); COUNT], 0);
        while index < COUNT {
            all[index] = Self::new(texts[index]);
            index += 1;
        }
        all
    }
}

/// Up to 255 characters of ASCII, which is far more than any instruction takes.
pub struct Line {
    padded: [u8; 256 + MAX_PIECE],
    length: u8,
}

impl Default for Line {
    fn default() -> Self {
        Self { padded: [0; _], length: 0 }
    }
}

impl Line {
    /// Appends to `out` what `write` puts in a line.
    #[inline]
    pub fn append_to(out: &mut String, write: impl FnOnce(&mut Self)) {
        let mut line = Self::default();
        write(&mut line);
        out.push_str(line.as_str());
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.padded[..self.length.into()]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("only ASCII is appended")
    }

    #[inline]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, padded: [u8; N], length: u8) {
        let start = self.length;
        self.padded[start.into()..][..N].copy_from_slice(&padded);
        self.length = start.wrapping_add(length);
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, piece: &Short<N>) {
        self.put(piece.padded, piece.length);
    }

    #[inline(always)]
    pub fn push_if<const N: usize>(&mut self, wanted: bool, piece: &Short<N>) {
        self.put(piece.padded, piece.length * u8::from(wanted));
    }

    /// Puts `ascii` before all from `at` on.
    #[cold]
    pub fn insert(&mut self, at: usize, ascii: &str) {
        self.push_str(ascii);
        self.padded[at..self.length.into()].rotate_right(ascii.len());
    }

    #[inline]
    pub fn push_str(&mut self, ascii: &str) {
        ascii.bytes().for_each(|byte| self.put([byte & 0x7f], 1));
    }

    #[inline]
    pub fn spaces(&mut self, count: usize) {
        (0..count / MAX_PIECE).for_each(|_| self.put([b' '; MAX_PIECE], MAX_PIECE as u8));
        self.put([b' '; MAX_PIECE], (count % MAX_PIECE) as u8);
    }

    #[inline(always)]
    pub fn decimal(&mut self, value: i64) {
        let Ok(magnitude @ ..10_000) = u32::try_from(value.unsigned_abs()) else {
            return self.push_str(itoa::Buffer::new().format(value));
        };
        self.put([b'-'], (value < 0).into());
        let pair = |number: u32| u32::from(u16::from_le_bytes(const { &pairs::<100>(10) }[number as usize]));
        let digits = pair(magnitude / 100) | pair(magnitude % 100) << 16;
        let zeros = (digits & 0x0f_0f0f | 1 << 24).trailing_zeros() / 8;
        self.put((digits >> (8 * zeros)).to_le_bytes(), 4 - zeros as u8);
    }

    /// Appends `value` without `0x` and without zeros in front.
    pub fn hex(&mut self, value: u64) {
        let digits = (0..=(value | 1).ilog2() / 4).rev();
        digits.for_each(|digit| self.put([HEX[(value >> (4 * digit)) as usize % 16][1]], 1));
    }

    /// Appends two hex digits for each of `bytes`.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.put(HEX[usize::from(byte)], 2));
    }
}

static HEX: [[u8; 2]; 256] = pairs(16);

/// The two digits of each number.
const fn pairs<const COUNT: usize>(radix: usize) -> [[u8; 2]; COUNT] {
    let (digits, mut all, mut number) = (b"0123456789abcdef", [[0; 2]; COUNT], 0);
    while number < COUNT {
        all[number] = [digits[number / radix], digits[number % radix]];
        number += 1;
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_the_standard_library_prints_them() {
        let powers = (0..64).flat_map(|shift| [1_i64, -1, 0x0fed_cba9_8765_4321].map(|value| value << shift));
        for value in (-10_100..10_100).chain(powers) {
            let (mut line, bytes, spaces) =
                (Line::default(), &value.to_le_bytes()[..value as usize % 9], value as usize % 40);
            line.decimal(value);
            line.spaces(spaces);
            line.hex(value as u64);
            line.bytes(bytes);
            assert_eq!(line.as_str(), format!("{value}{:spaces$}{value:x}{}", "", hex::encode(bytes)));
        }
    }
}
