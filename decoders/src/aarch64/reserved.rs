//! Near misses of real instructions, which a careless decoder accepts. No extension up to Armv9.5 uses any of them.

use crate::Reserved;
use crate::table::Pattern;

const fn near(mnemonic: &'static str, pattern: &str) -> Reserved {
    Reserved { mnemonic, pattern: Pattern::new(pattern) }
}

#[rustfmt::skip]
pub const RESERVED: &[Reserved] = &[
    // A word with a doubleword's shift, field or mask, and a mask of all ones.
    near("and",     "0 -- 100100 1 ------ ------ ----- -----"),
    near("orr",     "1 -- 100100 1 ------ 111111 ----- -----"),
    near("eor",     "- -- 100100 0 ------ 11111- ----- -----"),
    near("movz",    "0 1- 100101 1- ---------------- -----"),
    near("movn",    "- 01 100101 -- ---------------- -----"),
    near("ubfm",    "0 10 100110 0 1----- ------ ----- -----"),
    near("sbfm",    "1 00 100110 0 ------ ------ ----- -----"),
    near("extr",    "0 00 100111 0 0 ----- 1----- ----- -----"),
    near("bic",     "0 -- 01010 -- - ----- 1----- ----- -----"),
    near("add",     "0 -- 01011 -- 0 ----- 1----- ----- -----"),
    // A rotated addend, and an extension that shifts too far.
    near("sub",     "- -- 01011 11 0 ----- ------ ----- -----"),
    near("adds",    "- -- 01011 00 1 ----- ---11- ----- -----"),
    near("subs",    "- -- 01011 00 1 ----- ---101 ----- -----"),
    // Bits that must be zero, and sizes that do not go together.
    near("ccmp",    "- -1 11010010 ----- -----0 ----- 1----"),
    near("csel",    "- -0 11010100 ----- ----1- ----- -----"),
    near("rev",     "0 10 11010110 00000 000011 ----- -----"),
    near("crc32x",  "0 00 11010110 ----- 010-11 ----- -----"),
    near("crc32w",  "1 00 11010110 ----- 010-10 ----- -----"),
    near("smaddl",  "0 00 11011 -01 ----- ------ ----- -----"),
    near("umulh",   "1 00 11011 -10 ----- 1----- ----- -----"),
    // An index of a byte or a halfword, a pair that starts odd, and holes among the sizes.
    near("ldr",     "-- 111 - 00 0- 1 ----- -0- - 10 ----- -----"),
    near("ldrsw",   "1- 111 0 01 11 ------------ ----- -----"),
    near("str",     "-1 111 1 01 1- ------------ ----- -----"),
    near("ldnp",    "01 101 0 000 - ------- ----- ----- -----"),
    near("casp",    "0- 001000 0 - 1 ----1 - 11111 ----- -----"),
    near("casp",    "0- 001000 0 - 1 ----- - 11111 ----- ----1"),
    near("ld2",     "00 001100 - - 0 00000 1000 11 ----- -----"),
    near("ld1",     "0- 001101 - - - 00000 01- - -1 ----- -----"),
    near("ld1r",    "0- 001101 - 0 - 00000 11- - -- ----- -----"),
    // A float of no type, a conversion to the same type, and too many bits of fraction.
    near("fadd",    "00011110 10 1 ----- 0010 10 ----- -----"),
    near("fmadd",   "00011111 10 - ----- - ----- ----- -----"),
    near("fcvt",    "00011110 01 1 000101 10000 ----- -----"),
    near("fmov",    "00011110 01 1 00 11- 000000 ----- -----"),
    near("scvtf",   "00011110 0- 0 00 01- 0----- ----- -----"),
    // Arrangements that an instruction does not have.
    near("add",     "00- 01110 11 1 ----- 10000 1 ----- -----"),
    near("mul",     "0-0 01110 11 1 ----- 10011 1 ----- -----"),
    near("pmul",    "0-1 01110 -1 1 ----- 10011 1 ----- -----"),
    near("sqdmulh", "0-- 01110 00 1 ----- 10110 1 ----- -----"),
    near("cmeq",    "01- 11110 0- 1 ----- 10001 1 ----- -----"),
    near("fmul",    "001 01110 01 1 ----- 11011 1 ----- -----"),
    near("saddl",   "0-- 01110 11 1 ----- 0000 00 ----- -----"),
    near("pmull",   "0-0 01110 01 1 ----- 1110 00 ----- -----"),
    near("rev32",   "0-1 01110 1- 10000 00000 10 ----- -----"),
    near("addv",    "000 01110 10 11000 11011 10 ----- -----"),
    near("sshr",    "00- 011110 1--- --- 00000 1 ----- -----"),
    near("shrn",    "0-- 011110 1--- --- 10000 1 ----- -----"),
    near("fmla",    "010 01111 11 1 ----- 0001 - 0 ----- -----"),
    near("fcmla",   "001 01111 01 - ----- 0--1 1 0 ----- -----"),
    near("dup",     "0-0 01110000 -0000 0 000- 1 ----- -----"),
    near("umov",    "010 01110000 ----1 0 0111 1 ----- -----"),
    near("ext",     "001 01110 00 0 ----- 0 1--- 0 ----- -----"),
    near("zip1",    "000 01110 11 0 ----- 0 -11 10 ----- -----"),
];
