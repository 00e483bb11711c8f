//! Where an operand's bits lie in the instruction word.

use super::pattern::positions;

const MAX_PIECES: usize = 8;

/// Adjacent bits that move together between the word and the value.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// In the value.
    mask: u32,
    /// The word, rotated right by this, has the piece where the value has it.
    rotation: u32,
}

/// A number whose bits are scattered over an instruction word.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pieces: [Piece; MAX_PIECES],
    count: u8,
    /// The value's sign bit, or zero if it has none.
    sign: u32,
    /// The value's bits that the word holds.
    held: u32,
}

impl Field {
    pub(super) const EMPTY: Self =
        Self { pieces: [Piece { mask: 0, rotation: 0 }; MAX_PIECES], count: 0, sign: 0, held: 0 };

    /// The bits that `pattern` marks with `letter`. `order` says which bits of the value they are, from the left, in
    /// the manual's notation (`"12|10:5|4:1|11"`); if it is empty they are the low bits, in order.
    pub(super) const fn new(pattern: &str, letter: u8, order: &str, signed: bool) -> Self {
        let (mut field, mut unplaced) = (Self::EMPTY, positions(pattern, letter, letter).0);
        let (order, mut at) = (order.as_bytes(), 0);
        if order.is_empty() && unplaced != 0 {
            field.place(unplaced.count_ones() - 1, 0, &mut unplaced);
        }
        while at < order.len() {
            let high = number(order, &mut at);
            let low = if at <= order.len() && order[at - 1] == b':' { number(order, &mut at) } else { high };
            field.place(high, low, &mut unplaced);
        }
        assert!(unplaced == 0, "the pattern has more bits than the operand");
        if signed {
            field.sign = 1 << field.held.ilog2();
        }
        field
    }

    /// The bits that `pattern` marks with capitals, where they are.
    pub(super) const fn capitals(pattern: &str) -> Self {
        let mut field = Self { count: 1, held: positions(pattern, b'A', b'Z').0, ..Self::EMPTY };
        field.pieces[0].mask = field.held;
        field
    }

    /// Makes the leftmost of the `unplaced` bits of the word the value's bits from `high` to `low`.
    const fn place(&mut self, high: u32, low: u32, unplaced: &mut u32) {
        assert!(*unplaced != 0, "the pattern has fewer bits than the operand");
        let position = 31 - unplaced.leading_zeros();
        let (adjacent, wanted) = ((*unplaced << (31 - position)).leading_ones(), high + 1 - low);
        let length = if adjacent < wanted { adjacent } else { wanted };
        let (rotation, mask) = (position.wrapping_sub(high) % 32, u32::MAX << (32 - length) >> (31 - high));
        if self.count == 0 || self.pieces[self.count as usize - 1].rotation != rotation {
            self.pieces[self.count as usize].rotation = rotation;
            self.count += 1;
        }
        self.pieces[self.count as usize - 1].mask |= mask;
        self.held |= mask;
        *unplaced ^= mask.rotate_left(rotation);
        if length < wanted {
            self.place(high - length, low, unplaced);
        }
    }

    #[inline(always)]
    pub fn extract(&self, word: u32) -> i64 {
        let value = self.pieces().fold(0, |value, piece| value | word.rotate_right(piece.rotation) & piece.mask);
        i64::from(value ^ self.sign) - i64::from(self.sign)
    }

    /// The word's bits for a value that [`Self::holds`].
    #[inline]
    pub fn insert(&self, value: i64) -> u32 {
        self.pieces().fold(0, |word, piece| word | (value as u32 & piece.mask).rotate_left(piece.rotation))
    }

    #[inline]
    pub fn holds(&self, value: i64) -> bool {
        value.wrapping_add(self.sign.into()) & !i64::from(self.held) == 0
    }

    pub fn min(&self) -> i64 {
        -i64::from(self.sign)
    }

    pub fn max(&self) -> i64 {
        (self.held ^ self.sign).into()
    }

    /// Every value that it holds, from the least.
    pub fn values(&self) -> impl Iterator<Item = i64> + use<> {
        let (held, min) = (self.held, self.min());
        let next = move |bits: &u32| Some(bits.wrapping_sub(held) & held).filter(|&bits| bits != 0);
        std::iter::successors(Some(0), next).map(move |bits| i64::from(bits) + min)
    }

    /// The distance between neighbouring values.
    pub fn step(&self) -> i64 {
        self.held.isolate_lowest_one().max(1).into()
    }

    /// The bits of the word that belong to this field.
    pub fn word_mask(&self) -> u32 {
        self.insert(-1)
    }

    #[inline]
    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().take(self.count.into())
    }
}

/// Reads a decimal number and the separator after it.
const fn number(text: &[u8], at: &mut usize) -> u32 {
    let mut value = 0;
    while *at < text.len() && text[*at].is_ascii_digit() {
        value = value * 10 + (text[*at] - b'0') as u32;
        *at += 1;
    }
    *at += 1;
    value
}
