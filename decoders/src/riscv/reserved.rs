//! Near misses of real instructions, which a careless decoder accepts. No ratified extension uses any of them.

use crate::Reserved;
use crate::table::Pattern;

const fn near(mnemonic: &'static str, pattern: &str) -> Reserved {
    Reserved { mnemonic, pattern: Pattern::new(pattern) }
}

#[rustfmt::skip]
pub const RESERVED: &[Reserved] = &[
    // The halfword of zeros is illegal for good.
    near("c.unimp",    "000 00000000 000 00"),
    // A zero immediate or register where the instruction needs another. Zcmop has the odd registers below x16 of c.lui.
    near("c.addi4spn", "000 00000000 --- 00"),
    near("c.addi16sp", "011 0 00010 00000 01"),
    near("c.lui",      "011 0 ----0 00000 01"),
    near("c.lui",      "011 0 1---1 00000 01"),
    near("c.addiw",    "001 - 00000 ----- 01"),
    near("c.lwsp",     "010 - 00000 ----- 10"),
    near("c.ldsp",     "011 - 00000 ----- 10"),
    near("c.jr",       "100 0 00000 00000 10"),
    // A word shifted by 32 or more.
    near("slliw",      "0000001 ----- ----- 001 ----- 0011011"),
    near("srliw",      "0000001 ----- ----- 101 ----- 0011011"),
    near("sraiw",      "0100001 ----- ----- 101 ----- 0011011"),
    near("roriw",      "0110001 ----- ----- 101 ----- 0011011"),
    // Holes in funct3.
    near("jalr",       "------- ----- ----- 1-- ----- 1100111"),
    near("beq",        "------- ----- ----- 01- ----- 1100011"),
    near("ld",         "------- ----- ----- 111 ----- 0000011"),
    near("sd",         "------- ----- ----- 11- ----- 0100011"),
    near("amoadd.d",   "00000-- ----- ----- 11- ----- 0101111"),
    // A second source that must be zero, and odd register pairs.
    near("lr.w",       "00010-- ----1 ----- 010 ----- 0101111"),
    near("lr.d",       "00010-- 1---- ----- 011 ----- 0101111"),
    near("fsqrt.d",    "0101101 --1-- ----- 000 ----- 1010011"),
    near("amocas.q",   "00101-- ----1 ----- 100 ----- 0101111"),
    near("amocas.q",   "00101-- ----- ----- 100 ----1 0101111"),
    // Rounding modes 5 and 6, also where the result is always exact.
    near("fadd.s",     "0000000 ----- ----- 101 ----- 1010011"),
    near("fmul.d",     "0001001 ----- ----- 110 ----- 1010011"),
    near("fmadd.d",    "-----01 ----- ----- 101 ----- 1000011"),
    near("fcvt.w.s",   "1100000 00000 ----- 110 ----- 1010011"),
    near("fcvt.d.s",   "0100001 00000 ----- 101 ----- 1010011"),
    near("fcvt.d.w",   "1101001 00000 ----- 110 ----- 1010011"),
    // Any rounding mode but rtz.
    near("fcvtmod.w.d", "1100001 01000 ----- --0 ----- 1010011"),
    near("fcvtmod.w.d", "1100001 01000 ----- -11 ----- 1010011"),
    near("fcvtmod.w.d", "1100001 01000 ----- 101 ----- 1010011"),
];
