//! Cyclic redundancy checks, lowest bit first. As in the instructions, nothing is inverted before or after.

/// With the polynomial of Ethernet and zlib.
#[inline(always)]
pub fn crc32(crc: u32, bytes: &[u8]) -> u32 {
    static TABLE: [u32; 256] = table(0x04c1_1db7);
    update(&TABLE, crc, bytes)
}

/// With Castagnoli's polynomial.
#[inline(always)]
pub fn crc32c(crc: u32, bytes: &[u8]) -> u32 {
    static TABLE: [u32; 256] = table(0x1edc_6f41);
    update(&TABLE, crc, bytes)
}

#[inline(always)]
fn update(table: &[u32; 256], crc: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(crc, |crc, &byte| crc >> 8 ^ table[usize::from(crc as u8 ^ byte)])
}

/// The remainder of each byte.
const fn table(polynomial: u32) -> [u32; 256] {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let (mut remainder, mut bit) = (byte as u32, 0);
        while bit < 8 {
            remainder = (remainder >> 1) ^ ((remainder & 1) * polynomial.reverse_bits());
            bit += 1;
        }
        table[byte] = remainder;
        byte += 1;
    }
    table
}
