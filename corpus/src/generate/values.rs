//! Numbers on which implementations go wrong.

use decoders::Random;
use rand::{Rng, RngExt};

use super::Signs;

/// A binary interchange format.
#[derive(Clone, Copy)]
pub struct Format {
    pub width: u32,
    fraction_bits: u32,
}

pub const FORMATS: [Format; 3] = [
    Format { width: 16, fraction_bits: 10 },
    Format { width: 32, fraction_bits: 23 },
    Format { width: 64, fraction_bits: 52 },
];

/// The position in [`FORMATS`] of the one with this width.
pub fn format_index(width: u8) -> usize {
    width.ilog2() as usize - 4
}

pub fn ones(count: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - count)
}

pub fn pick<T: Copy, const N: usize>(random: &mut Random, options: [T; N]) -> T {
    options[random.random_range(0..N)]
}

pub fn integer(random: &mut Random) -> u64 {
    let (bits, nudge) = (random.next_u64(), pick(random, [0, 0, 0, 1, -1, -1, 2, -2]));
    let signed = |value: u64| if bits >> 63 == 0 { value } else { value.wrapping_neg() };
    match random.random_range(0..16) {
        0 | 1 => nudge as u64,
        2..=4 => signed(1u64 << pick(random, [7, 8, 15, 16, 31, 31, 32, 32, 63, 63, 63])).wrapping_add_signed(nudge),
        5 => signed(1u64 << (bits % 64)).wrapping_add_signed(nudge),
        6 => signed(bits % 130),
        // An edge of a narrower type, under junk that a narrow operation must ignore.
        7 | 8 => {
            let width = pick(random, [8, 16, 32, 32, 32]);
            bits << width | pick(random, [0, 1u64 << (width - 1)]).wrapping_add_signed(nudge) & ones(width)
        }
        9 => bits as i32 as u64,
        10 => u64::from_le_bytes(
            bits.to_le_bytes().map(|byte| [0, 0, 0, 0xff, 0x80, 0x7f, 1, byte][usize::from(byte % 8)]),
        ),
        11 => signed(bits >> (bits % 64)),
        // Halfway between two floats, or just beside that.
        12 => {
            let kept = pick(random, FORMATS).fraction_bits + 1;
            let tie = ((random.next_u64() | 1 << 63) >> (63 - kept) | 1) << random.random_range(0..64 - kept);
            signed(tie.wrapping_add_signed(nudge))
        }
        _ => bits,
    }
}

/// A word of lanes of `width` bits.
pub fn packed(width: u32, mut lane: impl FnMut() -> u64) -> u64 {
    (0..u64::BITS / width).fold(0, |word, _| word.unbounded_shl(width) | lane() & ones(width))
}

/// A word of integer lanes, which are often at the edges of their range, or small enough to be a count or an index.
pub fn integer_lanes(random: &mut Random) -> u64 {
    let width = pick(random, [8, 8, 16, 16, 32, 32, 64]);
    packed(width, || match (random.next_u64(), pick(random, [0, 0, 1, -1])) {
        _ if width == 64 => integer(random),
        (bits, nudge) if bits >> 62 == 0 => pick(
            random,
            [0, 1u64 << (width - 1), 1 << (width - 1), 1 << (width - 2), 1 << (width / 2), 1 << (width / 2 - 1)],
        )
        .wrapping_add_signed(nudge),
        (bits, _) if bits >> 62 == 1 => pick(random, [0, 0, !0]) ^ (bits % u64::from(width + 3)),
        (bits, _) => bits,
    })
}

impl Format {
    fn top_exponent(self) -> i64 {
        ones(self.width - 1 - self.fraction_bits) as i64
    }

    fn bias(self) -> i64 {
        self.top_exponent() / 2
    }

    fn pack(self, sign: u64, exponent: i64, fraction: u64) -> u64 {
        (sign & 1) << (self.width - 1) | (exponent as u64) << self.fraction_bits | fraction & ones(self.fraction_bits)
    }

