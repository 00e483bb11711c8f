//! A line of text that is quick to append to. Each piece is copied at a fixed size, padding and all, and the length is a
//! byte, so there is no call, no check of bounds and no guess at a length.

use core::fmt::NumBuffer;
use std::io::{self, Write};

use bytemuck::{Pod, Zeroable};

/// The most that is copied at once.
const MAX_PIECE: usize = 48;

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

    /// What `line` has from `start` on, if that is short enough.
    #[inline]
    pub fn from_line(line: &Line, start: usize) -> Option<Self> {
        let length = line.length - start as u8;
        (usize::from(length) <= N).then_some(Self { padded: *line.padded[start..].first_chunk()?, length })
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
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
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
        let mut left = count;
        while left > MAX_PIECE {
            self.put([b' '; MAX_PIECE], MAX_PIECE as u8);
            left -= MAX_PIECE;
        }
        self.put([b' '; MAX_PIECE], left as u8);
    }

    #[inline(always)]
    pub fn decimal(&mut self, value: i64) {
        let magnitude @ ..100_000_000 = value.unsigned_abs() else {
            return self.push_str(value.format_into(&mut NumBuffer::new()));
        };
        self.put(*b"-", (value < 0).into());
        // Each lane is divided at once, by a multiplication, into two of half its width.
        let halve = |lanes: u64, high: u64, divisor: u64, width: u32| high | (lanes - high * divisor) << width;
        let fours = halve(magnitude, magnitude / 10_000, 10_000, 32);
        let twos = halve(fours, (fours * 10_486) >> 20 & 0x7f_0000_007f, 100, 16);
        let digits = halve(twos, (twos * 103) >> 10 & 0xf_000f_000f_000f, 10, 8);
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        self.put(((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes(), 8 - zeros as u8);
    }

    /// Appends `value` without `0x` and without zeros in front.
    pub fn hex(&mut self, value: u64) {
        let digits = (0..=(value | 1).ilog2() / 4).rev();
        digits.for_each(|digit| self.put([HEX[(value >> (4 * digit)) as usize % 16][1]], 1));
    }

    /// Appends two hex digits for each of `bytes`.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.put(HEX[usize::from(byte)], 2);
        }
    }

    /// The same for the first `count` of `bytes`. It looks at more, so that nothing depends on the count.
    #[inline(always)]
    pub fn leading_bytes(&mut self, bytes: &[u8], count: usize) {
        let Some(chunk) = bytes.first_chunk::<8>().filter(|chunk| count <= chunk.len()) else {
            return self.bytes(&bytes[..count]);
        };
        let pairs = self.padded[self.length.into()..][..2 * chunk.len()].as_chunks_mut().0;
        pairs.iter_mut().zip(chunk).for_each(|(pair, &byte)| *pair = HEX[usize::from(byte)]);
        self.length = self.length.wrapping_add(2 * count as u8);
    }
}

/// A buffered writer in whose buffer lines are made, so that they need no copying. It must be flushed.
pub struct Lines<W> {
    buffer: Box<[u8]>,
    used: usize,
    output: W,
}

impl<W: Write> Lines<W> {
    const BATCH: usize = 1 << 16;

    pub fn new(output: W) -> Self {
        Self { buffer: vec![0; Self::BATCH + size_of::<Line>()].into(), used: 0, output }
    }

    /// Appends what `write` puts in a line.
    #[inline(always)]
    pub fn append(&mut self, write: impl FnOnce(&mut Line)) -> io::Result<()> {
        let line: &mut Line = bytemuck::from_bytes_mut(&mut self.buffer[self.used..][..size_of::<Line>()]);
        line.clear();
        write(line);
        self.used += usize::from(line.length);
        if self.used < Self::BATCH { Ok(()) } else { self.flush() }
    }
}

impl<W: Write> Write for Lines<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = (&mut self.buffer[self.used..]).write(bytes)?;
        self.used += count;
        if self.used < Self::BATCH { Ok(count) } else { self.flush().and(Ok(count)) }
    }

    #[inline(never)]
    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer[..std::mem::take(&mut self.used)])?;
        self.output.flush()
    }
}

/// The two digits of each byte.
static HEX: [[u8; 2]; 256] = {
    let (digits, mut all, mut byte) = (b"0123456789abcdef", [[0; 2]; 256], 0);
    while byte < all.len() {
        all[byte] = [digits[byte / 16], digits[byte % 16]];
        byte += 1;
    }
    all
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_the_standard_library_prints_them() {
        let powers = (0..64).flat_map(|shift| [1_i64, -1, 0x0fed_cba9_8765_4321].map(|value| value << shift));
        for value in (-10_100..10_100).chain((0..200_000_000).step_by(9_999)).chain(powers) {
            let (mut line, bytes, spaces) =
                (Line::default(), &value.to_le_bytes()[..value as usize % 9], value as usize % 40);
            line.decimal(value);
            line.spaces(spaces);
            line.hex(value as u64);
            line.bytes(bytes);
            line.leading_bytes(&value.to_le_bytes(), bytes.len());
            assert_eq!(line.as_str(), format!("{value}{:spaces$}{value:x}{}", "", hex::encode(bytes).repeat(2)));
        }
    }
}
