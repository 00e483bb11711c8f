//! The transformations of FIPS 197. Byte `4c + r` of a block is row `r` of column `c`.

use crate::lanes::{Vector, from_fn, map};

pub type Block = [u64; 2];

#[inline(always)]
pub fn sub_bytes(state: Block) -> Block {
    map(state, |byte: u8| BOXES[0][usize::from(byte)])
}

#[inline(always)]
pub fn inverse_sub_bytes(state: Block) -> Block {
    map(state, |byte: u8| BOXES[1][usize::from(byte)])
}

#[inline(always)]
pub fn shift_rows(state: Block) -> Block {
    from_fn(|index| state.lane::<u8>(index + 4 * (index % 4)))
}

#[inline(always)]
pub fn inverse_shift_rows(state: Block) -> Block {
    from_fn(|index| state.lane::<u8>(index + 12 * (index % 4)))
}

/// Multiplies each column by 3x³ + x² + x + 2.
#[inline(always)]
pub fn mix_columns(state: Block) -> Block {
    map(state, |column: u32| {
        let next = column.rotate_right(8);
        double(column ^ next) ^ next ^ (column ^ next).rotate_right(16)
    })
}

/// The inverse polynomial is the forward one times 4x² + 5.
#[inline(always)]
pub fn inverse_mix_columns(state: Block) -> Block {
    mix_columns(map(state, |column: u32| column ^ double(double(column ^ column.rotate_right(16)))))
}

/// Multiplies each byte by 2 in the field.
#[inline(always)]
const fn double(bytes: u32) -> u32 {
    ((bytes & 0x7f7f_7f7f) << 1) ^ ((bytes >> 7 & 0x0101_0101) * 0x1b)
}

/// The S-box and its inverse: the reciprocal in the field, then an affine map.
static BOXES: [[u8; 256]; 2] = {
    // 3 generates the field, so the reciprocal of its nth power is its (255 - n)th.
    let (mut powers, mut n) = ([1_u8; 256], 1);
    while n < 256 {
        powers[n] = powers[n - 1] ^ double(powers[n - 1] as u32) as u8;
        n += 1;
    }
    let mut boxes = [[0x63; 256], [0; 256]];
    while n > 0 {
        n -= 1;
        let (byte, x) = (powers[n], powers[255 - n]);
        let image = x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4) ^ 0x63;
        (boxes[0][byte as usize], boxes[1][image as usize]) = (image, byte);
    }
    boxes
};