    /// The class of the float in the low bits of `word`, unless it is normal.
    pub fn class(self, word: u64) -> Signs {
        let (exponent, fraction) =
            ((word >> self.fraction_bits) as i64 & self.top_exponent(), word & ones(self.fraction_bits));
        match (exponent, fraction) {
            (0, 0) => Signs::ZERO_INPUT,
            (0, _) => Signs::SUBNORMAL_INPUT,
            _ if exponent < self.top_exponent() => Signs::empty(),
            (_, 0) => Signs::INFINITE_INPUT,
            _ => Signs::NAN_INPUT | Signs::SIGNALING_NAN_INPUT.when(fraction >> (self.fraction_bits - 1) == 0),
        }
    }

    pub fn sample(self, random: &mut Random) -> u64 {
        let (sign, bits, other) = (random.next_u64(), self.fraction_bits, pick(random, FORMATS));
        let near = random.random_range(-2..=2);
        let scale = match random.random_range(0..20) {
            0 | 1 => return self.pack(sign, 0, 0),
            2 => return self.pack(sign, self.top_exponent(), 0),
            3 => {
                let payload = pick(random, [1, 1 << (bits - 1), !0, sign >> 1 | 1, sign >> 8 & ones(bits - 1) | 1]);
                return self.pack(sign, self.top_exponent(), payload);
            }
            4 | 5 => {
                return self.pack(sign, 0, self.fraction(random, bits) >> pick(random, [0, 0, 1, bits / 2, bits - 1]));
            }
            // The edges of this format or of another, and the square roots of the edges.
            6 => pick(random, [1 - self.bias(), self.bias()]) + near,
            7 => pick(random, [1 - other.bias(), other.bias(), -other.bias() - i64::from(other.fraction_bits)]) + near,
            8 => pick(random, [-self.bias(), self.bias()]) / 2 + near,
            // The edges of the integer types, and where floats stop having fractions.
            9 | 10 => pick(random, [31, 31, 32, 63, 63, 64, i64::from(bits)]) - random.random_range(0..=1),
            11 => random.random_range(-self.bias()..=self.bias()),
            12 | 13 => random.random_range(0..i64::from(bits)),
            _ => near * 2 + random.random_range(0..=1),
        };
        // Rounding to an integer keeps `scale` bits, and narrowing keeps those of the other format.
        let any = random.random_range(0..bits);
        let kept = pick(random, [scale.clamp(0, bits.into()) as u32, other.fraction_bits, bits / 2, any]);
        self.pack(sign, (scale + self.bias()).clamp(0, self.top_exponent() - 1), self.fraction(random, kept))
    }

    /// Often exact in `kept` bits, or on or beside a tie there.
    fn fraction(self, random: &mut Random, kept: u32) -> u64 {
        let (all, dropped) = (ones(self.fraction_bits), self.fraction_bits.saturating_sub(kept));
        let (bits, half) = (random.next_u64() & all, 1u64 << dropped >> 1);
        let head = pick(random, [bits, bits, bits, 0, all]) >> dropped << dropped;
        pick(
            random,
            [0, 0, all, 1, head, head | half, head | half, head | half | 1, (head | half).wrapping_sub(1), bits, bits],
        ) & all
    }

    /// A partner for `value`: equal, opposite, a neighbour, or such that their sum is on or near a tie.
    #[inline]
    pub fn partner(self, value: u64, draw: u64) -> u64 {
        let (value, sign) = (value & ones(self.width), (draw & 1) << (self.width - 1));
        let exponent = (value >> self.fraction_bits) as i64 & self.top_exponent();
        let half_ulp = self.pack(0, (exponent - i64::from(self.fraction_bits) - 1).max(0), 0);
        let nudge = [0, 0, 1, -1][(draw >> 1 & 3) as usize];
        (if draw >> 3 & 1 == 0 { value } else { half_ulp }.wrapping_add_signed(nudge) ^ sign) & ones(self.width)
    }
}

/// A partner for an integer: equal, a neighbour, its negation or complement, or the same in one half only.
#[inline]
pub fn partner(value: u64, draw: u64) -> u64 {
    let (up, down) = (value.wrapping_add(1), value.wrapping_sub(1));
    [value, value, up, down, value.wrapping_neg(), !value, value ^ 1 << 63, value ^ draw << 32][(draw & 7) as usize]
}
