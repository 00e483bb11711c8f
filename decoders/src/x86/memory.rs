//! An address, and the three values that hold it.

use super::registers::NONE;

/// Only `fs` and `gs` have a base. The others are kept for the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Segment {
    #[default]
    Default,
    Es,
    Cs,
    Ss,
    Ds,
    Fs,
    Gs,
}

impl Segment {
    pub(super) const ALL: [Self; 7] = [Self::Default, Self::Es, Self::Cs, Self::Ss, Self::Ds, Self::Fs, Self::Gs];

    pub const fn has_base(self) -> bool {
        matches!(self, Self::Fs | Self::Gs)
    }

    pub(super) const fn prefix(self) -> Option<u8> {
        [None, Some(0x26), Some(0x2e), Some(0x36), Some(0x3e), Some(0x64), Some(0x65)][self as usize]
    }
}

/// The bits of a base's value that hold the segment.
pub(super) const SEGMENT: i64 = 7 << 8;
pub(super) const NARROW: i64 = 1 << 11;

/// `segment:[base + (index << scale) + offset]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    /// A register's word, `NONE` or `RIP`, which is the start of the instruction and allows no index.
    pub base: u8,
    /// A register's word or `NONE`.
    pub index: u8,
    /// From 0 to 3.
    pub scale: u8,
    pub offset: i64,
    pub segment: Segment,
    /// Whether the sum is cut to 32 bits before the segment's base is added.
    pub narrow: bool,
}

impl Memory {
    pub const fn at(base: u8, offset: i64) -> Self {
        Self { base, index: NONE, scale: 0, offset, segment: Segment::Default, narrow: false }
    }

    #[inline]
    pub fn unpack([base, index, offset]: [i64; 3]) -> Self {
        Self {
            base: base as u8,
            index: index as u8,
            scale: (index >> 8) as u8 & 3,
            offset,
            segment: Segment::ALL.get((base & SEGMENT) as usize >> 8).copied().unwrap_or_default(),
            narrow: base & NARROW != 0,
        }
    }

    #[inline]
    pub fn pack(self) -> [i64; 3] {
        let base = i64::from(self.base) | (self.segment as i64) << 8 | if self.narrow { NARROW } else { 0 };
        [base, i64::from(self.index) | i64::from(self.scale) << 8, self.offset]
    }
}
